/* The first-order unicycle. State (x, y, heading), control (speed, turn rate). */
#ifndef THRONG_KERNELS_PLANNING_MODELS_UNICYCLE_H
#define THRONG_KERNELS_PLANNING_MODELS_UNICYCLE_H

#include "kernels/planning/state.h"

MODEL_SHAPE(unicycle, 3, 2, HAS_HEADING)

enum { UNICYCLE_SPEED, UNICYCLE_TURN_RATE, UNICYCLE_COST, UNICYCLE_SUBSTEPS };
enum { COSTS_TIME, COSTS_DISTANCE };

/* An explicit Euler step, which the other wheeled models share. Returns the metres. */
KERNEL floatw roll(statew *s, floatw speed, floatw turn_rate, float dt) {
    drive_by(s, heading_of(s), speed * dt);
    turn_by(s, turn_rate * dt);
    return absw(speed * dt);
}

/* Radians to the nearest heading that the goal allows. */
KERNEL floatw turn_left_to_do(const plan_params *p, const statew *s) {
    return maxw(absw(turn_to_goal(p, heading_of(s))) - p->tolerance[HEADING], splat(0.0f));
}

KERNEL movew advance_unicycle(const plan_params *p, statew *s, const controlw *u, float share) {
    const float dt = p->duration * share;
    const floatw travel = roll(s, u->word[0], u->word[1], dt);
    return move_of(p->tuning[UNICYCLE_COST] == COSTS_TIME ? splat(dt) : travel, travel);
}

KERNEL floatw estimate_unicycle(const plan_params *p, const statew *s, floatw distance) {
    if (p->tuning[UNICYCLE_COST] == COSTS_DISTANCE) return distance;
    return maxw(distance * (1 / p->tuning[UNICYCLE_SPEED]),
                turn_left_to_do(p, s) * (1 / p->tuning[UNICYCLE_TURN_RATE]));
}

#ifdef DESCRIBE_MODELS

static void limit_unicycle(model_setup *m) {
    for (int i = 0; i < 2; ++i) limit_control(m, i, -setting(m, i), setting(m, i));
    m->cell[0] = m->cell[1] = setting(m, UNICYCLE_SPEED) * m->duration / 5;
    m->cell[HEADING] = fmin(setting(m, UNICYCLE_TURN_RATE) * m->duration / 5, 0.2);
}

static const char *tune_unicycle(model_setup *m) {
    for (int i = 0; i < 2; ++i) m->params->tuning[i] = (float)strongest(m, 2, i);
    m->params->tuning[UNICYCLE_COST] = (float)setting(m, UNICYCLE_COST);
    m->params->substeps = (int)setting(m, UNICYCLE_SUBSTEPS);
    m->turn = strongest(m, 2, 1) * m->duration / m->params->substeps;
    m->reach = strongest(m, 2, 0) * m->duration;
    return NULL;
}

static const model_description unicycle_model = {
    .type = "unicycle",
    .summary = "a robot whose speed and turn rate change at once",
    .states = {"x", "y", "heading"},
    .controls = {"speed", "turn_rate"},
    .defaults = "{'samples': {'type': 'lattice', 'counts': [3, 5]}, 'sampling time': 0.5,"
                " 'goal threshold': 0.25, 'guide': true,"
                " 'goal tolerance': [null, null, 0.2],"
                " 'model': {'max speed': 1, 'max turn rate': 1, 'cost': 'time', 'substeps': 5,"
                " 'radius': 0.25}}",
    .parameters = {{"max speed", "m/s, forward or back", POSITIVE},
                   {"max turn rate", "rad/s", POSITIVE},
                   {"cost", "seconds or metres", .kind = IS_CHOICE,
                    .choices = {"time", "distance"}},
                   SUBSTEPS_PARAMETER},
    .limit = limit_unicycle,
    .tune = tune_unicycle};

#endif
#endif
