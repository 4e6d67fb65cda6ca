/* The Dubins aeroplane: it cannot stop, climbs at a limited angle, and turns as its bank allows. As
 * under the kinematic controller, it turns first and then goes straight. */
#ifndef THRONG_KERNELS_VEHICLES_AEROPLANE_H
#define THRONG_KERNELS_VEHICLES_AEROPLANE_H

#include "kernels/vehicles/vehicle.h"

/* Told to stand still, it circles to the left at its least speed. */
KERNEL vecw aeroplane_drive(vehiclew *vehicle, const orderw *order) {
    const kitw *kit = &order->kit;
    const floatw asked = vec_length(order->velocity), least = kit_value(kit, KIT_min_speed);
    const floatw speed = maxw(next_speed(order, vec_length(vehicle->velocity), asked), least);
    const anglesw now = angles_toward(nose_of(vehicle->attitude)),
                  wanted = angles_toward(order->velocity);

    const floatw most_rate = kit_value(kit, KIT_max_turn_rate);
    const floatw most_yaw = minw(kit_value(kit, KIT_side_acceleration) / speed, most_rate);
    const floatw turn =
        choose(less(splat(0.0f), asked), wrap_radians(wanted.yaw - now.yaw), splat(QUARTER_TURN));
    const floatw rate = limitw(turn * (1.0f / order->dt), most_yaw);
    const floatw pitch =
        approach(now.pitch, wanted.pitch, most_rate * order->dt, kit_value(kit, KIT_max_climb));

    anglesw next = {splat(0.0f), pitch, now.yaw + rate * order->dt};
    IN_SPACE(next.roll = -atan2w(rate * speed, splat(GRAVITY));)
    const anglesw rates = {splat(0.0f), (pitch - now.pitch) * (1.0f / order->dt), rate};
    vehicle->attitude = attitude_from(next);
    vehicle->rates = rates;
    vehicle->velocity = vec_scale(nose_of(vehicle->attitude), speed);
    return vehicle->velocity;
}

#endif
