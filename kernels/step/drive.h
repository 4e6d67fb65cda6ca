/* The drive stage: each vehicle follows the velocity that avoidance chose as well as it can, and
 * leaves in its place the velocity that it really has. A tile runs each of its models in turn. */
#ifndef THRONG_KERNELS_STEP_DRIVE_H
#define THRONG_KERNELS_STEP_DRIVE_H

#include "kernels/motion/progress.h"
#include "kernels/step/bodies.h"
#include "kernels/step/schedule.h"
#include "kernels/vehicles/vehicles.h"

KERNEL vehiclew load_vehicle(const frame *f, int first, maskw starting) {
    vehiclew vehicle;
    vehicle.attitude = tile_attitude(f, first, false);
    vehicle.rates.roll = choose(starting, splat(0.0f), column_at(f, COLUMN_RATES, first));
    vehicle.rates.pitch = choose(starting, splat(0.0f), column_at(f, COLUMN_RATES + 1, first));
    vehicle.rates.yaw = choose(starting, splat(0.0f), column_at(f, COLUMN_RATES + 2, first));
    vehicle.velocity = column_vec(f, COLUMN_VELOCITY, first);
    if (varies(f, COLUMN_END_VELOCITY))
        vehicle.velocity =
            vec_choose(starting, vehicle.velocity, column_vec(f, COLUMN_END_VELOCITY, first));
    UNROLL
    for (int nth = 0; nth < CONTROLLER_WORDS; ++nth)
        vehicle.control[nth] =
            choose(starting, splat(0.0f), column_at(f, COLUMN_CONTROL + nth, first));
    return vehicle;
}

KERNEL void update_column(const frame *f, int column, int first, maskw lanes, floatw value) {
    store_if_kept(f, column, first, choose(lanes, value, column_at(f, column, first)));
}

KERNEL void store_next_attitude(const frame *f, int first, quatw attitude) {
    const floatw parts[4] = {attitude.w, attitude.x, attitude.y, attitude.z};
    UNROLL
    for (int part = 0; part < 4; ++part)
        if (varies(f, COLUMN_ATTITUDE + part))
            storef(spare_floats(f, COLUMN_ATTITUDE + part) + first, parts[part]);
}

KERNEL void store_vehicle(const frame *f, int first, maskw lanes, const vehiclew *vehicle) {
    update_column(f, COLUMN_RATES, first, lanes, vehicle->rates.roll);
    update_column(f, COLUMN_RATES + 1, first, lanes, vehicle->rates.pitch);
    update_column(f, COLUMN_RATES + 2, first, lanes, vehicle->rates.yaw);
    FOR_EACH_AXIS (axis)
        update_column(f, COLUMN_END_VELOCITY + axis, first, lanes,
                      vec_axis(vehicle->velocity, axis));
    UNROLL
    for (int nth = 0; nth < CONTROLLER_WORDS; ++nth)
        update_column(f, COLUMN_CONTROL + nth, first, lanes, vehicle->control[nth]);
}

/* An order that is not finite is left for the move stage to report. */
KERNEL void drive_tile(const frame *f, int first) {
    const intw flags = column_ints_at(f, COLUMN_FLAGS, first);
    vecw velocity = spare_vec(f, COLUMN_VELOCITY, first);
    const maskw driven = has_flag(flags, FLAG_DRIVEN),
                lanes = present_lanes(f, first) & notw(driven) & is_finite(velocity);
    const orderw order = {vec_choose(lanes, velocity, vec_zero()),
                          is_idle(flags),
                          notw(has_flag(flags, FLAG_UNDER_POWER)),
                          column_at(f, COLUMN_MAX_SPEED, first),
                          f->params->dt,
                          tile_kit(f, first)};
    const vehiclew before = load_vehicle(f, first, order.starting);
    quatw attitude = anyw(driven)
                         ? quat_choose(driven, tile_attitude(f, first, true), before.attitude)
                         : before.attitude;

    const intw motions = kit_word(&order.kit, KIT_motion);
    for (maskw left = lanes; anyw(left);) {
        const int motion = lanei(motions, some_lane(left));
        const maskw group = left & equali(motions, splati(motion));
        vehiclew vehicle = before;
        velocity = vec_choose(group, drive_vehicle(motion, &vehicle, &order), velocity);
        attitude = quat_choose(group, vehicle.attitude, attitude);
        store_vehicle(f, first, group, &vehicle);
        left &= notw(group);
    }
    store_spare_vec(f, COLUMN_VELOCITY, first, velocity);
    store_next_attitude(f, first, attitude);
    storei(column_ints(f, COLUMN_FLAGS) + first, choosei(lanes, flags | FLAG_UNDER_POWER, flags));
}

KERNEL void run_drive(const frame *f) {
    const span tiles = own_tiles(f);
    FOR_EACH (first, tiles)
        if (is_in_pass(f, first)) drive_tile(f, first);
}

#endif
