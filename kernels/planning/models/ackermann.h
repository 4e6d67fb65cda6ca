/* The Ackermann car, for the least time. State (x, y, heading, speed, steering angle), control the
 * rates of the last two. The position is the middle of the rear axle. */
#ifndef THRONG_KERNELS_PLANNING_MODELS_ACKERMANN_H
#define THRONG_KERNELS_PLANNING_MODELS_ACKERMANN_H

#include "kernels/planning/models/unicycle2.h"

MODEL_SHAPE(ackermann, 5, 2, HAS_HEADING)

enum {
    ACKERMANN_WHEELBASE,
    ACKERMANN_SPEED,
    ACKERMANN_STEERING,
    ACKERMANN_ACCELERATION,
    ACKERMANN_LATERAL,
    ACKERMANN_STEERING_RATE,
    ACKERMANN_SUBSTEPS
};

KERNEL movew advance_ackermann(const plan_params *p, statew *s, const controlw *u, float share) {
    const float dt = p->duration * share, wheelbase = p->tuning[ACKERMANN_WHEELBASE];
    const bearingw wheels = bearing_of(heading_from(s->at[4]));
    const floatw travel = roll(s, s->at[3], s->at[3] * wheels.sin / (wheels.cos * wheelbase), dt);
    s->at[3] += u->word[0] * dt;
    s->at[4] += u->word[1] * dt;
    const maskw grips = at_most(s->at[3] * s->at[3] * absw(s->at[4]),
                                splat(p->tuning[ACKERMANN_LATERAL] * wheelbase));
    return move_of(choose(grips, splat(dt), splat(FAR)), travel);
}

KERNEL floatw estimate_ackermann(const plan_params *p, const statew *s, floatw distance) {
    return time_to_roll(p, s, 3, distance, p->tuning[ACKERMANN_SPEED],
                        p->tuning[ACKERMANN_ACCELERATION]);
}

#ifdef DESCRIBE_MODELS

static void limit_ackermann(model_setup *m) {
    const double a = setting(m, ACKERMANN_ACCELERATION), rate = setting(m, ACKERMANN_STEERING_RATE);
    limit_rate(m, 3, 0, setting(m, ACKERMANN_SPEED));
    limit_rate(m, 4, -setting(m, ACKERMANN_STEERING), setting(m, ACKERMANN_STEERING));
    drive_rate(m, 0, a, 3, setting(m, ACKERMANN_SPEED));
    drive_rate(m, 1, rate, 4, setting(m, ACKERMANN_STEERING));
    m->cell[0] = m->cell[1] = 0.4 * m->cell[3] * m->duration, m->cell[HEADING] = 0.1;
}

static const char *tune_ackermann(model_setup *m) {
    for (int i = 0; i <= ACKERMANN_LATERAL; ++i) m->params->tuning[i] = (float)setting(m, i);
    m->params->substeps = (int)setting(m, ACKERMANN_SUBSTEPS);
    m->reach = setting(m, ACKERMANN_SPEED) * m->duration;
    m->turn = m->reach * tan(setting(m, ACKERMANN_STEERING)) / setting(m, ACKERMANN_WHEELBASE) /
              m->params->substeps;
    return NULL;
}

static const model_description ackermann_model = {
    .type = "ackermann",
    .summary = "a car with bounded acceleration, steering rate and grip",
    .states = {"x", "y", "heading", "speed", "steering"},
    .controls = {"acceleration", "steering_rate"},
    .defaults = "{'samples': {'type': 'lattice', 'counts': [3, 3]}, 'sampling time': 0.5,"
                " 'goal threshold': 0.5,"
                " 'goal tolerance': [null, null, 0.2, 0.1, null], 'guide': true,"
                " 'model': {'wheelbase': 1, 'max speed': 5, 'max steering': 0.5236,"
                " 'max acceleration': 2.5, 'max lateral acceleration': 10,"
                " 'max steering rate': 0.5236, 'substeps': 5, 'radius': 0.5}}",
    .parameters = {{"wheelbase", "m", POSITIVE},
                   {"max speed", "m/s; it does not reverse", POSITIVE},
                   {"max steering", "rad", .kind = IS_NUMBER, 1e-6, 1.5},
                   {"max acceleration", "m/s^2", POSITIVE},
                   {"max lateral acceleration", "m/s^2, as speed^2 * steering / wheelbase",
                    POSITIVE},
                   {"max steering rate", "rad/s", POSITIVE},
                   SUBSTEPS_PARAMETER},
    .limit = limit_ackermann,
    .tune = tune_ackermann};

#endif
#endif
