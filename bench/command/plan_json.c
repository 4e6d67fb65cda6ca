#include <math.h>

#include "bench/command/plan_report.h"
#include "bench/command/summary.h"

const char *const plan_stage_names[] = {"pop",    "propagate", "collide", "assess", "merge",
                                        "serial", "guide",     "repair",  "path"};
const char *const plan_limit_names[] = {NULL, "expansions", "time", "memory"};

static json_t *names_json(const char *const *names, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; ++i) json_array_append_new(list, json_string(names[i]));
    return list;
}

static json_t *count_json(uint64_t count) { return count_or_null(true, count); }

static json_t *ratio_json(double part, double whole) {
    return real_or_null(whole > 0 ? part / whole : NAN);
}

static json_t *trajectory_json(const throng_plan *plan) {
    json_t *list = json_array();
    for (size_t i = 0; i < plan->count; ++i)
        json_array_append_new(
            list,
            json_pack(
                "{so so}", "control",
                numbers_json(plan->controls + i * (size_t)plan->control_size, plan->control_size),
                "state",
                numbers_json(plan->states + i * (size_t)plan->state_size, plan->state_size)));
    return list;
}

json_t *history_json(const throng_plan_profile *p) {
    json_t *history = json_array();
    for (const throng_round *r = p->history; r && r < p->history + p->history_count; ++r)
        json_array_append_new(history,
                              json_pack("{so so so sf}", "round", count_json(r->round),
                                        "expansions", count_json(r->expansions), "frontier",
                                        count_json(r->frontier), "seconds", r->seconds));
    return history;
}

static json_t *profile_json(const throng_plan_profile *p) {
    json_t *stages = json_object();
    for (int i = 0; i < THRONG_PLAN_STAGES; ++i)
        json_object_set_new(stages, plan_stage_names[i], json_real(p->stage_seconds[i]));
    const double successors = (double)p->successors;
    return json_pack(
        "{so so so so so so so so so so so}", "rounds", count_json(p->rounds), "stage seconds",
        stages, "share invalid", ratio_json((double)p->invalid, successors), "share collided",
        ratio_json((double)p->collided, successors), "share pruned",
        ratio_json((double)p->pruned, successors), "share reopened",
        ratio_json((double)p->reopened, successors), "rechecked", count_json(p->rechecked), "nodes",
        count_json(p->nodes), "bytes", count_json(p->bytes), "bytes per node",
        ratio_json((double)p->bytes, (double)p->nodes), "frontier", history_json(p));
}

json_t *plan_json(const plan_context *context, const throng_plan *plan) {
    const throng_plan_profile *p = &plan->profile;
    if (plan->status != THRONG_OK)
        return json_pack("{ss so}", "outcome", throng_outcome_string(plan->outcome), "error",
                         text_or_null(plan->note));
    json_t *object = json_pack(
        "{ss sb ss? so sf sf so so so so so so}", "outcome", throng_outcome_string(plan->outcome),
        "partial", plan->outcome != THRONG_FOUND, "limit", plan_limit_names[plan->limit], "note",
        text_or_null(plan->note), "computation time", p->seconds, "cost", plan->cost, "steps",
        count_json(plan->count - 1), "step time",
        real_or_null(plan->step_time > 0 ? plan->step_time : NAN), "expansions",
        count_json(p->expansions), "successors", count_json(p->successors), "expansions per second",
        ratio_json((double)p->expansions, p->seconds), "successors per second",
        ratio_json((double)p->successors, p->seconds));
    if (plan->step_time == 0)
        json_object_set_new(object, "lattice cost", json_real(plan->lattice_cost));
    if (context->info.profile) json_object_set_new(object, "profile", profile_json(p));
    json_object_set_new(object, "trajectory", trajectory_json(plan));
    return object;
}

json_t *drive_json(const throng_drive *drive) {
    return json_pack("{sb sb sf sf sf sf}", "finished", drive->finished, "touched", drive->touched,
                     "seconds", drive->seconds, "largest offset", drive->largest_offset, "miss",
                     drive->miss, "heading miss", drive->heading_miss);
}

json_t *batch_json(const plan_context *context, const batch_totals *totals,
                   const throng_plan *plans) {
    json_t *list = json_array();
    for (size_t i = 0; i < totals->count; ++i)
        json_array_append_new(list, plan_json(context, plans + i));
    json_t *object = json_pack("{so}", "queries", count_json(totals->count));
    for (int outcome = THRONG_LIMIT; outcome >= 0; --outcome)
        json_object_set_new(object, throng_outcome_string((throng_outcome)outcome),
                            count_json(totals->by_outcome[outcome]));
    json_object_update_new(
        object, json_pack("{sf so so so so}", "computation time", totals->seconds, "expansions",
                          count_json(totals->expansions), "successors",
                          count_json(totals->successors), "expansions per second",
                          ratio_json((double)totals->expansions, totals->seconds), "plans", list));
    return object;
}

void add_plan_context(const plan_context *context, const throng_planner *planner, json_t *object) {
    const throng_planner_info *info = &context->info;
    json_t *warnings = json_array();
    const char *warning;
    for (int i = 0; (warning = throng_planner_get_warning(planner, i)); ++i)
        json_array_append_new(warnings, json_string(warning));
    json_object_update_new(
        object,
        json_pack("{so ss ss? so so sf so si so sf ss si si so sb ss ss so}", "config",
                  text_or_null(context->source), "model", info->model, "sample form",
                  info->sample_form, "state names", names_json(info->state_names, info->state_size),
                  "control names", names_json(info->control_names, info->control_size),
                  "goal threshold", info->goal_threshold, "goal tolerance",
                  numbers_json(info->goal_tolerance, info->state_size), "branchout",
                  info->sample_count, "obstacles", count_json(info->obstacle_count), "set-up time",
                  info->set_up_seconds, "backend", info->backend, "threads", info->threads, "lanes",
                  info->lanes, "device", text_or_null(info->device), "exact", info->exact,
                  "version", throng_version(), "compiler", throng_compiler(), "warnings",
                  warnings));
}
