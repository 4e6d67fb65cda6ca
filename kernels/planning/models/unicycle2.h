/* The second-order unicycle, for the least time. State (x, y, heading, speed, turn rate), control
 * the rates of the last two. */
#ifndef THRONG_KERNELS_PLANNING_MODELS_UNICYCLE2_H
#define THRONG_KERNELS_PLANNING_MODELS_UNICYCLE2_H

#include "kernels/planning/least_time.h"
#include "kernels/planning/models/unicycle.h"

MODEL_SHAPE(unicycle2, 5, 2, HAS_HEADING)

/* The first two for driving and turning, and then their rates likewise. */
enum { UNICYCLE2_TOP, UNICYCLE2_RATE = 2, UNICYCLE2_SUBSTEPS = 4 };

KERNEL movew advance_unicycle2(const plan_params *p, statew *s, const controlw *u, float share) {
    const float dt = p->duration * share;
    const floatw travel = roll(s, s->at[3], s->at[4], dt);
    s->at[3] += u->word[0] * dt;
    s->at[4] += u->word[1] * dt;
    return move_of(splat(dt), travel);
}

/* For a component that explicit Euler sums up: braking, it gets further by half a substep. */
KERNEL floatw time_to_roll(const plan_params *p, const statew *s, int component, floatw distance,
                           float top, float acceleration) {
    const speed_limits limits = {acceleration, top, most_at_goal(p, component)};
    const floatw speed = minw(absw(s->at[component]), splat(top));
    return time_to_cover(distance - speed * (p->duration / (float)(2 * p->substeps)), speed,
                         limits);
}

KERNEL floatw estimate_unicycle2(const plan_params *p, const statew *s, floatw distance) {
    const float *top = p->tuning + UNICYCLE2_TOP, *rate = p->tuning + UNICYCLE2_RATE;
    return maxw(time_to_roll(p, s, 3, distance, top[0], rate[0]),
                time_to_roll(p, s, 4, turn_left_to_do(p, s), top[1], rate[1]));
}

#ifdef DESCRIBE_MODELS

static void limit_unicycle2(model_setup *m) {
    for (int i = 0; i < 2; ++i) {
        limit_rate(m, 3 + i, -setting(m, UNICYCLE2_TOP + i), setting(m, UNICYCLE2_TOP + i));
        drive_rate(m, i, setting(m, UNICYCLE2_RATE + i), 3 + i, setting(m, UNICYCLE2_TOP + i));
    }
    m->cell[0] = m->cell[1] = 0.8 * m->cell[3] * m->duration;
    m->cell[HEADING] = fmin(1.2 * m->cell[4] * m->duration, 0.3);
}

static const char *tune_unicycle2(model_setup *m) {
    for (int i = 0; i < UNICYCLE2_SUBSTEPS; ++i) m->params->tuning[i] = (float)setting(m, i);
    m->params->substeps = (int)setting(m, UNICYCLE2_SUBSTEPS);
    m->turn = setting(m, UNICYCLE2_TOP + 1) * m->duration / m->params->substeps;
    m->reach = setting(m, UNICYCLE2_TOP) * m->duration;
    return NULL;
}

static const model_description unicycle2_model = {
    .type = "unicycle2",
    .summary = "a robot with bounded acceleration in speed and in turn rate",
    .states = {"x", "y", "heading", "speed", "turn_rate"},
    .controls = {"acceleration", "turn_acceleration"},
    .defaults = "{'samples': {'type': 'lattice', 'counts': [3, 3]}, 'sampling time': 0.5,"
                " 'goal threshold': 0.25,"
                " 'goal tolerance': [null, null, 0.3, 0.1, 0.1], 'guide': true,"
                " 'model': {'max speed': 1, 'max turn rate': 1, 'max acceleration': 1,"
                " 'max turn acceleration': 1, 'substeps': 5, 'radius': 0.25}}",
    .parameters = {{"max speed", "m/s, forward or back", POSITIVE},
                   {"max turn rate", "rad/s", POSITIVE},
                   {"max acceleration", "m/s^2", POSITIVE},
                   {"max turn acceleration", "rad/s^2", POSITIVE},
                   SUBSTEPS_PARAMETER},
    .limit = limit_unicycle2,
    .tune = tune_unicycle2};

#endif
#endif
