/* throng run */
#include <stdio.h>
#include <stdlib.h>

#include "bench/command/options.h"
#include "bench/command/progress.h"
#include "bench/command/state_file.h"
#include "bench/command/summary.h"

/* About how long the library runs before the bar and Ctrl-C get their turn. */
#define SLICE_SECONDS 0.1

enum { STEPS = FIRST_OWN_OPTION, STATE };

typedef struct {
    common_options common;
    const char *scenario, *state_path;
    int64_t steps; /* -1 to run until the world is settled */
} run_options;

static error_t parse_option(int key, char *text, struct argp_state *state) {
    run_options *options = state->input;
    switch (key) {
    case ARGP_KEY_INIT: state->child_inputs[0] = state->child_inputs[1] = &options->common; break;
    case STEPS: options->steps = parse_whole(state, "--steps", text, 0, 2000000000); break;
    case STATE: options->state_path = text; break;
    case ARGP_KEY_ARG:
        if (options->scenario)
            argp_error(state, "one scenario at a time; \"%s\" is a second", text);
        options->scenario = text;
        break;
    case ARGP_KEY_NO_ARGS:
        argp_error(state, "name a scenario: a JSON file, or one of throng list");
        break;
    default: return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static const struct argp_option own_options[] = {
    {"steps", STEPS, "N", 0, "Take exactly N steps, even if all have arrived", 0},
    {"state", STATE, "FILE", 0, "Write the final id,x,y,vx,vy as CSV", 0},
    {0}};
static const struct argp parser = {
    .options = own_options,
    .parser = parse_option,
    .args_doc = "SCENARIO",
    .doc =
        "Simulate a built-in scenario or a JSON file, until every agent has arrived or is stuck.",
    .children = common_parsers};

static throng_status advance(throng_world *world, int64_t steps, bool exactly,
                             throng_progress *progress) {
    if (!exactly) return throng_world_run(world, steps, progress);
    const throng_status status = throng_world_step_many(world, steps);
    return status == THRONG_OK ? throng_world_get_progress(world, progress) : status;
}

static ending ending_of(const throng_progress *progress, bool exactly, bool at_limit) {
    if (!exactly && progress->settled) return progress->under_way ? ENDED_STUCK : ENDED_ARRIVED;
    if (!at_limit) return ENDED_INTERRUPTED;
    return exactly ? ENDED_STEPS : ENDED_DURATION;
}

static throng_status simulate(throng_world *world, int64_t limit, bool exactly, run_summary *run) {
    throng_progress progress = {0};
    throng_status status;
    int64_t slice = 1;
    run->info = throng_world_get_info(world);
    do {
        const double before = run->info.step_seconds;
        const int64_t left = limit - run->info.steps;
        status = advance(world, slice < left ? slice : left, exactly, &progress);
        run->info = throng_world_get_info(world);
        if (run->info.step_seconds - before < SLICE_SECONDS / 2) slice *= 2;
        if (run->info.step_seconds - before > SLICE_SECONDS * 2) slice = (slice + 1) / 2;

        double done = limit ? (double)run->info.steps / (double)limit : 1;
        if (!exactly && progress.with_goal) {
            const double arrived = 1 - (double)progress.under_way / (double)progress.with_goal;
            done = done > arrived ? done : arrived;
        }
        show_progress(done, world, &progress);
    } while (status == THRONG_OK && run->info.steps < limit && (exactly || !progress.settled) &&
             !interrupted());
    erase_progress();
    run->with_goal = progress.with_goal;
    run->ended = ending_of(&progress, exactly, run->info.steps == limit);
    return status;
}

static json_t *report_warnings(throng_world *world) {
    json_t *warnings = json_array();
    const char *warning;
    for (int i = 0; (warning = throng_world_get_warning(world, i)); ++i) {
        complain(0, "warning: %s", warning);
        json_array_append_new(warnings, json_string(warning));
    }
    return warnings;
}

static int run_world(throng_world *world, int64_t duration, const run_options *options,
                     run_summary *run) {
    const bool exactly = options->steps >= 0;
    throng_status status = simulate(world, exactly ? options->steps : duration, exactly, run);
    if (status == THRONG_OK) status = throng_world_get_metrics(world, &run->metrics);
    if (status != THRONG_OK) return report_failure(status);

    /* The summary is worth having even if the disk is full. */
    int exit_status = options->state_path ? write_state(world, options->state_path) : EXIT_SUCCESS;
    if (!options->common.json)
        print_summary(run);
    else if (print_json(summary_json(run)) != EXIT_SUCCESS)
        exit_status = EXIT_BROKE_DOWN;
    return exit_status == EXIT_SUCCESS && run->ended == ENDED_INTERRUPTED ? EXIT_INTERRUPTED
                                                                          : exit_status;
}

static int run_scenario(const throng_scenario *scenario, const run_options *options) {
    const char *state_path = options->state_path;
    if (state_path && throng_scenario_reads(scenario, state_path))
        return complain(EXIT_BAD_INPUT, "--state would overwrite %s, an input of this run",
                        state_path);
    if (state_path && check_state_path(state_path) != EXIT_SUCCESS) return EXIT_BAD_INPUT;

    throng_world *world;
    int64_t duration;
    const throng_status status =
        throng_scenario_build(scenario, &options->common.backend, &world, &duration);
    if (status != THRONG_OK) return report_failure(status);

    catch_interrupts();
    run_summary run = {.scenario = options->scenario,
                       .agents = throng_world_agent_count(world),
                       .warnings = report_warnings(world)};
    const int exit_status = run_world(world, duration, options, &run);
    json_decref(run.warnings);
    throng_world_destroy(world);
    return exit_status;
}

int run_command(int argc, char **argv) {
    run_options options = {.common.backend = throng_default_backend_def(), .steps = -1};
    argp_parse(&parser, argc, argv, 0, NULL, &options);

    throng_scenario *scenario;
    const throng_status status = open_scenario(options.scenario, &options.common, &scenario);
    const int exit_status =
        status == THRONG_OK ? run_scenario(scenario, &options) : report_failure(status);
    throng_scenario_destroy(scenario);
    return exit_status;
}
