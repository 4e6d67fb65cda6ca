/* A list in each lane, kept in order of (squared distance, id). */
#ifndef THRONG_KERNELS_HASH_RANKING_H
#define THRONG_KERNELS_HASH_RANKING_H

#include "kernels/lanes/lanes.h"

typedef struct {
    floatw square; /* FAR where the lane has no entry */
    intw id, slot;
} rankedw;

typedef struct {
    SCRATCH rankedw *entries;
    int length; /* of the longest lane */
    int capacity;
} ranking;

KERNEL maskw ranks_before(rankedw a, rankedw b) {
    return less(a.square, b.square) | (at_most(a.square, b.square) & lessi(a.id, b.id));
}

/* Inserts an entry in the given lanes. A full lane loses its last. */
KERNEL void rank_entry(ranking *list, maskw lanes, rankedw entry) {
    SCRATCH rankedw *entries = list->entries;
    entry.square = choose(lanes, entry.square, splat(FAR));
    /* Starting a few places early costs less than a mispredicted branch. */
    int place = list->length;
    while (place > 0 && anyw(lanes & ranks_before(entry, entries[place - 1])))
        place = GREATER(place - 4, 0);

    for (; place < list->length; ++place) {
        const rankedw there = entries[place];
        const maskw before = lanes & ranks_before(entry, there);
        const rankedw stays = {minw(entry.square, there.square),
                               choosei(before, entry.id, there.id),
                               choosei(before, entry.slot, there.slot)};
        const rankedw moves = {maxw(entry.square, there.square),
                               choosei(before, there.id, entry.id),
                               choosei(before, there.slot, entry.slot)};
        entries[place] = stays;
        entry = moves;
    }
    if (list->length == list->capacity) return;
    entries[place] = entry;
    list->length += anyw(less(entry.square, splat(FAR)));
}

#endif
