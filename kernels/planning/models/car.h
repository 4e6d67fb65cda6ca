/* The car lattice: exact arcs, forward and in reverse. State (x, y, heading) of the middle of the
 * rear axle, and the gear. Control (steering from -1 to 1, signed speed, duration). */
#ifndef THRONG_KERNELS_PLANNING_MODELS_CAR_H
#define THRONG_KERNELS_PLANNING_MODELS_CAR_H

#include "kernels/planning/car_paths.h"

MODEL_SHAPE(car, 4, 2, HAS_HEADING | DRIVES_ARCS)

enum { CAR_GEAR = 3 };
enum { CAR_LENGTH, CAR_TURN };
enum {
    CAR_RADIUS,
    CAR_REVERSE,
    CAR_REVERSE_PENALTY,
    CAR_GEAR_PENALTY,
    CAR_SPEED,
    CAR_SMOOTH,
    CAR_LOCK
};

KERNEL car_rules rules_of(const plan_params *p) {
    const car_rules rules = {p->tuning[CAR_REVERSE] != 0, false, 0, p->tuning[CAR_REVERSE_PENALTY],
                             p->tuning[CAR_GEAR_PENALTY]};
    return rules;
}

KERNEL bool aims_at_pose(const plan_params *p) { return p->tolerance[HEADING] < HALF_TURN; }

/* About the metres that a path saves by ending just within the tolerances. */
KERNEL float goal_allowance(const plan_params *p) {
    return p->goal_radius + (aims_at_pose(p) ? p->tolerance[HEADING] * p->tuning[CAR_RADIUS] : 0);
}

/* For turns of up to half a circle. */
KERNEL movew advance_car(const plan_params *p, statew *s, const controlw *u, float share) {
    const floatw length = u->word[CAR_LENGTH] * share, turn = u->word[CAR_TURN] * share;
    drive_by(s, add_headings(heading_of(s), heading_from(turn * 0.5f)),
             length * sincw(turn * 0.5f));
    turn_by(s, turn);
    const car_rules rules = rules_of(p);
    return move_of(car_price(&rules, length, &s->at[CAR_GEAR]), absw(length));
}

KERNEL floatw estimate_car(const plan_params *p, const statew *s, floatw distance) {
    if (!aims_at_pose(p)) return distance;
    const float radius = p->tuning[CAR_RADIUS];
    const car_pathw free = find_car_path(rules_of(p), position_of(s), heading_of(s),
                                         vec(splat(p->goal[0]), splat(p->goal[1])),
                                         splati(float_bits(p->goal[HEADING])), radius);
    return maxw(distance, free.price * radius - goal_allowance(p));
}

#ifdef DESCRIBE_MODELS

/* The swept body is padded by at most this share of its width. */
#define PADDING_SHARE 0.02

static void limit_car(model_setup *m) {
    const double speed = setting(m, CAR_SPEED);
    limit_control(m, 0, -1, 1);
    limit_control(m, 1, setting(m, CAR_REVERSE) ? -speed : speed, speed);
    limit_control(m, 2, m->duration, m->duration);
    m->cell[0] = m->cell[1] = speed * m->duration / 2;
    m->cell[HEADING] = fmin(0.75 * speed * m->duration / setting(m, CAR_RADIUS), 0.3);
}

static void encode_car(const model_setup *m, const double *sample, float *words) {
    words[CAR_LENGTH] = (float)(sample[1] * sample[2]);
    words[CAR_TURN] = (float)(sample[1] * sample[2] * sample[0] / setting(m, CAR_RADIUS));
}

static const char *tune_car(model_setup *m) {
    plan_params *p = m->params;
    for (int i = 0; i <= CAR_SMOOTH; ++i) p->tuning[i] = (float)setting(m, i);
    /* The curves to the goal and of smoothing ask no more of the car than its samples do. */
    m->value[CAR_LOCK][0] = fmax(strongest(m, 3, 0), 1e-3);
    m->value[CAR_SPEED][0] = strongest(m, 3, 1);
    p->tuning[CAR_RADIUS] = (float)(setting(m, CAR_RADIUS) / setting(m, CAR_LOCK));
    p->tuning[CAR_REVERSE] = 0;
    m->reach = 1e-6;
    for (const double *s = m->samples; s < m->samples + 3 * (size_t)m->sample_count; s += 3) {
        if (fabs(s[0]) > 1 || s[2] <= 0)
            return "a sample needs a steering from -1 to 1, a speed, and a positive duration";
        if (s[1] < 0 && !setting(m, CAR_REVERSE))
            return "a sample has a negative speed, and \"reverse\" is false";
        if (s[1] < 0) p->tuning[CAR_REVERSE] = 1;
        m->reach = fmax(m->reach, fabs(s[1] * s[2]));
    }
    const double turn = m->reach / setting(m, CAR_RADIUS);
    if (turn > M_PI)
        return "a step is longer than half the turning circle; lower \"sampling time\" or "
               "\"speed\"";
    const double width = 2 * fmax(p->body.half_width + p->body.radius, m->reach / 4);
    const double padding = (p->body.swing / 2 + m->reach / 8) * turn;
    p->slides = (int)fmin(ceil(padding / (PADDING_SHARE * width)), MOST_SLIDES);
    return NULL;
}

static const model_description car_model = {
    .type = "car",
    .summary = "a lattice of exact arcs, for the least distance to a pose",
    .states = {"x", "y", "heading"},
    .controls = {"steering", "speed", "duration"},
    .flags = TAKES_ANY_CONTROL,
    .defaults = "{'samples': {'type': 'lattice', 'counts': [3, 2, 1]}, 'sampling time': 0.5,"
                " 'goal threshold': 0.25,"
                " 'goal tolerance': [null, null, 0.05], 'guide': true,"
                " 'model': {'turn radius': 5, 'reverse': true, 'reverse penalty': 0.5,"
                " 'gear penalty': 2, 'speed': 2, 'smooth': true,"
                " 'bounding box': {'length': 4.5, 'width': 1.8, 'offset': 1.35}}}",
    .parameters =
        {{"turn radius", "m, at the least", POSITIVE},
         {"reverse", "it may drive backwards", .kind = IS_FLAG},
         {"reverse penalty", "m added for each metre in reverse", .kind = IS_NUMBER, 0, 1e6},
         {"gear penalty", "m added for each change of direction", .kind = IS_NUMBER, 0, 1e6},
         {"speed", "m/s", POSITIVE},
         {"smooth", "replace stretches of the lattice by cheaper, calmer curves", .kind = IS_FLAG}},
    .limit = limit_car,
    .tune = tune_car,
    .encode = encode_car};

#endif
#endif
