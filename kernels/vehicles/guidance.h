/* What a vehicle should prefer, so that it reaches its goal and neither overshoots nor circles it.
 */
#ifndef THRONG_KERNELS_VEHICLES_GUIDANCE_H
#define THRONG_KERNELS_VEHICLES_GUIDANCE_H

#include "kernels/vehicles/vehicle.h"

/* The share of its turn rate with which it plans. */
#define TURN_RESERVE 0.7f

/* It plans to brake at half of what it can. */
KERNEL floatw stopping_speed(const kitw *kit, floatw distance) {
    const floatw speed = minw(sqrtw(kit_value(kit, KIT_max_acceleration) * distance),
                              distance / maxw(kit_value(kit, KIT_lag), splat(1e-15f)));
    return maxw(speed, kit_value(kit, KIT_min_speed));
}

/* The speed at which it can just turn onto a point: that of the circle along its nose through it.
 */
KERNEL floatw turning_speed(const kitw *kit, vecw nose, vecw way) {
    const floatw aside = vec_length(vec_ahead(way, nose, -vec_dot(way, nose)));
    const floatw radius = minw(vec_square(way) / maxw(2.0f * aside, splat(1e-6f)), splat(1e15f));
    return kit_value(kit, KIT_max_turn_rate) * TURN_RESERVE * radius;
}

/* A car or an aeroplane must first get away from a goal that lies within its tightest circle. One
 * that is too steep for it does the same. Returns the lanes that have to. */
KERNEL maskw must_run_out(const kitw *kit, vecw nose, floatw speed, vecw way, floatw goal_radius,
                          float dt) {
    const floatw level = maxw(level_length(nose), splat(1e-6f));
    const floatw ahead = (way.x * nose.x + way.y * nose.y) / level,
                 aside = absw(way.y * nose.x - way.x * nose.y) / level;
    floatw radius = maxw(kit_value(kit, KIT_least_turn_radius),
                         speed * speed / kit_value(kit, KIT_side_acceleration));
    radius = maxw(radius, speed / kit_value(kit, KIT_max_turn_rate));
    /* An aeroplane turns first and then goes straight, so its circle is half a step ahead of its
     * nose. */
    const floatw lead =
        choose(less(splat(0.0f), kit_value(kit, KIT_min_speed)), speed * (0.5f * dt), splat(0.0f));
    const bearingw turn = bearing_at(minw(lead / maxw(radius, splat(1e-9f)), splat(QUARTER_TURN)));
    radius = choose(less(splat(1e-3f), turn.sin), lead / maxw(turn.sin, splat(1e-3f)), radius);
    const floatw inner = maxw(radius - 0.5f * goal_radius, splat(0.0f)), back = ahead + lead,
                 across = aside - radius * turn.cos;
    maskw must = less(back * back + across * across, inner * inner);
#if DIMENSIONS == 3
    const bearingw climb = bearing_at(kit_value(kit, KIT_max_climb));
    must |= less(ahead, splat(0.0f)) &
            less(level_length(way) * climb.sin * 2.0f, (absw(way.z) - goal_radius) * climb.cos);
#endif
    return must;
}

#endif
