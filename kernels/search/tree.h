/* What a search has found so far. docs/architecture.md tells how a round works.
 *
 * The cells are split into shards by their keys. A shard has its own nodes, cell table and queue,
 * and one worker has it at a time. The number of shards depends on the round size alone, and
 * successors reach a shard in the order of their parents' shards, so workers change no result. */
#ifndef THRONG_KERNELS_SEARCH_TREE_H
#define THRONG_KERNELS_SEARCH_TREE_H

#include "kernels/search/cells.h"
#include "kernels/search/queue.h"

enum { MOST_SHARDS = 64, PLACE_BITS = 10, MOST_NODE_WORDS = NODE_STATE + 2 * MOST_COMPONENTS };

/* How many nodes or cells a worker fetches before it uses the first. A GPU has other work-items to
 * run meanwhile, and little private memory. */
#ifdef MANY_WORKERS
#define MISSES_IN_FLIGHT 16
#else
#define MISSES_IN_FLIGHT 256
#endif

/* A seat, which is (page << PLACE_BITS | place in it) within a shard, and then the shard. */
typedef uint32_t node_id;

/* A node's link is its parent's id and then these. A repair leaves a node expanded but not done, if
 * it must be expanded again. Nothing else in a node ever changes. */
enum { NODE_EXPANDED = 1, NODE_DONE = 2, LINK_SHIFT = 2, NO_NODE = (1 << 30) - 1 };

typedef struct {
    node_id node;
    float value;
} marked_node;

KERNEL marked_node mark_node(node_id node, float value) {
    const marked_node marked = {node, value};
    return marked;
}

KERNEL marked_node no_mark(void) { return mark_node(NO_NODE, INFINITY); }

typedef struct __attribute__((aligned(64))) {
    cell_table cells;
    page_list nodes;
    uint32_t last_page_count;
    marked_node arrival; /* the cheapest in the goal */
    marked_node closest; /* by its estimate */
    open_queue queue;
} shard;

typedef struct {
    GLOBAL shard *shards;
    GLOBAL page_pool *pool;
    int shard_bits, node_words;
    uint32_t page_nodes;
} search_tree;

KERNEL search_tree tree_of(GLOBAL shard *shards, GLOBAL page_pool *pool, int shard_bits,
                           int node_words) {
    const search_tree t = {shards, pool, shard_bits, node_words,
                           (uint32_t)(PAGE_BYTES / (int)sizeof(float) / node_words)};
    return t;
}

KERNEL int shard_count(const search_tree *t) { return 1 << t->shard_bits; }

KERNEL node_id id_of(const search_tree *t, int shard_number, uint32_t seat) {
    return seat << t->shard_bits | (uint32_t)shard_number;
}

KERNEL GLOBAL float *node_in(const search_tree *t, GLOBAL const shard *owner, uint32_t seat) {
    return (GLOBAL float *)owner->nodes.items[seat >> PLACE_BITS] +
           (size_t)(seat & ((1U << PLACE_BITS) - 1)) * (size_t)t->node_words;
}

KERNEL GLOBAL float *node_at(const search_tree *t, node_id id) {
    return node_in(t, t->shards + (id & (uint32_t)(shard_count(t) - 1)), id >> t->shard_bits);
}

KERNEL uint32_t link_of(GLOBAL const float *node) { return (uint32_t)float_bits(node[NODE_LINK]); }
KERNEL node_id parent_of(GLOBAL const float *node) { return link_of(node) >> LINK_SHIFT; }
KERNEL void set_link(GLOBAL float *node, uint32_t link) { node[NODE_LINK] = bits_float((int)link); }

/* Past the shard's last node. */
KERNEL uint32_t end_of_nodes(GLOBAL const shard *owner) {
    if (!owner->nodes.count) return 0;
    return ((owner->nodes.count - 1) << PLACE_BITS) + owner->last_page_count;
}

/* Forgets whatever the shard held. */
KERNEL bool open_shard(const search_tree *t, int number) {
    GLOBAL shard *owner = t->shards + number;
    /* An emptier table is faster, and small nodes leave room for one within 64 bytes each. */
    const cell_table empty = {{0, 0, 0}, 0, t->node_words <= 6 ? 5 : 6, 0, 0};
    owner->cells = empty;
    owner->nodes = empty.pages;
    owner->last_page_count = t->page_nodes;
    owner->arrival = owner->closest = no_mark();
    owner->queue.keys = 0, owner->queue.capacity = 0;
    clear_queue(&owner->queue);
    return grow_cells(&owner->cells, t->pool);
}

/* Where a path ends: at the best way, or without one at the node that is closest to the goal. */
KERNEL marked_node last_node(const search_tree *t, marked_node best) {
    if (best.node != NO_NODE) return best;
    marked_node closest = t->shards[0].closest;
    for (int i = 1; i < shard_count(t); ++i)
        if (t->shards[i].closest.value < closest.value) closest = t->shards[i].closest;
    return closest;
}

/* In nodes. */
KERNEL uint32_t path_length(const search_tree *t, node_id last) {
    uint32_t length = 1;
    for (node_id id = last; (id = parent_of(node_at(t, id))) != NO_NODE;) ++length;
    return length;
}

/* The nodes' words, from the root on. */
KERNEL void copy_path(const search_tree *t, node_id last, uint32_t length, GLOBAL float *words) {
    for (size_t i = length; i-- > 0;) {
        GLOBAL const float *node = node_at(t, last);
        for (int j = 0; j < t->node_words; ++j)
            words[i * (size_t)t->node_words + (size_t)j] = node[j];
        last = parent_of(node);
    }
}

#endif
