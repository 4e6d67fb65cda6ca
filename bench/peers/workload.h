/* What throng bench and a peer's driver program say to each other, in native binary form.
 *
 * On its standard input the driver gets a workload_header, the agents, and for each obstacle a
 * uint64_t count and that many (x, y) doubles. It answers with a peer_result. */
#ifndef THRONG_BENCH_PEERS_WORKLOAD_H
#define THRONG_BENCH_PEERS_WORKLOAD_H

#include <throng/agents.h>

typedef struct {
    uint64_t agents, obstacles;
    double time_step;
    int32_t threads, warm_up_steps, timed_steps;
} workload_header;

typedef struct {
    double seconds;  /* of the timed steps */
    double travel;   /* the mean distance from start to end, to show that the work was equal */
    int32_t threads; /* that the peer's library really started */
} peer_result;

#endif
