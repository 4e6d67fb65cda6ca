/* throng bench */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/harness/grid.h"
#include "bench/harness/peer.h"
#include "bench/harness/plan_measure.h"
#include "bench/output/renewal.h"

enum {
    ALGORITHMS = FIRST_OWN_OPTION,
    STEPS,
    ROUNDS,
    NO_PEER,
    PLAN,
    REALISM,
    COORDINATION,
    RECORDING,
    OUT
};

static error_t parse_option(int key, char *text, struct argp_state *state) {
    bench_plan *plan = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = state->child_inputs[1] = &plan->session.common;
        break;
    case ALGORITHMS: parse_algorithms(state, text, &plan->algorithms); break;
    case STEPS:
        plan->session.timed_steps = (int)parse_whole(state, "--steps", text, 1, 1000000);
        break;
    case ROUNDS: plan->rounds = (int)parse_whole(state, "--rounds", text, 1, MOST_ROUNDS); break;
    case NO_PEER: plan->session.with_peers = false; break;
    case PLAN: plan->planning_only = true; break;
    case REALISM: plan->session.realism = true, plan->session.with_peers = false; break;
    case COORDINATION: plan->coordination_only = true; break;
    case RECORDING: plan->recording_only = true, plan->session.with_peers = false; break;
    case OUT: plan->folder = text; break;
    case ARGP_KEY_ARG:
        if (plan->scenario_count == MOST_SCENARIOS) argp_error(state, "too many scenarios");
        plan->scenarios[plan->scenario_count++] = text;
        break;
    case ARGP_KEY_END:
        adopt_single_algorithm(state, &plan->session.common, &plan->algorithms);
        break;
    default: return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static const struct argp_option own_options[] = {
    {"algorithms", ALGORITHMS, "A,B,...", 0, "Only the survey, of these algorithms or of all", 0},
    {"steps", STEPS, "N", 0, "Steps to time, after 20 to warm up (50)", 0},
    {"rounds", ROUNDS, "N", 0, "Rounds to take the median of (15 down to 1, by size)", 0},
    {"no-peer", NO_PEER, NULL, 0, "Do not run RVO2, RVO2-3D, HRVO, SBMPO, OMPL or AI-Toolbox", 0},
    {"plan", PLAN, NULL, 0, "Only the planner: its suite, or the configs that are named", 0},
    {"realism", REALISM, NULL, 0,
     "Only the crowd with sensors, vehicles, waypoints and events, beside plain ORCA", 0},
    {"coordination", COORDINATION, NULL, 0,
     "Only elimination and max-plus; --agents, --set actions= and --set width= each fix an axis",
     0},
    {"recording", RECORDING, NULL, 0, "Only what recording every tenth step adds to the crowd", 0},
    {"out", OUT, "DIR", 0, "Write DIR/summary.json, for throng report", 0},
    {0}};
static const struct argp parser = {
    .options = own_options,
    .parser = parse_option,
    .args_doc = "[SCENARIO...]\n--plan [CONFIG...]",
    .doc = "Measure throughput over a grid of agents, density, back end and threads, and survey "
           "each algorithm in 2D and 3D at one point of it. Each option fixes its axis, as does "
           "--set dimensions=3. The scenario is crowd, unless others are named. Without a scenario "
           "or its options, the planner's suite follows.",
    .children = common_parsers};

static void print_help(void) {
    char name[] = "throng bench";
    argp_help(&parser, stdout, ARGP_HELP_SHORT_USAGE | ARGP_HELP_DOC | ARGP_HELP_LONG, name);
    puts("\nIt also takes the flags of Google Benchmark:");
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
        plan->session.csv |= strstr(argv[i], "_format=csv") != NULL;
    }
    shim_initialize(&argc, argv);
    argp_parse(&parser, argc, argv, 0, NULL, plan);
    if (plan->session.common.json) ask_for_json();
    return table && !plan->session.common.json;
}

/* Returns whether any peer will run. */
static bool add_context(const bench_session *session) {
    shim_add_context("throng", throng_version());
    shim_add_context("compiler", throng_compiler());
    shim_add_context(
        "units",
        "M/s is millions of agent-steps a second, and ns is for one; both with metrics off");
    shim_add_context("cpu", throng_get_cpu().name);
    const char *algorithm = setting_of(&session->common, "algorithm");
    if (algorithm) shim_add_context("algorithm", algorithm);

    char names[64];
    int used = 0;
    for (int i = 0; i < PEER_COUNT && session->with_peers; ++i)
        if (has_driver(peers[i].key))
            used += snprintf(names + used, sizeof names - (size_t)used, "%s%s", used ? ", " : "",
                             peers[i].name);
    static const char *const others[][2] = {
        {SBMPO_KEY, "SBMPO"}, {OMPL_KEY, "OMPL"}, {TOOLBOX_KEY, "AI-Toolbox"}};
    for (int i = 0; i < 3 && session->with_peers; ++i)
        if (has_driver(others[i][0]))
            used += snprintf(names + used, sizeof names - (size_t)used, "%s%s", used ? ", " : "",
                             others[i][1]);
    shim_add_context("peer", used ? names : "none; docs/benchmarks.md shows how to add peers");
    return used;
}

static int register_all(bench_plan *plan) {
    const bool named = plan->scenario_count > 0;
    const bool narrowed =
        plan->session.common.setting_count || plan->algorithms.count || plan->algorithms.all;
    if (plan->recording_only)
        return named || plan->planning_only || plan->session.realism || plan->coordination_only ||
                       plan->algorithms.count || plan->algorithms.all
                   ? complain(EXIT_BAD_INPUT,
                              "--recording takes no scenario, no --algorithms and no other suite")
                   : register_recording(plan);
    if (plan->coordination_only)
        return named || plan->planning_only || plan->session.realism || plan->algorithms.count ||
                       plan->algorithms.all
                   ? complain(
                         EXIT_BAD_INPUT,
                         "--coordination takes no scenario, no --algorithms and no other suite")
                   : register_coordination(plan);
    if (plan->session.realism)
        return named || plan->planning_only || plan->algorithms.count || plan->algorithms.all
                   ? complain(EXIT_BAD_INPUT,
                              "--realism takes no scenario, no --algorithms and no --plan")
                   : register_realism(plan);
    if (plan->planning_only && !named && narrowed)
        return complain(
            EXIT_BAD_INPUT,
            "the planner's suite takes no settings; name a config, or use --benchmark_filter");
    const bool plans = plan->planning_only || (!named && !narrowed);
    for (size_t i = 0; plans && plan->session.csv && i < plan_table(true)->count; ++i)
        shim_require_counter(plan_table(true)->columns[i].counter);
    if (plan->planning_only) return register_plan_benchmarks(plan, named);

    if (!named) plan->scenarios[plan->scenario_count++] = "crowd";
    const int exit_status = register_benchmarks(plan);
    return exit_status == EXIT_SUCCESS && plans ? register_plan_benchmarks(plan, false)
                                                : exit_status;
}

static int run_all(const bench_plan *plan, bool table) {
    char *text = NULL;
    int status = shim_run(table, &text) ? EXIT_SUCCESS : EXIT_BAD_INPUT;
    if (status == EXIT_SUCCESS && plan->folder) {
        json_error_t error;
        json_t *summary = json_loads(text, 0, &error);
        status = summary ? give_summary(summary, false, plan->folder, FOLDER_BENCH)
                         : complain(EXIT_BROKE_DOWN, "cannot keep the results: %s", error.text);
    }
    free(text);
    return status == EXIT_SUCCESS ? plan->session.exit_status : status;
}

int bench_command(int argc, char **argv) {
    static bench_plan plan;
    bench_session *session = &plan.session;
    *session = (bench_session){
        .common.backend = throng_default_backend_def(), .with_peers = true, .timed_steps = 50};
    session->common.backend.name = NULL;

    const bool table = parse_arguments(argc, argv, &plan);
    const char *agents = setting_of(&session->common, "agents");
    if (agents && strtod(agents, NULL) < 1)
        return complain(EXIT_BAD_INPUT, "a benchmark needs agents");

    int exit_status = register_all(&plan);
    if (exit_status == EXIT_SUCCESS && plan.folder)
        exit_status = reserve_for_summary(plan.folder, FOLDER_BENCH);
    if (exit_status != EXIT_SUCCESS) return exit_status;
    session->with_peers = add_context(session);
    choose_columns(session);
    return run_all(&plan, table);
}
