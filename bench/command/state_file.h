/* The final state as CSV. The file appears whole or not at all. Both calls return an exit status.
 */
#ifndef THRONG_BENCH_COMMAND_STATE_FILE_H
#define THRONG_BENCH_COMMAND_STATE_FILE_H

#include "bench/command/command.h"

/* Before a run, so that its result is not lost to a mistyped path. */
int check_state_path(const char *path);

int write_state(throng_world *world, const char *path);

#endif
