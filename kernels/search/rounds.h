/* How large a search's rounds are, and what ends them. */
#ifndef THRONG_KERNELS_SEARCH_ROUNDS_H
#define THRONG_KERNELS_SEARCH_ROUNDS_H

#include "kernels/search/tree.h"

enum {
    /* A growing round takes this share of all expansions so far, which bounds the work that is
     * wasted on nodes that a better one would have spared. */
    ROUND_DIVISOR = 128,
    MOST_GROWN_SLOTS = 1 << 14
};

typedef struct {
    uint64_t most_expansions, most_bytes;
    int round_size; /* 0 to grow with the search */
    int samples, shard_bits, node_words;
} round_rules;

/* In parents, whatever the limits. */
KERNEL int round_size_after(const round_rules *rules, uint64_t expansions) {
    if (rules->round_size) return rules->round_size;
    const int size =
        (int)LESSER(expansions / ROUND_DIVISOR, (uint64_t)(MOST_GROWN_SLOTS / rules->samples));
    return GREATER(size >> rules->shard_bits, 1) << rules->shard_bits;
}

KERNEL int next_round_size(const round_rules *rules, uint64_t expansions) {
    return (int)LESSER((uint64_t)round_size_after(rules, expansions),
                       rules->most_expansions - expansions);
}

/* The shards take turns at what does not divide evenly. */
KERNEL int quota_of(const search_tree *t, int number, uint64_t round, int size) {
    const int mask = shard_count(t) - 1;
    return (size >> t->shard_bits) +
           ((int)(((uint64_t)number + round) & (uint64_t)mask) < (size & mask));
}

KERNEL int first_shard_of(const search_tree *t, int worker, int workers) {
    return shard_count(t) * worker / workers;
}

/* How many shards have had nothing to give. With all of them, the search is over. A round that is
 * smaller than their number does not ask them all. */
KERNEL int idle_after(const search_tree *t, int idle, int size, bool expanded) {
    return expanded ? 0 : size < shard_count(t) ? idle + 1 : MOST_SHARDS;
}

KERNEL bool may_go_on(const round_rules *rules, uint64_t expansions, uint64_t bytes) {
    return expansions < rules->most_expansions && bytes <= rules->most_bytes;
}

typedef struct {
    uint64_t frontier, nodes, bytes;
    marked_node arrival;
} tree_survey;

KERNEL tree_survey survey_tree(const search_tree *t) {
    tree_survey all = {0, 0, 0, no_mark()};
    for (GLOBAL const shard *owner = t->shards; owner < t->shards + shard_count(t); ++owner) {
        const uint64_t pages = owner->nodes.count;
        if (owner->arrival.value < all.arrival.value) all.arrival = owner->arrival;
        all.frontier += queue_length(&owner->queue);
        all.nodes += pages * t->page_nodes + owner->last_page_count - t->page_nodes;
        all.bytes += (pages + owner->cells.pages.count) * PAGE_BYTES +
                     owner->queue.capacity * sizeof(uint64_t);
    }
    return all;
}

#endif
