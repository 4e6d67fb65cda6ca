/* The tables that a run writes as it goes: its events, a row for each step, and agents' channels.
 */
#ifndef THRONG_BENCH_COMMAND_LOGS_H
#define THRONG_BENCH_COMMAND_LOGS_H

#include "bench/command/output_file.h"

/* The last is the events again, for --out, if they are on. It stops at so many rows. */
enum { LOG_EVENTS, LOG_STEPS, LOG_CHANNELS, LOG_FIRST_EVENTS, LOG_COUNT };
enum { MOST_FIRST_EVENTS = 2000000 };

typedef struct {
    output outputs[LOG_COUNT];
    throng_event_stats before; /* the last step */
    double *values;            /* each channel of a batch of agents */
    int channels;
    throng_status status; /* of the events' callback */
} run_logs;

/* The paths may be NULL. These two return an exit status. Close the logs after a failure too. */
int open_logs(run_logs *logs, const char *const paths[LOG_COUNT], throng_world *world);
int close_logs(run_logs *logs, bool keep);

bool logs_each_step(const run_logs *logs);
throng_status log_step(void *context, throng_world *world);

#endif
