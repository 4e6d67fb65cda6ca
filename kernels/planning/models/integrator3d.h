/* The double integrator in space, for the least time. State (x, y, z, vx, vy, vz), control
 * (ax, ay, az): v' = v + aT, and then the body moves straight by v'T. */
#ifndef THRONG_KERNELS_PLANNING_MODELS_INTEGRATOR3D_H
#define THRONG_KERNELS_PLANNING_MODELS_INTEGRATOR3D_H

#include "kernels/planning/least_time.h"

MODEL_SHAPE(integrator3d, 6, 3, 0)

enum { SPACE_ACCELERATION, SPACE_SPEED };

KERNEL movew advance_integrator3d(const plan_params *p, statew *s, const controlw *u, float share) {
    const float dt = p->duration * share;
    floatw square = splat(0.0f);
    UNROLL
    for (int axis = 0; axis < 3; ++axis) {
        s->at[3 + axis] += u->word[axis] * dt;
        shift_by(s, axis, s->at[3 + axis] * dt);
        square += s->at[3 + axis] * s->at[3 + axis];
    }
    return move_of(splat(dt), sqrtw(square) * dt);
}

KERNEL floatw estimate_integrator3d(const plan_params *p, const statew *s, floatw distance) {
    (void)distance;
    floatw time = splat(0.0f);
    UNROLL
    for (int axis = 0; axis < 3; ++axis)
        time = maxw(time, time_to_stop_at(p, s, axis, 3 + axis, p->tuning[SPACE_ACCELERATION],
                                          p->tuning[SPACE_SPEED]));
    return time;
}

#ifdef DESCRIBE_MODELS

static void limit_integrator3d(model_setup *m) {
    const double a = setting(m, SPACE_ACCELERATION), speed = setting(m, SPACE_SPEED);
    for (int axis = 0; axis < 3; ++axis) {
        drive_rate(m, axis, a, 3 + axis, speed);
        m->cell[axis] = m->cell[3 + axis] * m->duration;
        limit_rate(m, 3 + axis, -speed, speed);
    }
}

static const char *tune_integrator3d(model_setup *m) {
    m->params->tuning[SPACE_ACCELERATION] = (float)setting(m, SPACE_ACCELERATION);
    m->params->tuning[SPACE_SPEED] = (float)setting(m, SPACE_SPEED);
    return NULL;
}

static const model_description integrator3d_model = {
    .type = "double integrator 3d",
    .summary = "a ball in space, with bounded speed and acceleration along each axis",
    .states = {"x", "y", "z", "vx", "vy", "vz"},
    .controls = {"ax", "ay", "az"},
    .defaults = "{'samples': {'type': 'lattice', 'counts': [3, 3, 3]}, 'sampling time': 0.5,"
                " 'goal threshold': 0.3,"
                " 'goal tolerance': [null, null, null, 0.1, 0.1, 0.1],"
                " 'model': {'max acceleration': 1, 'max speed': 2, 'radius': 0.25}}",
    .parameters = {{"max acceleration", "m/s^2 along each axis", POSITIVE},
                   {"max speed", "m/s along each axis", POSITIVE}},
    .limit = limit_integrator3d,
    .tune = tune_integrator3d};

#endif
#endif
