/* Contacts and least separation between agents, swept over a step.
 *
 * A contact begins when a pair is clear at the start of a step and penetrates during it, so no
 * table of pairs is kept. Each pair is counted by one tile:
 *  - a pair within a tile, by that tile;
 *  - a pair of small agents, by the earlier one, so that most tiles need only look forward;
 *  - any other, by the agent of the larger extent. One huge or fast agent widens only its own
 *    search. */
#ifndef THRONG_KERNELS_METRICS_AGENT_CONTACTS_H
#define THRONG_KERNELS_METRICS_AGENT_CONTACTS_H

#include "kernels/hash/walk.h"
#include "kernels/metrics/sweep.h"

KERNEL void note_separation(tally *counts, maskw lanes, floatw square, floatw radii) {
    if (!anyw(lanes)) return;
    const uint64_t closeness = closeness_of(lowest_of(lanes, sqrtw(square) - radii));
    counts->value[TALLY_CLOSENESS] = GREATER(counts->value[TALLY_CLOSENESS], closeness);
}

/* A tile's search for contacts. */
typedef struct {
    const sweepw *self;
    bool mixed_radii;
    float least; /* separation so far */
    /* Squared distances, for the radii at hand: of a contact, and below which a pair needs a closer
     * look if it began the step in contact or clear. */
    floatw contact, if_touching, if_clear;
} contact_search;

KERNEL void set_thresholds(const frame *f, contact_search *search, floatw radii) {
    const floatw contact = radii * CONTACT_SHARE;
    const floatw record =
        radii * ROUNDING_MARGIN + GREATER(search->least, search->least * ROUNDING_MARGIN);
    const floatw either = maxw(record, contact * ROUNDING_MARGIN);
    search->contact = contact * contact;
    search->if_clear = either * either;
    search->if_touching = f->params->surveying ? search->if_clear : record * record;
}

KERNEL float least_separation(const frame *f) {
    const float own = separation_of(f->counts->value[TALLY_CLOSENESS]);
    return LESSER(own, f->params->separation_bound);
}

KERNEL void refresh_least(const frame *f, contact_search *search) {
    search->least = least_separation(f);
    set_thresholds(f, search, search->self->radius + search->self->radius);
}

KERNEL maskw owns_pair(const frame *f, const sweepw *self, const sweepw *other) {
    const floatw small = splat(f->params->small_extent);
    const floatw own = maxw(sweep_extent(self), small), theirs = maxw(sweep_extent(other), small);
    return less(theirs, own) | (at_most(theirs, own) & lessi(self->slot, other->slot));
}

/* Two ranks may have the pair. It counts where the lower id is no ghost. */
KERNEL maskw counts_here(const frame *f, intw own, intw other) {
    const maskw is_lower =
        lessi(column_gather_ints(f, COLUMN_ID, own), column_gather_ints(f, COLUMN_ID, other));
    return notw(
        has_flag(column_gather_ints(f, COLUMN_FLAGS, choosei(is_lower, own, other)), FLAG_GHOST));
}

KERNEL void count_contacts(const frame *f, const sweepw *self, const sweepw *other, maskw begin) {
    if (f->params->surveying) {
        const intw flags = as_intw(column_gather(f, COLUMN_FLAGS, self->slot)) |
                           as_intw(column_gather(f, COLUMN_FLAGS, other->slot));
        begin &= has_flag(flags, FLAG_FRESH);
    }
    const maskw counted = varies(f, COLUMN_SEAT) && anyw(begin)
                              ? begin & counts_here(f, self->slot, other->slot)
                              : begin;
    if (f->params->surveying)
        f->counts->value[TALLY_INITIAL_OVERLAPS] += (uint64_t)count_lanes(counted);
    else
        f->counts->value[TALLY_COLLISIONS] += (uint64_t)count_lanes(counted);
    mark_touched(f, self->slot, begin);
    mark_touched(f, other->slot, begin);
}

/* On the way from a to b, the squared distance is a weighted mean of a.a, a.b and b.b. The step
 * before has seen a.a, so the other two show, without a division, that most pairs are harmless. */
KERNEL void check_pairs(const frame *f, contact_search *search, maskw pairs, const sweepw *other,
                        bool same_tile) {
    const sweepw *self = search->self;
    if (search->mixed_radii) set_thresholds(f, search, self->radius + other->radius);
    const vecw a = vec_sub(other->from, self->from), b = vec_sub(other->to, self->to);
    const maskw touching = less(vec_square(a), search->contact);
    pairs &= less(minw(vec_dot(a, b), vec_square(b)),
                  choose(touching, search->if_touching, search->if_clear));
    if (!anyw(pairs)) return;

    const floatw square = segment_square(a, b);
    maskw begin = pairs & less(square, search->contact);
    if (!f->params->surveying) begin &= notw(touching);
    if (!same_tile) begin &= owns_pair(f, self, other);
    count_contacts(f, self, other, begin);

    const maskw closer = pairs & less(square, search->if_touching);
    if (!anyw(closer)) return;
    note_separation(f->counts, closer, square, self->radius + other->radius);
    refresh_least(f, search);
}

/* Turning the tile against itself half-way round meets each of its pairs once. */
KERNEL void check_own_tile(const frame *f, contact_search *search, int first, maskw lanes) {
    const sweepw *self = search->self;
    const floatw present = choose(lanes, splat(1.0f), splat(0.0f));
    UNROLL
    for (int turn = 1; turn <= LANES / 2; ++turn) {
        const intw lane = (lane_numbers() + turn) & (LANES - 1);
        const sweepw other = {vec_permute(self->from, lane), vec_permute(self->to, lane),
                              search->mixed_radii ? permute(self->radius, lane) : self->radius,
                              lane + first};
        const maskw once = lessi(lane_numbers(), splati(turn < LANES / 2 ? LANES : LANES / 2));
        check_pairs(f, search, lanes & once & less(splat(0.0f), permute(present, lane)), &other,
                    true);
    }
}

KERNEL hash_walk walk_other_tiles(const frame *f, int first, maskw lanes, const sweepw *self) {
    const point_hash hash = agent_hash(f);
    const floatw extent = sweep_extent(self), small = splat(f->params->small_extent);
    const float least = least_separation(f);
    return start_walk(&hash, lanes, self->from, extent + maxw(extent, small) + GREATER(least, 0.0f),
                      anyw(lanes & less(small, extent)) ? 0 : first + LANES);
}

KERNEL void check_other_tiles(const frame *f, contact_search *search, int first, hash_walk *walk) {
    const point_hash hash = agent_hash(f);
    int slots[BATCH_CAPACITY];
    for (int count; (count = next_batch(&hash, walk, slots)) >= 0;) {
        for (int i = 0; i < count; ++i) {
            const int slot = slots[i];
            if (slot >= first && slot < first + LANES) continue;
            const sweepw other = {hash_point(&hash, slot), spare_vec_of(f, COLUMN_POSITION, slot),
                                  search->mixed_radii ? column_of(f, COLUMN_RADIUS, slot)
                                                      : search->self->radius,
                                  splati(slot)};
            check_pairs(f, search, walk->group, &other, false);
        }
    }
}

/* `mixed_radii` is a constant at each call, so that equal radii get code of their own. */
KERNEL void find_agent_contacts(const frame *f, int first, maskw lanes, const sweepw *self,
                                bool mixed_radii) {
    /* Starting a walk is a long chain of dependent steps, which the tile's own pairs hide. */
    hash_walk walk = walk_other_tiles(f, first, lanes, self);
    contact_search search = {.self = self, .mixed_radii = mixed_radii};
    refresh_least(f, &search);
    check_own_tile(f, &search, first, lanes);
    check_other_tiles(f, &search, first, &walk);
}

#endif
