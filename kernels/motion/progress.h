/* An agent's trip: whether it has arrived, and whether it still makes progress. */
#ifndef THRONG_KERNELS_MOTION_PROGRESS_H
#define THRONG_KERNELS_MOTION_PROGRESS_H

#include "kernels/lanes/vec.h"
#include "kernels/step/params.h"

/* Progress is coming nearer than before at this share of the agent's own speed, over the time since
 * it last made any. That time counts as at least the patience, and at most so many times it. The
 * bar rises because a jam round an unreachable goal keeps churning. */
#define LEAST_PACE 0.1f
#define MOST_PATIENCE_COUNTED 6.0f
/* Walking freely over old ground is no progress, but wins back as much time as it takes. That is
 * so much of its speed straight for its aim, after a while of having had as much. */
#define FREE_PACE 0.7f
/* The patience suits an agent that moves by its radius in this many seconds. A jam of larger or
 * slower ones takes longer to clear, up to so many times. */
#define USUAL_RADIUS_TIME 0.5f
#define MOST_SLOWNESS 8.0f
/* A run gives up on an agent after this many times its own patience. */
#define PATIENCE_TO_GIVE_UP 3
/* The share of its radius within which an agent stands on its goal. */
#define ON_GOAL 1e-6f

/* The columns of the same names. */
typedef struct {
    intw flags;
    vecw target;
    floatw pref_speed, max_speed, goal_radius, hindrance, best_distance;
    intw progress_step;
} tripw;

KERNEL maskw is_under_way(const tripw *trip) {
    return equali(trip->flags & (FLAG_HAS_GOAL | FLAG_ARRIVED), splati(FLAG_HAS_GOAL));
}

KERNEL maskw is_idle(intw flags) {
    return equali(flags & (FLAG_IDLE | FLAG_RESTLESS), splati(FLAG_IDLE));
}

/* In steps. */
KERNEL intw own_patience(const tripw *trip, floatw radius, const step_params *params) {
    const floatw way = minw(trip->pref_speed, trip->max_speed) * USUAL_RADIUS_TIME;
    const floatw slowness = clampw(radius / maxw(way, splat(1e-15f)), 1.0f, MOST_SLOWNESS);
    return to_intw(choose(less(splat(0.0f), way), slowness, splat(1.0f)) * (float)params->patience);
}

KERNEL floatw arrival_distance(const tripw *trip, floatw radius) {
    return maxw(trip->goal_radius, radius * ON_GOAL);
}

KERNEL void note_free_walk(tripw *trip, maskw lanes, vecw way, floatw distance, vecw velocity,
                           floatw radius, const step_params *params) {
    const floatw speed = minw(trip->pref_speed, trip->max_speed);
    lanes &= less(speed * distance * FREE_PACE, vec_dot(velocity, way)) &
             less(trip->hindrance, splat(1.0f - FREE_PACE));
    const int now = params->step + 1;
    const intw longest = own_patience(trip, radius, params) * (2 * PATIENCE_TO_GIVE_UP);
    const intw rewound = mini(maxi(trip->progress_step, now - longest) + 2, splati(now));
    trip->progress_step = choosei(lanes, rewound, trip->progress_step);
}

/* At the end of a step. `way` leads to the point that the agent steers for, from where its route
 * goes on for `rest`. */
KERNEL void note_progress(tripw *trip, vecw way, floatw rest, vecw way_to_goal, vecw velocity,
                          floatw radius, const step_params *params) {
    const floatw distance = vec_length(way), left = distance + rest;
    const floatw to_goal =
        params->routed | params->has_paths | (params->features & FEATURE_VEHICLES)
            ? vec_length(way_to_goal)
            : distance;
    const maskw under_way = is_under_way(trip);
    /* The tour stage judges those that head for a waypoint. */
    const maskw arrives = under_way & notw(has_flag(trip->flags, FLAG_TOURING)) &
                          at_most(to_goal, arrival_distance(trip, radius));
    const floatw speed = minw(trip->pref_speed, trip->max_speed);
    const float patience = (float)params->patience;
    const floatw waited = clampw(to_floatw(params->step + 1 - trip->progress_step), patience,
                                 patience * MOST_PATIENCE_COUNTED);
    const maskw nearer =
        less(speed * (LEAST_PACE * params->dt) * waited, trip->best_distance - left);
    note_free_walk(trip, under_way, way, distance, velocity, radius, params);
    const int now = params->step + 1;
    const maskw noted = arrives | (under_way & nearer);
    trip->best_distance = choose(arrives, to_goal, choose(noted, left, trip->best_distance));
    trip->progress_step = choosei(noted, splati(now), trip->progress_step);
    trip->flags = choosei(arrives, trip->flags | params->arrival_flags, trip->flags);
}

/* The rest is for between steps. */

KERNEL maskw is_stuck(const tripw *trip, const step_params *params) {
    return lessi(trip->progress_step, splati(params->step - params->patience + 1));
}

KERNEL floatw steps_until(const tripw *trip, intw steps_after_progress, const step_params *params) {
    return to_floatw(steps_after_progress - (params->step - trip->progress_step));
}

/* The agent cannot arrive or be given up in fewer steps, so the host can queue that many without
 * looking. It is 0 only for an agent that is given up. */
KERNEL floatw least_steps_to_settle(const tripw *trip, floatw distance, floatw radius,
                                    const step_params *params) {
    const floatw to_give_up =
        steps_until(trip, PATIENCE_TO_GIVE_UP * own_patience(trip, radius, params), params);
    const floatw to_arrive = (distance * 0.999f - arrival_distance(trip, radius)) /
                             maxw(trip->max_speed * (params->dt * 1.01f), splat(TINY));
    return minw(to_give_up, maxw(to_arrive, splat(1.0f)));
}

#endif
