/* Calls a model by its number, which is a constant in each kernel. */
#ifndef THRONG_KERNELS_PLANNING_MODELS_MODELS_H
#define THRONG_KERNELS_PLANNING_MODELS_MODELS_H

#include "kernels/planning/least_time.h"
#include "kernels/planning/models/description.h"

#include "kernels/planning/models/air_conditioner.h"
#include "kernels/planning/models/integrator.h"
#include "kernels/planning/models/integrator3d.h"

#if DIMENSIONS == 2
#include "kernels/planning/models/ackermann.h"
#include "kernels/planning/models/car.h"
#include "kernels/planning/models/skid_steer.h"
#include "kernels/planning/models/unicycle.h"
#include "kernels/planning/models/unicycle2.h"
#define MODELS_HERE PLANAR_MODELS
#else
#define MODELS_HERE SPATIAL_MODELS
#endif

KERNEL model_shape shape_of(const plan_params *p, int model) {
#define SHAPE_CASE(name)                                                                           \
    if (model == MODEL_##name) return shape_of_##name();
    MODELS_HERE(SHAPE_CASE)
    /* Kernels see only the pose of a user's model. */
    const model_shape own = {3, p->axes, p->has_heading ? HAS_HEADING : 0};
    return own;
}

/* Applies the control for a share of an edge. */
KERNEL movew advance(const plan_params *p, int model, statew *s, const controlw *u, float share) {
#define ADVANCE_CASE(name)                                                                         \
    if (model == MODEL_##name) return advance_##name(p, s, u, share);
    MODELS_HERE(ADVANCE_CASE)
    return move_of(splat(FAR), splat(0.0f));
}

/* At most the cost to the goal, which is at least `distance` metres of travel away. */
KERNEL floatw estimate(const plan_params *p, int model, const statew *s, floatw distance) {
#define ESTIMATE_CASE(name)                                                                        \
    if (model == MODEL_##name) return estimate_##name(p, s, distance);
    MODELS_HERE(ESTIMATE_CASE)
    return splat(0.0f);
}

#endif
