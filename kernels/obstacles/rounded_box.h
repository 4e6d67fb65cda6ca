/* The geometry of spheres and boxes along the axes. */
#ifndef THRONG_KERNELS_OBSTACLES_ROUNDED_BOX_H
#define THRONG_KERNELS_OBSTACLES_ROUNDED_BOX_H

#include "kernels/obstacles/tree.h"

/* The points within `radius` of the core, a box whose corners are relative to the agent. */
typedef struct {
    vecw low, high;
    floatw radius;
} solidw;

KERNEL vecw offset_to_core(const solidw *solid, vecw from) {
    return offset_to_box(solid->low, solid->high, from);
}

/* Negative within a sphere, and 0 within a box. */
KERNEL floatw distance_to_solid(const solidw *solid, vecw from) {
    return vec_length(offset_to_core(solid, from)) - solid->radius;
}

KERNEL floatw square_to_solid(const solidw *solid, vecw from) {
    const floatw gap = maxw(distance_to_solid(solid, from), splat(0.0f));
    return gap * gap;
}

/* The point from zero to `move` that is nearest the core. How fast the squared distance falls is
 * linear between the crossings of the faces' planes, so those narrow down where it turns. */
KERNEL vecw nearest_on_move(const solidw *solid, vecw move) {
    floatw before = splat(0.0f), after = splat(1.0f);
    floatw fall_before = vec_dot(move, offset_to_core(solid, vec_zero()));
    floatw fall_after = vec_dot(move, offset_to_core(solid, move));
    FOR_EACH_AXIS (axis) {
        const floatw rate = share_per_metre(vec_axis(move, axis));
        for (int face = 0; face < 2; ++face) {
            const floatw t = clampw(vec_axis(face ? solid->high : solid->low, axis) * rate, 0, 1);
            const floatw fall = vec_dot(move, offset_to_core(solid, vec_scale(move, t)));
            const maskw between = less(before, t) & less(t, after);
            const maskw falling = between & less(splat(0.0f), fall);
            const maskw rising = between & at_most(fall, splat(0.0f));
            before = choose(falling, t, before);
            fall_before = choose(falling, fall, fall_before);
            after = choose(rising, t, after);
            fall_after = choose(rising, fall, fall_after);
        }
    }
    const floatw share = fall_before / maxw(fall_before - fall_after, splat(TINY));
    return vec_scale(move, before + (after - before) * clampw(share, 0.0f, 1.0f));
}

#endif
