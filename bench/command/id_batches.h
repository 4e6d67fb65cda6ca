/* Reading a scenario's agents, whose ids count from 0, a few at a time. A swarm that is split among
 * ranks may not fit any one of them. */
#ifndef THRONG_BENCH_COMMAND_ID_BATCHES_H
#define THRONG_BENCH_COMMAND_ID_BATCHES_H

#include <throng/agents.h>

enum { ID_BATCH = 2048 };

typedef struct {
    size_t end, count;
    throng_agent_id ids[ID_BATCH];
} id_batch;

/* It starts as zeros. Returns false past the last agent. */
static inline bool next_ids(const throng_world *world, id_batch *batch) {
    const size_t agents = throng_world_agent_count(world);
    for (batch->count = 0; batch->count < ID_BATCH && batch->end < agents;)
        batch->ids[batch->count++] = batch->end++;
    return batch->count;
}

#endif
