/* The final state as CSV. */
#ifndef THRONG_BENCH_COMMAND_STATE_FILE_H
#define THRONG_BENCH_COMMAND_STATE_FILE_H

#include "bench/command/command.h"

/* Returns an exit status. */
int write_state(throng_world *world, const char *path);

#endif
