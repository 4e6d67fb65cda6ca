/* All that a vehicle model may know. A model is a function
 *
 *     vecw <prefix>_drive(vehiclew *vehicle, const orderw *order)
 *
 * that takes the vehicle through one step, and returns its mean velocity over that step. */
#ifndef THRONG_KERNELS_VEHICLES_VEHICLE_H
#define THRONG_KERNELS_VEHICLES_VEHICLE_H

#include "kernels/equipment/kit.h"
#include "kernels/lanes/attitude.h"
#include "kernels/step/columns.h"
#include "kernels/vehicles/table.h"

/* At one instant. */
typedef struct {
    quatw attitude;
    anglesw rates; /* in the body frame */
    vecw velocity;
    floatw control[CONTROLLER_WORDS]; /* zeros at first */
} vehiclew;

typedef struct {
    vecw velocity; /* that avoidance chose, in the world's frame; zero when idle */
    maskw idle;
    maskw starting; /* this is its first step since it was placed */
    floatw max_speed;
    float dt;
    kitw kit;
} orderw;

/* Moves a rate toward what is wanted, within the limits on it and on its change. */
KERNEL floatw approach(floatw value, floatw wanted, floatw most_change, floatw most) {
    return limitw(minw(maxw(wanted, value - most_change), value + most_change), most);
}

KERNEL floatw next_speed(const orderw *order, floatw speed, floatw wanted) {
    const floatw change = kit_value(&order->kit, KIT_max_acceleration) * order->dt;
    return maxw(approach(speed, wanted, change, order->max_speed), splat(0.0f));
}

KERNEL floatw next_rate(const orderw *order, floatw rate, floatw wanted) {
    return approach(rate, wanted, kit_value(&order->kit, KIT_max_turn_acceleration) * order->dt,
                    kit_value(&order->kit, KIT_max_turn_rate));
}

KERNEL vecw order_in_body(const vehiclew *vehicle, const orderw *order) {
    const basisw body = basis_of(vehicle->attitude);
    return to_basis(&body, order->velocity);
}

#endif
