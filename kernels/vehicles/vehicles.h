/* Dispatch over the table of motions. */
#ifndef THRONG_KERNELS_VEHICLES_VEHICLES_H
#define THRONG_KERNELS_VEHICLES_VEHICLES_H

#include "kernels/vehicles/aeroplane.h"
#include "kernels/vehicles/integrators.h"
#include "kernels/vehicles/kinematic.h"

/* By the table's column of dimensions. */
#define FOR_DIMENSIONS_0(code) code
#if DIMENSIONS == 2
#include "kernels/vehicles/wheeled.h"
#define FOR_DIMENSIONS_2(code) code
#define FOR_DIMENSIONS_3(code)
#else
#include "kernels/vehicles/multirotor.h"
#define FOR_DIMENSIONS_2(code)
#define FOR_DIMENSIONS_3(code) code
#endif

KERNEL vecw drive_vehicle(int motion, vehiclew *vehicle, const orderw *order) {
#define CALL(name, prefix, dimensions, words, summary)                                             \
    FOR_DIMENSIONS_##dimensions(                                                                   \
        if (motion == MOTION_##prefix) return prefix##_drive(vehicle, order);)
    THRONG_MOTIONS(CALL)
#undef CALL
    return vec_zero();
}

#endif
