/* Moving agents by their velocities, and noting their progress. The avoid stage does that itself,
 * unless a vehicle or a user's code comes between its choice and the motion. */
#ifndef THRONG_KERNELS_STEP_MOVE_H
#define THRONG_KERNELS_STEP_MOVE_H

#include "kernels/motion/integrate.h"
#include "kernels/motion/progress.h"
#include "kernels/step/bodies.h"
#include "kernels/step/course.h"
#include "kernels/step/schedule.h"

KERNEL tripw load_trip(const frame *f, int first) {
    tripw trip = {
        column_ints_at(f, COLUMN_FLAGS, first),    column_vec(f, COLUMN_TARGET, first),
        column_at(f, COLUMN_PREF_SPEED, first),    column_at(f, COLUMN_MAX_SPEED, first),
        column_at(f, COLUMN_GOAL_RADIUS, first),   column_at(f, COLUMN_HINDRANCE, first),
        column_at(f, COLUMN_BEST_DISTANCE, first), column_ints_at(f, COLUMN_PROGRESS_STEP, first)};
    if (has_feature(f, FEATURE_TOURS))
        trip.goal_radius = choose(has_flag(trip.flags, FLAG_TOURING),
                                  column_at(f, COLUMN_STOP_RADIUS, first), trip.goal_radius);
    return trip;
}

KERNEL void store_trip(const frame *f, int first, const tripw *trip) {
    storei(column_ints(f, COLUMN_FLAGS) + first, trip->flags);
    storef(column_floats(f, COLUMN_HINDRANCE) + first, trip->hindrance);
    storef(column_floats(f, COLUMN_BEST_DISTANCE) + first, trip->best_distance);
    storei(column_ints(f, COLUMN_PROGRESS_STEP) + first, trip->progress_step);
}

/* Where an agent is, and where it steers. */
typedef struct {
    placew place;
    vecw aim;
    floatw rest;
} coursew;

KERNEL coursew load_course(const frame *f, int first, const tripw *trip) {
    const coursew course = {
        {column_vec(f, COLUMN_POSITION, first), column_vec(f, COLUMN_CARRY, first)},
        tile_aim(f, first, trip->target),
        tile_rest(f, first)};
    return course;
}

/* The way that counts for arriving. An aeroplane cannot slow down to end a step on its target, so
 * it goes by the nearest point of the step. */
KERNEL vecw way_to_arrive(const frame *f, int first, vecw before, vecw after) {
    if (!has_feature(f, FEATURE_VEHICLES)) return after;
    const kitw kit = tile_kit(f, first);
    const maskw flies = less(splat(0.0f), kit_value(&kit, KIT_min_speed));
    return anyw(flies) ? vec_choose(flies, nearest_on_segment(before, after), after) : after;
}

KERNEL void move_tile(const frame *f, int first, maskw lanes, tripw *trip, const coursew *course,
                      vecw velocity) {
    const placew place = integrate(course->place, velocity, f->params->dt);
    note_progress(
        trip, way_to(place, course->aim), course->rest,
        way_to_arrive(f, first, way_to(course->place, trip->target), way_to(place, trip->target)),
        velocity, column_at(f, COLUMN_RADIUS, first), f->params);
    store_spare_vec(f, COLUMN_POSITION, first,
                    vec_choose(lanes, place.position, course->place.position));
    store_spare_vec(f, COLUMN_VELOCITY, first, velocity);
    store_vec(f, COLUMN_CARRY, first, place.carry);
    store_trip(f, first, trip);
}

/* An agent whose velocity is not finite stands still, until the host hears of it and ends the run.
 */
KERNEL void run_move(const frame *f) {
    uint64_t *fault = f->counts->value + TALLY_FAULT;
    const span tiles = own_tiles(f);
    FOR_EACH (first, tiles) {
        if (!is_in_pass(f, first)) continue;
        const maskw lanes = present_lanes(f, first);
        const vecw wanted = spare_vec(f, COLUMN_VELOCITY, first);
        FOR_EACH_LANE (lane, lanes & notw(is_finite(wanted)))
            *fault =
                GREATER(*fault, fault_of(f->params->step, column_ints(f, COLUMN_ID)[first + lane]));
        tripw trip = load_trip(f, first);
        trip.flags &= ~FLAG_DRIVEN;
        const coursew course = load_course(f, first, &trip);
        move_tile(f, first, lanes, &trip, &course,
                  vec_choose(lanes & is_finite(wanted), wanted, vec_zero()));
    }
}

#endif
