/* Moving a holonomic agent. Far from the origin a step can be smaller than the spacing of floats,
 * so what rounding leaves out is carried into the next step. */
#ifndef THRONG_KERNELS_MOTION_INTEGRATE_H
#define THRONG_KERNELS_MOTION_INTEGRATE_H

#include "kernels/lanes/vec.h"

typedef struct {
    vecw position, carry;
} placew;

/* The upper halves of both floats share a word: eight more bits of position are plenty. */
KERNEL intw pack_carry(vecw carry) {
    const uintw x = as_unsigned(as_intw(carry.x)), y = as_unsigned(as_intw(carry.y));
    return as_signed(((x + 0x8000U) & 0xffff0000U) | (y + 0x8000U) >> 16);
}

KERNEL vecw unpack_carry(intw packed) {
    return vec(as_floatw(as_signed(as_unsigned(packed) & 0xffff0000U)),
               as_floatw(as_signed(as_unsigned(packed) << 16)));
}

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
