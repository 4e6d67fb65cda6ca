/* Boxes among what an agent believes. Algorithms know balls and hard half-planes, so a box becomes
 * a fence: the plane that touches it at its nearest point. */
#ifndef THRONG_KERNELS_SENSING_BOXES_H
#define THRONG_KERNELS_SENSING_BOXES_H

#include "kernels/avoidance/view.h"
#include "kernels/sensing/memory.h"

/* In the agent's radii: how near a box may be to its way, and how far from the corners it aims. */
#define BLOCKING_CLEARANCE 0.9f
#define CORNER_CLEARANCE 1.5f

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

/* The shortest way to a point by an edge of the box's outline, as it is seen from `from`. All is in
 * the box's frame. Returns the lanes that have one. */
KERNEL maskw find_corner(vecw half_extents, floatw radius, vecw from, vecw to, vecw *best) {
    floatw shortest = splat(FAR);
    for (int edge = 0; edge < (DIMENSIONS == 2 ? 4 : 12); ++edge) {
        const int first = edge / 4, second = (first + 1) % DIMENSIONS;
        floatw corner[DIMENSIONS];
        maskw on_outline = no_lanes();
        FOR_EACH_AXIS (axis) {
            const floatw extent = vec_axis(half_extents, axis), own = vec_axis(from, axis);
            const float side = edge >> (axis == second) & 1 ? 1.0f : -1.0f;
            corner[axis] = limitw((own + vec_axis(to, axis)) * 0.5f, extent);
            if (axis != first && axis != second) continue;
            corner[axis] = (extent + radius * CORNER_CLEARANCE) * side;
            on_outline ^= less(extent + radius * 0.5f, own * side);
        }
        const vecw point = VEC(corner[0], corner[1], corner[2]);
        const floatw length = vec_length(vec_sub(point, from)) + vec_length(vec_sub(to, point));
        const maskw better = on_outline & less(length, shortest);
        *best = vec_choose(better, point, *best);
        shortest = choose(better, length, shortest);
    }
    return less(shortest, splat(FAR));
}

/* Turns the way to a goal toward a corner of the nearest box that blocks it. A fence alone would
 * leave the agent standing before a face. */
KERNEL_APART vecw way_round_boxes(const frame *f, int first, floatw radius, vecw way) {
    GLOBAL float *memory = tile_memory(f, first);
    const vecw position = believed_position_of(f, first);
    vecw turned_way = way;
    floatw nearest = splat(FAR);
    for (int entry = 0; !is_past_the_entries(f, memory, entry); ++entry) {
        const maskw objects = is_object(load_int_row(entry_at(f, memory, entry), ENTRY_ID));
        if (!anyw(objects)) continue;
        const beliefw belief = recall_entry(f, entry_at(f, memory, entry), position);
        const bodyw body = believed_object(f, objects, &belief);
        const hit_boxw hit = hit_box_of(&body);
        const solidw solid = solid_seen_from(&hit, belief.offset);
        const vecw move = to_basis(&hit.axes, way),
                   from = vec_neg(to_basis(&hit.axes, belief.offset));
        const floatw gap = distance_to_solid(&solid, vec_zero());
        const floatw room =
            minw(radius * BLOCKING_CLEARANCE, minw(gap, distance_to_solid(&solid, move)) * 0.99f);
        maskw blocks = objects & is_boxed(&body) & less(gap, nearest) &
                       less(distance_to_solid(&solid, nearest_on_move(&solid, move)), room);
        if (!anyw(blocks)) continue;
        vecw corner = from;
        blocks &= find_corner(hit.half_extents, radius, from, vec_add(from, move), &corner);
        turned_way = vec_choose(
            blocks,
            vec_scale(vec_unit(from_basis(&hit.axes, vec_sub(corner, from))), vec_length(way)),
            turned_way);
        nearest = choose(blocks, gap, nearest);
    }
    return turned_way;
}

#endif
