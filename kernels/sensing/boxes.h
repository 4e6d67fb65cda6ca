/* Boxes among what an agent believes. Algorithms know balls and hard half-planes, so a box becomes
 * a fence: the plane that touches it at its nearest point. */
#ifndef THRONG_KERNELS_SENSING_BOXES_H
#define THRONG_KERNELS_SENSING_BOXES_H

#include "kernels/avoidance/view.h"
#include "kernels/sensing/memory.h"

/* Its shape and attitude are known, and its place and size are believed. */
KERNEL bodyw believed_object(const frame *f, maskw lanes, const beliefw *belief) {
    bodyw body = gather_object(f->objects, choosei(lanes, belief->id - FIRST_OBJECT, splati(0)), 0);
    body.radius = choose(is_boxed(&body), body.radius, belief->radius);
    return body;
}

/* From within, the fence is the nearest face. */
KERNEL fencew fence_of(const hit_boxw *hit, vecw offset) {
    const solidw solid = solid_seen_from(hit, offset);
    const vecw way = from_basis(&hit->axes, offset_to_core(&solid, vec_zero())),
               centre = to_basis(&hit->axes, offset);
    vecw inward = vec_zero();
    floatw depth = splat(FAR);
    FOR_EACH_AXIS (axis) {
        const floatw along = vec_axis(centre, axis),
                     below = vec_axis(hit->half_extents, axis) - absw(along);
        const vecw normal = basis_axis(&hit->axes, axis);
        inward = vec_choose(less(below, depth),
                            vec_choose(less(along, splat(0.0f)), vec_neg(normal), normal), inward);
        depth = minw(depth, below);
    }
    const maskw outside = less(splat(TINY), vec_square(way));
    const fencew fence = {vec_choose(outside, vec_unit(way), inward),
                          choose(outside, vec_length(way), -depth) - hit->rounding};
    return fence;
}

#endif
