/* Going through each lane's stops. */
#ifndef THRONG_KERNELS_TOURS_STOPS_H
#define THRONG_KERNELS_TOURS_STOPS_H

#include "kernels/lanes/vec.h"
#include "kernels/tours/shape.h"

typedef struct {
    maskw lanes; /* that have this stop */
    intw place, end;
    vecw at;
    floatw radius, priority;
    intw waypoint, state, since;
} stopw;

KERNEL stopw before_first_stop(GLOBAL const float *tours, maskw lanes, intw seat) {
    const quadw tour = gather_quads(tours, choosei(lanes, seat * STOP_QUADS, splati(0)));
    const stopw stop = {
        .lanes = lanes, .place = as_intw(tour.a) - STOP_QUADS, .end = as_intw(tour.b)};
    return stop;
}

KERNEL bool next_stop(GLOBAL const float *tours, stopw *stop) {
    stop->place += STOP_QUADS;
    stop->lanes &= lessi(stop->place, stop->end);
    if (!anyw(stop->lanes)) return false;
    const intw place =
        choosei(stop->lanes, stop->place, splati(lanei(stop->place, some_lane(stop->lanes))));
    const quadw where = gather_quads(tours, place), about = gather_quads(tours, place + 1);
    stop->at = VEC(where.a, where.b, where.c);
    stop->radius = where.d;
    stop->priority = about.a;
    stop->waypoint = as_intw(about.b);
    stop->state = as_intw(about.c);
    stop->since = as_intw(about.d);
    return true;
}

#endif
