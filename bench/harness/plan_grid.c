/* Which planning benchmarks there are: the suite, or the configs that were named. */
#include <stdlib.h>
#include <string.h>

#include "bench/harness/grid.h"
#include "bench/harness/peer.h"
#include "bench/harness/plan_measure.h"

enum { MOST_PLACES = 9, USUAL_ROUNDS = 5, SUITE_ROUNDS = 3, MOST_PLAN_CASES = 1024 };

/* A row of the suite ends after so many, found or not. A device takes long over each round. */
enum { SUITE_EXPANSIONS = 100000, DEVICE_ROUNDS = 1000 };

/* Each back end with each number of threads, unless the options fix them. Returns how many. */
static int list_places(const bench_session *session, throng_backend_def *places) {
    const throng_backend_def chosen = session->common.backend;
    const int cores = throng_get_cpu().threads;
    const int threads[] = {chosen.threads ? chosen.threads : 1, chosen.threads || cores < 2 ? 0 : 2,
                           cores < 3 ? 0 : cores, 0};
    const char *names[MOST_BACKENDS + 1];
    list_backends(session, names);
    int count = 0;
    for (const char **name = names; *name; ++name)
        for (const int *number = threads; *number; ++number) {
            places[count] = chosen;
            places[count].name = *name;
            places[count++].threads = *number;
        }
    return count;
}

/* Builds a planner, so that what cannot run stops everything now, and names the place. */
static int try_place(plan_case *job, char *name, size_t size) {
    throng_planner *planner;
    const throng_status status = build_plan_case(job, &planner);
    if (status != THRONG_OK) return report_failure(status);
    const throng_planner_info info = throng_planner_get_info(planner);
    snprintf(name, size, "%s/lanes:%d/threads:%d", info.backend, info.lanes, info.threads);
    throng_planner_destroy(planner);
    return EXIT_SUCCESS;
}

static plan_case *keep_case(const plan_case *job) {
    static plan_case cases[MOST_PLAN_CASES];
    static int count;
    cases[count] = *job;
    return cases + count++;
}

static void add_suite_row(const bench_plan *plan, const plan_case *base, const char *place,
                          const char *samples, const char *round_size) {
    plan_case *job = keep_case(base);
    const long size = strtol(round_size, NULL, 10);
    const bool slow = strstr(place, "opencl") && size && size * DEVICE_ROUNDS < SUITE_EXPANSIONS;
    snprintf(job->numbers[0], sizeof job->numbers[0], "{\"type\":\"halton\",\"branchout\":%s}",
             samples);
    snprintf(job->numbers[1], sizeof job->numbers[1], "%ld",
             slow ? size * DEVICE_ROUNDS : SUITE_EXPANSIONS);
    const setting settings[] = {{"samples", job->numbers[0]},
                                {"max iterations", job->numbers[1]},
                                {"round size", round_size}};
    memcpy(job->options.settings, settings, sizeof settings);
    job->options.setting_count = 3;
    char name[160];
    snprintf(name, sizeof name, "plan/%s/samples:%.16s/round:%.16s/%.64s", job->source, samples,
             round_size, place);
    shim_register(name, plan->rounds ? plan->rounds : SUITE_ROUNDS, measure_plan_case, job,
                  plan_table(false));
}

static int register_suite(bench_plan *plan, const throng_backend_def *places, int place_count) {
    static const char *const models[] = {"skid-steer", "integrator", "air-conditioner",
                                         "unicycle",   "unicycle2",  "ackermann",
                                         "car",        "drone",      NULL};
    static const char *const branchings[] = {"4", "16", "64", NULL};
    static const char *const round_sizes[] = {"1", "64", "1024", "auto", NULL};
    plan_case job = {.session = &plan->session};
    char names[MOST_PLACES][64], name[160];
    for (int i = 0; i < place_count; ++i) {
        job.source = "integrator", job.options.backend = places[i];
        const int exit_status = try_place(&job, names[i], sizeof names[i]);
        if (exit_status) return exit_status;
    }
    for (const char *const *model = models; *model; ++model)
        for (const char *const *samples = branchings; *samples; ++samples)
            for (const char *const *size = round_sizes; *size; ++size)
                for (int i = 0; i < place_count; ++i) {
                    job.source = *model, job.options.backend = places[i];
                    if (i == 0 || size > round_sizes || places[i].threads == 1)
                        add_suite_row(plan, &job, names[i], *samples, *size);
                }
    for (int i = 0; i < place_count; ++i) {
        job.source = "batch", job.options.backend = places[i];
        job.options.settings[0] = (setting){"queries", strstr(names[i], "scalar") ? "50" : "1000"};
        job.options.setting_count = 1;
        snprintf(name, sizeof name, "plan/batch/queries:%s/%.63s", job.options.settings[0].value,
                 names[i]);
        shim_register(name, plan->rounds ? plan->rounds : SUITE_ROUNDS, measure_plan_case,
                      keep_case(&job), plan_table(false));
    }
    return EXIT_SUCCESS;
}

static int register_configs(bench_plan *plan, const throng_backend_def *places, int place_count) {
    static peer_means means[MOST_PLACES];
    const bool with_peers = plan->session.with_peers;
    char places_named[MOST_PLACES][64], name[512];
    for (int config = 0; config < plan->scenario_count; ++config)
        for (int i = 0; i < place_count; ++i) {
            means[i] = (peer_means){EMPTY_SAMPLE, EMPTY_SAMPLE};
            plan_case job = {&plan->session, plan->scenarios[config], plan->session.common,
                             .means = with_peers ? means + i : NULL};
            job.options.backend = places[i];
            const int exit_status = try_place(&job, places_named[i], sizeof places_named[i]);
            if (exit_status) return exit_status;
            snprintf(name, sizeof name, "plan/%.200s/%.63s", job.source, places_named[i]);
            shim_register(name, plan->rounds ? plan->rounds : USUAL_ROUNDS, measure_plan_case,
                          keep_case(&job), plan_table(with_peers));
        }
    for (int i = 0;
         with_peers && has_driver(SBMPO_KEY) && plan->scenario_count > 1 && i < place_count; ++i) {
        snprintf(name, sizeof name, "plan/geometric-mean/%.63s", places_named[i]);
        shim_register(name, 1, report_peer_means, means + i, plan_table(true));
    }
    return EXIT_SUCCESS;
}

int register_plan_benchmarks(bench_plan *plan, bool named_configs) {
    throng_backend_def places[MOST_PLACES];
    const int count = list_places(&plan->session, places);
    return (named_configs ? register_configs : register_suite)(plan, places, count);
}
