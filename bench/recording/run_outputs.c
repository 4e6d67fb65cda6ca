#include "bench/recording/run_outputs.h"

#include <inttypes.h>
#include <stdlib.h>

#include "bench/output/renewal.h"
#include "bench/ranks/ranks.h"

static bool writes(void) { return own_rank() == 0; }

static bool scenario_reads(const void *scenario, const char *path) {
    return throng_scenario_reads(scenario, path);
}

int reserve_run_folder(const recording_choice *choice, const throng_scenario *scenario,
                       const throng_world *world) {
    if (choice->match >= 0) return complain(EXIT_BAD_INPUT, "--match is for soccer");
    const int status = check_chosen_ids(choice, throng_world_agent_count(world));
    return status == EXIT_SUCCESS && writes()
               ? reserve_run_files(choice->folder, scenario_reads, scenario)
               : status;
}

static int fail_to_record(throng_status status) {
    return status == THRONG_ERROR_OUT_OF_MEMORY ? complain(EXIT_BROKE_DOWN, "out of memory")
                                                : report_failure(status);
}

static int begin_folder(run_outputs *outputs, const recording_choice *choice,
                        const throng_scenario *scenario, throng_world *world, int64_t steps) {
    recorder *planned = &outputs->recorder;
    char *text = NULL;
    throng_status status = plan_recording(planned, choice, world, steps);
    if (status == THRONG_OK) status = throng_scenario_dump(scenario, &text);
    int exit_status = status == THRONG_OK ? EXIT_SUCCESS : fail_to_record(status);
    if (exit_status == EXIT_SUCCESS && writes())
        exit_status = begin_run_files(choice->folder, text, *outputs->events_path, &planned->layout,
                                      &planned->writer);
    if (exit_status == EXIT_SUCCESS && writes()) announce_choice(choice, &planned->layout);
    free(text);
    if (status == THRONG_OK && (status = record_start(planned, world)) != THRONG_OK)
        exit_status = fail_to_record(status);
    return exit_status;
}

int open_outputs(run_outputs *outputs, const char *const *paths, const recording_choice *choice,
                 const throng_scenario *scenario, throng_world *world, int64_t steps) {
    const char *all[LOG_COUNT] = {paths[LOG_EVENTS], paths[LOG_STEPS], paths[LOG_CHANNELS]};
    if (choice->folder && (paths[LOG_EVENTS] || throng_world_get_event_stats(world).watched)) {
        snprintf(outputs->events_path, PATH_MAX, "%s/" EVENTS_FILE, choice->folder);
        if (!paths[LOG_EVENTS] || !is_same_output(paths[LOG_EVENTS], outputs->events_path))
            all[LOG_FIRST_EVENTS] = writes() ? outputs->events_path : "/dev/null";
    }
    int status = open_logs(&outputs->logs, all, world);
    if (status == EXIT_SUCCESS && choice->folder)
        status = begin_folder(outputs, choice, scenario, world, steps);
    if (status == EXIT_SUCCESS) return status;
    close_logs(&outputs->logs, false);
    end_recording(outputs->recorder.writer, false);
    free_recorder(&outputs->recorder);
    return status;
}

static throng_status after_step(void *context, throng_world *world) {
    run_outputs *outputs = context;
    recorder *frames = &outputs->recorder;
    const throng_status status =
        logs_each_step(&outputs->logs) ? log_step(&outputs->logs, world) : THRONG_OK;
    return status == THRONG_OK && frames->choice.folder &&
                   throng_world_get_info(world).steps % frames->layout.every == 0
               ? record_frame(frames, world)
               : status;
}

void attach_outputs(run_outputs *outputs, run_plan *plan) {
    plan->stride = logs_each_step(&outputs->logs) ? 1 : outputs->recorder.layout.every;
    plan->after_step = plan->stride ? after_step : NULL;
    plan->log = outputs;
}

int close_outputs(run_outputs *outputs, throng_world *world, run_summary *run) {
    recorder *frames = &outputs->recorder;
    const char *folder = frames->choice.folder;
    if (outputs->logs.outputs[LOG_FIRST_EVENTS].file && run->events.total > MOST_FIRST_EVENTS)
        json_array_append_new(run->warnings,
                              json_sprintf(EVENTS_FILE " has the first %d of %" PRIu64
                                                       " events; --events FILE writes all",
                                           MOST_FIRST_EVENTS, run->events.total));
    int status = close_logs(&outputs->logs, true);
    const throng_status last =
        folder && run->ended != ENDED_BROKE_DOWN ? record_frame(frames, world) : THRONG_OK;
    if (last != THRONG_OK) status = fail_to_record(last);
    if (end_recording(frames->writer, true) != EXIT_SUCCESS) status = EXIT_BROKE_DOWN;
    free_recorder(frames);
    return status == EXIT_SUCCESS && folder && writes()
               ? give_summary(summary_json(run), false, folder, FOLDER_RUN)
               : status;
}
