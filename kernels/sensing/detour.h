/* The way round the boxes that an agent believes in. A fence alone would leave it standing before a
 * face. */
#ifndef THRONG_KERNELS_SENSING_DETOUR_H
#define THRONG_KERNELS_SENSING_DETOUR_H

#include "kernels/sensing/boxes.h"

/* In the agent's radii: how near a box may be to its way, how far from the corners it aims, and the
 * narrowest gap between two boxes that it takes. */
#define BLOCKING_CLEARANCE 0.9f
#define CORNER_CLEARANCE 1.5f
#define NARROWEST_GAP 2.1f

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

KERNEL bool has_objects(const frame *f, int first, int entry) {
    return anyw(is_object(load_int_row(entry_at(f, tile_memory(f, first), entry), ENTRY_ID)));
}

/* Returns the lanes in which the entry is a box. */
KERNEL maskw recall_box(const frame *f, int first, int entry, hit_boxw *hit, vecw *offset) {
    GLOBAL float *rows = entry_at(f, tile_memory(f, first), entry);
    const maskw objects = is_object(load_int_row(rows, ENTRY_ID));
    const beliefw belief = recall_entry(f, rows, believed_position_of(f, first));
    const bodyw body = believed_object(f, objects, &belief);
    *hit = hit_box_of(&body);
    *offset = belief.offset;
    return objects & is_boxed(&body);
}

/* What stands in the way, along its own axes and from the agent. */
typedef struct {
    basisw axes;
    solidw solid;
    floatw gap; /* FAR for nothing, and negative from within */
    vecw way_out;
} blockerw;

KERNEL blockerw nearest_blocker(const frame *f, int first, floatw radius, vecw way) {
    blockerw nearest = {.gap = splat(FAR)};
    for (int entry = 0; !is_past_the_entries(f, tile_memory(f, first), entry); ++entry) {
        if (!has_objects(f, first, entry)) continue;
        hit_boxw hit;
        vecw offset;
        maskw blocks = recall_box(f, first, entry, &hit, &offset);
        const solidw solid = solid_seen_from(&hit, offset);
        const fencew fence = fence_of(&hit, offset);
        const vecw move = to_basis(&hit.axes, way);
        const floatw room = minw(radius * BLOCKING_CLEARANCE,
                                 minw(fence.distance, distance_to_solid(&solid, move)) * 0.99f);
        blocks &= less(fence.distance, nearest.gap) &
                  (at_most(fence.distance, splat(0.0f)) |
                   less(distance_to_solid(&solid, nearest_on_move(&solid, move)), room));
        nearest.axes.x = vec_choose(blocks, hit.axes.x, nearest.axes.x);
        nearest.axes.y = vec_choose(blocks, hit.axes.y, nearest.axes.y);
        IN_SPACE(nearest.axes.z = vec_choose(blocks, hit.axes.z, nearest.axes.z);)
        nearest.solid.low = vec_choose(blocks, solid.low, nearest.solid.low);
        nearest.solid.high = vec_choose(blocks, solid.high, nearest.solid.high);
        nearest.gap = choose(blocks, fence.distance, nearest.gap);
        nearest.way_out = vec_choose(blocks, vec_neg(fence.normal), nearest.way_out);
    }
    return nearest;
}

/* Widens the blocker to the boxes that leave no gap beside it, unless it would then hold the agent
 * or its goal. Returns the lanes in which it grew. */
KERNEL maskw take_in_boxes(const frame *f, int first, maskw lanes, floatw radius, vecw move,
                           blockerw *blocker) {
    solidw *solid = &blocker->solid;
    maskw grew = no_lanes();
    for (int entry = 0; !is_past_the_entries(f, tile_memory(f, first), entry); ++entry) {
        if (!has_objects(f, first, entry)) continue;
        hit_boxw hit;
        vecw offset;
        maskw joins = lanes & recall_box(f, first, entry, &hit, &offset);
        const vecw centre = to_basis(&blocker->axes, offset),
                   reach =
                       VEC(reach_along(&hit, blocker->axes.x), reach_along(&hit, blocker->axes.y),
                           reach_along(&hit, blocker->axes.z));
        const solidw both = {vec_min(solid->low, vec_sub(centre, reach)),
                             vec_max(solid->high, vec_add(centre, reach)), splat(0.0f)},
                     around = {vec_sub(solid->low, reach), vec_add(solid->high, reach),
                               splat(0.0f)};
        const floatw growth =
            vec_length(vec_sub(both.low, solid->low)) + vec_length(vec_sub(both.high, solid->high));
        joins &= less(radius * 0.01f, growth) &
                 less(distance_to_solid(&around, centre), radius * NARROWEST_GAP) &
                 less(radius * 0.75f, distance_to_solid(&both, vec_zero())) &
                 less(splat(0.0f), distance_to_solid(&both, move));
        solid->low = vec_choose(joins, both.low, solid->low);
        solid->high = vec_choose(joins, both.high, solid->high);
        grew |= joins;
    }
    return grew;
}

/* Turns the way to a goal toward a corner of what blocks it, or away from a box that is too near to
 * have one. */
KERNEL_APART vecw way_round_boxes(const frame *f, int first, floatw radius, vecw way) {
    blockerw blocker = nearest_blocker(f, first, radius, way);
    const maskw blocked = less(blocker.gap, splat(FAR));
    if (!anyw(blocked)) return way;

    const vecw move = to_basis(&blocker.axes, way);
    for (maskw growing = blocked; anyw(growing);)
        growing = take_in_boxes(f, first, growing, radius, move, &blocker);
    const vecw from = vec_scale(vec_add(blocker.solid.low, blocker.solid.high), splat(-0.5f));
    vecw corner = from;
    const maskw has_corner =
        find_corner(vec_add(blocker.solid.high, from), radius, from, vec_add(from, move), &corner);
    const vecw direction = vec_choose(
        has_corner, vec_unit(from_basis(&blocker.axes, vec_sub(corner, from))), blocker.way_out);
    return vec_choose(blocked, vec_scale(direction, vec_length(way)), way);
}

#endif
