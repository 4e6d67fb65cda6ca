/* Exact k-nearest neighbours for a tile of the hash's own points, ordered by (distance^2, id).
 *
 * The search guesses its radius, and checks afterwards that the box was large enough. Candidates
 * are broadcast to all lanes and sorted as 32-bit keys; see shortlist.h. Only where the bits that a
 * key drops could matter are they ranked in full. */
#ifndef THRONG_KERNELS_HASH_NEAREST_H
#define THRONG_KERNELS_HASH_NEAREST_H

#include "kernels/hash/query.h"
#include "kernels/hash/ranking.h"
#include "kernels/hash/shortlist.h"

typedef struct {
    vecw position;
    intw slot;
    intw wanted;  /* k */
    floatw range; /* nothing at or beyond it counts */
    GLOBAL const int *ids;
    SCRATCH intw *keys;      /* see lay_out_workspace */
    SCRATCH rankedw *ranked; /* k */
    /* Out: the slot at each rank, or the lane's own. A slot may lie a rounding beyond `range`. */
    SCRATCH intw *found;
} nearest_search;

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

KERNEL rankedw entry_for(const point_hash *hash, const nearest_search *search, intw slot) {
    const vecw position = gather_points(hash, slot);
    const rankedw entry = {vec_square(vec_sub(position, search->position)),
                           as_intw(gatherf((GLOBAL const float *)search->ids, slot)), slot};
    return entry;
}

/* Orders found[rank] and the next, in lanes where their keys could not. */
KERNEL void settle_tie(const point_hash *hash, const nearest_search *search, maskw lanes,
                       int rank) {
    const intw first = search->found[rank], second = search->found[rank + 1];
    const maskw swap =
        lanes & ranks_before(entry_for(hash, search, second), entry_for(hash, search, first));
    search->found[rank] = choosei(swap, second, first);
    search->found[rank + 1] = choosei(swap, first, second);
}

/* Extends the `done` least keys to at least `wanted`, and returns how many there are. */
KERNEL int sort_keys(const point_hash *hash, const nearest_search *search, const int *slots,
                     int count, int done, int wanted) {
    for (; done < wanted; done += SHORTLIST)
        shortlist(hash, search->position, slots, count, true, search->keys[done - 1],
                  search->keys + done);
    return done;
}

/* Key 0 is the lane's own point, unless another coincides with it. Returns false if that happens,
 * or if three keys tie, or the k-th ties with the next. */
KERNEL bool rank_by_keys(const point_hash *hash, const nearest_search *search, int most,
                         const int *slots, int count, ranked_group *result) {
    const int place_mask = place_mask_for(count);
    SCRATCH const intw *keys = search->keys;
    const intw range = as_intw(search->range * search->range), alike = splati(place_mask + 1);
    maskw undecided = result->group & lessi(keys[1], alike), tied_before = no_lanes();
    int rank = 0;
    for (; rank < most; ++rank) {
        const intw key = keys[rank + 1];
        const maskw counts =
            result->group & lessi(splati(rank), search->wanted) & lessi(key & ~place_mask, range);
        if (!anyw(counts)) break;
        const intw slot = look_up(slots, count, key & place_mask);
        set_found(search, result, rank, choosei(counts, slot, search->slot));
        if (anyw(tied_before) && !anyw(undecided)) settle_tie(hash, search, tied_before, rank - 1);

        const maskw is_last = counts & equali(search->wanted, splati(rank + 1));
        const maskw tied = counts & lessi(key ^ keys[rank + 2], alike);
        undecided |= tied & (is_last | tied_before);
        tied_before = tied;
        result->last = choose(is_last, as_floatw(key | place_mask), result->last);
    }
    result->ranks = rank;
    return !anyw(undecided);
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

KERNEL void rank_other(const nearest_search *search, ranking *list, maskw lanes, rankedw entry) {
    lanes &= less(entry.square, search->range * search->range);
    rank_entry(list, lanes & notw(equali(entry.slot, search->slot)), entry);
}

/* For lattices. The keys bring the candidates almost in order, so each is soon ranked in full.
 * Returns false if the tie at the k-th goes on past the next shortlist. */
KERNEL_APART bool rank_ties(point_hash hash, nearest_search search, int most, const int *slots,
                            int count, int sorted, ranked_group *result) {
    const int place_mask = place_mask_for(count);
    const intw bound = as_intw(minw(result->last, search.range * search.range));
    ranking list = {search.ranked, 0, most};
    for (int rank = 0; rank < count; ++rank) {
        if (rank >= sorted && rank >= most + 2 + SHORTLIST) return false;
        sorted = sort_keys(&hash, &search, slots, count, sorted, rank + 1);
        const intw key = search.keys[rank];
        const maskw lanes = result->group & notw(lessi(bound, key & ~place_mask));
        if (!anyw(lanes)) break;
        rank_other(&search, &list, lanes,
                   entry_for(&hash, &search, look_up(slots, count, key & place_mask)));
    }
    take_ranking(&search, &list, result);
    return true;
}

/* Ranks the batch in `slots` and the rest of the query, without keys. */
KERNEL void rank_all(const point_hash *hash, const nearest_search *search, int most, query *q,
                     int *slots, int count, ranked_group *result) {
    ranking list = {search->ranked, 0, most};
    for (;; count = collect(hash, q, slots)) {
        for (int i = 0; i < count; ++i) {
            const rankedw entry = {
                vec_square(vec_sub(hash_point(hash, slots[i]), search->position)),
                splati(search->ids[slots[i]]), splati(slots[i])};
            rank_other(search, &list, result->group, entry);
        }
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
    if (q.finished) {
        most = LESSER(most, count);
        shortlist(hash, search->position, slots, count, false, splati(0), search->keys);
        const int sorted = sort_keys(hash, search, slots, count, SHORTLIST, most + 2);
        if (rank_by_keys(hash, search, most, slots, count, &result)) return result;
        ranked_group tied = result;
        if (rank_ties(*hash, *search, most, slots, count, sorted, &tied)) return tied;
    }
    rank_all(hash, search, most, &q, slots, count, &result);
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
