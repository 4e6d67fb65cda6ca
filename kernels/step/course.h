/* The point that an agent steers for, as the route and follow stages have left it. */
#ifndef THRONG_KERNELS_STEP_COURSE_H
#define THRONG_KERNELS_STEP_COURSE_H

#include "kernels/routing/atlas.h"
#include "kernels/step/frame.h"

/* The waypoint of those who have one, and else the target. */
KERNEL vecw aim_of(const frame *f, intw waypoint, vecw target) {
    const maskw routed = is_node(waypoint);
    if (!anyw(routed)) return target;
    const atlas maps = open_atlas(f->atlas);
    return vec_choose(routed, node_points(&maps, waypoint), target);
}

/* The paths lie one after the other, a quad a point: its position, and the metres from there to the
 * goal, which is the last point. */
KERNEL vecw path_point(const frame *f, intw point) {
    const quadw at = gather_quads(f->paths, point);
    return VEC(at.a, at.b, at.c);
}

KERNEL floatw path_rest(const frame *f, intw point) { return gatherf(f->paths + 3, point * 4); }

/* 0 for those who are on no path now. */
KERNEL intw tile_path(const frame *f, int first) {
    return maxi(column_ints_at(f, COLUMN_PATH, first), splati(0));
}

KERNEL vecw aim_on_path(const frame *f, intw point, vecw otherwise) {
    return vec_choose(is_node(point), path_point(f, maxi(point, splati(0))), otherwise);
}

KERNEL vecw tile_aim(const frame *f, int first, vecw aim) {
    if (f->params->routed) aim = aim_of(f, column_ints_at(f, COLUMN_WAYPOINT, first), aim);
    return f->params->has_paths ? aim_on_path(f, tile_path(f, first), aim) : aim;
}

/* Metres from that point on to the goal. */
KERNEL floatw tile_rest(const frame *f, int first) {
    const floatw rest = f->params->routed ? column_at(f, COLUMN_REST, first) : splat(0.0f);
    if (!f->params->has_paths) return rest;
    const intw point = tile_path(f, first);
    return choose(is_node(point), path_rest(f, point), rest);
}

/* For other agents. It reads nothing that the avoid stage writes. */
KERNEL vecw gather_aim(const frame *f, intw slots) {
    vecw aim = column_gather_vec(f, COLUMN_TARGET, slots);
    if (f->params->routed) aim = aim_of(f, as_intw(column_gather(f, COLUMN_WAYPOINT, slots)), aim);
    if (!f->params->has_paths) return aim;
    return aim_on_path(f, as_intw(column_gather(f, COLUMN_PATH, slots)), aim);
}

#endif
