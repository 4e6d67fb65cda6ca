/* Keeping off static obstacles, for every algorithm. */
#ifndef THRONG_KERNELS_AVOIDANCE_OBSTACLES_H
#define THRONG_KERNELS_AVOIDANCE_OBSTACLES_H

#include "kernels/avoidance/linear_program.h"
#include "kernels/avoidance/view.h"

#if DIMENSIONS == 2
#include "kernels/avoidance/edge_halfplanes.h"
#else
#include "kernels/avoidance/solid_halfplanes.h"
#endif

/* A program in the workspace, with the obstacles as its hard half-planes and no others yet. */
KERNEL linear_program obstacle_program(const selfw *self, const surroundings *seen) {
    SCRATCH halfplanew *planes = (SCRATCH halfplanew *)seen->workspace;
    int hard = obstacle_halfplanes(self, &seen->obstacles, planes);
    for (int nth = 0; nth < seen->fence_count; ++nth) {
        SCRATCH const fencew *fence = seen->fences + nth;
        planes[hard++] = halfplane_where(
            less(fence->distance,
                 OBSTACLE_RANGE(self->radius, self->max_speed, self->obstacle_horizon)),
            vec_neg(fence->normal),
            minw(self->radius - fence->distance, splat(0.0f)) / self->obstacle_horizon);
    }
    const linear_program program = {planes, hard, hard, self->max_speed};
    return program;
}

/* For rules that know no obstacles: the nearest velocity that keeps clear for `horizon`. */
KERNEL_APART vecw slide_along_obstacles(const selfw *self, const surroundings *seen, floatw horizon,
                                        vecw velocity) {
    selfw moving = *self;
    moving.preferred = velocity;
    moving.obstacle_horizon = horizon;
    const linear_program program = obstacle_program(&moving, seen);
    return solve_program(&program, seen->lanes, velocity);
}

/* The last word on every velocity: one that would still enter an obstacle within the step is
 * shortened. At a blunt corner, for one, each edge can leave the constraint to the other. */
KERNEL vecw stop_short_of_obstacles(const selfw *self, const surroundings *seen, vecw velocity) {
    for (int rank = 0; rank < seen->obstacles.count; ++rank) {
        const vecw move = vec_scale(velocity, splat(seen->dt));
        const floatw square = obstacle_square(&seen->obstacles, rank);
        const floatw room = maxw(sqrtw(square) - self->radius, splat(0.0f)), way = vec_length(move);
        const maskw within_reach = less(room, way);
        if (!anyw(within_reach)) break;

        const floatw nearest = square_on_move(self, &seen->obstacles, rank, move);
        const floatw allowed = minw(square * 0.9999f, self->radius * self->radius * 0.99f);
        velocity = vec_choose(within_reach & less(nearest, allowed),
                              vec_scale(velocity, room / maxw(way, splat(TINY))), velocity);
    }
#if DIMENSIONS == 3
    /* Those that did not fit the list are at least as far as its last. */
    if (seen->obstacles.count == MOST_SOLIDS_SEEN) {
        const floatw unseen = sqrtw(obstacle_square(&seen->obstacles, MOST_SOLIDS_SEEN - 1));
        velocity = vec_limit(velocity, maxw(unseen - self->radius, splat(0.0f)) / seen->dt);
    }
#endif
    return velocity;
}

#endif
