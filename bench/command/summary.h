/* The result of a run, for people and for scripts. */
#ifndef THRONG_BENCH_COMMAND_SUMMARY_H
#define THRONG_BENCH_COMMAND_SUMMARY_H

#include "bench/command/command.h"

typedef enum { ENDED_STEPS, ENDED_ARRIVED, ENDED_STUCK, ENDED_DURATION, ENDED_INTERRUPTED } ending;

typedef struct {
    const char *scenario;
    ending ended;
    size_t agents, with_goal;
    throng_world_info info;
    throng_metrics metrics;
    json_t *warnings;
} run_summary;

void print_summary(const run_summary *run);
json_t *summary_json(const run_summary *run);

#endif
