/* The tour stage: an agent that believes that it has reached its waypoint takes the next. In a
 * survey, those that have none yet take their first. */
#ifndef THRONG_KERNELS_STEP_TOUR_H
#define THRONG_KERNELS_STEP_TOUR_H

#include "kernels/sensing/memory.h"
#include "kernels/step/move.h"
#include "kernels/tours/stops.h"

/* With the noise that the agent will steer by in the next step. */
KERNEL floatw measured_range(const frame *f, int first, vecw target, vecw way) {
    const kitw kit = tile_kit(f, first);
    way = way_to_arrive(f, first, vec_sub(target, column_vec(f, COLUMN_POSITION, first)), way);
    floatw range = vec_length(way);
    if (!has_feature(f, FEATURE_BELIEFS)) return range;
    const int next = f->params->step + 1;
    const intw sampled = choosei(samples_at(&kit, next), splati(next),
                                 load_int_row(tile_memory(f, first), HEAD_STEP));
    const sensorw sensor = tile_sensor(f, first, &kit, sampled);
    if (anyw(sensor.blurs)) blur_way(&sensor, way, &range);
    return range;
}

/* The highest priority, then the nearest, then the first. Its place is 0 where none is left. */
KERNEL stopw best_stop(const frame *f, maskw lanes, intw seat, vecw position) {
    stopw best = {.place = splati(0), .priority = splat(-FAR)};
    floatw nearest = splat(FAR);
    for (stopw stop = before_first_stop(f->tours, lanes, seat); next_stop(f->tours, &stop);) {
        const floatw square = vec_square(vec_sub(stop.at, position));
        const maskw better = stop.lanes & equali(stop.state, splati(STOP_OPEN)) &
                             (less(best.priority, stop.priority) |
                              (at_most(best.priority, stop.priority) & less(square, nearest)));
        best.place = choosei(better, stop.place, best.place);
        best.at = vec_choose(better, stop.at, best.at);
        best.radius = choose(better, stop.radius, best.radius);
        best.priority = choose(better, stop.priority, best.priority);
        nearest = choose(better, square, nearest);
    }
    return best;
}

/* After the last waypoint comes the agent's own goal, if it has one. Otherwise it has arrived. */
KERNEL_APART void take_next_stop(const frame *f, int first, maskw lanes, vecw position) {
    const intw seat = seats_of(f, first, lanes);
    const stopw best = best_stop(f, lanes, seat, position);
    const quadw tour = gather_quads(f->tours, seat * STOP_QUADS),
                goal = gather_quads(f->tours, seat * STOP_QUADS + 1);
    const maskw done = lanes & equali(best.place, splati(0));
    const maskw arrives = done & equali(as_intw(tour.c), splati(0)),
                goes_on = lanes & notw(arrives);

    tripw trip = load_trip(f, first);
    const floatw short_by = vec_length(vec_sub(trip.target, position));
    trip.target =
        vec_choose(goes_on, vec_choose(done, VEC(goal.a, goal.b, goal.c), best.at), trip.target);
    const floatw leg = vec_length(vec_sub(trip.target, position)),
                 legs = column_at(f, COLUMN_LEGS, first);
    trip.best_distance = choose(lanes, leg, trip.best_distance);
    trip.progress_step =
        choosei(lanes, splati(f->params->step + !f->params->surveying), trip.progress_step);
    trip.flags = choosei(lanes, trip.flags & ~(FLAG_PLANNED | FLAG_HAS_PATH), trip.flags);
    trip.flags = choosei(done, trip.flags & ~FLAG_TOURING, trip.flags);
    trip.flags = choosei(arrives, trip.flags | f->params->arrival_flags, trip.flags);

    /* With the event's margin, so that under perfect sensing the two agree. */
    const floatw radii = best.radius + column_at(f, COLUMN_RADIUS, first);
    store_trip(f, first, &trip);
    store_vec(f, COLUMN_TARGET, first, trip.target);
    storef(column_floats(f, COLUMN_LEGS) + first, choose(goes_on, legs - short_by + leg, legs));
    storei(column_ints(f, COLUMN_STOP) + first,
           choosei(lanes, best.place, column_ints_at(f, COLUMN_STOP, first)));
    storef(column_floats(f, COLUMN_STOP_RADIUS) + first,
           choose(lanes, maxw(radii - CONDITION_MARGIN, radii * 0.5f),
                  column_at(f, COLUMN_STOP_RADIUS, first)));
}

KERNEL void tour_tile(const frame *f, int first) {
    const maskw touring =
        owned_lanes(f, first) & has_flag(column_ints_at(f, COLUMN_FLAGS, first), FLAG_TOURING);
    if (!anyw(touring)) return;
    const intw stop = column_ints_at(f, COLUMN_STOP, first);
    const vecw position = spare_vec(f, COLUMN_POSITION, first),
               target = column_vec(f, COLUMN_TARGET, first);
    maskw lanes = touring & equali(stop, splati(0));
    if (!f->params->surveying) {
        lanes = touring & less(measured_range(f, first, target, vec_sub(target, position)),
                               column_at(f, COLUMN_STOP_RADIUS, first));
        FOR_EACH_LANE (lane, lanes)
            ((GLOBAL stop_record *)f->tours)[lanei(stop, lane) / STOP_QUADS].state = STOP_ACHIEVED;
    }
    if (anyw(lanes)) take_next_stop(f, first, lanes, position);
}

KERNEL void run_tour(const frame *f) {
    const span tiles = own_tiles(f);
    FOR_EACH (first, tiles) tour_tile(f, first);
}

#endif
