/* The preferred velocity of an agent with a goal. */
#ifndef THRONG_KERNELS_MOTION_STEERING_H
#define THRONG_KERNELS_MOTION_STEERING_H

#include "kernels/avoidance/view.h"
#include "kernels/lanes/random.h"
#include "kernels/motion/progress.h"

/* Seconds over which hindrance builds up and fades. */
#define HINDRANCE_TIME 1.0f
/* Tangents of half the turn at full hindrance: what all agents share, and each step's noise. */
#define SIDESTEP 0.5f
#define SIDESTEP_NOISE 0.25f

/* Straight for the goal, slowing so as to land on it. An agent that has arrived keeps wanting its
 * goal, so it yields and then returns. */
KERNEL vecw preferred_velocity(const tripw *trip, vecw way, floatw radius, float dt) {
    const floatw distance = vec_length(way);
    const floatw scale = minw(trip->pref_speed / maxw(distance, splat(TINY)), splat(1.0f / dt));
    const vecw to_goal =
        vec_choose(less(radius * ON_GOAL, distance), vec_scale(way, scale), vec_zero());
    return vec_choose(has_flag(trip->flags, FLAG_HAS_GOAL), to_goal, trip->target);
}

/* Reciprocal methods lock up in symmetric scenes. An agent that neighbours hold back turns aside,
 * to the side that the seed picks for everyone, so that a jam becomes a roundabout. An agent that
 * nobody hinders is not disturbed. */
KERNEL vecw sidestep(const tripw *trip, vecw preferred, uint64_t seed, intw id, int step) {
    const floatw coin = random_unit(random_key(seed, STREAM_SIDE), splati(0), splati(0));
    const floatw side = choose(less(coin, splat(0.5f)), splat(SIDESTEP), splat(-SIDESTEP));
    const floatw noise = random_unit(random_key(seed, STREAM_SIDESTEP), id, splati(step));
    const floatw turn = trip->hindrance * (side + (noise * 2.0f - 1.0f) * SIDESTEP_NOISE);
    return vec_choose(less(splat(0.0f), trip->hindrance), vec_turn(preferred, turn), preferred);
}

/* Follows the share of its preferred velocity that the agent did not get. */
KERNEL floatw next_hindrance(const tripw *trip, const selfw *self, maskw has_neighbor,
                             vecw velocity, float dt) {
    const vecw wanted = vec_limit(self->preferred, self->max_speed);
    const floatw achieved = vec_dot(velocity, wanted) / maxw(vec_square(wanted), splat(TINY));
    const floatw lost = choose(has_neighbor, clampw(1.0f - achieved, 0.0f, 1.0f), splat(0.0f));
    const floatw next =
        trip->hindrance + (lost - trip->hindrance) * LESSER(dt / HINDRANCE_TIME, 1.0f);
    /* The cut-off ignores rounding, and keeps the decay clear of denormals. */
    return choose(is_under_way(trip) & less(splat(1e-4f), maxw(next, lost)), next, splat(0.0f));
}

#endif
