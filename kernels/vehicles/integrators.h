/* Points, which move any way and keep their attitude. */
#ifndef THRONG_KERNELS_VEHICLES_INTEGRATORS_H
#define THRONG_KERNELS_VEHICLES_INTEGRATORS_H

#include "kernels/vehicles/vehicle.h"

KERNEL vecw single_integrator_drive(vehiclew *vehicle, const orderw *order) {
    const vecw change = vec_sub(order->velocity, vehicle->velocity);
    const floatw most =
        minw(kit_value(&order->kit, KIT_max_acceleration) * order->dt, splat(UNLIMITED));
    const vecw limited =
        vec_limit(vec_add(vehicle->velocity, vec_limit(change, most)), order->max_speed);
    vehicle->velocity = vec_choose(less(most * most, vec_square(change)), limited, order->velocity);
    vehicle->rates.roll = vehicle->rates.pitch = vehicle->rates.yaw = splat(0.0f);
    return vehicle->velocity;
}

#define holonomic_drive single_integrator_drive

KERNEL vecw double_integrator_drive(vehiclew *vehicle, const orderw *order) {
    const vecw before = vec_limit(vehicle->velocity, order->max_speed);
    return vec_scale(vec_add(before, single_integrator_drive(vehicle, order)), splat(0.5f));
}

#endif
