/* A state and a control in each lane, as a model sees them. */
#ifndef THRONG_KERNELS_PLANNING_STATE_H
#define THRONG_KERNELS_PLANNING_STATE_H

#include "kernels/lanes/angle.h"
#include "kernels/lanes/vec.h"
#include "kernels/planning/params.h"

enum {
    /* Along an edge the body takes its new heading at once, and then slides straight. */
    TURNS_FIRST = 1,
    /* An edge is an exact arc, whose parts can be taken at any length. */
    DRIVES_ARCS = 2,
    HAS_HEADING = 4
};

typedef struct {
    int components, axes, traits;
} model_shape;

#define MODEL_SHAPE(name, components, axes, traits)                                                \
    KERNEL model_shape shape_of_##name(void) {                                                     \
        const model_shape shape = {components, axes, traits};                                      \
        return shape;                                                                              \
    }

typedef struct {
    floatw at[MOST_BUILT_IN_COMPONENTS];
    floatw carry[3];
} statew;

typedef struct {
    floatw word[CONTROL_WORDS];
} controlw;

/* What a model returns for a part of an edge. A cost of FAR forbids it. */
typedef struct {
    floatw cost, travel;
} movew;

KERNEL movew move_of(floatw cost, floatw travel) {
    const movew move = {cost, travel};
    return move;
}

KERNEL vecw position_of(const statew *s) { return VEC(s->at[0], s->at[1], s->at[2]); }
KERNEL intw heading_of(const statew *s) { return as_intw(s->at[HEADING]); }

KERNEL void turn_by(statew *s, floatw radians) {
    s->at[HEADING] = as_floatw(add_headings(heading_of(s), heading_from(radians)));
}

/* To the goal's heading. */
KERNEL floatw turn_to_goal(const plan_params *p, intw heading) {
    return radians_of(turn_between(heading, splati(float_bits(p->goal[HEADING]))));
}

/* Without the carry, a long straight would round the same way at every step, and drift. */
KERNEL void shift_by(statew *s, int axis, floatw metres) {
    const floatw wanted = metres + s->carry[axis], moved = s->at[axis] + wanted;
    s->carry[axis] = wanted - (moved - s->at[axis]);
    s->at[axis] = moved;
}

KERNEL void drive_by(statew *s, intw heading, floatw metres) {
    const bearingw ahead = bearing_of(heading);
    shift_by(s, 0, ahead.cos * metres);
    shift_by(s, 1, ahead.sin * metres);
}

/* A node has 10 bits for each carry, in 1024ths of its coordinate's last place. */
KERNEL intw carry_unit(floatw coordinate) {
    return maxi(as_intw(coordinate) & 0x7f800000, splati(64 << 23)) - (33 << 23);
}

KERNEL intw pack_carries(const statew *s, int axes) {
    intw packed = splati(0);
    UNROLL
    for (int axis = 0; axis < 3; ++axis) {
        if (axis >= axes) continue;
        const floatw units = s->carry[axis] * as_floatw(0x7f000000 - carry_unit(s->at[axis]));
        packed |= (to_intw(roundw(clampw(units, -511.0f, 511.0f))) & 1023) << 10 * axis;
    }
    return packed;
}

KERNEL void unpack_carries(statew *s, intw packed) {
    UNROLL
    for (int axis = 0; axis < 3; ++axis)
        s->carry[axis] = to_floatw(as_signed(as_unsigned(packed) << (22 - 10 * axis)) >> 22) *
                         as_floatw(carry_unit(s->at[axis]));
}

#endif
