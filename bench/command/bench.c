/* throng bench: the grid of benchmarks, narrowed by the options. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/harness/measure.h"
#include "bench/harness/peer.h"

enum { STEPS = FIRST_OWN_OPTION, ROUNDS, NO_PEER };
enum { MOST_SCENARIOS = 32, MOST_CASES = 4096, MOST_AXIS = 4 };

/* Past this, the scalar back end takes minutes and shows nothing new. */
#define MOST_SCALAR_AGENTS 100000

typedef struct {
    bench_session session;
    const char *scenarios[MOST_SCENARIOS];
    int scenario_count;
    int rounds; /* 0 for more rounds the fewer the agents */

    throng_backend_def backends[MOST_AXIS];
    int backend_count;
    bench_case cases[MOST_CASES];
    int case_count, workloads;
} bench_plan;

static error_t parse_option(int key, char *text, struct argp_state *state) {
    bench_plan *plan = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = state->child_inputs[1] = &plan->session.common;
        break;
    case STEPS:
        plan->session.timed_steps = (int)parse_whole(state, "--steps", text, 1, 1000000);
        break;
    case ROUNDS: plan->rounds = (int)parse_whole(state, "--rounds", text, 1, MOST_ROUNDS); break;
    case NO_PEER: plan->session.peer_driver = NULL; break;
    case ARGP_KEY_ARG:
        if (plan->scenario_count == MOST_SCENARIOS) argp_error(state, "too many scenarios");
        plan->scenarios[plan->scenario_count++] = text;
        break;
    default: return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static const struct argp_option own_options[] = {
    {"steps", STEPS, "N", 0, "Steps to time, after 20 to warm up (50)", 0},
    {"rounds", ROUNDS, "N", 0, "Rounds to take the median of (15 down to 1, by size)", 0},
    {"no-peer", NO_PEER, NULL, 0, "Do not run RVO2", 0},
    {0}};
static const struct argp parser = {
    .options = own_options,
    .parser = parse_option,
    .args_doc = "[SCENARIO...]",
    .doc = "Measure throughput over agents, density, back end and threads. Each option fixes its "
           "axis. The scenario is crowd, unless others are named.",
    .children = common_parsers};

static void print_help(void) {
    char name[] = "throng bench";
    argp_help(&parser, stdout, ARGP_HELP_SHORT_USAGE | ARGP_HELP_DOC | ARGP_HELP_LONG, name);
    puts("\nIt also takes the flags of Google Benchmark:");
}

static bool is_built_in(const char *scenario) {
    throng_entry entry;
    for (int i = 0; throng_get_generator(i, &entry); ++i)
        if (!strcmp(entry.name, scenario)) return true;
    return false;
}

/* Builds one small world, so that a back end or scenario that cannot run stops everything now. */
static throng_status try_out(bench_plan *plan, const char *scenario, throng_backend_def *backend) {
    bench_case trial = {.session = &plan->session, .scenario = scenario, .backend = *backend};
    if (is_built_in(scenario)) snprintf(trial.agents, sizeof trial.agents, "16");
    throng_world *world;
    const throng_status status = build_case(&trial, false, &world);
    const throng_world_info info = throng_world_get_info(world);
    if (status == THRONG_OK) {
        backend->lanes = info.lanes;
        backend->name = info.backend;
        backend->threads = info.threads ? 0 : -1;
        if (!strcmp(info.backend, "opencl") && scenario == plan->scenarios[0])
            shim_add_context("opencl_device", info.device);
    }
    throng_world_destroy(world);
    return status;
}

static throng_status choose_backends(bench_plan *plan) {
    const throng_backend_def asked = plan->session.common.backend;
    const char *names[MOST_AXIS] = {asked.name ? asked.name : "auto"};
    throng_device device;
    if (!asked.name && !asked.lanes && asked.device < 0) {
        names[1] = "scalar";
        if (throng_get_device(0, &device)) names[2] = "opencl";
    }
    throng_status status = THRONG_OK;
    for (int i = 0; names[i]; ++i, ++plan->backend_count) {
        for (int j = 0; j < plan->scenario_count && status == THRONG_OK; ++j) {
            plan->backends[i] = asked;
            plan->backends[i].name = names[i];
            status = try_out(plan, plan->scenarios[j], plan->backends + i);
        }
    }
    return status;
}

static void register_case(bench_plan *plan, bench_case job) {
    const double agents = *job.agents ? strtod(job.agents, NULL) : 1e4;
    const char *density = *job.density ? job.density : setting_of(&plan->session.common, "density");
    char name[512];
    snprintf(name, sizeof name, "%.200s%s%s%s%.24s/%s/lanes:%d/threads:%d", job.scenario,
             *job.agents ? "/agents:" : "", job.agents, density ? "/density:" : "",
             density ? density : "", job.backend.name, job.backend.lanes, job.peer_threads);
    const int rounds = agents <= 3e3 ? 15 : agents <= 3e4 ? 5 : agents <= 3e5 ? 3 : 1;
    plan->cases[plan->case_count] = job;
    shim_register(name, plan->rounds ? plan->rounds : rounds, measure_case,
                  plan->cases + plan->case_count++);
}

/* The back ends come last, so that they can share one long run of the peer. */
static void register_workload(bench_plan *plan, bench_case job) {
    const int asked = plan->session.common.backend.threads, cores = throng_get_cpu().threads;
    const int threads[] = {asked ? asked : 1, asked || cores < 2 ? 0 : 2,
                           asked || cores < 3 ? 0 : cores, 0};
    for (const int *count = threads; *count; ++count) {
        job.workload = ++plan->workloads;
        job.peer_threads = *count;
        for (int i = 0; i < plan->backend_count; ++i) {
            job.backend = plan->backends[i];
            /* A GPU has no threads to vary, and meets the peer at its best. */
            if (job.backend.threads < 0 && count[1]) continue;
            if (i > 0 && !strcmp(job.backend.name, "scalar") &&
                strtod(job.agents, NULL) > MOST_SCALAR_AGENTS)
                continue;
            job.backend.threads = *count;
            register_case(plan, job);
        }
    }
}

static void register_scenario(bench_plan *plan, const char *scenario) {
    const char *sizes[MOST_AXIS + 1] = {"1000", "10000", "100000", "1000000"};
    const char *densities[MOST_AXIS] = {"0.1", "1", "2.5"};
    const char *agents = setting_of(&plan->session.common, "agents");
    if (agents || !is_built_in(scenario)) sizes[0] = agents ? agents : "", sizes[1] = NULL;
    if (setting_of(&plan->session.common, "density") || strcmp(scenario, "crowd") != 0)
        densities[0] = "", densities[1] = NULL;

    for (const char **size = sizes; *size; ++size) {
        for (const char **density = densities; *density; ++density) {
            bench_case job = {.session = &plan->session, .scenario = scenario};
            snprintf(job.agents, sizeof job.agents, "%s", *size);
            snprintf(job.density, sizeof job.density, "%s", *density);
            register_workload(plan, job);
        }
    }
}

static void ask_for_json(void) {
    /* The library keeps the name. */
    static char name[] = "throng bench", flag[] = "--benchmark_format=json";
    char *arguments[] = {name, flag, NULL};
    int count = 2;
    shim_initialize(&count, arguments);
}

/* Returns whether the output is the table for people. */
static bool parse_arguments(int argc, char **argv, bench_plan *plan) {
    bool table = true;
    for (int i = 1; i < argc; ++i) {
        if (!strcmp(argv[i], "--help")) print_help();
        table = table && strstr(argv[i], "--benchmark_format") != argv[i];
    }
    shim_initialize(&argc, argv);
    argp_parse(&parser, argc, argv, 0, NULL, plan);
    if (plan->session.common.json) ask_for_json();
    return table && !plan->session.common.json;
}

int bench_command(int argc, char **argv) {
    static bench_plan plan;
    bench_session *session = &plan.session;
    *session = (bench_session){.common.backend = throng_default_backend_def(),
                               .peer_driver = find_rvo2_driver(),
                               .timed_steps = 50};
    session->common.backend.name = NULL;

    const bool table = parse_arguments(argc, argv, &plan);
    if (!plan.scenario_count) plan.scenarios[plan.scenario_count++] = "crowd";
    const char *agents = setting_of(&session->common, "agents");
    if (agents && strtod(agents, NULL) < 1)
        return complain(EXIT_BAD_INPUT, "a benchmark needs agents");

    const throng_status status = choose_backends(&plan);
    if (status != THRONG_OK) return report_failure(status);
    shim_add_context("throng", throng_version());
    shim_add_context("compiler", throng_compiler());
    shim_add_context(
        "units",
        "M/s is millions of agent-steps a second, and ns is for one; both with metrics off");
    shim_add_context("cpu", throng_get_cpu().name);
    shim_add_context(
        "peer", session->peer_driver ? "RVO2" : "none; docs/benchmarks.md shows how to add RVO2");
    for (int i = 0; i < plan.scenario_count; ++i) register_scenario(&plan, plan.scenarios[i]);
    const size_t columns = session->peer_driver ? TABLE_COLUMNS : TABLE_COLUMNS - PEER_COLUMNS;
    return shim_run(table_columns, table ? columns : 0) ? session->exit_status : EXIT_BAD_INPUT;
}
