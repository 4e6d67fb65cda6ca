/* Interval avoidance, as in OpenMAS: vector sharing on boxes round what the agent measures, in its
 * body frame. Each conflict gives a box of headings. They are intersected soonest first, leaving
 * out any that would empty the result. */
#ifndef THRONG_KERNELS_AVOIDANCE_INTERVAL_H
#define THRONG_KERNELS_AVOIDANCE_INTERVAL_H

#include "kernels/avoidance/vector_sharing.h"
#include "kernels/lanes/basis.h"
#include "kernels/lanes/intervals.h"

typedef struct {
    boxw headings;
    floatw time; /* the soonest that the closest approach can be; FAR for no conflict */
} conflictw;

/* Where the miss vector may be zero it has no direction, and that of its middle stands in. */
KERNEL boxw miss_directions(boxw miss, vecw offset) {
    const maskw undirected = at_most(box_square(miss).low, splat(0.0f));
    return box_choose(undirected, box_round(miss_direction(box_middle(miss), offset), splat(0.0f)),
                      box_unit(miss));
}

/* Returns false, and writes nothing, if no lane has a conflict. */
KERNEL bool find_conflict(const selfw *self, const surroundings *seen, const basisw *body,
                          SCRATCH const neighborw *other, SCRATCH conflictw *conflict) {
    const floatw speed_error =
        maxw(self->max_speed * seen->tuning[TUNING_interval_velocity_error], self->velocity_error);
    const vecw offset = to_basis(body, other->offset);
    const boxw offsets =
        box_round(offset, maxw(self->radius * seen->tuning[TUNING_interval_position_error],
                               self->offset_error));
    const boxw closing =
        box_round(to_basis(body, vec_sub(other->velocity, self->velocity)), speed_error);
    const rangew square = box_square(closing),
                 since = range_over(box_dot(offsets, closing), square);
    const boxw miss = box_across(offsets, box_unit(closing));
    /* A radius is the measured range times a ratio, so it errs by the same share. */
    const floatw largest = other->radius * (1.0f + self->offset_error / maxw(vec_length(offset),
                                                                             other->radius + TINY));
    const floatw wanted = (self->radius + largest) * (1.0f + seen->tuning[TUNING_interval_margin]);
    const rangew shortfall = range_sub(range_of(wanted, wanted), box_length(miss));
    const maskw found = seen->lanes & is_heeded(other) & less(splat(STILL_SQUARE), square.low) &
                        at_most(since.low, splat(0.0f)) & less(splat(0.0f), shortfall.high) &
                        begins_under_way(self, -since.high, box_square(miss).low, square.low,
                                         self->radius + other->radius);
    if (!anyw(found)) return false;

    const boxw own = box_round(to_basis(body, self->velocity), speed_error);
    const rangew own_speed = box_length(own);
    const rangew other_speed = box_length(box_round(to_basis(body, other->velocity), speed_error));
    const rangew part = range_of(part_of_shortfall(own_speed.high, other_speed.low, other->share),
                                 part_of_shortfall(own_speed.low, other_speed.high, other->share));
    const rangew aside = range_times(part, shortfall);
    const floatw time = choose(found, maxw(-since.high, splat(seen->dt)), splat(0.0f));
    boxw aim = miss_directions(miss, offset);
    FOR_EACH_AXIS (i)
        aim.axis[i] = range_sub(range_of(own.axis[i].low * time, own.axis[i].high * time),
                                range_times(aside, aim.axis[i]));
    conflict->headings = box_unit(aim);
    conflict->time = choose(found, time, splat(FAR));
    return true;
}

/* Takes each lane's soonest conflict off the list. */
KERNEL conflictw take_soonest(SCRATCH conflictw *conflicts, int count) {
    conflictw soonest = {conflicts->headings, splat(FAR)};
    intw place = splati(0);
    for (int c = 0; c < count; ++c) {
        const maskw sooner = less(conflicts[c].time, soonest.time);
        soonest.time = minw(conflicts[c].time, soonest.time);
        place = choosei(sooner, splati(c), place);
        soonest.headings = box_choose(sooner, conflicts[c].headings, soonest.headings);
    }
    for (int c = 0; c < count; ++c)
        conflicts[c].time = choose(equali(place, splati(c)), splat(FAR), conflicts[c].time);
    return soonest;
}

/* Leaves in `avoiding` the lanes that have any conflict. */
KERNEL boxw common_headings(SCRATCH conflictw *conflicts, int count, maskw *avoiding) {
    boxw common = box_round(vec_zero(), splat(1.0f));
    for (int round = 0; round < count; ++round) {
        conflictw next = take_soonest(conflicts, count);
        maskw fits = less(next.time, splat(FAR));
        if (!anyw(fits)) break;
        *avoiding |= fits;
        FOR_EACH_AXIS (i) {
            rangew *range = next.headings.axis + i;
            *range = range_of(maxw(range->low, common.axis[i].low),
                              minw(range->high, common.axis[i].high));
            fits &= at_most(range->low, range->high);
        }
        common = box_choose(fits, next.headings, common);
    }
    return common;
}

KERNEL floatw least_turn(rangew range) {
    return choose(less(splat(0.0f), range_middle(range)), range.low, range.high);
}

KERNEL_APART vecw interval_velocity(const selfw *self, const surroundings *seen) {
    const basisw body = basis_along(self->velocity, self->preferred);
    SCRATCH conflictw *conflicts = (SCRATCH conflictw *)seen->workspace;
    int count = 0;
    for (int rank = 0; rank < seen->neighbor_count; ++rank)
        count += find_conflict(self, seen, &body, seen->neighbors + rank, conflicts + count);

    maskw avoiding = no_lanes();
    const boxw common = common_headings(conflicts, count, &avoiding);
    vecw heading = box_middle(common);
#if DIMENSIONS == 3
    heading.y = least_turn(common.axis[1]);
    heading.z = least_turn(common.axis[2]);
#endif
    const vecw turned = vec_scale(from_basis(&body, heading), vec_length(self->preferred));
    return slide_along_obstacles(self, seen, self->obstacle_horizon,
                                 vec_choose(avoiding, turned, self->preferred));
}

#endif
