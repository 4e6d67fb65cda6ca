/* Contacts and least separation between agents, swept over a step.
 *
 * A contact begins when a pair is clear at the start of a step and penetrates during it, so no
 * table of pairs is kept. The agent of the larger extent counts the pair. It alone is sure to find
 * the other within twice its own extent, and one huge or fast agent does not widen every search. */
#ifndef THRONG_KERNELS_METRICS_AGENT_CONTACTS_H
#define THRONG_KERNELS_METRICS_AGENT_CONTACTS_H

#include "kernels/hash/query.h"
#include "kernels/metrics/sweep.h"

KERNEL void note_separation(tally *counts, maskw lanes, floatw square, floatw radii) {
    if (!anyw(lanes)) return;
    const uint64_t closeness = closeness_of(lowest_of(lanes, sqrtw(square) - radii));
    counts->value[TALLY_CLOSENESS] = GREATER(counts->value[TALLY_CLOSENESS], closeness);
}

KERNEL float least_separation(const frame *f) {
    const float own = separation_of(f->counts->value[TALLY_CLOSENESS]);
    return LESSER(own, f->params->separation_bound);
}

KERNEL void count_contacts(const frame *f, int first, const sweepw *self, int slot,
                           const sweepw *other, maskw begin) {
    const floatw own_extent = sweep_extent(self), other_extent = sweep_extent(other);
    begin &= less(other_extent, own_extent) |
             (at_most(other_extent, own_extent) & lessi(lane_numbers() + first, splati(slot)));
    if (f->params->surveying) {
        begin &=
            has_flag(column_ints_at(f, COLUMN_FLAGS, first) | column_ints(f, COLUMN_FLAGS)[slot],
                     FLAG_FRESH);
        f->counts->value[TALLY_INITIAL_OVERLAPS] += (uint64_t)count_lanes(begin);
    } else {
        f->counts->value[TALLY_COLLISIONS] += (uint64_t)count_lanes(begin);
    }
    if (!anyw(begin)) return;
    mark_touched(f, first, begin);
    mark_slot_touched(f, slot);
}

KERNEL void check_batch(const frame *f, const point_hash *hash, int first, maskw group,
                        const sweepw *self, const int *slots, int count) {
    float least = least_separation(f);
    for (int i = 0; i < count; ++i) {
        const int slot = slots[i];
        const sweepw other = {hash_point(hash, slot), spare_vec_of(f, COLUMN_POSITION, slot),
                              column_of(f, COLUMN_RADIUS, slot)};
        const vecw before = vec_sub(other.from, self->from);
        const floatw square = segment_square(before, vec_sub(other.to, self->to));
        const floatw radii = self->radius + other.radius;
        const floatw contact = radii * CONTACT_SHARE;

        const maskw pairs = group & notw(equali(lane_numbers() + first, splati(slot)));
        maskw begin = pairs & less(square, contact * contact);
        if (!f->params->surveying) begin &= at_most(contact * contact, vec_square(before));
        const floatw record = radii * ROUNDING_MARGIN + (least + GREATER(least, 0.0f) * 1e-5f);
        const maskw closer = pairs & less(square, record * record);
        if (!anyw(begin | closer)) continue;

        count_contacts(f, first, self, slot, &other, begin);
        note_separation(f->counts, closer, square, radii);
        least = least_separation(f);
    }
}

KERNEL void find_agent_contacts(const frame *f, int first, maskw lanes, const sweepw *self) {
    const point_hash hash = agent_hash(f);
    const float least = least_separation(f);
    const floatw reach = 2.0f * sweep_extent(self) + GREATER(least, 0.0f);
    int slots[BATCH_CAPACITY];
    while (anyw(lanes)) {
        const maskw group = take_group(&hash, self->from, &lanes);
        for (query q = start_query(&hash, box_around(group, self->from, reach)); !q.finished;)
            check_batch(f, &hash, first, group, self, slots, collect(&hash, &q, slots));
    }
}

#endif
