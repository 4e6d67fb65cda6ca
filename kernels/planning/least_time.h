/* A lower bound on the time that a double integrator needs to reach an interval, slowly enough. */
#ifndef THRONG_KERNELS_PLANNING_LEAST_TIME_H
#define THRONG_KERNELS_PLANNING_LEAST_TIME_H

#include "kernels/planning/state.h"

typedef struct {
    float acceleration, top_speed;
    float end_speed; /* in either direction, at most */
} speed_limits;

/* The greatest magnitude that the goal allows a component. */
KERNEL float most_at_goal(const plan_params *p, int component) {
    const float goal = p->goal[component];
    return LESSER(GREATER(goal, -goal) + p->tolerance[component], 1e9f);
}

/* To come at least `distance` ahead: full thrust to a peak, a cruise if that is the top speed, and
 * full braking. Either argument may be negative. */
KERNEL floatw time_to_cover(floatw distance, floatw speed, speed_limits limits) {
    const float a = limits.acceleration, end = LESSER(limits.end_speed, limits.top_speed);
    const floatw square = speed * speed, zero = splat(0.0f);
    const floatw braking = maxw(square - end * end, zero) * (0.5f / a);
    const maskw braking_will_do = at_most(distance, choose(less(speed, zero), -braking, braking));

    const floatw end_square = clampw(square + distance * (2 * a), 0.0f, end * end);
    const floatw peak_square = maxw((square + end_square) * 0.5f + distance * a, splat(TINY));
    const floatw peak = minw(sqrtw(peak_square), splat(limits.top_speed));
    const floatw time = (peak + peak_square / peak - speed - sqrtw(end_square)) * (1 / a);
    return maxw(choose(braking_will_do, zero, time), maxw(absw(speed) - end, zero) * (1 / a));
}

/* For one axis that is integrated as v' = v + a dt, x' = x + v' dt. Then x - v dt / 2 moves exactly
 * as in continuous time. */
KERNEL floatw time_to_stop_at(const plan_params *p, const statew *s, int axis, int rate,
                              float acceleration, float top_speed) {
    const speed_limits limits = {acceleration, top_speed, LESSER(most_at_goal(p, rate), top_speed)};
    const floatw speed = s->at[rate];
    const floatw ahead = p->goal[axis] - s->at[axis] + speed * (p->duration / 2);
    const float radius = p->goal_radius + limits.end_speed * (p->duration / 2);
    return maxw(time_to_cover(ahead - radius, speed, limits),
                time_to_cover(-ahead - radius, -speed, limits));
}

#endif
