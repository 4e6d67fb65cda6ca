/* Moving a holonomic agent. Far from the origin a step can be smaller than the spacing of floats,
 * so what rounding leaves out is carried into the next step. */
#ifndef THRONG_KERNELS_MOTION_INTEGRATE_H
#define THRONG_KERNELS_MOTION_INTEGRATE_H

#include "kernels/lanes/vec.h"

typedef struct {
    vecw position, carry;
} placew;

KERNEL vecw way_to(placew place, vecw point) {
    return vec_sub(vec_sub(point, place.position), place.carry);
}

KERNEL placew integrate(placew place, vecw velocity, float dt) {
    const vecw move = vec_add(vec_scale(velocity, splat(dt)), place.carry);
    const vecw position = vec_add(place.position, move);
    const placew moved = {position, vec_sub(move, vec_sub(position, place.position))};
    return moved;
}

#endif
