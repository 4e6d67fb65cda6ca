/* What the host needs between batches of steps, counted where the state lives. */
#ifndef THRONG_KERNELS_STEP_CENSUS_H
#define THRONG_KERNELS_STEP_CENSUS_H

#include "kernels/lanes/random.h"
#include "kernels/step/move.h"

KERNEL void note_most(uint64_t *most, maskw lanes, floatw steps) {
    const uint64_t highest =
        (uint64_t)-lowest(-choose(lanes, maxw(steps, splat(0.0f)), splat(0.0f)));
    *most = GREATER(*most, highest);
}

KERNEL void run_census(const frame *f) {
    uint64_t *counts = f->counts->value;
    const span tiles = own_tiles(f);
    FOR_EACH (first, tiles) {
        const maskw lanes = present_lanes(f, first);
        const tripw trip = load_trip(f, first);
        const maskw under_way = lanes & is_under_way(&trip);
        counts[TALLY_WITH_GOAL] +=
            (uint64_t)count_lanes(owned_lanes(f, first) & has_flag(trip.flags, FLAG_HAS_GOAL));
        counts[TALLY_UNDER_WAY] += (uint64_t)count_lanes(under_way);
        counts[TALLY_STUCK] += (uint64_t)count_lanes(under_way & is_stuck(&trip, f->params));

        const placew place = {column_vec(f, COLUMN_POSITION, first),
                              column_vec(f, COLUMN_CARRY, first)};
        /* A waypoint is achieved by the measured range. */
        const floatw distance = vec_length(way_to(place, trip.target)) -
                                f->params->memory.largest_range_noise * LARGEST_NORMAL;
        note_most(
            counts + TALLY_STEPS_TO_SETTLE, under_way,
            least_steps_to_settle(&trip, distance, column_at(f, COLUMN_RADIUS, first), f->params));
        note_most(counts + TALLY_STEPS_OF_GRACE,
                  filled_lanes(f, first) & has_flag(trip.flags, FLAG_ARRIVED),
                  steps_until(&trip, splati(f->params->patience), f->params));

        counts[TALLY_BUSY] += (uint64_t)count_lanes(lanes & notw(is_idle(trip.flags)));
        if (f->params->idle_steps)
            FOR_EACH_LANE (lane,
                           filled_lanes(f, first) & has_flag(trip.flags, FLAG_ARRIVED | FLAG_IDLE))
                counts[TALLY_LAST_REST] =
                    GREATER(counts[TALLY_LAST_REST], (uint64_t)lanei(trip.progress_step, lane));

        /* A tile's search also spans the spacing of its agents, which the next slot shows. */
        const floatw own = column_at(f, COLUMN_REACH, first);
        const vecw to_next = vec_sub(column_vec(f, COLUMN_POSITION, first + 1), place.position);
        const floatw reach = maxw(vec_length(to_next), own);
        const maskw searched =
            lanes & lanes_below(first, f->params->agents.count - 1) & less(splat(0.0f), own);
        /* The bits of a float are close to its logarithm, so these give a geometric mean. */
        counts[TALLY_REACHES] += (uint64_t)count_lanes(searched);
        counts[TALLY_REACH_BITS] +=
            sum_lanes(choosei(searched, as_intw(reach) >> REACH_SHIFT, splati(0)));
    }
}

#endif
