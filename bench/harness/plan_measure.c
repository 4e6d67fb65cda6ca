#include "bench/harness/plan_measure.h"

#include <omp.h>
#include <stdlib.h>

#include "bench/command/plan_report.h"

enum { OWN_COLUMNS = 12 };

static const shim_column columns[] = {{"expansions_per_second", "M exp/s", 1e-6, 2},
                                      {"successors_per_second", "M succ/s", 1e-6, 1},
                                      {"expansions", "expansions", 1, 0},
                                      {"plan_seconds", "ms", 1e3, 2},
                                      {"cost", "     cost", 1, 2},
                                      {"pop%", "pop%", 1, 0},
                                      {"propagate%", "prop%", 1, 0},
                                      {"collide%", "coll%", 1, 0},
                                      {"assess%", "assess%", 1, 0},
                                      {"merge%", "merge%", 1, 0},
                                      {"serial%", "serial%", 1, 1},
                                      {"bytes_per_node", "B/node", 1, 0},
                                      {"peer_seconds", "peer ms", 1e3, 0},
                                      {"peer_cost", "peer cost", 1, 2},
                                      {"peer_rate_ratio", "x rate", 1, 1},
                                      {"peer_time_ratio", "x sooner", 1, 1},
                                      {"peer_first_seconds", "first ms", 1e3, 1},
                                      {"peer_first_cost", "first cost", 1, 2}};

const shim_table *plan_table(bool with_peers) {
    static const shim_table tables[] = {{columns, OWN_COLUMNS},
                                        {columns, sizeof columns / sizeof *columns}};
    return tables + with_peers;
}

throng_status build_plan_case(const plan_case *job, throng_planner **planner) {
    throng_problem *problem;
    *planner = NULL;
    throng_status status = open_problem(job->source, &job->options, &problem);
    if (status == THRONG_OK)
        status = throng_planner_create(problem, NULL, &job->options.backend, planner);
    throng_problem_destroy(problem);
    return status;
}

/* The time includes indexing the obstacles. A batch leaves its totals in the plan's profile. */
static throng_status time_search(throng_planner *planner, throng_plan *plan, double *seconds) {
    const throng_planner_info info = throng_planner_get_info(planner);
    throng_plan *plans = calloc(info.query_count + 1, sizeof *plans);
    if (!plans) return THRONG_ERROR_OUT_OF_MEMORY;
    const double start = omp_get_wtime();
    const throng_status status =
        info.query_count ? throng_planner_plan_batch(planner, info.queries, info.query_count, plans)
                         : throng_planner_plan(planner, NULL, plan);
    *seconds = omp_get_wtime() - start;
    const batch_totals totals = total_batch(plans, info.query_count, *seconds);
    plan->profile.expansions += totals.expansions;
    plan->profile.successors += totals.successors;
    for (size_t i = 0; i < info.query_count; ++i) throng_plan_free(plans + i);
    free(plans);
    return status;
}

/* Each round has a new planner, and so pays for its memory as a single run does. */
static throng_status run_round(const plan_case *job, throng_planner **planner, throng_plan *plan,
                               double *seconds) {
    throng_planner_destroy(*planner);
    throng_plan_free(plan);
    const throng_status status = build_plan_case(job, planner);
    return status == THRONG_OK ? time_search(*planner, plan, seconds) : status;
}

static void report(shim_state *state, const throng_plan *plan, double seconds) {
    const throng_plan_profile *p = &plan->profile;
    shim_set_counter(state, "expansions_per_second", (double)p->expansions / seconds);
    shim_set_counter(state, "successors_per_second", (double)p->successors / seconds);
    shim_set_counter(state, "expansions", (double)p->expansions);
    shim_set_counter(state, "plan_seconds", seconds);
    if (plan->outcome == THRONG_FOUND) shim_set_counter(state, "cost", plan->cost);
    if (p->nodes) shim_set_counter(state, "bytes_per_node", (double)p->bytes / (double)p->nodes);
}

/* A round of its own, since reading the clock slows small rounds. */
static throng_status report_stages(shim_state *state, const plan_case *job) {
    plan_case profiled = *job;
    common_options *options = &profiled.options;
    if (options->setting_count < MOST_SETTINGS)
        options->settings[options->setting_count++] = (setting){"profile", "true"};
    throng_planner *planner = NULL;
    throng_plan plan = {0};
    double seconds;
    const throng_status status = run_round(&profiled, &planner, &plan, &seconds);
    for (int i = 0; plan.count && i <= THRONG_STAGE_SERIAL; ++i)
        set_counter(state, plan_stage_names[i], "%",
                    100 * plan.profile.stage_seconds[i] / plan.profile.seconds);
    throng_plan_free(&plan);
    throng_planner_destroy(planner);
    return status;
}

/* One run of it serves all the rows of a config. */
static const sbmpo_result *sbmpo_on(const plan_case *job) {
    static const char *source;
    static sbmpo_result result;
    static bool ran;
    if (source != job->source) ran = run_sbmpo(source = job->source, &result);
    return ran ? &result : NULL;
}

static void report_peer(shim_state *state, const plan_case *job, const throng_planner *planner,
                        const throng_plan *plan, double seconds) {
    car_result car;
    /* SBMPO reads the file, and would miss what the options change. */
    const sbmpo_result *original = job->options.setting_count ? NULL : sbmpo_on(job);
    if (original) {
        const double sooner = original->seconds / seconds;
        const double rate =
            sooner * (double)plan->profile.expansions / (double)original->expansions;
        shim_set_label(state, "SBMPO");
        shim_set_counter(state, "peer_seconds", original->seconds);
        if (!isnan(original->cost)) shim_set_counter(state, "peer_cost", original->cost);
        shim_set_counter(state, "peer_rate_ratio", rate);
        shim_set_counter(state, "peer_time_ratio", sooner);
        add_to_sample(&job->means->rates, log(rate));
        add_to_sample(&job->means->times, log(sooner));
    } else if (run_ompl(planner, plan, &car)) {
        shim_set_label(state, isfinite(car.match_seconds)
                                  ? "OMPL"
                                  : "OMPL never matched the cost, so at least");
        shim_set_counter(state, "peer_seconds", fmin(car.match_seconds, OMPL_SECONDS));
        shim_set_counter(state, "peer_time_ratio", fmin(car.match_seconds, OMPL_SECONDS) / seconds);
        if (!isnan(car.best_cost)) shim_set_counter(state, "peer_cost", car.best_cost);
        if (isnan(car.first_cost)) return;
        shim_set_counter(state, "peer_first_seconds", car.first_seconds);
        shim_set_counter(state, "peer_first_cost", car.first_cost);
    }
}

void measure_plan_case(shim_state *state, void *context) {
    const plan_case *job = context;
    throng_planner *planner = NULL;
    throng_plan plan = {0};
    double seconds[MOST_ROUNDS];
    int rounds = 0;
    throng_status status = THRONG_OK;
    while (shim_keep_running(state) &&
           (status = run_round(job, &planner, &plan, seconds + rounds)) == THRONG_OK)
        shim_set_seconds(state, seconds[rounds++]);
    if (status == THRONG_OK && plan.count) status = report_stages(state, job);
    if (status == THRONG_OK) {
        const double median = median_of(seconds, rounds);
        report(state, &plan, median);
        if (job->means) report_peer(state, job, planner, &plan, median);
    } else {
        job->session->exit_status = exit_status_of(status);
        shim_fail(state, throng_last_error());
    }
    throng_plan_free(&plan);
    throng_planner_destroy(planner);
}

void report_peer_means(shim_state *state, void *context) {
    const peer_means *means = context;
    while (shim_keep_running(state)) shim_set_seconds(state, 0);
    char label[64];
    snprintf(label, sizeof label, "%d runs of SBMPO", means->rates.count);
    shim_set_label(state, label);
    if (!means->rates.count) return;
    shim_set_counter(state, "peer_rate_ratio", exp(means->rates.mean));
    shim_set_counter(state, "peer_time_ratio", exp(means->times.mean));
}
