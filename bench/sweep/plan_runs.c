/* The runs of a study of plans. */
#include <inttypes.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "bench/command/plan_report.h"
#include "bench/command/progress.h"
#include "bench/sweep/inputs.h"
#include "bench/sweep/point.h"
#include "bench/sweep/values.h"

/* One search, or the sum of a batch's. */
typedef struct {
    throng_planner_info info;
    batch_totals totals;
    throng_plan_profile profile;
    throng_outcome outcome; /* the last in the enum that any had */
    throng_limit limit;
    uint64_t hash;
} plan_result;

/* `seed` is NULL for the config's own. */
static throng_status make_planner(const grid_point *point, const char *seed,
                                  const throng_backend_def *backend, throng_planner **planner) {
    *planner = NULL;
    throng_problem *problem;
    throng_status status = throng_problem_open(point->source, &problem);
    const char *key;
    json_t *value;
    json_object_foreach(point->settings, key, value) {
        if (status == THRONG_OK)
            status = throng_problem_set(problem, key, json_string_value(value));
    }
    if (status == THRONG_OK && seed) status = throng_problem_set(problem, "seed", seed);
    if (status == THRONG_OK) status = throng_planner_create(problem, NULL, backend, planner);
    throng_problem_destroy(problem);
    return status == THRONG_OK ? throng_planner_prepare(*planner) : status;
}

static throng_status survey(grid_point *point, json_t *warnings, json_t **resolved) {
    take_first_seed(point, json_string_value(json_object_get(point->settings, "seed")));
    throng_planner *planner;
    const throng_status status = make_planner(point, NULL, &point->backend, &planner);
    if (status == THRONG_OK) {
        const throng_planner_info info = throng_planner_get_info(planner);
        json_t *config = json_loads(info.config, 0, NULL);
        char *seed = setting_text(json_object_get(config, "seed"));
        take_first_seed(point, seed);
        free(seed);
        point->survey.bytes = 1e6 * json_number_value(json_object_get(config, "memory limit"));
        point->survey.on_device = !strcmp(info.backend, "opencl");
        const char *warning;
        for (int i = 0; (warning = throng_planner_get_warning(planner, i)); ++i)
            note_warning(warnings, warning);
        if (info.change_count)
            note_warning(warnings, "a sweep makes the first plan, and does not apply \"changes\"");
        if (resolved) *resolved = json_incref(config);
        json_decref(config);
    }
    throng_planner_destroy(planner);
    return status;
}

static void add_plan(plan_result *result, const throng_plan *plan) {
    const throng_plan_profile *part = &plan->profile;
    throng_plan_profile *sum = &result->profile;
    sum->rounds += part->rounds, sum->nodes += part->nodes, sum->bytes += part->bytes;
    sum->seconds += part->seconds;
    for (int i = 0; i < THRONG_PLAN_STAGES; ++i) sum->stage_seconds[i] += part->stage_seconds[i];
    if (plan->outcome > result->outcome) result->outcome = plan->outcome;
    if (plan->limit) result->limit = plan->limit;
    if (plan->count)
        result->hash = hash_bytes(
            plan->states, plan->count * (size_t)plan->state_size * sizeof(double), result->hash);
}

static throng_status search(throng_planner *planner, plan_result *result) {
    *result = (plan_result){.info = throng_planner_get_info(planner)};
    const size_t queries = result->info.query_count, count = queries ? queries : 1;
    throng_plan *plans = calloc(count, sizeof *plans);
    if (!plans) return THRONG_ERROR_OUT_OF_MEMORY;
    throng_planner_watch(planner, interrupted);
    const double start = omp_get_wtime();
    const throng_status status =
        queries ? throng_planner_plan_batch(planner, result->info.queries, queries, plans)
                : throng_planner_plan(planner, NULL, plans);
    result->totals =
        total_batch(plans, count, queries ? omp_get_wtime() - start : plans->profile.seconds);
    for (size_t i = 0; i < count; ++i) {
        add_plan(result, plans + i);
        throng_plan_free(plans + i);
    }
    free(plans);
    return status;
}

static void put_result(row_writer *row, const plan_result *result) {
    const throng_planner_info *info = &result->info;
    const batch_totals *totals = &result->totals;
    const throng_plan_profile *profile = &result->profile;
    const double count = (double)totals->count, found = (double)totals->by_outcome[THRONG_FOUND];
    const double expansions = (double)totals->expansions, successors = (double)totals->successors;
    put_word(row, "ended", throng_outcome_string(result->outcome));
    put_word(row, "finished", found == count ? "true" : "false");
    put_word(row, "limit", plan_limit_names[result->limit]);
    put_text(row, "model", info->model);
    put_fact(row, "queries", "", count);
    put_figure(row, (sweep_column){"found_rate", "", COLUMN_OUTCOME, 0, 1, false}, found / count);
    put_figure(row, amount("cost", "", COLUMN_COST), totals->cost / found);
    put_figure(row, amount("expansions", "", COLUMN_OUTCOME), expansions);
    put_figure(row, amount("successors", "", COLUMN_OUTCOME), successors);
    put_figure(row, amount("rounds", "", COLUMN_OUTCOME), (double)profile->rounds);
    put_figure(row, amount("nodes", "", COLUMN_OUTCOME), (double)profile->nodes);
    put_figure(row, amount("plan_seconds", "s", COLUMN_TIMING), totals->seconds);
    put_figure(row, amount("expansions_per_second", "1/s", COLUMN_TIMING),
               expansions / totals->seconds);
    put_figure(row, amount("successors_per_second", "1/s", COLUMN_TIMING),
               successors / totals->seconds);
    for (int i = 0; i < THRONG_PLAN_STAGES; ++i)
        if (i != THRONG_STAGE_REPAIR)
            put_share(row, plan_stage_names[i], info->profile ? profile->stage_seconds[i] : NAN,
                      profile->seconds);
    put_fact(row, "search_bytes", "B", (double)profile->bytes);
    char hash[24];
    snprintf(hash, sizeof hash, "%016" PRIx64, result->hash);
    put_word(row, "state_hash", hash);
    put_place(row, info->backend, info->lanes, info->threads, info->device, info->exact);
}

static void put_nothing(row_writer *row) { put_result(row, &(plan_result){0}); }

/* Each search has a new planner, and so pays for its memory as throng plan does. */
static throng_status perform(const run_order *order, row_writer *row) {
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, order->seed);
    throng_status status = THRONG_OK;
    for (int left = order->study->warm_up; left >= 0 && status == THRONG_OK && !interrupted();
         --left) {
        throng_planner *planner;
        plan_result result;
        status = make_planner(order->point, seed, &order->backend, &planner);
        if (status == THRONG_OK) status = search(planner, &result);
        if (status == THRONG_OK && !left) put_result(row, &result);
        throng_planner_destroy(planner);
    }
    return status;
}

const run_kind plan_runs = {survey, perform, put_nothing};
