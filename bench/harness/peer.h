/* Running a peer's driver program, which the build leaves beside throng where it finds the peer. */
#ifndef THRONG_BENCH_HARNESS_PEER_H
#define THRONG_BENCH_HARNESS_PEER_H

#include <stdio.h>
#include <throng/throng.h>

#include "bench/peers/workload.h"

typedef struct {
    const char *name;
    const char *key;       /* in the names of its driver and its counters */
    const char *algorithm; /* ours that does the same work */
    int dimensions;
    bool has_obstacles, has_threads;
    bool steers;        /* by itself, so it takes goals only */
    size_t most_agents; /* past which a run takes too long to wait for */
} peer;

enum { PEER_COUNT = 3 };
extern const peer peers[PEER_COUNT];

bool has_driver(const char *key);

/* Runs a driver on what `write` writes, and reads its answer. Returns false if any of that fails.
 */
bool ask_driver(const char *key, bool (*write)(FILE *file, const void *context),
                const void *context, void *answer, size_t size);

/* The installed peer with this world's algorithm and dimensions, or NULL. */
const peer *peer_for(const throng_world *world);

/* What keeps the peer from doing this world's work, to follow its name; or NULL. */
const char *objection_of(const peer *rival, const throng_world *world,
                         const throng_agent_def *agents);

/* Gives the peer these agents among the world's obstacles. Returns false if the driver fails. */
bool run_peer(const peer *rival, const throng_world *world, const throng_agent_def *agents,
              workload_header header, peer_result *result);

#endif
