/* The start of a round: a shard gives up its best nodes. */
#ifndef THRONG_KERNELS_SEARCH_POP_H
#define THRONG_KERNELS_SEARCH_POP_H

#include "kernels/planning/cell.h"
#include "kernels/search/batch.h"

enum { POP_CHUNK = 128, POP_OVERLAP = LESSER(POP_CHUNK, MISSES_IN_FLIGHT) };

/* Lanes past the first read the words that follow, and count for nothing. */
KERNEL uint64_t key_of(const plan_params *p, GLOBAL const float *node) {
    const cell_keyw key = cell_key(p, node + NODE_STATE, 1);
    return (uint64_t)(uint32_t)lanei(as_signed(key.second), 0) << 32 |
           (uint32_t)lanei(as_signed(key.first), 0);
}

/* Only what ranks below this can lead to a cheaper arrival. */
KERNEL uint64_t rank_bound(float best) {
    const uintw rank = rank_of(splat(LESSER(best, FAR / 2)), splat(0.0f));
    return (uint64_t)(uint32_t)lanei(as_signed(rank), 0) << 32;
}

/* A node is passed over if a better one has taken its cell since it was queued. */
KERNEL int close_nodes(const search_tree *t, const plan_params *p, int number,
                       const uint64_t *entries, int count, GLOBAL slot_word *ids) {
    GLOBAL const shard *owner = t->shards + number;
    GLOBAL float *nodes[POP_OVERLAP];
    uint64_t keys[POP_OVERLAP];
    GLOBAL cell_line *homes[POP_OVERLAP];
    for (int i = 0; i < count; ++i) {
        nodes[i] = node_in(t, owner, (uint32_t)entries[i]);
        fetch_early(nodes[i]);
        fetch_early(nodes[i] + t->node_words - 1);
    }
    for (int i = 0; i < count; ++i) {
        keys[i] = key_of(p, nodes[i]);
        homes[i] = home_line(&owner->cells, keys[i]);
        fetch_early(homes[i]);
    }
    GLOBAL uint32_t *merits[POP_OVERLAP];
    for (int i = 0; i < count; ++i) {
        const cell_place place = find_cell(&owner->cells, homes[i], keys[i]);
        merits[i] = place.line->merit + place.at;
    }
    int live[POP_OVERLAP] = {0}, living = 0;
    for (int i = 0; i < count; ++i) {
        live[living] = i;
        living += (*merits[i] & ~CELL_CLOSED) == merit_of((uint32_t)(entries[i] >> 32));
    }
    for (int nth = 0; nth < living; ++nth) {
        const int i = live[nth];
        *merits[i] |= CELL_CLOSED;
        set_link(nodes[i], link_of(nodes[i]) | NODE_EXPANDED | NODE_DONE);
        ids[nth] = id_of(t, number, (uint32_t)entries[i]);
    }
    return living;
}

/* Lists up to `quota` nodes that could beat the cost `best`, and returns how many. */
KERNEL int pop_shard(const search_tree *t, const plan_params *p, int number, int quota, float best,
                     GLOBAL slot_word *ids, bool *fits) {
    GLOBAL open_queue *queue = &t->shards[number].queue;
    const uint64_t bound = rank_bound(best);
    int count = 0;
    while (count < quota) {
        uint64_t entries[POP_CHUNK];
        const int wanted = LESSER(quota - count, POP_CHUNK);
        const int taken = (int)take_least(queue, (size_t)wanted, entries);
        int useful = 0;
        for (int i = 0; i < taken; ++i) {
            if (entries[i] < bound)
                entries[useful++] = entries[i];
            else
                *fits &= push_key(queue, t->pool, entries[i]);
        }
        for (int i = 0; i < useful; i += POP_OVERLAP)
            count += close_nodes(t, p, number, entries + i, LESSER(useful - i, POP_OVERLAP),
                                 ids + count);
        if (useful < wanted) break;
    }
    return count;
}

/* Makes those nodes the parents from `first` on. */
KERNEL void put_parents(const search_tree *t, const slot_batch *b, int first,
                        GLOBAL const slot_word *ids, int count) {
    for (int i = 0; i < count; ++i) put_parent(t, b, first + i, node_at(t, ids[i]), ids[i]);
}

#endif
