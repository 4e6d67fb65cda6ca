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

KERNEL rankedw choose_ranked(maskw mask, rankedw yes, rankedw no) {
    const rankedw chosen = {choose(mask, yes.square, no.square), choosei(mask, yes.id, no.id),
                            choosei(mask, yes.slot, no.slot)};
    return chosen;
}

/* Inserts an entry in the given lanes. A full lane loses its last. */
KERNEL void rank_entry(ranking *list, maskw lanes, rankedw entry) {
    SCRATCH rankedw *entries = list->entries;
    if (list->length < list->capacity &&
        (list->length == 0 || anyw(lanes & less(entries[list->length - 1].square, splat(FAR))))) {
        const rankedw empty = {splat(FAR), splati(0), splati(0)};
        entries[list->length++] = empty;
    }

    int place = list->length - 1;
    for (maskw moving = lanes & ranks_before(entry, entries[place]); anyw(moving); --place) {
        const rankedw ahead = entries[GREATER(place - 1, 0)];
        const maskw further = place > 0 ? moving & ranks_before(entry, ahead) : no_lanes();
        entries[place] =
            choose_ranked(moving, choose_ranked(further, ahead, entry), entries[place]);
        moving = further;
    }
}

#endif
