/* The runs of a study of scenarios. */
#include <inttypes.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "bench/compare/figures.h"
#include "bench/compare/side_by_side.h"
#include "bench/sweep/point.h"

#define MOST_AGENTS_CHECKED "1000000"

static const char *const stage_names[] = {"sort", "route", "avoid", "motion", "metrics", "events"};

/* Rank 0 may not have the room for a swarm that is to be split, and a smaller one shows mistakes
 * too. */
static throng_status build_to_check(const grid_point *point, throng_world **world) {
    const char *agents = point->ranks > 1 ? throng_scenario_get(point->scenario, "agents") : NULL;
    if (!agents || strtod(agents, NULL) <= strtod(MOST_AGENTS_CHECKED, NULL))
        return throng_scenario_build(point->scenario, &point->backend, world, NULL);
    throng_scenario *smaller;
    throng_status status = throng_scenario_copy(point->scenario, &smaller);
    if (status == THRONG_OK) status = throng_scenario_set(smaller, "agents", MOST_AGENTS_CHECKED);
    if (status == THRONG_OK) status = throng_scenario_build(smaller, &point->backend, world, NULL);
    throng_scenario_destroy(smaller);
    return status;
}

static throng_status survey(grid_point *point, json_t *warnings, json_t **resolved) {
    take_first_seed(point, throng_scenario_get(point->scenario, "seed"));
    const double start = omp_get_wtime();
    throng_world *world;
    const throng_status status = build_to_check(point, &world);
    if (status != THRONG_OK) return status;
    const throng_world_info info = throng_world_get_info(world);
    point->survey.agents = throng_world_agent_count(world);
    /* Asking the system takes longer than a small build, which cannot have filled much. */
    point->survey.bytes = omp_get_wtime() - start < 1e-3 ? (double)info.bytes : resident_bytes();
    point->survey.on_device = !strcmp(info.backend, "opencl");
    const char *warning;
    for (int i = 0; (warning = throng_world_get_warning(world, i)); ++i)
        note_warning(warnings, warning);
    throng_world_destroy(world);
    char *text = NULL;
    if (resolved && throng_scenario_dump(point->scenario, &text) == THRONG_OK)
        *resolved = json_loads(text, 0, NULL);
    free(text);
    return THRONG_OK;
}

/* In the order of the figures, and as the JSON has them. */
static void put_figures(row_writer *row, const run_summary *run, bool has_obstacles) {
    for (figure_id id = 0; id < FIGURE_COUNT; ++id) {
        const figure *of = figures + id;
        char name[64] = "";
        if (row->columns)
            snprintf(name, sizeof name, "%s%s", of->kind == KIND_EVENT ? "event_" : "", of->key);
        const column_kind kind = is_timing(id)           ? COLUMN_TIMING
                                 : of->kind == KIND_COST ? COLUMN_COST
                                                         : COLUMN_OUTCOME;
        const number_range bounds = bounds_of(id);
        put_figure(row, (sweep_column){name, of->si_unit, kind, bounds.low, bounds.high, false},
                   figure_in(run, has_obstacles, id));
    }
}

static void put_times(row_writer *row, const throng_world_info *info, int64_t timed_steps) {
    put_figure(row, amount("step_seconds", "s", COLUMN_TIMING), info->step_seconds);
    put_figure(row, amount("seconds_per_step", "s", COLUMN_TIMING),
               info->step_seconds / (double)timed_steps);
    for (size_t i = 0; i < sizeof stage_names / sizeof *stage_names; ++i) {
        double seconds = NAN;
        for (int stage = 0; stage < info->stage_count; ++stage)
            if (!strcmp(info->stages[stage].name, stage_names[i]))
                seconds = info->stages[stage].seconds;
        put_share(row, stage_names[i], seconds, info->step_seconds);
    }
}

static void put_run(row_writer *row, const run_summary *run, bool has_obstacles, int warm_up) {
    const throng_world_info *info = &run->info;
    const throng_metrics *m = &run->metrics;
    put_word(row, "ended", ending_key(run->ended));
    put_word(row, "finished", finished(&(trial){true, *run, NULL}) ? "true" : "false");
    put_fact(row, "agents", "", (double)run->agents);
    put_fact(row, "dimensions", "", info->dimensions);
    put_text(row, "algorithm", info->algorithm);
    put_fact(row, "steps", "", (double)info->steps);
    put_fact(row, "arrived", "", (double)m->arrived);
    put_fact(row, "stuck", "", (double)m->stuck);
    put_fact(row, "collided_agents", "", m->measured ? (double)m->collided_agents : NAN);
    put_fact(row, "max_penetration", "m", m->max_penetration);
    put_fact(row, "flowtime", "s", m->flowtime);
    put_figures(row, run, has_obstacles);
    put_times(row, info, info->steps - warm_up);
    const bool split = run->split.ranks > 1;
    put_share(row, "communication", split ? run->split.communication_seconds : NAN,
              info->step_seconds);
    put_figure(row, amount("load_imbalance", "", COLUMN_TIMING),
               split ? run->split.imbalance : NAN);
    put_fact(row, "agent_bytes", "B", (double)info->bytes);
    char hash[24];
    snprintf(hash, sizeof hash, "%016" PRIx64, m->state_hash);
    put_word(row, "state_hash", hash);
    put_fact(row, "ranks", "", run->split.ranks);
    put_place(row, info->backend, info->lanes, info->threads, info->device, info->exact);
}

static void put_nothing(row_writer *row) { put_run(row, &(run_summary){0}, false, 0); }

static void leave_out_warm_up(throng_world_info *info, const throng_world_info *warm) {
    info->agent_steps -= warm->agent_steps;
    info->step_seconds -= warm->step_seconds;
    for (int i = 0; i < warm->stage_count; ++i) info->stages[i].seconds -= warm->stages[i].seconds;
}

static throng_status run_world(const run_order *order, throng_world *world, int64_t duration,
                               row_writer *row) {
    const int warm_up = order->study->warm_up;
    throng_status status = warm_up ? throng_world_step_many(world, warm_up) : THRONG_OK;
    if (status != THRONG_OK) return status;
    run_summary run = begin_run(order->point->source, world);
    const throng_world_info warm = run.info;
    const double talked = run.split.communication_seconds;
    const run_plan plan = {.duration = duration,
                           .steps = order->point->steps,
                           .watch = order->watch,
                           .context = order->context};
    status = simulate(world, plan, &run);
    leave_out_warm_up(&run.info, &warm);
    run.split.communication_seconds -= talked;
    const size_t obstacles = throng_world_obstacle_count(world) + throng_world_object_count(world);
    if (status == THRONG_OK) put_run(row, &run, obstacles > 0, warm_up);
    free_summary(&run);
    return status;
}

static throng_status perform(const run_order *order, row_writer *row) {
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, order->seed);
    throng_scenario *scenario;
    throng_world *world = NULL;
    int64_t duration = 0;
    throng_status status = throng_scenario_copy(order->point->scenario, &scenario);
    if (status == THRONG_OK) status = throng_scenario_set(scenario, "seed", seed);
    if (status == THRONG_OK)
        status =
            throng_scenario_build_split(scenario, &order->backend, order->ranks, &world, &duration);
    if (status == THRONG_OK) status = run_world(order, world, duration, row);
    throng_world_destroy(world);
    throng_scenario_destroy(scenario);
    return status;
}

const run_kind simulation_runs = {survey, perform, put_nothing};
