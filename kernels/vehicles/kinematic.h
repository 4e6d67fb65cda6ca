/* OpenMAS's controllers, for an agent that moves only along its nose. It turns first and then goes
 * straight, and does not slow down for a turn. Roll is never commanded. */
#ifndef THRONG_KERNELS_VEHICLES_KINEMATIC_H
#define THRONG_KERNELS_VEHICLES_KINEMATIC_H

#include "kernels/vehicles/vehicle.h"

/* The most that each error may sum to, in its unit times seconds. */
#define MOST_INTEGRAL 1.0f

KERNEL vecw follow_nose(vehiclew *vehicle, const orderw *order, floatw speed, anglesw turn) {
    const float per_step = 1.0f / order->dt;
    vehicle->rates.roll = next_rate(order, vehicle->rates.roll, splat(0.0f));
    vehicle->rates.pitch = next_rate(order, vehicle->rates.pitch, turn.pitch * per_step);
    vehicle->rates.yaw = next_rate(order, vehicle->rates.yaw, turn.yaw * per_step);
    vehicle->attitude = turned(vehicle->attitude, vehicle->rates, order->dt);
    vehicle->velocity = vec_scale(nose_of(vehicle->attitude),
                                  next_speed(order, vec_length(vehicle->velocity), speed));
    return vehicle->velocity;
}

KERNEL vecw kinematic_drive(vehiclew *vehicle, const orderw *order) {
    return follow_nose(vehicle, order, vec_length(order->velocity),
                       angles_toward(order_in_body(vehicle, order)));
}

/* `kept` is the last error, and then the sum. Nothing is kept while the agent is idle. */
KERNEL floatw pid_output(const orderw *order, int gain, floatw error, floatw *kept) {
    const floatw change = choose(order->starting, splat(0.0f), error - kept[0]);
    const floatw sum = clampw(kept[1] + error * order->dt, -MOST_INTEGRAL, MOST_INTEGRAL);
    kept[0] = choose(order->idle, splat(0.0f), error);
    kept[1] = choose(order->idle, splat(0.0f), sum);
    const floatw output = kit_value(&order->kit, gain) * error +
                          kit_value(&order->kit, KIT_derivative_gain) * change +
                          kit_value(&order->kit, KIT_integral_gain) * sum;
    return choose(order->idle | less(absw(error) + absw(output), splat(1e-9f)), error, output);
}

KERNEL vecw pid_drive(vehiclew *vehicle, const orderw *order) {
    const floatw speed = vec_length(vehicle->velocity);
    const floatw lack = minw(vec_length(order->velocity), order->max_speed) - speed;
    anglesw turn = angles_toward(order_in_body(vehicle, order));
    turn.pitch = pid_output(order, KIT_turn_gain, turn.pitch, vehicle->control + 2);
    turn.yaw = pid_output(order, KIT_turn_gain, turn.yaw, vehicle->control + 4);
    return follow_nose(vehicle, order,
                       speed + pid_output(order, KIT_speed_gain, lack, vehicle->control), turn);
}

#endif
