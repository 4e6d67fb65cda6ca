/* Exact k-nearest neighbours for a tile of the hash's own points, ordered by (distance^2, id).
 *
 * The search guesses its radius, and checks afterwards that the box was large enough. Candidates
 * are broadcast to all lanes and sorted as 32-bit keys: the squared distance, with its lowest bits
 * replaced by the candidate's place in the batch. That takes two instructions a rank and no
 * branch. Only where the dropped bits could matter are the candidates ranked in full. */
#ifndef THRONG_KERNELS_HASH_NEAREST_H
#define THRONG_KERNELS_HASH_NEAREST_H

#include "kernels/hash/query.h"
#include "kernels/hash/ranking.h"
#include "kernels/step/capacity.h"

typedef struct {
    vecw position;
    intw slot;
    intw wanted;  /* k */
    floatw range; /* nothing at or beyond it counts */
    GLOBAL const int *ids;
    SCRATCH intw *keys;      /* shortlist_length(k) */
    SCRATCH rankedw *ranked; /* k */
    /* Out: the slot at each rank, or the lane's own. A slot may lie a rounding beyond `range`. */
    SCRATCH intw *found;
} nearest_search;

/* Leaves in keys[0 .. SHORTLIST) the smallest keys, or those above `after` if `resume`. */
KERNEL void shortlist(const point_hash *hash, vecw position, const int *slots, int count,
                      int place_mask, bool resume, intw after, SCRATCH intw *keys) {
    const intw none = as_intw(splat(FAR)) & ~place_mask;
    intw best[SHORTLIST];
    UNROLL
    for (int rank = 0; rank < SHORTLIST; ++rank) best[rank] = none;

    intw place = splati(0);
    for (int i = 0; i < count; ++i, place += 1) {
        const floatw square = vec_square(vec_sub(hash_point(hash, slots[i]), position));
        intw key = (as_intw(square) & ~place_mask) | place;
        if (resume) key = choosei(lessi(after, key), key, none);
        UNROLL
        for (int rank = SHORTLIST - 1; rank > 0; --rank)
            best[rank] = key_min(best[rank], key_max(best[rank - 1], key));
        best[0] = key_min(best[0], key);
    }
    UNROLL
    for (int rank = 0; rank < SHORTLIST; ++rank) keys[rank] = best[rank];
}

/* Key 0 is the lane's own point, unless another coincides with it, which is a tie like any other.
 * Returns false on a tie. Else `last` is at least the k-th squared distance, or FAR. */
KERNEL bool rank_by_keys(const point_hash *hash, const nearest_search *search, maskw group,
                         int most, const int *slots, int count, floatw *last) {
    const int place_mask = (2 << highest_bit((uint32_t)count | 1U)) - 1;
    SCRATCH intw *keys = search->keys;
    shortlist(hash, search->position, slots, count, place_mask, false, splati(0), keys);
    for (int done = SHORTLIST; done < most + 2; done += SHORTLIST)
        shortlist(hash, search->position, slots, count, place_mask, true, keys[done - 1],
                  keys + done);

    const intw range = as_intw(search->range * search->range);
    maskw tied = lessi(keys[1], splati(place_mask + 1));
    *last = splat(FAR);
    for (int rank = 0; rank < most; ++rank) {
        const intw key = keys[rank + 1];
        const maskw counts = lessi(splati(rank), search->wanted) & lessi(key & ~place_mask, range);
        tied |= counts & lessi(key ^ keys[rank + 2], splati(place_mask + 1));
        const intw slot = choosei(counts, look_up(slots, count, key & place_mask), search->slot);
        search->found[rank] = choosei(group, slot, search->found[rank]);
        *last = choose(counts & equali(search->wanted, splati(rank + 1)),
                       as_floatw(key | place_mask), *last);
    }
    return !anyw(group & tied);
}

/* Ranks the batch in `slots` and the rest of the query. Returns the k-th square, or FAR. */
KERNEL floatw rank_in_full(const point_hash *hash, const nearest_search *search, maskw group,
                           int most, query *q, int *slots, int count) {
    ranking list = {search->ranked, 0, most};
    for (;; count = collect(hash, q, slots)) {
        for (int i = 0; i < count; ++i) {
            const int slot = slots[i];
            const rankedw entry = {vec_square(vec_sub(hash_point(hash, slot), search->position)),
                                   splati(search->ids[slot]), splati(slot)};
            rank_entry(&list,
                       group & less(entry.square, search->range * search->range) &
                           notw(equali(entry.slot, search->slot)),
                       entry);
        }
        if (q->finished) break;
    }

    floatw last = splat(FAR);
    for (int rank = 0; rank < most; ++rank) {
        intw slot = search->slot;
        if (rank < list.length) {
            const rankedw entry = list.entries[rank];
            slot = choosei(lessi(splati(rank), search->wanted) & less(entry.square, splat(FAR)),
                           entry.slot, slot);
            last = choose(equali(search->wanted, splati(rank + 1)), entry.square, last);
        }
        search->found[rank] = choosei(group, slot, search->found[rank]);
    }
    return last;
}

/* `reach` brings a positive guess of the k-th distance, and returns that distance, or `range` where
 * there are fewer than k. Returns the largest k of the lanes. */
KERNEL int find_nearest(const point_hash *hash, const nearest_search *search, maskw lanes,
                        floatw *reach) {
    maskw left = lanes & lessi(splati(0), search->wanted) & less(splat(0.0f), search->range);
    if (!anyw(left)) return 0;
    const int most = (int)highest_of(left, to_floatw(search->wanted));
    for (int rank = 0; rank < most; ++rank) search->found[rank] = search->slot;

    int slots[BATCH_CAPACITY];
    floatw guess = minw(*reach, search->range);
    while (anyw(left)) {
        const maskw group = take_group(hash, search->position, &left);
        const box around = box_around(group, search->position, guess);
        query q = start_query(hash, around);
        const int count = collect(hash, &q, slots);
        floatw last;
        if (!q.finished || !rank_by_keys(hash, search, group, most, slots, count, &last))
            last = rank_in_full(hash, search, group, most, &q, slots, count);

        const floatw needed = minw(sqrtw(last), search->range);
        const maskw short_of = less(maxw(guess, depth_in_box(around, search->position)), needed);
        *reach = choose(group, needed, *reach);
        guess = choose(group, minw(needed, guess * 2.0f), guess);
        left |= group & short_of;
    }
    return most;
}

#endif
