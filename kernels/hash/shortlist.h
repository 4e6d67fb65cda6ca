/* The least keys of a batch of candidates, in each lane. A key is the squared distance, with its
 * lowest bits replaced by the candidate's place in the batch. Sorting them takes no branch. */
#ifndef THRONG_KERNELS_HASH_SHORTLIST_H
#define THRONG_KERNELS_HASH_SHORTLIST_H

#include "kernels/hash/layout.h"
#include "kernels/step/capacity.h"

KERNEL int place_mask_for(int count) { return (2 << highest_bit((uint32_t)count | 1U)) - 1; }

KERNEL void order_keys(intw *keys, int first, int second) {
    const intw least = key_min(keys[first], keys[second]);
    keys[second] = key_max(keys[first], keys[second]);
    keys[first] = least;
}

/* Keeps the least of both, in order. Once the four are sorted and laid backwards over the end of
 * the list, it rises and then falls, which a bitonic merge sorts (Batcher, 1968). The list is the
 * end of such a network of 16. */
KERNEL void merge_four_keys(intw best[SHORTLIST], intw four[4]) {
    order_keys(four, 0, 1), order_keys(four, 2, 3);
    order_keys(four, 0, 2), order_keys(four, 1, 3), order_keys(four, 1, 2);
    UNROLL
    for (int i = 0; i < 4; ++i) best[SHORTLIST - 1 - i] = key_min(best[SHORTLIST - 1 - i], four[i]);
    UNROLL
    for (int level = 3; level >= 0; --level) {
        UNROLL
        for (int i = 0; i < SHORTLIST; ++i)
            if (!((i + 16 - SHORTLIST) >> level & 1)) order_keys(best, i, i + (1 << level));
    }
}

/* Leaves in keys[0 .. SHORTLIST) the smallest keys, or those above `after` if `resume`. */
KERNEL void shortlist(const point_hash *hash, vecw position, const int *slots, int count,
                      bool resume, intw after, SCRATCH intw *keys) {
    const int place_mask = place_mask_for(count);
    const intw none = as_intw(splat(FAR)) & ~place_mask;
    intw best[SHORTLIST];
    UNROLL
    for (int rank = 0; rank < SHORTLIST; ++rank) best[rank] = none;

    for (int first = 0; first < count; first += 4) {
        intw four[4];
        UNROLL
        for (int i = 0; i < 4; ++i) {
            four[i] = none;
            if (first + i >= count) continue;
            const floatw square = vec_square(vec_sub(hash_point(hash, slots[first + i]), position));
            const intw key = (as_intw(square) & ~place_mask) | (first + i);
            four[i] = resume ? choosei(lessi(after, key), key, none) : key;
        }
        merge_four_keys(best, four);
    }
    UNROLL
    for (int rank = 0; rank < SHORTLIST; ++rank) keys[rank] = best[rank];
}

#endif
