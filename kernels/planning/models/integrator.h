/* The double integrator on a line. State (x, v, a), control a: v' = v + aT, x' = x + v'T. */
#ifndef THRONG_KERNELS_PLANNING_MODELS_INTEGRATOR_H
#define THRONG_KERNELS_PLANNING_MODELS_INTEGRATOR_H

#include "kernels/planning/least_time.h"

MODEL_SHAPE(integrator, 3, 1, 0)

enum { INTEGRATOR_HEURISTIC, INTEGRATOR_ACCELERATION, INTEGRATOR_TIME_STEP };
enum { DISTANCE_OPTIMAL, VELOCITY_AWARE, TIME_OPTIMAL };

KERNEL movew advance_integrator(const plan_params *p, statew *s, const controlw *u, float share) {
    const float dt = p->duration * share;
    s->at[1] += u->word[0] * dt;
    s->at[2] = u->word[0];
    shift_by(s, 0, s->at[1] * dt);
    const floatw travel = absw(s->at[1] * dt);
    return move_of(p->tuning[INTEGRATOR_HEURISTIC] == TIME_OPTIMAL ? splat(dt) : travel, travel);
}

KERNEL floatw estimate_integrator(const plan_params *p, const statew *s, floatw distance) {
    const float a = p->tuning[INTEGRATOR_ACCELERATION];
    if (p->tuning[INTEGRATOR_HEURISTIC] == DISTANCE_OPTIMAL) return distance;
    if (p->tuning[INTEGRATOR_HEURISTIC] == TIME_OPTIMAL)
        return time_to_stop_at(p, s, 0, 1, a, 1e9f);

    /* What braking takes it beyond the goal's far end, it must also come back. */
    const float end = most_at_goal(p, 1);
    const floatw speed = absw(s->at[1]), offset = p->goal[0] - s->at[0];
    const floatw braking =
        maxw(speed - end, splat(0.0f)) * ((speed + end) * (0.5f / a) - p->duration / 2);
    const floatw ahead = choose(less(s->at[1], splat(0.0f)), -offset, offset);
    return maxw(distance, braking * 2.0f - ahead - p->goal_radius);
}

#ifdef DESCRIBE_MODELS

static void limit_integrator(model_setup *m) {
    const double a = setting(m, INTEGRATOR_ACCELERATION);
    limit_control(m, 0, -a, a);
    m->cell[0] = 2.5 * a * m->duration * m->duration, m->cell[1] = a * m->duration / 4;
}

static const char *tune_integrator(model_setup *m) {
    const double heuristic = setting(m, INTEGRATOR_HEURISTIC);
    const double step = setting(m, INTEGRATOR_TIME_STEP);
    m->params->tuning[INTEGRATOR_HEURISTIC] = (float)heuristic;
    /* With less than the samples give, the estimate would be too high. */
    m->params->tuning[INTEGRATOR_ACCELERATION] =
        (float)fmax(setting(m, INTEGRATOR_ACCELERATION), strongest(m, 1, 0));
    if (heuristic == TIME_OPTIMAL && step > 0 && step != m->duration)
        m->warning = "\"time step\" is not used: an edge costs its \"sampling time\"";
    return NULL;
}

static const model_description integrator_model = {
    .type = "double integrator",
    .summary = "a point on a line, with bounded acceleration",
    .states = {"x", "v", "a"},
    .controls = {"a"},
    .derived = 1,
    .flags = TAKES_ANY_CONTROL,
    .defaults = "{'samples': {'type': 'lattice', 'counts': [9]}, 'sampling time': 0.1,"
                " 'goal threshold': 0.05,"
                " 'goal tolerance': [null, 0.1, null],"
                " 'model': {'heuristic': 'time optimal', 'max acceleration': 1, 'time step': 0}}",
    .parameters = {{"heuristic", "the first two cost metres, and the last seconds",
                    .kind = IS_CHOICE,
                    .choices = {"distance optimal", "velocity aware", "time optimal"}},
                   {"max acceleration", "m/s^2, for the heuristic", POSITIVE},
                   {"time step", "not used", .kind = IS_NUMBER, 0, 1e6}},
    .limit = limit_integrator,
    .tune = tune_integrator};

#endif
#endif
