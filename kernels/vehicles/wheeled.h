/* Vehicles on wheels. Each holds its inputs for a step, and so drives an arc. */
#ifndef THRONG_KERNELS_VEHICLES_WHEELED_H
#define THRONG_KERNELS_VEHICLES_WHEELED_H

#include "kernels/vehicles/vehicle.h"

/* The share of the commanded speed at which a car drives on while that lies behind it. */
#define TURNING_PACE 0.25f

/* An arc's chord is shorter than the arc by this factor. */
KERNEL floatw chord_share(floatw turn) {
    const floatw halved = absw(turn) * 0.5f;
    return choose(less(halved, splat(1.0f)), sincw(minw(halved, splat(1.0f))),
                  bearing_at(halved).sin / maxw(halved, splat(1.0f)));
}

/* Turns the vehicle by its mean rate, and returns the mean velocity along the chord. */
KERNEL vecw drive_arc(vehiclew *vehicle, floatw speed, floatw rate, float dt) {
    const vecw chord = nose_of(turned(vehicle->attitude, yaw_only(rate), 0.5f * dt));
    vehicle->attitude = turned(vehicle->attitude, yaw_only(rate), dt);
    return vec_scale(chord, speed * chord_share(rate * dt));
}

KERNEL void end_step_at(vehiclew *vehicle, floatw speed, floatw rate) {
    vehicle->velocity = vec_scale(nose_of(vehicle->attitude), speed);
    vehicle->rates = yaw_only(rate);
}

KERNEL floatw forward_speed(const vehiclew *vehicle) {
    return vec_dot(vehicle->velocity, nose_of(vehicle->attitude));
}

/* The rate that ends a turn in this step, but none from which it could not stop in time. */
KERNEL floatw rate_for_turn(floatw turn, floatw acceleration, float dt) {
    return limitw(turn * (1.0f / dt), sqrtw(acceleration * absw(turn)));
}

KERNEL vecw unicycle_drive(vehiclew *vehicle, const orderw *order) {
    const vecw wanted = order_in_body(vehicle, order);
    const floatw speed = next_speed(order, forward_speed(vehicle), maxw(wanted.x, splat(0.0f)));
    const floatw wanted_rate = rate_for_turn(
        angles_toward(wanted).yaw, kit_value(&order->kit, KIT_max_turn_acceleration), order->dt);
    const floatw rate = next_rate(order, vehicle->rates.yaw, wanted_rate);
    const vecw mean = drive_arc(vehicle, speed, rate, order->dt);
    end_step_at(vehicle, speed, rate);
    return mean;
}

/* max_speed and max_acceleration hold for each wheel, and turning comes first. */
KERNEL vecw differential_drive_drive(vehiclew *vehicle, const orderw *order) {
    const vecw wanted = order_in_body(vehicle, order);
    const floatw arm = 0.5f * kit_value(&order->kit, KIT_track),
                 acceleration = kit_value(&order->kit, KIT_max_acceleration);
    const floatw most_spin =
        minw(kit_value(&order->kit, KIT_max_turn_rate) * arm, order->max_speed);
    const floatw wanted_spin = limitw(
        rate_for_turn(angles_toward(wanted).yaw, acceleration / arm, order->dt) * arm, most_spin);
    const floatw wanted_speed =
        minw(maxw(wanted.x, splat(0.0f)), order->max_speed - absw(wanted_spin));

    /* The wheels run at speed + spin and speed - spin. Both changes shrink together, so that
     * neither wheel leaves its limits on the way. */
    const floatw speed = limitw(forward_speed(vehicle), order->max_speed),
                 spin = vehicle->rates.yaw * arm;
    const floatw change = absw(wanted_speed - speed) + absw(wanted_spin - spin);
    const floatw part = minw(acceleration * order->dt / maxw(change, splat(1e-9f)), splat(1.0f));
    const floatw end_speed = speed + (wanted_speed - speed) * part,
                 end_spin = spin + (wanted_spin - spin) * part;
    const vecw mean =
        drive_arc(vehicle, 0.5f * (speed + end_speed), 0.5f * (spin + end_spin) / arm, order->dt);
    end_step_at(vehicle, end_speed, end_spin / arm);
    return mean;
}

/* The kinematic bicycle, about the middle of its rear axle. */
KERNEL vecw car_drive(vehiclew *vehicle, const orderw *order) {
    const vecw wanted = order_in_body(vehicle, order);
    const floatw speed = next_speed(order, forward_speed(vehicle),
                                    maxw(wanted.x, vec_length(wanted) * TURNING_PACE));
    const floatw most = minw(speed / kit_value(&order->kit, KIT_least_turn_radius),
                             kit_value(&order->kit, KIT_max_turn_rate));
    const floatw rate = limitw(angles_toward(wanted).yaw * (1.0f / order->dt), most);
    const vecw mean = drive_arc(vehicle, speed, rate, order->dt);
    end_step_at(vehicle, speed, rate);
    return mean;
}

#endif
