#include "bench/harness/grid.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CASES = 8192, MOST_AXIS = 4 };

/* Past this, the scalar back end and the survey take minutes and show nothing new. */
#define MOST_UNASKED_AGENTS 100000

/* Each list ends with NULL or 0. An empty text leaves the scenario's own value. */
typedef struct {
    const char *sizes[MOST_AXIS + 1], *densities[MOST_AXIS];
    int threads[MOST_AXIS];
    throng_backend_def backends[MOST_AXIS]; /* with -1 threads for a GPU */
} axes;

/* Of agents. A built-in scenario whose keys list them does not. */
static bool takes_any_number(const char *name) {
    throng_entry entry;
    throng_scenario *scenario = NULL;
    for (int i = 0; !scenario && throng_get_generator(i, &entry); ++i)
        if (!strcmp(entry.name, name)) throng_scenario_open(name, &scenario);
    const bool takes = scenario && !throng_scenario_get(scenario, "agents");
    throng_scenario_destroy(scenario);
    return takes;
}

static bool is_crowd(const bench_case *job) { return !strcmp(job->scenario, "crowd"); }

static const char *asked(const bench_case *job, const char *key) {
    return setting_of(&job->session->common, key);
}

static void note_device(const char *device) {
    static bool noted;
    if (!noted) shim_add_context("opencl_device", device);
    noted = true;
}

/* Fills in the dimensions and the back end that the job really has. */
static int try_out(bench_case *job) {
    bench_case trial = *job;
    if (takes_any_number(job->scenario)) trial.agents = "16";
    throng_world *world;
    const throng_status status = build_case(&trial, false, &world);
    if (status != THRONG_OK) return report_failure(status);

    const throng_world_info info = throng_world_get_info(world);
    job->dimensions = info.dimensions;
    job->backend.lanes = info.lanes;
    job->backend.name = info.backend;
    job->backend.threads = info.threads ? 0 : -1;
    if (!strcmp(info.backend, "opencl")) note_device(info.device);
    const bool overruled = job->algorithm && strcmp(info.algorithm, job->algorithm) != 0 &&
                           strcmp(info.algorithm, "mixed") != 0;
    throng_world_destroy(world);
    return overruled ? complain_of_own_algorithms(job->scenario) : EXIT_SUCCESS;
}

static void register_case(const bench_plan *plan, bench_case job) {
    static bench_case cases[MOST_CASES];
    static int count;
    const char *density = *job.density ? job.density : asked(&job, "density");
    /* --algorithm is in the context, since it holds for every row. */
    const char *algorithm = asked(&job, "algorithm") ? NULL : job.algorithm;
    char name[512];
    snprintf(name, sizeof name, "%.200s%s%s%s%.24s%s%s%s%s%.24s/%s/lanes:%d/threads:%d",
             job.scenario, job.extras ? "/" : "", job.extras ? job.extras->name : "",
             *job.agents ? "/agents:" : "", job.agents, job.dimensions == 3 ? "/3d" : "",
             algorithm ? "/" : "", algorithm ? algorithm : "", density ? "/density:" : "",
             density ? density : "", job.backend.name, job.backend.lanes, job.peer_threads);
    const double agents = *job.agents ? strtod(job.agents, NULL) : 1e4;
    const int rounds = agents <= 3e3 ? 15 : agents <= 3e4 ? 5 : agents <= 3e5 ? 3 : 1;
    cases[count] = job;
    shim_register(name, plan->rounds ? plan->rounds : rounds, measure_case, cases + count++,
                  &plan->session.table);
}

/* The back ends come last, so that they can share one long run of the peer. */
static void register_workload(const bench_plan *plan, bench_case job, const axes *grid) {
    static int workloads;
    for (const int *count = grid->threads; *count; ++count) {
        job.workload = ++workloads;
        for (int i = 0; grid->backends[i].name; ++i) {
            job.backend = grid->backends[i];
            /* A GPU has no threads to vary, and meets the peer at its best. */
            const bool gpu = job.backend.threads < 0;
            if (gpu && count[1]) continue;
            if (i > 0 && !strcmp(job.backend.name, "scalar") &&
                strtod(job.agents, NULL) > MOST_UNASKED_AGENTS)
                continue;
            job.peer_threads =
                gpu && !job.session->common.backend.threads ? throng_get_cpu().threads : *count;
            job.backend.threads = *count;
            register_case(plan, job);
        }
    }
}

/* Each option fixes its axis. */
static void register_axes(const bench_plan *plan, bench_case job, axes grid) {
    const char *agents = asked(&job, "agents");
    const int threads = job.session->common.backend.threads;
    if (agents || !takes_any_number(job.scenario))
        grid.sizes[0] = agents ? agents : "", grid.sizes[1] = NULL;
    if (asked(&job, "density") || !is_crowd(&job)) grid.densities[0] = "", grid.densities[1] = NULL;
    if (threads) grid.threads[0] = threads, grid.threads[1] = 0;
    for (const char **size = grid.sizes; *size; ++size) {
        for (const char **density = grid.densities; *density; ++density) {
            job.agents = *size, job.density = *density;
            register_workload(plan, job, &grid);
        }
    }
}

void list_backends(const bench_session *session, const char *names[MOST_BACKENDS + 1]) {
    const throng_backend_def *chosen = &session->common.backend;
    const bool all = !chosen->name && !chosen->lanes && chosen->device < 0;
    throng_device device;
    names[0] = chosen->name ? chosen->name : "auto";
    names[1] = all ? "scalar" : NULL;
    names[2] = all && throng_get_device(0, &device) ? "opencl" : NULL;
    names[3] = NULL;
}

static int register_grid(const bench_plan *plan, bench_case job) {
    const int cores = throng_get_cpu().threads;
    axes grid = {.sizes = {"1000", "10000", "100000", "1000000"},
                 .densities = {"0.1", "1", "2.5"},
                 .threads = {1, cores < 2 ? 0 : 2, cores < 3 ? 0 : cores}};
    const throng_backend_def chosen = plan->session.common.backend;
    const char *names[MOST_BACKENDS + 1];
    list_backends(&plan->session, names);
    for (int i = 0; names[i]; ++i) {
        job.backend = chosen;
        job.backend.name = names[i];
        const int exit_status = try_out(&job);
        if (exit_status) return exit_status;
        grid.backends[i] = job.backend;
    }
    register_axes(plan, job, grid);
    return EXIT_SUCCESS;
}

static bool works_in(const char *algorithm, int dimensions) {
    const algorithm_list list = algorithms_in(dimensions);
    for (int i = 0; i < list.count; ++i)
        if (!strcmp(list.names[i], algorithm)) return true;
    return false;
}

/* One row for each algorithm, but for `in_grid`. An `extra` dimension passes over those that lack
 * it, and in the scenario's own they are an error. */
static int register_survey(const bench_plan *plan, bench_case job, const char *in_grid,
                           bool extra) {
    const algorithm_list list =
        plan->algorithms.count ? plan->algorithms : algorithms_in(job.dimensions);
    for (int i = 0; i < list.count; ++i) {
        if (in_grid && !strcmp(list.names[i], in_grid)) continue;
        if (extra && !works_in(list.names[i], job.dimensions)) continue;
        bench_case row = job;
        row.algorithm = list.names[i];
        const int exit_status = try_out(&row);
        if (exit_status) return exit_status;
        register_axes(plan, row, (axes){{"10000"}, {"1"}, {1}, {row.backend}});
    }
    return EXIT_SUCCESS;
}

static int register_scenario(bench_plan *plan, const char *scenario) {
    bench_case job = {.session = &plan->session,
                      .scenario = scenario,
                      .agents = "",
                      .density = "",
                      .backend = plan->session.common.backend};
    if (!job.backend.name) job.backend.name = "auto";
    job.algorithm = asked(&job, "algorithm");
    const bool survey_only = !job.algorithm && (plan->algorithms.count || plan->algorithms.all);
    int exit_status = survey_only ? EXIT_SUCCESS : register_grid(plan, job);
    const char *agents = asked(&job, "agents");
    if (exit_status || (!survey_only && (!is_crowd(&job) ||
                                         (agents && strtod(agents, NULL) > MOST_UNASKED_AGENTS))))
        return exit_status;

    bench_case own = job;
    exit_status = try_out(&own);
    job.dimensions = own.dimensions;
    const char *in_grid = survey_only ? NULL : job.algorithm ? job.algorithm : REFERENCE_ALGORITHM;
    if (!exit_status) exit_status = register_survey(plan, job, in_grid, false);
    if (exit_status || !is_crowd(&job) || asked(&job, "dimensions")) return exit_status;
    job.dimensions = 3;
    return register_survey(plan, job, NULL, true);
}

int register_benchmarks(bench_plan *plan) {
    int exit_status = EXIT_SUCCESS;
    for (int i = 0; i < plan->scenario_count && !exit_status; ++i)
        exit_status = register_scenario(plan, plan->scenarios[i]);
    return exit_status;
}

int register_realism(bench_plan *plan) {
    bench_case job = {.session = &plan->session, .scenario = "crowd", .agents = "", .density = ""};
    for (size_t i = 0; (job.extras = realism_variant(i)); ++i) {
        job.dimensions = job.extras->dimensions;
        job.backend = plan->session.common.backend;
        if (!job.backend.name) job.backend.name = "auto";
        const int exit_status = try_out(&job);
        if (exit_status) return exit_status;
        register_axes(plan, job, (axes){{"100000"}, {""}, {1}, {job.backend}});
    }
    return EXIT_SUCCESS;
}
