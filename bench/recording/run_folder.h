/* The folder of throng run --out. Each call that returns an int returns an exit status. */
#ifndef THRONG_BENCH_RECORDING_RUN_FOLDER_H
#define THRONG_BENCH_RECORDING_RUN_FOLDER_H

#include "bench/recording/choice.h"

#define SCENARIO_FILE "scenario.json"
#define EVENTS_FILE "events.csv"

/* Whether that path of an option is a file of the folder, which may be NULL. */
bool is_folder_file(const char *folder, const char *path, bool but_for_events);

/* It refuses a folder that has an input of the run among its files. */
typedef bool input_test(const void *source, const char *path);
int reserve_run_files(const char *folder, input_test *reads, const void *source);

/* Replaces the earlier result with the scenario, and begins the trajectories. */
int begin_run_files(const char *folder, const char *scenario, bool with_events,
                    const recording_layout *layout, recording_writer **writer);

#endif
