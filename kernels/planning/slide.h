/* Whether a box that slides without turning comes near a segment. The test is exact.
 *
 * In the box's frame, the places of the segment's middle at which the two touch are the sum of four
 * segments: the box's sides, the slide, and the segment itself. That is a convex polygon with two
 * sides along each. */
#ifndef THRONG_KERNELS_PLANNING_SLIDE_H
#define THRONG_KERNELS_PLANNING_SLIDE_H

#include "kernels/planning/state.h"

typedef struct {
    vecw middle, ahead; /* of the box, halfway */
    vecw half_move;     /* in the box's frame */
    floatw padding;     /* the true body stays within this of the sliding box */
} slidew;

KERNEL slidew slide_between(const body_shape *body, vecw from, vecw to, intw heading,
                            floatw padding) {
    const bearingw bearing = bearing_of(heading);
    const vecw ahead = vec(bearing.cos, bearing.sin);
    const vecw half_move = vec_scale(vec_sub(to, from), splat(0.5f));
    const slidew slide = {vec_ahead(vec_add(from, half_move), ahead, splat(body->offset)), ahead,
                          in_frame_of(ahead, half_move), padding};
    return slide;
}

KERNEL vecw flipped_unless(maskw keep, vecw a) { return vec_choose(keep, a, vec_neg(a)); }

/* The squared distance from a point outside the sum of +-halves to the sides that face it. */
KERNEL floatw square_to_sum(vecw at, const vecw *halves) {
    floatw least = splat(FAR);
    UNROLL
    for (int i = 0; i < 4; ++i) {
        vecw side = vec_zero();
        UNROLL
        for (int j = 0; j < 4; ++j) {
            /* Parallel halves must land on opposite sides of each other, whatever the rounding. */
            const floatw turn = vec_cross(halves[LESSER(i, j)], halves[GREATER(i, j)]);
            const maskw left = i < j ? at_most(splat(0.0f), turn) : less(turn, splat(0.0f));
            if (j != i) side = vec_add(side, flipped_unless(left, halves[j]));
        }
        side = vec_sub(flipped_unless(less(splat(0.0f), vec_cross(halves[i], at)), side), at);
        least = minw(least, segment_square(vec_sub(side, halves[i]), vec_add(side, halves[i])));
    }
    return least;
}

KERNEL maskw within_sum_across(const body_shape *body, vecw at, vecw span, vecw other) {
    const floatw reach = absw(span.y) * body->half_length + absw(span.x) * body->half_width +
                         absw(vec_cross(span, other));
    return at_most(absw(vec_cross(span, at)), reach);
}

/* For the points within `radius` of middle +- span. */
KERNEL maskw slide_touches(const body_shape *body, const slidew *slide, maskw lanes, vecw middle,
                           vecw span, float radius) {
    const vecw at = in_frame_of(slide->ahead, vec_sub(middle, slide->middle));
    const vecw edge = in_frame_of(slide->ahead, span), move = slide->half_move;
    const floatw reach = slide->padding + radius;
    const floatw gap = maxw(absw(at.x) - (absw(move.x) + absw(edge.x) + body->half_length),
                            absw(at.y) - (absw(move.y) + absw(edge.y) + body->half_width));
    lanes &= at_most(gap, reach);
    if (!anyw(lanes)) return lanes;

    const maskw inside = at_most(gap, splat(0.0f)) & within_sum_across(body, at, move, edge) &
                         within_sum_across(body, at, edge, move);
    if (!anyw(lanes & notw(inside))) return lanes;
    const vecw halves[4] = {vec_along_x(splat(body->half_length)),
                            vec(splat(0.0f), splat(body->half_width)), move, edge};
    return lanes & (inside | at_most(square_to_sum(at, halves), reach * reach));
}

#endif
