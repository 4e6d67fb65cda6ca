/* The parents and slots that the stages of an expansion work on. */
#ifndef THRONG_KERNELS_SEARCH_BATCH_H
#define THRONG_KERNELS_SEARCH_BATCH_H

#include "kernels/search/tree.h"

typedef struct {
    plan_params params; /* the search's, with this batch's sizes */
    GLOBAL float *parents, *slots;
} slot_batch;

/* What became of successors. */
typedef struct {
    uint64_t invalid, collided, pruned, reopened;
} slot_counts;

KERNEL void add_counts(slot_counts *total, slot_counts more) {
    total->invalid += more.invalid, total->collided += more.collided;
    total->pruned += more.pruned, total->reopened += more.reopened;
}

/* Lines, with room for a tile's load from the last parent. An odd number keeps the rows from
 * falling on the same sets of a cache. */
KERNEL int stride_for(int count) { return ((count / LINE_WORDS + 2) | 1) * LINE_WORDS; }

KERNEL void lay_out_batch(plan_params *p, int most_parents) {
    p->parents = 0;
    p->parent_stride = stride_for(most_parents);
    p->slot_stride = stride_for(most_parents * p->samples);
}

/* A slot has room for the components that a node leaves out. */
KERNEL size_t slot_rows(const plan_params *p, int node_words) {
    return SLOT_NODE + (size_t)GREATER(node_words, NODE_STATE + p->written);
}

KERNEL GLOBAL float *slot_floats(const slot_batch *b, int row) {
    return b->slots + (size_t)row * (size_t)b->params.slot_stride;
}

/* The stages write these rows as floats. */
typedef uint32_t __attribute__((may_alias)) slot_word;

KERNEL GLOBAL slot_word *slot_words(const slot_batch *b, int row) {
    return (GLOBAL slot_word *)slot_floats(b, row);
}

KERNEL uint64_t slot_key(const slot_batch *b, int slot) {
    return (uint64_t)slot_words(b, SLOT_KEY + 1)[slot] << 32 | slot_words(b, SLOT_KEY)[slot];
}

KERNEL int slot_count(const slot_batch *b) { return b->params.parents * b->params.samples; }

KERNEL void spread_node(const search_tree *t, GLOBAL const float *node, uint32_t link,
                        GLOBAL float *words, size_t stride) {
    for (int i = 0; i < t->node_words; ++i) words[(size_t)i * stride] = node[i];
    words[NODE_LINK * stride] = bits_float((int)link);
}

KERNEL void put_parent(const search_tree *t, const slot_batch *b, int parent,
                       GLOBAL const float *node, node_id id) {
    spread_node(t, node, id << LINK_SHIFT, b->parents + parent, (size_t)b->params.parent_stride);
}

/* For stages after the first: makes a valid slot of a node, with `link` for its own. */
KERNEL void put_slot(const search_tree *t, const slot_batch *b, int slot, GLOBAL const float *node,
                     uint32_t link) {
    spread_node(t, node, link, slot_floats(b, SLOT_NODE) + slot, (size_t)b->params.slot_stride);
    slot_words(b, SLOT_FATE)[slot] = FATE_VALID;
    slot_floats(b, SLOT_TRAVEL)[slot] = 0;
}

/* Ends such a batch after so many slots. */
KERNEL void end_slots(slot_batch *b, int count) {
    b->params.parents = (count + b->params.samples - 1) / b->params.samples;
    for (int slot = count; slot < slot_count(b); ++slot)
        slot_words(b, SLOT_FATE)[slot] = FATE_INVALID;
}

KERNEL void put_root(const search_tree *t, slot_batch *b, GLOBAL const float *root) {
    put_slot(t, b, 0, root, (uint32_t)NO_NODE << LINK_SHIFT);
    end_slots(b, 1);
}

/* Of every `step`-th slot from `first` on. */
KERNEL void count_failures(const slot_batch *b, int first, int step, slot_counts *counts) {
    GLOBAL const slot_word *fates = slot_words(b, SLOT_FATE);
    const int count = slot_count(b);
    int invalid = 0, collided = 0;
    for (int slot = first; slot < count; slot += step) {
        invalid += fates[slot] == FATE_INVALID;
        collided += fates[slot] == FATE_COLLIDED;
    }
    counts->invalid += (uint64_t)invalid, counts->collided += (uint64_t)collided;
}

#endif
