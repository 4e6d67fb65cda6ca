/* All that an avoidance algorithm may know. An algorithm is a function
 *
 *     vecw <prefix>_velocity(const selfw *self, const surroundings *seen)
 *
 * that never reads the hash or the world's columns, so its inputs can be beliefs instead of the
 * truth. A lane's result must not depend on the other lanes, nor on how many ranks they fill. */
#ifndef THRONG_KERNELS_AVOIDANCE_VIEW_H
#define THRONG_KERNELS_AVOIDANCE_VIEW_H

#include "kernels/avoidance/table.h"
#include "kernels/hash/walk.h"
#include "kernels/obstacles/nearby.h"
#include "kernels/obstacles/rounded_box.h"
#include "kernels/step/capacity.h"

#if DIMENSIONS == 2
#include "kernels/obstacles/edges.h"
#else
#include "kernels/obstacles/solids.h"
#endif

/* The squared speed below which something stands still. */
#define STILL_SQUARE 1e-18f

typedef struct {
    vecw position, velocity, preferred;
    floatw radius, max_speed;
    floatw horizon, obstacle_horizon;    /* s, at least dt */
    floatw sight;                        /* its neighbor_dist */
    floatw to_go;                        /* m to the point that it steers for; FAR without a goal */
    floatw offset_error, velocity_error; /* three standard deviations of what it measures */
    maskw steered;                       /* has a goal, under symmetry breaking */
} selfw;

typedef struct {
    vecw offset; /* from the agent; never zero */
    vecw velocity;
    floatw radius;
    floatw share; /* of the pair's avoidance that falls to the agent, 0 to 1 */
    maskw present;
} neighborw;

#ifndef __OPENCL_VERSION__
static_assert(sizeof(neighborw) <= NEIGHBOR_ROWS(DIMENSIONS) * sizeof(floatw),
              "NEIGHBOR_ROWS is too small");
#endif

/* A plane that the agent must not cross. */
typedef struct {
    vecw normal;     /* from the agent toward it */
    floatw distance; /* from the agent's centre; FAR where the lane has none */
} fencew;

/* How far an agent has got within the step, and its velocity there. */
typedef struct {
    vecw moved, velocity;
} glidew;

typedef struct {
    maskw lanes; /* those whose result is used */
    float dt;
    const float *tuning;                /* by TUNING_<prefix>_<parameter> */
    SCRATCH const neighborw *neighbors; /* nearest first */
    int neighbor_count;
    nearby_obstacles obstacles;
    SCRATCH const fencew *fences; /* of the boxes among the objects */
    int fence_count;
    SCRATCH const vecw *intents; /* the neighbours' preferred velocities, with READS_INTENT */

    /* With INERTIAL. The algorithm takes the agent's glide through one slice of the step. */
    float slice_time;
    glidew *glide;
    SCRATCH const glidew *glides; /* the neighbours' */

    floatw *notes; /* for a user's kernel: NOTE_WORDS values that each agent keeps */

    SCRATCH floatw *workspace; /* see lay_out_workspace */
} surroundings;

/* With no share, the agent need not even keep its course: the neighbour does it all. */
KERNEL maskw is_heeded(SCRATCH const neighborw *other) {
    return other->present & less(splat(0.0f), other->share);
}

KERNEL maskw has_neighbor(const surroundings *seen) {
    return seen->neighbor_count ? seen->neighbors[0].present : no_lanes();
}

#endif
