/* Visits, a batch at a time, every point that lies within reach of a lane, and some that do not. */
#ifndef THRONG_KERNELS_HASH_WALK_H
#define THRONG_KERNELS_HASH_WALK_H

#include "kernels/hash/query.h"

typedef struct {
    vecw position;
    floatw reach;
    maskw left;
    maskw group; /* the lanes that the current batch is for */
    query q;
} hash_walk;

KERNEL void walk_next_group(const point_hash *hash, hash_walk *walk) {
    box around;
    walk->group = take_group(hash, walk->position, walk->reach, &walk->left, &around);
    walk->q = start_query(hash, around, walk->q.first_slot);
}

/* The walk leaves out the slots below `first_slot`. */
KERNEL hash_walk start_walk(const point_hash *hash, maskw lanes, vecw position, floatw reach,
                            int first_slot) {
    hash_walk walk = {
        position, reach, lanes, no_lanes(), {.first_slot = first_slot, .finished = true}};
    if (anyw(lanes)) walk_next_group(hash, &walk);
    return walk;
}

/* Returns the size of the next batch, or -1 at the end. */
KERNEL int next_batch(const point_hash *hash, hash_walk *walk, int *slots) {
    if (walk->q.finished) {
        if (!anyw(walk->left)) return -1;
        walk_next_group(hash, walk);
    }
    return collect(hash, &walk->q, slots);
}

#endif
