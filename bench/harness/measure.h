/* One benchmark: rounds of the bare step, the peer, and the step with metrics. */
#ifndef THRONG_BENCH_HARNESS_MEASURE_H
#define THRONG_BENCH_HARNESS_MEASURE_H

#include "bench/command/options.h"
#include "bench/harness/shim.h"
#include "bench/peers/workload.h"

enum { WARM_UP_STEPS = 20, MOST_ROUNDS = 99 };

typedef struct {
    common_options common;
    const char *peer_driver; /* NULL to run alone */
    int timed_steps;
    int exit_status; /* of the last failure */

    /* The last run of the peer that was too long to repeat for each back end. */
    int long_run_workload;
    peer_result long_run;
} bench_session;

typedef struct {
    bench_session *session;
    int workload; /* from 1; cases that differ only in their back end share it */
    const char *scenario;
    char agents[24], density[24]; /* empty to leave the scenario's own */
    throng_backend_def backend;
    int peer_threads;
} bench_case;

/* The counters that the table shows. Those of the peer come last. */
enum { TABLE_COLUMNS = 9, PEER_COLUMNS = 3 };
extern const shim_column table_columns[TABLE_COLUMNS];

/* A shim_function, whose context is a bench_case. */
void measure_case(shim_state *state, void *context);

throng_status build_case(const bench_case *job, bool metrics, throng_world **world);

#endif
