/* Running a peer's driver program, which the build leaves beside throng where it finds the peer. */
#ifndef THRONG_BENCH_HARNESS_PEER_H
#define THRONG_BENCH_HARNESS_PEER_H

#include <throng/throng.h>

#include "bench/peers/workload.h"

/* NULL if there is no driver. */
const char *find_rvo2_driver(void);

/* Gives the peer the world as it stands. Returns false if the driver fails. */
bool run_peer(const char *driver, throng_world *world, const throng_agent_def *agents,
              workload_header header, peer_result *result);

#endif
