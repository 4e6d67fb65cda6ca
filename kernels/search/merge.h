/* The end of a round: a worker merges into its shards what all workers have made.
 *
 * It goes in short passes over a chunk of successors. Each pass has no branch that hangs on the
 * data, and keeps its loads apart from its stores, so that many cache misses overlap. */
#ifndef THRONG_KERNELS_SEARCH_MERGE_H
#define THRONG_KERNELS_SEARCH_MERGE_H

#include "kernels/search/batch.h"

enum { MERGE_CHUNK = LESSER(SPARE_CELLS, MISSES_IN_FLIGHT) };

typedef struct {
    uint64_t key;
    GLOBAL cell_line *home;
    uint32_t rank, shard;
    int slot;
} successor;

typedef struct {
    int count;
    successor items[MERGE_CHUNK];
    int left;
    unsigned short kept[MERGE_CHUNK]; /* the items that are still in the running */
    bool keeps[MERGE_CHUNK];
} merge_chunk;

/* Notes an assessed node as an arrival or the closest, and queues it unless it is done. */
KERNEL bool file_node(const search_tree *t, int number, GLOBAL const float *node, uint32_t seat,
                      uint32_t rank, float estimate) {
    GLOBAL shard *owner = t->shards + number;
    if ((rank & IN_GOAL) == IN_GOAL) {
        if (node[NODE_COST] < owner->arrival.value)
            owner->arrival = mark_node(id_of(t, number, seat), node[NODE_COST]);
        return true;
    }
    if (estimate <= owner->closest.value)
        owner->closest = mark_node(id_of(t, number, seat), estimate);
    return link_of(node) & NODE_DONE ||
           push_key(&owner->queue, t->pool, (uint64_t)rank << 32 | seat);
}

KERNEL bool add_node_page(const search_tree *t, GLOBAL shard *owner) {
    if (owner->nodes.count + 1 >= (uint32_t)NO_NODE >> (PLACE_BITS + t->shard_bits) ||
        !add_page(t->pool, &owner->nodes))
        return false;
    owner->last_page_count = 0;
    return true;
}

/* Takes the next successors of those shards, and returns the slot after them. */
KERNEL int pick_successors(const search_tree *t, const slot_batch *from, int slot, int first,
                           int end, merge_chunk *c) {
    GLOBAL const slot_word *fates = slot_words(from, SLOT_FATE);
    int slots[MERGE_CHUNK], count = 0;
    for (const int last = slot_count(from); slot < last && count < MERGE_CHUNK; ++slot) {
        slots[count] = slot;
        count += fates[slot] - (uint32_t)first < (uint32_t)(end - first);
    }
    for (int i = 0; i < count; ++i) {
        const uint64_t key = slot_key(from, slots[i]);
        const uint32_t number = fates[slots[i]];
        const successor next = {key, home_line(&t->shards[number].cells, key),
                                slot_words(from, SLOT_RANK)[slots[i]], number, slots[i]};
        fetch_early(next.home);
        c->items[i] = next;
        c->kept[i] = (unsigned short)i;
    }
    c->count = c->left = count;
    return slot;
}

KERNEL void thin_out(merge_chunk *c) {
    int left = 0;
    for (int i = 0; i < c->left; ++i) {
        c->kept[left] = c->kept[i];
        left += c->keeps[i];
    }
    c->left = left;
}

/* Most successors find a better node in the first line that they look at. */
KERNEL void drop_beaten(merge_chunk *c) {
    for (int i = 0; i < c->count; ++i) {
        const successor *next = c->items + i;
        const uint32_t match = match_in(next->home, next->key);
        const uint32_t old = next->home->merit[match - (match > 0)];
        c->keeps[i] = !match | beats(merit_of(next->rank), old);
        fetch_early(next->home + (!match & (next->home->count == LINE_CELLS)));
    }
    thin_out(c);
}

KERNEL void claim_cells(const search_tree *t, merge_chunk *c, slot_counts *counts) {
    uint32_t reopened = 0;
    for (int i = 0; i < c->left; ++i) {
        const successor *next = c->items + c->kept[i];
        uint32_t wins;
        const uint32_t old = claim_cell(&t->shards[next->shard].cells, next->home, next->key,
                                        merit_of(next->rank), &wins);
        reopened += old >> 31 & wins;
        c->keeps[i] = wins;
    }
    thin_out(c);
    counts->reopened += reopened;
    counts->pruned += (uint64_t)(c->count - c->left);
}

KERNEL bool make_nodes(const search_tree *t, const slot_batch *from, const merge_chunk *c) {
    const size_t stride = (size_t)from->params.slot_stride, words = (size_t)t->node_words;
    GLOBAL const float *rows = slot_floats(from, SLOT_NODE);
    GLOBAL const float *estimates = slot_floats(from, SLOT_ESTIMATE);
    for (int i = 0; i < c->left; ++i) {
        const successor *next = c->items + c->kept[i];
        GLOBAL shard *owner = t->shards + next->shard;
        if (owner->last_page_count == t->page_nodes && !add_node_page(t, owner)) return false;
        const uint32_t seat = end_of_nodes(owner);
        GLOBAL float *node = node_in(t, owner, seat);
        owner->last_page_count += 1;
        fetch_early((GLOBAL char *)node + 256);
        for (size_t j = 0; j < words; ++j) node[j] = rows[j * stride + (size_t)next->slot];
        if (!file_node(t, (int)next->shard, node, seat, next->rank, estimates[next->slot]))
            return false;
    }
    return true;
}

/* Takes the successors in `from` that belong to those shards. */
KERNEL bool merge_batch(const search_tree *t, const slot_batch *from, int first, int end,
                        slot_counts *counts) {
    for (int slot = 0; first < end && slot < slot_count(from);) {
        merge_chunk c;
        slot = pick_successors(t, from, slot, first, end, &c);
        drop_beaten(&c);
        claim_cells(t, &c, counts);
        if (!make_nodes(t, from, &c)) return false;
        for (GLOBAL shard *owner = t->shards + first; owner < t->shards + end; ++owner)
            if (owner->cells.count > owner->cells.most && !grow_cells(&owner->cells, t->pool))
                return false;
    }
    return true;
}

#endif
