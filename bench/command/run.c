/* throng run */
#include <inttypes.h>
#include <stdlib.h>

#include "bench/command/options.h"
#include "bench/command/output_file.h"
#include "bench/command/progress.h"
#include "bench/command/simulation.h"
#include "bench/command/state_file.h"

enum { STATE = FIRST_OWN_OPTION };

typedef struct {
    run_options run;
    const char *state_path;
} run_request;

static error_t parse_option(int key, char *text, struct argp_state *state) {
    run_request *request = state->input;
    switch (key) {
    case ARGP_KEY_INIT: state->child_inputs[0] = &request->run; break;
    case STATE: request->state_path = text; break;
    default: return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static const struct argp_option own_options[] = {
    {"state", STATE, "FILE", 0, "Write the final id,x,y[,z],vx,vy[,vz] as CSV", 0}, {0}};
static const struct argp parser = {.options = own_options,
                                   .parser = parse_option,
                                   .args_doc = "SCENARIO",
                                   .doc =
                                       "Simulate a built-in scenario, a JSON file or a Moving AI "
                                       ".map or .scen, until every agent has arrived or is stuck.",
                                   .children = run_parsers};

static void watch_run(void *context, double done, const run_summary *run) {
    (void)context;
    const throng_progress *progress = &run->progress;
    if (progress->with_goal)
        show_progress(done, "step %" PRId64 ", %zu of %zu arrived", run->info.steps,
                      progress->with_goal - progress->under_way, progress->with_goal);
    else
        show_progress(done, "step %" PRId64, run->info.steps);
}

static int run_world(throng_world *world, int64_t duration, const run_request *request,
                     run_summary *run) {
    const throng_status status =
        simulate(world, (run_plan){duration, request->run.steps, watch_run, NULL}, run);
    erase_progress();
    if (status != THRONG_OK) return report_failure(status);

    /* The summary is worth having even if the disk is full. */
    int exit_status = request->state_path ? write_state(world, request->state_path) : EXIT_SUCCESS;
    if (!request->run.common.json)
        print_summary(run);
    else if (print_json(summary_json(run)) != EXIT_SUCCESS)
        exit_status = EXIT_BROKE_DOWN;
    return exit_status == EXIT_SUCCESS && run->ended == ENDED_INTERRUPTED ? EXIT_INTERRUPTED
                                                                          : exit_status;
}

static int run_scenario(const throng_scenario *scenario, const run_request *request) {
    const char *state_path = request->state_path;
    if (state_path && throng_scenario_reads(scenario, state_path))
        return complain(EXIT_BAD_INPUT, "--state would overwrite %s, an input of this run",
                        state_path);
    if (state_path && check_output_path(state_path) != EXIT_SUCCESS) return EXIT_BAD_INPUT;

    throng_world *world;
    int64_t duration;
    const throng_status status =
        throng_scenario_build(scenario, &request->run.common.backend, &world, &duration);
    if (status != THRONG_OK) return report_failure(status);

    catch_interrupts();
    run_summary run = begin_run(request->run.scenario, world);
    print_warnings(run.warnings);
    const int exit_status = run_world(world, duration, request, &run);
    json_decref(run.warnings);
    throng_world_destroy(world);
    return exit_status;
}

int run_command(int argc, char **argv) {
    run_request request = {0};
    argp_parse(&parser, argc, argv, 0, NULL, &request);

    throng_scenario *scenario;
    const throng_status status =
        open_scenario(request.run.scenario, &request.run.common, &scenario);
    const int exit_status =
        status == THRONG_OK ? run_scenario(scenario, &request) : report_failure(status);
    throng_scenario_destroy(scenario);
    return exit_status;
}
