/* The built-in models, each with the dimensions of its obstacles. models.h includes their files. */
#ifndef THRONG_KERNELS_PLANNING_MODELS_TABLE_H
#define THRONG_KERNELS_PLANNING_MODELS_TABLE_H

#define PLANAR_MODELS(X)                                                                           \
    X(integrator)                                                                                  \
    X(skid_steer)                                                                                  \
    X(air_conditioner)                                                                             \
    X(unicycle)                                                                                    \
    X(unicycle2)                                                                                   \
    X(ackermann)                                                                                   \
    X(car)

#define SPATIAL_MODELS(X) X(integrator3d)

#define MODEL_ID(name) MODEL_##name,
/* A user's own model is propagated and estimated by callbacks, between the stages. */
enum { PLANAR_MODELS(MODEL_ID) SPATIAL_MODELS(MODEL_ID) MODEL_OWN, MODEL_COUNT };
#undef MODEL_ID

#endif
