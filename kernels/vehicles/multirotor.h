/* Quadcopters: a rigid body under continuous LQR about hover, by Runge-Kutta in sub-steps.
 *
 * The law is that for following a velocity, at the heading with which the vehicle started. Near its
 * goal the steering asks for -error / lag, and that makes it the law for holding a position. The
 * gains solve the Riccati equation of each axis. */
#ifndef THRONG_KERNELS_VEHICLES_MULTIROTOR_H
#define THRONG_KERNELS_VEHICLES_MULTIROTOR_H

#include "kernels/vehicles/vehicle.h"

/* The fastest pole is at -166/s, and the method is stable to -278/s at this. */
#define LONGEST_FLIGHT_STEP 0.01f
/* In m/s. It keeps the tilt near half a radian, where the linear law holds. */
#define MOST_VELOCITY_ERROR 2.0f

/* The AR.Drone's rotors: rad/s, and the acceleration for each (rad/s)^2. */
#define HOVER_SPEED 256.25582f
#define MOST_ROTOR_SPEED 750.0f
#define ROTOR_LIFT 3.73475e-5f
#define ROTOR_TILT 1.20437e-4f
#define ROTOR_DRAG 4.17514e-4f
#define ROTOR_GYRO 3.2318e-3f

typedef struct {
    float level_inertia, upright_inertia;
    float speed_gain, tilt_gain, tilt_damping, yaw_gain, yaw_damping;
    /* Its inputs are the rotors' speeds, as sums with the signs of each effect, halved. */
    bool has_rotors;
} airframe;

typedef struct {
    vecw velocity;
    quatw attitude;
    vecw rates;
} rigid_bodyw;

typedef struct {
    airframe craft;
    vecw wanted;
    floatw mass, climb_gain;
} autopilot;

/* Leaves the angular acceleration in `torque`, and returns the acceleration along the body's z. */
KERNEL floatw spin_rotors(floatw climb, vecw rates, vecw *torque) {
    floatw lift = splat(0.0f), momentum = splat(0.0f);
    vecw turn = vec_zero();
    UNROLL
    for (int rotor = 0; rotor < 4; ++rotor) {
        const vecw signs =
            VEC(splat(rotor < 2 ? -1.0f : 1.0f), splat(rotor == 0 || rotor == 3 ? -1.0f : 1.0f),
                splat(rotor & 1 ? 1.0f : -1.0f));
        const floatw speed =
            clampw(HOVER_SPEED + 0.5f * (climb + vec_dot(signs, *torque)), 0.0f, MOST_ROTOR_SPEED);
        /* Measured from hover, so that it holds its height exactly there. */
        const floatw gain = (speed - HOVER_SPEED) * (speed + HOVER_SPEED);
        lift += gain;
        turn = vec_ahead(turn, signs, gain);
        momentum -= signs.z * speed;
    }
    *torque = VEC(ROTOR_TILT * turn.x - ROTOR_GYRO * rates.y * momentum,
                  ROTOR_TILT * turn.y + ROTOR_GYRO * rates.x * momentum, ROTOR_DRAG * turn.z);
    return GRAVITY + ROTOR_LIFT * lift;
}

KERNEL_APART rigid_bodyw rate_of_change(const autopilot *pilot, const rigid_bodyw *body) {
    const airframe *craft = &pilot->craft;
    const vecw error =
                   vec_limit(vec_sub(body->velocity, pilot->wanted), splat(MOST_VELOCITY_ERROR)),
               w = body->rates;
    const anglesw euler = euler_angles(body->attitude);
    const floatw climb = -pilot->climb_gain * error.z;
    vecw torque = VEC(
        craft->speed_gain * error.y - craft->tilt_gain * euler.roll - craft->tilt_damping * w.x,
        -craft->speed_gain * error.x - craft->tilt_gain * euler.pitch - craft->tilt_damping * w.y,
        -craft->yaw_gain * euler.yaw - craft->yaw_damping * w.z);
    floatw thrust;
    if (craft->has_rotors) {
        thrust = spin_rotors(climb, w, &torque);
    } else {
        thrust = GRAVITY + climb / pilot->mass;
        torque = VEC(torque.x / craft->level_inertia, torque.y / craft->level_inertia,
                     torque.z / craft->upright_inertia);
    }
    const float coupling = 1.0f - craft->upright_inertia / craft->level_inertia;
    const quatw halved = {splat(0.0f), 0.5f * w.x, 0.5f * w.y, 0.5f * w.z};
    rigid_bodyw change = {
        vec_scale(basis_of(body->attitude).z, thrust), quat_product(body->attitude, halved),
        VEC(torque.x + coupling * w.y * w.z, torque.y - coupling * w.x * w.z, torque.z)};
    change.velocity.z -= GRAVITY;
    return change;
}

KERNEL rigid_bodyw advanced(const rigid_bodyw *body, const rigid_bodyw *change, float seconds) {
    const quatw q = body->attitude, dq = change->attitude;
    const rigid_bodyw later = {
        vec_ahead(body->velocity, change->velocity, splat(seconds)),
        {q.w + dq.w * seconds, q.x + dq.x * seconds, q.y + dq.y * seconds, q.z + dq.z * seconds},
        vec_ahead(body->rates, change->rates, splat(seconds))};
    return later;
}

/* Returns the mean velocity. */
KERNEL vecw take_substep(const autopilot *pilot, rigid_bodyw *body, float seconds) {
    rigid_bodyw probe = *body, next = *body;
    vecw mean = vec_zero();
    for (int stage = 0; stage < 4; ++stage) {
        const float weight = stage == 0 || stage == 3 ? 1.0f / 6 : 1.0f / 3;
        const rigid_bodyw change = rate_of_change(pilot, &probe);
        mean = vec_ahead(mean, probe.velocity, splat(weight));
        next = advanced(&next, &change, seconds * weight);
        probe = advanced(body, &change, stage < 2 ? 0.5f * seconds : seconds);
    }
    *body = next;
    body->attitude = quat_unit(next.attitude);
    return mean;
}

/* Keeps what dies away clear of denormals. */
KERNEL floatw or_nothing(floatw value) {
    return choose(less(absw(value), splat(1e-9f)), splat(0.0f), value);
}
KERNEL vecw vec_or_nothing(vecw a) {
    return VEC(or_nothing(a.x), or_nothing(a.y), or_nothing(a.z));
}

KERNEL_APART vecw fly_airframe(vehiclew *vehicle, const orderw *order, airframe craft) {
    vehicle->control[0] =
        choose(order->starting, euler_angles(vehicle->attitude).yaw, vehicle->control[0]);
    const quatw heading = attitude_from(yaw_only(vehicle->control[0])),
                undo = {heading.w, heading.x, heading.y, -heading.z};
    const basisw axes = basis_of(heading);
    const floatw mass = kit_value(&order->kit, KIT_mass);
    const autopilot pilot = {craft, to_basis(&axes, order->velocity), mass,
                             craft.has_rotors ? splat(412.594f) : sqrtw(1.0f + 2.0f * mass)};
    rigid_bodyw body = {to_basis(&axes, vehicle->velocity), quat_product(undo, vehicle->attitude),
                        VEC(vehicle->rates.roll, vehicle->rates.pitch, vehicle->rates.yaw)};

    const int substeps = (int)(order->dt * (0.999f / LONGEST_FLIGHT_STEP)) + 1;
    vecw sum = vec_zero();
    for (int substep = 0; substep < substeps; ++substep) {
        sum = vec_add(sum, take_substep(&pilot, &body, order->dt / (float)substeps));
        /* The law overshoots by a few hundredths, and drag takes that away. */
        body.velocity = vec_limit(body.velocity, order->max_speed);
    }
    const quatw tilt = {body.attitude.w, or_nothing(body.attitude.x), or_nothing(body.attitude.y),
                        or_nothing(body.attitude.z)};
    const anglesw rates = {or_nothing(body.rates.x), or_nothing(body.rates.y),
                           or_nothing(body.rates.z)};
    vehicle->attitude = quat_product(heading, tilt);
    vehicle->rates = rates;
    vehicle->velocity = from_basis(&axes, vec_or_nothing(body.velocity));
    return vec_limit(from_basis(&axes, vec_scale(sum, splat(1.0f / (float)substeps))),
                     order->max_speed);
}

/* The weights of the LQR are Q = I and R = I. */
KERNEL vecw quadcopter_drive(vehiclew *vehicle, const orderw *order) {
    const airframe craft = {9.712e-3f, 17.602e-3f, 1.4611f, 5.5666f, 1.0527f, 1.0f, 1.0174f, false};
    return fly_airframe(vehicle, order, craft);
}

#define ar_drone_drive quadcopter_drive

KERNEL vecw ar_drone_inertia_drive(vehiclew *vehicle, const orderw *order) {
    const airframe craft = {0.028032f, 0.028023f, 1.4786f, 5.8189f, 1.1516f, 1.0f, 1.0276f, false};
    return fly_airframe(vehicle, order, craft);
}

/* Q = 15 I and R = I / 10,000. */
KERNEL vecw ar_drone_rotors_drive(vehiclew *vehicle, const orderw *order) {
    const airframe craft = {0.028032f, 0.028023f, 570.070f, 2216.06f,
                            431.163f,  387.298f,  389.628f, true};
    return fly_airframe(vehicle, order, craft);
}

#endif
