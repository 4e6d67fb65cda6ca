/* The velocity nearest to a preferred one within a disc and a set of half-planes.
 *
 * This is the incremental method (de Berg et al., "Computational Geometry", ch. 4): if the best
 * point so far violates the next half-plane, the new best lies on that half-plane's line. Each lane
 * takes its most violated half-plane next. Few of them ever matter, so a tile ends after about four
 * rounds, where a fixed order would need a round for every half-plane that any lane violates. */
#ifndef THRONG_KERNELS_AVOIDANCE_LINEAR_PROGRAM_H
#define THRONG_KERNELS_AVOIDANCE_LINEAR_PROGRAM_H

#include "kernels/lanes/vec.h"

/* Allows the v with dot(normal, v) >= offset. The normal has unit length. */
typedef struct {
    vecw normal;
    floatw offset;
} halfplanew;

/* The sine below which two lines count as parallel. */
#define PARALLEL 1e-5f
/* The share of the speed limit below which a violation counts as rounding. */
#define NEGLIGIBLE 1e-6f

typedef struct {
    /* First the hard half-planes, which must all allow zero. Then the soft ones, which get
     * reordered. After them, room for as many as there are soft ones. */
    SCRATCH halfplanew *planes;
    int hard, count;
    floatw speed_limit;
} linear_program;

/* Lanes outside `mask` get a half-plane that allows everything and changes no result. */
KERNEL halfplanew halfplane_where(maskw mask, vecw normal, floatw offset) {
    const halfplanew plane = {vec_choose(mask, normal, vec_zero()),
                              choose(mask, offset, splat(-FAR))};
    return plane;
}

KERNEL halfplanew choose_halfplane(maskw mask, halfplanew yes, halfplanew no) {
    const halfplanew plane = {vec_choose(mask, yes.normal, no.normal),
                              choose(mask, yes.offset, no.offset)};
    return plane;
}

KERNEL floatw violation(halfplanew plane, vecw v) {
    return plane.offset - vec_dot(plane.normal, v);
}

/* The points foot + t * direction of a line, for t from low to high. Empty if low > high. */
typedef struct {
    vecw foot, direction;
    floatw low, high;
} stretchw;

KERNEL stretchw stretch_in_disc(halfplanew line, floatw radius) {
    const floatw room = radius * radius - line.offset * line.offset;
    const floatw reach = sqrtw(maxw(room, splat(0.0f)));
    const stretchw stretch = {vec_scale(line.normal, maxw(line.offset, -radius)),
                              vec_left(line.normal),
                              choose(less(radius, line.offset), splat(FAR), -reach), reach};
    return stretch;
}

KERNEL stretchw cut_stretch(stretchw stretch, SCRATCH const halfplanew *planes, int count,
                            floatw radius) {
    for (int i = 0; i < count; ++i) {
        const floatw slope = vec_dot(planes[i].normal, stretch.direction);
        const floatw lack = violation(planes[i], stretch.foot);
        const maskw crosses = less(splat(PARALLEL), absw(slope));
        const floatw t = lack / choose(crosses, slope, splat(1.0f));
        const maskw excluded = notw(crosses) & less(radius * (2.0f * PARALLEL), lack);
        stretch.low = choose(less(splat(PARALLEL), slope), maxw(stretch.low, t),
                             choose(excluded, splat(FAR), stretch.low));
        stretch.high = choose(less(slope, splat(-PARALLEL)), minw(stretch.high, t), stretch.high);
    }
    return stretch;
}

KERNEL maskw has_points(stretchw stretch) { return at_most(stretch.low, stretch.high); }

KERNEL vecw point_on(stretchw stretch, floatw t) {
    t = minw(maxw(t, stretch.low), stretch.high);
    return vec_add(stretch.foot, vec_scale(stretch.direction, t));
}

/* The part of the line of planes[index] that the disc and all earlier half-planes allow. */
KERNEL stretchw allowed_stretch(const linear_program *program, int index) {
    return cut_stretch(stretch_in_disc(program->planes[index], program->speed_limit),
                       program->planes, index, program->speed_limit);
}

/* Swaps into planes[index] the half-plane from there on that v violates most, if that is by more
 * than `allowed`. Returns the lanes that have one. */
KERNEL maskw bring_worst_forward(const linear_program *program, int index, maskw lanes, vecw v,
                                 floatw allowed) {
    SCRATCH halfplanew *planes = program->planes;
    allowed = choose(lanes, allowed + program->speed_limit * NEGLIGIBLE, splat(FAR));
    halfplanew worst = planes[index];
    floatw most = maxw(violation(worst, v), allowed);
    for (int i = index + 1; i < program->count; ++i) {
        const halfplanew plane = planes[i];
        const floatw amount = violation(plane, v);
        const maskw worse = less(most, amount);
        most = maxw(amount, most);
        planes[i] = choose_halfplane(worse, worst, plane);
        worst = choose_halfplane(worse, plane, worst);
    }
    planes[index] = worst;
    return less(allowed, most);
}

/* Where planes[index] and planes[other] are violated equally; it allows the side on which the
 * other is violated less. */
KERNEL halfplanew bisector(SCRATCH const halfplanew *planes, int index, int other) {
    const vecw normal = vec_sub(planes[other].normal, planes[index].normal);
    const floatw size = vec_length(normal);
    const floatw scale = 1.0f / maxw(size, splat(PARALLEL));
    return halfplane_where(less(splat(PARALLEL), size), vec_scale(normal, scale),
                           (planes[other].offset - planes[index].offset) * scale);
}

/* The v that violates planes[index] least, while it violates no earlier soft half-plane more and
 * keeps the hard ones. Such a v exists, so a lane that finds none by rounding keeps `before`. */
KERNEL vecw least_violating(const linear_program *program, int index, maskw lanes, vecw before) {
    SCRATCH halfplanew *bisectors = program->planes + program->count;
    const floatw limit = program->speed_limit;
    const vecw toward = program->planes[index].normal;
    vecw v = vec_scale(toward, limit);
    for (int i = 0; i < index; ++i) {
        const int earlier = i - program->hard;
        if (earlier >= 0) bisectors[earlier] = bisector(program->planes, index, i);
        const halfplanew line = earlier >= 0 ? bisectors[earlier] : program->planes[i];
        const maskw violated = lanes & less(limit * NEGLIGIBLE, violation(line, v));
        if (earlier < 0 && !anyw(violated)) continue;

        stretchw stretch = stretch_in_disc(line, limit);
        stretch = cut_stretch(stretch, program->planes, LESSER(i, program->hard), limit);
        stretch = cut_stretch(stretch, bisectors, earlier, limit);
        const maskw forward = less(splat(0.0f), vec_dot(toward, stretch.direction));
        v = vec_choose(violated, point_on(stretch, choose(forward, stretch.high, stretch.low)), v);
        lanes &= notw(violated) | has_points(stretch);
    }
    return vec_choose(lanes, v, before);
}

/* For lanes whose half-planes up to `failed_at` have no common point: the v whose largest violation
 * of a soft half-plane is least (van den Berg et al., "Reciprocal n-Body Collision Avoidance",
 * 2011, section 5.3). It is the same method, one dimension up. */
KERNEL vecw minimize_violation(const linear_program *program, maskw lanes, intw failed_at, vecw v) {
    floatw depth = splat(0.0f);
    for (int index = (int)lowest_of(lanes, to_floatw(failed_at)); index < program->count; ++index) {
        const maskw begun = lanes & lessi(failed_at, splati(index));
        const maskw deeper =
            anyw(begun) ? bring_worst_forward(program, index, begun, v, depth) : begun;
        lanes &= notw(begun) | deeper;
        if (!anyw(lanes)) break;

        const maskw active = deeper | (lanes & equali(failed_at, splati(index)));
        v = least_violating(program, index, active, v);
        depth = choose(active, violation(program->planes[index], v), depth);
    }
    return v;
}

KERNEL vecw solve_program(const linear_program *program, maskw lanes, vecw preferred) {
    vecw v = vec_limit(preferred, program->speed_limit);
    for (int index = 0; index < program->hard; ++index) {
        const maskw violated =
            lanes & less(program->speed_limit * NEGLIGIBLE, violation(program->planes[index], v));
        if (!anyw(violated)) continue;
        /* Rounding can empty a stretch only where little but zero is allowed. */
        const stretchw stretch = allowed_stretch(program, index);
        const vecw best = point_on(stretch, vec_dot(stretch.direction, preferred));
        v = vec_choose(violated, vec_choose(has_points(stretch), best, vec_zero()), v);
    }

    maskw failed = no_lanes();
    intw failed_at = splati(0);
    for (int index = program->hard; index < program->count; ++index) {
        lanes = bring_worst_forward(program, index, lanes, v, splat(0.0f));
        if (!anyw(lanes)) break;
        const stretchw stretch = allowed_stretch(program, index);
        const maskw fails = lanes & notw(has_points(stretch));
        failed |= fails;
        failed_at = choosei(fails, splati(index), failed_at);
        lanes &= has_points(stretch);
        v = vec_choose(lanes, point_on(stretch, vec_dot(stretch.direction, preferred)), v);
    }
    return anyw(failed) ? minimize_violation(program, failed, failed_at, v) : v;
}

#endif
