/* How far an agent sees. */
#ifndef THRONG_KERNELS_STEP_SIGHT_H
#define THRONG_KERNELS_STEP_SIGHT_H

#include "kernels/lanes/lanes.h"
#include "kernels/step/params.h"

#define LEAST_DEFAULT_SIGHT 5.0f

/* Any less, and another agent could touch it in the step before it is seen. */
KERNEL floatw least_sight(floatw radius, floatw max_speed, const step_params *params) {
    return radius + params->largest_radius + (max_speed + params->largest_speed) * params->dt;
}

/* The neighbor_dist that was given, or else the default. Where responsibilities differ, an agent
 * may have to dodge the fastest one without its help, and needs that one's sight. */
KERNEL floatw sight_of(floatw given, floatw radius, floatw max_speed, floatw horizon,
                       const step_params *params) {
    const floatw speed = params->unequal_shares ? splat(params->largest_speed) : max_speed;
    const floatw usual = radius + params->largest_radius + speed * horizon;
    const floatw least = maxw(least_sight(radius, max_speed, params), splat(LEAST_DEFAULT_SIGHT));
    return choose(less(given, splat(0.0f)), maxw(usual, least), given);
}

#endif
