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

/* What the keys could not settle. */
typedef enum { NO_TIE, TIE_WITHIN_LIST, TIE_AT_THE_END } tie;

/* A group's result so far. */
typedef struct {
    maskw group;
    int ranks;   /* that any lane fills */
    int written; /* ranks of `found` that this or an earlier group has set */
    floatw last; /* at least the k-th squared distance, or FAR where there are fewer */
} ranked_group;

/* Ranks come in order. Setting them only as far as there are points keeps a large k cheap. */
KERNEL void set_found(const nearest_search *search, ranked_group *result, int rank, intw slot) {
    const intw others = rank < result->written ? search->found[rank] : search->slot;
    search->found[rank] = choosei(result->group, slot, others);
    result->written = GREATER(result->written, rank + 1);
}

/* Key 0 is the lane's own point, unless another coincides with it. */
KERNEL tie rank_by_keys(const point_hash *hash, const nearest_search *search, int most,
                        const int *slots, int count, ranked_group *result) {
    const int place_mask = (2 << highest_bit((uint32_t)count | 1U)) - 1;
    most = LESSER(most, count);
    SCRATCH intw *keys = search->keys;
    shortlist(hash, search->position, slots, count, place_mask, false, splati(0), keys);
    for (int done = SHORTLIST; done < most + 2; done += SHORTLIST)
        shortlist(hash, search->position, slots, count, place_mask, true, keys[done - 1],
                  keys + done);

    const intw range = as_intw(search->range * search->range);
    maskw tied = no_lanes(), tied_at_the_end = lessi(keys[1], splati(place_mask + 1));
    for (int rank = 0; rank < most; ++rank) {
        const intw key = keys[rank + 1];
        const maskw counts = lessi(splati(rank), search->wanted) & lessi(key & ~place_mask, range);
        const maskw is_last = counts & equali(search->wanted, splati(rank + 1));
        const maskw ties = counts & lessi(key ^ keys[rank + 2], splati(place_mask + 1));
        tied |= ties;
        tied_at_the_end |= ties & is_last;

        const intw slot = choosei(counts, look_up(slots, count, key & place_mask), search->slot);
        set_found(search, result, rank, slot);
        result->last = choose(is_last, as_floatw(key | place_mask), result->last);
        result->ranks += anyw(result->group & counts);
    }
    if (anyw(result->group & tied_at_the_end)) return TIE_AT_THE_END;
    return anyw(result->group & tied) ? TIE_WITHIN_LIST : NO_TIE;
}

KERNEL void offer(const nearest_search *search, maskw group, ranking *list, vecw position, intw id,
                  intw slot) {
    const rankedw entry = {vec_square(vec_sub(position, search->position)), id, slot};
    const maskw in_range = less(entry.square, search->range * search->range);
    rank_entry(list, group & in_range & notw(equali(slot, search->slot)), entry);
}

KERNEL void take_ranking(const nearest_search *search, const ranking *list, ranked_group *result) {
    result->ranks = list->length;
    result->last = splat(FAR);
    for (int rank = 0; rank < GREATER(list->length, result->written); ++rank) {
        intw slot = search->slot;
        if (rank < list->length) {
            const rankedw entry = list->entries[rank];
            const maskw counts =
                lessi(splati(rank), search->wanted) & less(entry.square, splat(FAR));
            slot = choosei(counts, entry.slot, slot);
            result->last =
                choose(equali(search->wanted, splati(rank + 1)), entry.square, result->last);
        }
        set_found(search, result, rank, slot);
    }
}

/* The keys found the right points, and only their order is in doubt. */
KERNEL void rank_found_again(const point_hash *hash, const nearest_search *search,
                             ranked_group *result) {
    ranking list = {search->ranked, 0, result->ranks};
    for (int rank = 0; rank < list.capacity; ++rank) {
        const intw slot = search->found[rank];
        offer(search, result->group, &list, vec(gatherf(hash->x, slot), gatherf(hash->y, slot)),
              as_intw(gatherf((GLOBAL const float *)search->ids, slot)), slot);
    }
    take_ranking(search, &list, result);
}

/* Ranks the batch in `slots` and the rest of the query, without keys. */
KERNEL void rank_all(const point_hash *hash, const nearest_search *search, int most, query *q,
                     int *slots, int count, ranked_group *result) {
    ranking list = {search->ranked, 0, most};
    for (;; count = collect(hash, q, slots)) {
        for (int i = 0; i < count; ++i)
            offer(search, result->group, &list, hash_point(hash, slots[i]),
                  splati(search->ids[slots[i]]), splati(slots[i]));
        if (q->finished) break;
    }
    take_ranking(search, &list, result);
}

KERNEL ranked_group rank_box(const point_hash *hash, const nearest_search *search, maskw group,
                             int most, int written, box around) {
    int slots[BATCH_CAPACITY];
    query q = start_query(hash, around, 0);
    const int count = collect(hash, &q, slots);
    ranked_group result = {group, 0, written, splat(FAR)};
    const tie doubt =
        q.finished ? rank_by_keys(hash, search, most, slots, count, &result) : TIE_AT_THE_END;
    if (doubt == TIE_WITHIN_LIST) rank_found_again(hash, search, &result);
    if (doubt == TIE_AT_THE_END) rank_all(hash, search, most, &q, slots, count, &result);
    return result;
}

/* `reach` brings a positive guess of the k-th distance, and returns that distance, or `range` where
 * there are fewer than k. Returns the number of ranks in `found`. */
KERNEL int find_nearest(const point_hash *hash, const nearest_search *search, maskw lanes,
                        floatw *reach) {
    maskw left = lanes & lessi(splati(0), search->wanted) & less(splat(0.0f), search->range);
    if (!anyw(left)) return 0;
    const int most = (int)highest_of(left, to_floatw(search->wanted));

    int ranks = 0, written = 0;
    floatw guess = minw(*reach, search->range);
    while (anyw(left)) {
        box around;
        const maskw group = take_group(hash, search->position, guess, &left, &around);
        const ranked_group result = rank_box(hash, search, group, most, written, around);
        written = result.written;
        ranks = GREATER(ranks, result.ranks);

        const floatw needed = minw(sqrtw(result.last), search->range);
        const floatw covered = depth_in_box(around, search->position) * (2.0f - ROUNDING_MARGIN);
        left |= group & less(maxw(guess, covered), needed);
        *reach = choose(group, needed, *reach);
        guess = choose(group, minw(needed, guess * 2.0f), guess);
    }
    return ranks;
}

#endif
