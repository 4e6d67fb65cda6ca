/* All that a run writes as it goes: its logs, and the folder of --out. Every rank makes these calls
 * and reads the world alike; only the first writes to the folder. Each call that returns an int
 * returns an exit status. */
#ifndef THRONG_BENCH_RECORDING_RUN_OUTPUTS_H
#define THRONG_BENCH_RECORDING_RUN_OUTPUTS_H

#include "bench/command/logs.h"
#include "bench/command/simulation.h"
#include "bench/recording/recorder.h"
#include "bench/recording/run_folder.h"

typedef struct {
    run_logs logs;
    recorder recorder; /* its choice has no folder without --out */
    char events_path[PATH_MAX];
} run_outputs;

/* Makes the folder, and refuses what is amiss with it or the choice. It removes nothing. */
int reserve_run_folder(const recording_choice *choice, const throng_scenario *scenario,
                       const throng_world *world);

/* For a run of up to so many steps. `paths` are those of the logs' options. After a failure there
 * is nothing to close. */
int open_outputs(run_outputs *outputs, const char *const *paths, const recording_choice *choice,
                 const throng_scenario *scenario, throng_world *world, int64_t steps);

void attach_outputs(run_outputs *outputs, run_plan *plan);

/* Records the last step. The folder gets its summary only if all its other files are whole. */
int close_outputs(run_outputs *outputs, throng_world *world, run_summary *run);

#endif
