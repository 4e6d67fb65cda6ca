/* A vector in each lane. The includer defines DIMENSIONS as 2 or 3. */
#ifndef THRONG_KERNELS_LANES_VEC_H
#define THRONG_KERNELS_LANES_VEC_H

#include "kernels/lanes/lanes.h"

/* In the plane, these two drop what concerns the third axis before the compiler sees it. */
#if DIMENSIONS == 3
#define IN_SPACE(code) code
#define VEC(x, y, z) ((vecw){x, y, z})
#elif DIMENSIONS == 2
#define IN_SPACE(code)
#define VEC(x, y, z) ((vecw){x, y})
#endif

typedef struct {
    floatw x, y;
    IN_SPACE(floatw z;)
} vecw;

#define FOR_EACH_AXIS(axis)                                                                        \
    UNROLL                                                                                         \
    for (int axis = 0; (axis) < DIMENSIONS; ++(axis))

KERNEL floatw vec_axis(vecw a, int axis) {
    return axis == 0 ? a.x : IN_SPACE(axis == 2 ? a.z :) a.y;
}

KERNEL vecw vec_splat(GLOBAL const float *at) {
    return VEC(splat(at[0]), splat(at[1]), splat(at[2]));
}

KERNEL vecw vec_zero(void) { return VEC(splat(0.0f), splat(0.0f), splat(0.0f)); }
KERNEL vecw vec_along_x(floatw x) { return VEC(x, splat(0.0f), splat(0.0f)); }
KERNEL vecw vec_add(vecw a, vecw b) { return VEC(a.x + b.x, a.y + b.y, a.z + b.z); }
KERNEL vecw vec_sub(vecw a, vecw b) { return VEC(a.x - b.x, a.y - b.y, a.z - b.z); }
KERNEL vecw vec_neg(vecw a) { return VEC(-a.x, -a.y, -a.z); }
KERNEL vecw vec_scale(vecw a, floatw by) { return VEC(a.x * by, a.y * by, a.z * by); }
KERNEL vecw vec_ahead(vecw a, vecw way, floatw t) { return vec_add(a, vec_scale(way, t)); }
KERNEL vecw vec_min(vecw a, vecw b) { return VEC(minw(a.x, b.x), minw(a.y, b.y), minw(a.z, b.z)); }
KERNEL vecw vec_max(vecw a, vecw b) { return VEC(maxw(a.x, b.x), maxw(a.y, b.y), maxw(a.z, b.z)); }
KERNEL floatw vec_dot(vecw a, vecw b) { return a.x * b.x + a.y * b.y IN_SPACE(+a.z * b.z); }
KERNEL floatw vec_square(vecw a) { return vec_dot(a, a); }
KERNEL floatw vec_length(vecw a) { return sqrtw(vec_square(a)); }

KERNEL vecw vec_choose(maskw mask, vecw yes, vecw no) {
    return VEC(choose(mask, yes.x, no.x), choose(mask, yes.y, no.y), choose(mask, yes.z, no.z));
}

KERNEL vecw vec_permute(vecw a, intw lanes) {
    return VEC(permute(a.x, lanes), permute(a.y, lanes), permute(a.z, lanes));
}

/* Zero stays zero. */
KERNEL vecw vec_unit(vecw a) { return vec_scale(a, 1.0f / maxw(vec_length(a), splat(TINY))); }

KERNEL vecw vec_limit(vecw a, floatw limit) {
    const floatw square = vec_square(a);
    const maskw over = less(limit * limit, square);
    if (!anyw(over)) return a;
    return vec_choose(over, vec_scale(a, limit / sqrtw(maxw(square, splat(TINY)))), a);
}

/* Each component, so that the length cannot overflow. */
KERNEL vecw vec_within(vecw a, float limit) {
    return VEC(clampw(a.x, -limit, limit), clampw(a.y, -limit, limit), clampw(a.z, -limit, limit));
}

KERNEL maskw is_finite(vecw a) { return at_most(vec_dot(a, vec_zero()), splat(0.0f)); }

/* The share of the way from `from` to `to` at which that segment is nearest the origin. */
KERNEL floatw nearest_share(vecw from, vecw to) {
    const vecw way = vec_sub(to, from);
    return clampw(-vec_dot(from, way) / maxw(vec_square(way), splat(TINY)), 0.0f, 1.0f);
}

KERNEL vecw nearest_on_segment(vecw from, vecw to) {
    return vec_ahead(from, vec_sub(to, from), nearest_share(from, to));
}

/* The squared distance from the origin to a segment. Never more than that to either end. */
KERNEL floatw segment_square(vecw from, vecw to) {
    return minw(vec_square(nearest_on_segment(from, to)), minw(vec_square(from), vec_square(to)));
}

#if DIMENSIONS == 2

KERNEL vecw vec(floatw x, floatw y) { return VEC(x, y, 0); }
KERNEL floatw vec_cross(vecw a, vecw b) { return a.x * b.y - a.y * b.x; }
KERNEL vecw vec_left(vecw a) { return vec(-a.y, a.x); }
KERNEL vecw vec_right(vecw a) { return vec_neg(vec_left(a)); }

/* Along the unit vector `ahead`, and to its left. */
KERNEL vecw in_frame_of(vecw ahead, vecw way) {
    return vec(vec_dot(ahead, way), vec_cross(ahead, way));
}

/* At right angles to `a`, on the side of `toward`, and `factor` times as long. To the right if
 * `toward` is on neither side. */
KERNEL vecw vec_aside(vecw a, vecw toward, floatw factor) {
    return vec_scale(vec_left(a), choose(less(splat(0.0f), vec_cross(a, toward)), factor, -factor));
}

#else

KERNEL vecw vec_product(vecw a, vecw b) {
    return VEC(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* As long as `a`, and along z x a, or along y x a if `a` is about vertical. So opposite vectors
 * have opposite lefts. */
KERNEL vecw vec_left(vecw a) {
    const maskw level = less(a.z * a.z * 1e-6f, a.x * a.x + a.y * a.y);
    const vecw left = vec_choose(level, VEC(-a.y, a.x, splat(0.0f)), VEC(a.z, splat(0.0f), -a.x));
    return vec_scale(left, sqrtw(vec_square(a) / maxw(vec_square(left), splat(TINY))));
}

KERNEL vecw vec_aside(vecw a, vecw toward, floatw factor) {
    const vecw axis = vec_product(a, toward);
    const floatw square = vec_square(axis);
    const vecw aside = vec_product(vec_scale(axis, 1.0f / sqrtw(maxw(square, splat(TINY)))), a);
    const maskw in_line = at_most(square, vec_square(a) * vec_square(toward) * 1e-10f + TINY);
    if (!anyw(in_line)) return vec_scale(aside, factor);
    return vec_scale(vec_choose(in_line, vec_neg(vec_left(a)), aside), factor);
}

#endif

/* Turns left by 2 atan(t), which needs no trigonometry. */
KERNEL vecw vec_turn(vecw a, floatw t) {
    const floatw scale = 1.0f / (1.0f + t * t);
    return vec_add(vec_scale(a, (1.0f - t * t) * scale), vec_scale(vec_left(a), (t + t) * scale));
}

#endif
