/* The OpenCL entry points of the planner. A work-item takes one tile.
 *
 * The host defines DIMENSIONS and MODEL, and LANES for a CPU device. */
#ifdef LANES
#include "kernels/lanes/opencl_vectors.h"
#else
#include "kernels/lanes/single.h"
#endif

#include "kernels/planning/stages.h"

#define ENTRY_POINT(stage)                                                                         \
    __kernel void stage##_kernel(const plan_params params, GLOBAL const float *parents,            \
                                 GLOBAL float *slots, GLOBAL const float *samples,                 \
                                 GLOBAL float *field, GLOBAL const float *guide) {                 \
        const plan_frame f = {&params, parents, slots, samples, field, guide};                     \
        const int first = get_global_id(0) * LANES;                                                \
        if (first < params.parents * params.samples) stage##_tile(&f, MODEL, first);               \
    }

ENTRY_POINT(propagate)
ENTRY_POINT(collide)
ENTRY_POINT(assess)
