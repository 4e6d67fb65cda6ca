/* The OpenCL entry point of the planner. A work-item takes one tile through a run of stages.
 *
 * The host defines DIMENSIONS, MODEL and LANES. */
#if LANES > 1
#include "kernels/lanes/opencl_vectors.h"
#else
#include "kernels/lanes/single.h"
#endif

#include "kernels/planning/stages.h"

__kernel void expand_kernel(const plan_params params, GLOBAL const float *parents,
                            GLOBAL float *slots, GLOBAL const float *samples, GLOBAL float *field,
                            GLOBAL const float *guide, const int stages) {
    const plan_frame f = {&params, parents, slots, samples, field, guide};
    const int first = get_global_id(0) * LANES;
    if (first >= params.parents * params.samples) return;
    if (stages & 1 << PLAN_PROPAGATE) propagate_tile(&f, MODEL, first);
    if (stages & 1 << PLAN_COLLIDE) collide_tile(&f, MODEL, first);
    if (stages & 1 << PLAN_ASSESS) assess_tile(&f, MODEL, first);
}
