/* One planning benchmark: rounds of a search, and the peer's run on the same problem. */
#ifndef THRONG_BENCH_HARNESS_PLAN_MEASURE_H
#define THRONG_BENCH_HARNESS_PLAN_MEASURE_H

#include "bench/harness/measure.h"
#include "bench/harness/plan_peers.h"
#include "bench/statistics/statistics.h"

/* The logarithms of the ratios to SBMPO, over the configs that ran in one place. */
typedef struct {
    sample rates, times;
} peer_means;

typedef struct {
    bench_session *session;
    const char *source;
    common_options options;
    char numbers[2][64]; /* for its settings to point at */
    peer_means *means;   /* NULL for no peer */
} plan_case;

const shim_table *plan_table(bool with_peers);

throng_status build_plan_case(const plan_case *job, throng_planner **planner);

/* Two shim_functions, whose contexts are a plan_case and a peer_means. */
void measure_plan_case(shim_state *state, void *context);
void report_peer_means(shim_state *state, void *context);

#endif
