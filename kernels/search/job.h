/* Whole searches on a device: what it is told of each, and what it answers. Shared with the host.
 */
#ifndef THRONG_KERNELS_SEARCH_JOB_H
#define THRONG_KERNELS_SEARCH_JOB_H

#include "kernels/search/batch.h"
#include "kernels/search/rounds.h"

typedef struct {
    plan_params params;
    float root[MOST_NODE_WORDS];
    int wanted; /* 0 for a query that was refused */
} search_job;

enum {
    SEARCH_UNFINISHED, /* it did not fit in the device's memory */
    SEARCH_ENDED,
    SEARCH_LIMITED
};

typedef struct {
    uint64_t rounds, expansions, nodes, bytes;
    slot_counts counts;
    marked_node best, last;
    uint32_t path_start, path_length; /* in nodes */
    int state, unused;
} search_ending;

/* Each work-group has a room, which its searches use one after another. It begins with the pool's
 * own line, the shards, the parents and the slots. Sizes are in bytes. */
typedef struct {
    round_rules rules;
    uint32_t room, parent_bytes, slot_bytes;
    uint32_t jobs, guide_words, path_nodes;
} search_shape;

/* Counters that all work-groups share. */
enum { NEXT_JOB, NEXT_PATH_NODE, SEARCH_CURSORS };

#endif
