/* One benchmark: rounds of the step with metrics, our ORCA, the bare step and the peer. */
#ifndef THRONG_BENCH_HARNESS_MEASURE_H
#define THRONG_BENCH_HARNESS_MEASURE_H

#include "bench/command/options.h"
#include "bench/harness/shim.h"
#include "bench/peers/workload.h"

enum { WARM_UP_STEPS = 20, MOST_ROUNDS = 99, MOST_COLUMNS = 14 };

/* Every algorithm's cost is given as a multiple of this one's. */
#define REFERENCE_ALGORITHM "orca"

typedef struct {
    common_options common;
    bool with_peers;
    bool realism; /* only that suite */
    bool csv;     /* is among the outputs */
    int timed_steps;
    shim_column columns[MOST_COLUMNS];
    shim_table table;
    int exit_status; /* of the last failure */

    /* The last run of the peer that was too long to repeat for each back end. */
    int long_run_workload;
    peer_result long_run;
} bench_session;

/* Settings that the reference runs without. */
typedef struct {
    const char *name;
    int dimensions;
    setting settings[4];
} variant;

typedef struct {
    bench_session *session;
    int workload; /* from 1; cases that differ only in their back end share it */
    const char *scenario;
    const char *agents, *density; /* empty to leave the scenario's own */
    const char *algorithm;        /* NULL for that */
    int dimensions;               /* 0 for that */
    const variant *extras;        /* may be NULL */
    throng_backend_def backend;
    int peer_threads;
} bench_case;

/* Fills in the session's table. */
void choose_columns(bench_session *session);

void set_counter(shim_state *state, const char *stem, const char *ending, double value);

/* A shim_function, whose context is a bench_case. */
void measure_case(shim_state *state, void *context);

throng_status build_case(const bench_case *job, bool metrics, throng_world **world);

#endif
