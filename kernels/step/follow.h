/* The follow stage: moves each agent's aim along the path that it was given. While an obstacle
 * hides that point, the agent takes its ordinary route. */
#ifndef THRONG_KERNELS_STEP_FOLLOW_H
#define THRONG_KERNELS_STEP_FOLLOW_H

#include "kernels/step/route.h"

/* Past points that are near, or that lie behind. Gives 0 at the path's end. */
KERNEL intw advance_on_path(const frame *f, intw point, vecw position, floatw reach) {
    for (maskw moving = is_node(point); anyw(moving);) {
        const vecw here = path_point(f, point), way = vec_sub(here, position);
        const vecw along = vec_sub(here, path_point(f, maxi(point - 1, splati(0))));
        const maskw is_first = at_most(path_rest(f, maxi(point - 1, splati(0))), splat(0.0f));
        moving &= less(vec_square(way), reach * reach) |
                  (notw(is_first) & less(vec_dot(way, along), splat(0.0f)));
        point = choosei(moving, point + 1, point);
        point = choosei(less(splat(0.0f), path_rest(f, point)), point, splati(0));
        moving &= is_node(point);
    }
    return point;
}

KERNEL void follow_tile(const frame *f, int first) {
    const step_params *params = f->params;
    const tripw trip = load_trip(f, first);
    const maskw filled = filled_lanes(f, first);
    const maskw lanes = filled & is_under_way(&trip) & has_flag(trip.flags, FLAG_HAS_PATH);
    const intw old = choosei(lanes, column_ints_at(f, COLUMN_PATH, first), splati(0));
    const vecw position = column_vec(f, COLUMN_POSITION, first);
    const floatw radius = column_at(f, COLUMN_RADIUS, first);
    intw point = advance_on_path(f, maxi(old, -old), position,
                                 radius * NEAR_RADII + trip.pref_speed * params->dt);

    maskw hidden = params->routed ? lessi(old, splati(0)) : no_lanes();
    if (params->routed && is_time_to_look(params)) {
        const atlas maps = open_atlas(f->atlas);
        const floatw clearance =
            radius * choose(hidden, splat(BODY_CLEARANCE), splat(GRAZING_CLEARANCE));
        hidden = notw(
            can_walk(&maps.barriers, is_node(point), position, path_point(f, point), clearance));
    }
    point = choosei(hidden, -point, point);
    storei(column_ints(f, COLUMN_PATH) + first, point);

    const maskw switched = is_node(old) ^ is_node(point);
    if (!anyw(switched)) return;
    const vecw way = vec_sub(tile_aim(f, first, trip.target), position);
    measure_anew(f, first, switched, vec_length(way) + tile_rest(f, first));
}

KERNEL void run_follow(const frame *f) {
    const span tiles = own_tiles(f);
    FOR_EACH (first, tiles) follow_tile(f, first);
}

#endif
