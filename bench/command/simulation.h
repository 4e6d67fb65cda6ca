/* Taking one world to the end of its run. Several threads may each do so with their own. */
#ifndef THRONG_BENCH_COMMAND_SIMULATION_H
#define THRONG_BENCH_COMMAND_SIMULATION_H

#include "bench/command/summary.h"

/* Called about ten times a second. `done` is from 0 to 1. */
typedef void run_watcher(void *context, double done, const run_summary *run);

typedef struct {
    int64_t duration; /* the scenario's, in steps */
    int64_t steps;    /* exactly so many, or -1 to run until the world is settled */
    run_watcher *watch;
    void *context;
    /* Optional. It is called at least after each step whose number is a multiple of `stride`. */
    throng_status (*after_step)(void *log, throng_world *world);
    void *log;
    int64_t stride;
} run_plan;

/* A run that has taken no step, with the world's warnings. Release it with free_summary. */
run_summary begin_run(const char *scenario, throng_world *world);

/* Steps until the plan or Ctrl-C ends the run, and then takes its metrics. */
throng_status simulate(throng_world *world, run_plan plan, run_summary *run);

#endif
