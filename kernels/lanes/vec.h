/* A vector in each lane. Code that does not depend on the dimension never names a component. */
#ifndef THRONG_KERNELS_LANES_VEC_H
#define THRONG_KERNELS_LANES_VEC_H

#include "kernels/lanes/lanes.h"

typedef struct {
    floatw x, y;
} vecw;

KERNEL vecw vec(floatw x, floatw y) {
    const vecw result = {x, y};
    return result;
}

KERNEL vecw vec_zero(void) { return vec(splat(0.0f), splat(0.0f)); }
KERNEL vecw vec_add(vecw a, vecw b) { return vec(a.x + b.x, a.y + b.y); }
KERNEL vecw vec_sub(vecw a, vecw b) { return vec(a.x - b.x, a.y - b.y); }
KERNEL vecw vec_neg(vecw a) { return vec(-a.x, -a.y); }
KERNEL vecw vec_scale(vecw a, floatw factor) { return vec(a.x * factor, a.y * factor); }
KERNEL floatw vec_dot(vecw a, vecw b) { return a.x * b.x + a.y * b.y; }
KERNEL floatw vec_square(vecw a) { return vec_dot(a, a); }
KERNEL floatw vec_length(vecw a) { return sqrtw(vec_square(a)); }

KERNEL vecw vec_choose(maskw mask, vecw yes, vecw no) {
    return vec(choose(mask, yes.x, no.x), choose(mask, yes.y, no.y));
}

KERNEL vecw vec_permute(vecw a, intw lanes) {
    return vec(permute(a.x, lanes), permute(a.y, lanes));
}

/* Zero stays zero. */
KERNEL vecw vec_unit(vecw a) { return vec_scale(a, 1.0f / maxw(vec_length(a), splat(TINY))); }

KERNEL vecw vec_limit(vecw a, floatw limit) {
    const floatw square = vec_square(a);
    const maskw over = less(limit * limit, square);
    if (!anyw(over)) return a;
    return vec_choose(over, vec_scale(a, limit / sqrtw(maxw(square, splat(TINY)))), a);
}

/* The share of the way from `from` to `to` at which that segment is nearest the origin. */
KERNEL floatw nearest_share(vecw from, vecw to) {
    const vecw way = vec_sub(to, from);
    return clampw(-vec_dot(from, way) / maxw(vec_square(way), splat(TINY)), 0.0f, 1.0f);
}

/* The squared distance from the origin to a segment. Never more than that to either end. */
KERNEL floatw segment_square(vecw from, vecw to) {
    const vecw nearest = vec_add(from, vec_scale(vec_sub(to, from), nearest_share(from, to)));
    return minw(vec_square(nearest), minw(vec_square(from), vec_square(to)));
}

/* In the plane only. */

KERNEL floatw vec_cross(vecw a, vecw b) { return a.x * b.y - a.y * b.x; }
KERNEL vecw vec_left(vecw a) { return vec(-a.y, a.x); }

/* Turns counter-clockwise by 2 atan(t), which needs no trigonometry. */
KERNEL vecw vec_turn(vecw a, floatw t) {
    const floatw scale = 1.0f / (1.0f + t * t);
    return vec_add(vec_scale(a, (1.0f - t * t) * scale), vec_scale(vec_left(a), (t + t) * scale));
}

#endif
