/* throng run */
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "bench/command/options.h"
#include "bench/command/progress.h"
#include "bench/command/simulation.h"
#include "bench/command/state_file.h"
#include "bench/ranks/ranks.h"
#include "bench/recording/run_outputs.h"
#include "bench/soccer/soccer.h"

/* No option names the file of the first events, so --state has its place. */
enum { STATE = LOG_FIRST_EVENTS, OUTPUT_COUNT };

typedef struct {
    run_options run;
    recording_choice out;
    const char *paths[OUTPUT_COUNT];
} run_request;

static error_t parse_option(int key, char *text, struct argp_state *state) {
    run_request *request = state->input;
    if (key == ARGP_KEY_INIT)
        state->child_inputs[0] = &request->run, state->child_inputs[1] = &request->out;
    else if (key >= FIRST_OWN_OPTION && key < FIRST_OWN_OPTION + OUTPUT_COUNT)
        request->paths[key - FIRST_OWN_OPTION] = text;
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

/* In the order of the paths. */
static const struct argp_option own_options[] = {
    {"events", FIRST_OWN_OPTION + LOG_EVENTS, "FILE", 0, "Turn events on, and write each as CSV",
     0},
    {"log", FIRST_OWN_OPTION + LOG_STEPS, "FILE", 0,
     "Write each step's arrivals, event counts and summed channels as CSV", 0},
    {"channels", FIRST_OWN_OPTION + LOG_CHANNELS, "FILE", 0,
     "Write each agent's channels at each step as CSV", 0},
    {"state", FIRST_OWN_OPTION + STATE, "FILE", 0, "Write the final id,x,y[,z],vx,vy[,vz] as CSV",
     0},
    {0}};

static void watch_run(void *, double done, const run_summary *run) {
    const throng_progress *progress = &run->progress;
    if (progress->with_goal)
        show_progress(done, "step %" PRId64 ", %zu of %zu arrived", run->info.steps,
                      progress->with_goal - progress->under_way, progress->with_goal);
    else
        show_progress(done, "step %" PRId64, run->info.steps);
}

static int run_world(throng_world *world, int64_t duration, const run_request *request,
                     run_outputs *outputs, run_summary *run) {
    run_plan plan = {.duration = duration, .steps = request->run.steps, .watch = watch_run};
    attach_outputs(outputs, &plan);
    const throng_status status = simulate(world, plan, run);
    erase_progress();
    int exit_status = status == THRONG_OK ? EXIT_SUCCESS : report_failure(status);
    /* The outputs of a run that broke down show how it came to that. */
    if (close_outputs(outputs, world, run) != EXIT_SUCCESS) exit_status = EXIT_BROKE_DOWN;
    if (status != THRONG_OK) return exit_status;

    /* The summary is worth having even if the disk is full. */
    if (request->paths[STATE] && write_state(world, request->paths[STATE]) != EXIT_SUCCESS)
        exit_status = EXIT_BROKE_DOWN;
    if (!request->run.common.json)
        print_summary(run);
    else if (print_json(summary_json(run)) != EXIT_SUCCESS)
        exit_status = EXIT_BROKE_DOWN;
    return exit_status == EXIT_SUCCESS && run->ended == ENDED_INTERRUPTED ? EXIT_INTERRUPTED
                                                                          : exit_status;
}

static int refuse_overwrite(const char *const *paths, int which) {
    return complain(EXIT_BAD_INPUT, "--%s would overwrite %s, an input of this run",
                    own_options[which].name, paths[which]);
}

typedef struct {
    const char *const *paths;
    int clash; /* -1 for none */
} input_watch;

/* Only the build learns of the meshes that a table names. */
static void note_input(void *context, const char *input) {
    input_watch *watch = context;
    struct stat status;
    if (stat(input, &status) != 0 || !S_ISREG(status.st_mode)) return;
    for (int i = 0; i < OUTPUT_COUNT; ++i)
        if (watch->paths[i] && is_same_output(watch->paths[i], input)) watch->clash = i;
}

static int check_outputs(const throng_scenario *scenario, const char *const *paths,
                         const char *folder) {
    for (int i = 0; i < OUTPUT_COUNT; ++i) {
        if (!paths[i]) continue;
        if (throng_scenario_reads(scenario, paths[i])) return refuse_overwrite(paths, i);
        for (int earlier = 0; earlier < i; ++earlier)
            if (paths[earlier] && is_same_output(paths[earlier], paths[i]))
                return complain(EXIT_BAD_INPUT, "--%s and --%s name one file",
                                own_options[earlier].name, own_options[i].name);
        if (is_folder_file(folder, paths[i], i == LOG_EVENTS))
            return complain(EXIT_BAD_INPUT, "--%s and --out name one file", own_options[i].name);
        if (check_output_path(paths[i]) != EXIT_SUCCESS) return EXIT_BAD_INPUT;
    }
    return EXIT_SUCCESS;
}

static int run_scenario(const throng_scenario *scenario, const run_request *request) {
    const char *folder = request->out.folder;
    /* Other outputs may lie in the folder, which is only made for a scenario that is sound. */
    if (!folder && check_outputs(scenario, request->paths, NULL) != EXIT_SUCCESS)
        return EXIT_BAD_INPUT;
    throng_world *world;
    int64_t duration;
    input_watch inputs = {request->paths, -1};
    throng_watch_files(note_input, &inputs);
    const throng_status status = throng_scenario_build_split(
        scenario, &request->run.common.backend, form_swarm_team(rank_count()), &world, &duration);
    throng_watch_files(NULL, NULL);
    if (status != THRONG_OK) return report_failure(status);
    if (inputs.clash >= 0) {
        throng_world_destroy(world);
        return refuse_overwrite(request->paths, inputs.clash);
    }

    catch_interrupts();
    static run_outputs outputs;
    int exit_status = folder ? reserve_run_folder(&request->out, scenario, world) : EXIT_SUCCESS;
    if (exit_status == EXIT_SUCCESS && folder)
        exit_status = check_outputs(scenario, request->paths, folder);
    if (exit_status == EXIT_SUCCESS)
        exit_status = open_outputs(&outputs, request->paths, &request->out, scenario, world,
                                   request->run.steps >= 0 ? request->run.steps : duration);
    if (exit_status == EXIT_SUCCESS) {
        run_summary run = begin_run(request->run.scenario, world);
        print_warnings(run.warnings, 0);
        const size_t printed = json_array_size(run.warnings);
        exit_status = run_world(world, duration, request, &outputs, &run);
        print_warnings(run.warnings, printed);
        free_summary(&run);
    }
    throng_world_destroy(world);
    return exit_status;
}

int run_command(int argc, char **argv) {
    const struct argp_child children[] = {run_parsers[0], {.argp = &recording_parser}, {0}};
    const struct argp parser = {.options = own_options,
                                .parser = parse_option,
                                .args_doc = "SCENARIO",
                                .doc = "Simulate a built-in scenario, a JSON file or a Moving AI "
                                       ".map or .scen, until every agent has arrived or is stuck.",
                                .children = children};
    run_request request = {0};
    argp_parse(&parser, argc, argv, 0, NULL, &request);
    choose_own_gpu(&request.run.common.backend);
    /* The others read the swarm with rank 0, and write it nowhere. */
    for (int i = 0; own_rank() && i < OUTPUT_COUNT; ++i)
        if (request.paths[i]) request.paths[i] = "/dev/null";
    if (throng_is_soccer(request.run.scenario)) {
        if (rank_count() > 1) return complain(EXIT_BAD_INPUT, "soccer cannot be split among ranks");
        for (int i = 0; i < OUTPUT_COUNT; ++i)
            if (request.paths[i]) return refuse_for_soccer(own_options[i].name);
        return run_soccer(&request.run, &request.out);
    }

    throng_scenario *scenario;
    const throng_status status =
        open_scenario(request.run.scenario, &request.run.common, &scenario);
    const int exit_status =
        status == THRONG_OK ? run_scenario(scenario, &request) : report_failure(status);
    throng_scenario_destroy(scenario);
    return exit_status;
}
