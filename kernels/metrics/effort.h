/* Speed, acceleration and detour of the agents that have not yet arrived. */
#ifndef THRONG_KERNELS_METRICS_EFFORT_H
#define THRONG_KERNELS_METRICS_EFFORT_H

#include "kernels/metrics/sweep.h"

KERNEL void add_fixed_point(uint64_t *sum, maskw lanes, floatw value) {
    value = choose(lanes, maxw(value, splat(0.0f)), splat(0.0f));
    if (anyw(at_most(splat(COARSE_UNIT), value))) {
        const intw coarse = to_intw(minw(value, splat(0x1p30f)) * (1.0f / COARSE_UNIT));
        sum[0] += sum_lanes(coarse);
        value = minw(value - to_floatw(coarse) * COARSE_UNIT, splat(COARSE_UNIT));
    }
    sum[1] += sum_lanes(to_intw(value * FRACTION_UNITS + 0.5f));
}

KERNEL void add_effort(const frame *f, int first, maskw lanes, const sweepw *self) {
    const vecw velocity = spare_vec(f, COLUMN_VELOCITY, first);
    const vecw change = vec_sub(velocity, column_vec(f, COLUMN_VELOCITY, first));
    f->counts->value[TALLY_AGENT_STEPS] += (uint64_t)count_lanes(lanes);
    add_fixed_point(f->counts->value + TALLY_SPEED_SQUARED, lanes, vec_square(velocity));
    add_fixed_point(f->counts->value + TALLY_VELOCITY_CHANGE, lanes, vec_length(change));

    /* Summing only the waste keeps a long trip's rounding out of it. The gain is the difference of
     * the two distances to the goal, in a form that does not cancel. */
    const vecw goal = column_vec(f, COLUMN_TARGET, first);
    const vecw before = vec_sub(goal, self->from), after = vec_sub(goal, self->to);
    const vecw move = vec_scale(velocity, splat(f->params->dt));
    const floatw gain = vec_dot(move, vec_add(before, after)) /
                        maxw(vec_length(before) + vec_length(after), splat(TINY));
    const floatw detour = column_at(f, COLUMN_DETOUR, first);
    storef(column_floats(f, COLUMN_DETOUR) + first,
           choose(lanes, detour + maxw(vec_length(move) - gain, splat(0.0f)), detour));
}

#endif
