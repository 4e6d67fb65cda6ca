/* Keeping a room cool at the least expense. State (step, temperature, price), control 0 or 1. */
#ifndef THRONG_KERNELS_PLANNING_MODELS_AIR_CONDITIONER_H
#define THRONG_KERNELS_PLANNING_MODELS_AIR_CONDITIONER_H

#include "kernels/planning/state.h"

MODEL_SHAPE(air_conditioner, 3, 0, 0)

enum { ROOM_COOLING, ROOM_LEAK, ROOM_OUTSIDE, ROOM_PRICE, ROOM_ENERGY, ROOM_LIMIT };

KERNEL movew advance_air_conditioner(const plan_params *p, statew *s, const controlw *u,
                                     float share) {
    (void)share;
    const float *room = p->tuning;
    s->at[0] += 1.0f;
    s->at[1] += (room[ROOM_OUTSIDE] - s->at[1]) * room[ROOM_LEAK] - u->word[0] * room[ROOM_COOLING];
    s->at[2] = splat(room[ROOM_PRICE]);
    return move_of(u->word[0] * (room[ROOM_ENERGY] * room[ROOM_PRICE]), splat(0.0f));
}

KERNEL floatw estimate_air_conditioner(const plan_params *p, const statew *s, floatw distance) {
    (void)p, (void)s, (void)distance;
    return splat(0.0f);
}

#ifdef DESCRIBE_MODELS

static void limit_air_conditioner(model_setup *m) {
    limit_control(m, 0, 0, 1);
    m->cell[0] = 1, m->cell[1] = 0.001;
    /* So that rounding cannot hide a state that is too warm. */
    m->high[1] = setting(m, ROOM_LIMIT) - 1e-6 * fabs(setting(m, ROOM_LIMIT));
}

static const char *tune_air_conditioner(model_setup *m) {
    for (int i = 0; i < ROOM_LIMIT; ++i) m->params->tuning[i] = (float)setting(m, i);
    return m->params->cells_per_unit[0] >= 1
               ? NULL
               : "the step must be in the grid, with a resolution of at most 1";
}

static const model_description air_conditioner_model = {
    .type = "air conditioner",
    .summary = "when to cool a room, for the least expense",
    .states = {"step", "temperature", "price"},
    .controls = {"on"},
    .derived = 1,
    .defaults = "{'samples': [[0], [1]], 'sampling time': 1,"
                " 'goal tolerance': [0.5, null, null],"
                " 'model': {'cooling': 1.5, 'leak': 0.125, 'outside temperature': 39,"
                " 'price': 0.17, 'energy': 0.875, 'max temperature': 30}}",
    .parameters = {{"cooling", "degrees a step, when on", POSITIVE},
                   {"leak", "the share of the difference to outside that comes in a step",
                    .kind = IS_NUMBER, 0, 1},
                   {"outside temperature", "degrees", .kind = IS_NUMBER, -1e3, 1e3},
                   {"price", "of a kWh", POSITIVE},
                   {"energy", "kWh a step, when on", POSITIVE},
                   {"max temperature", "degrees", .kind = IS_NUMBER, -1e3, 1e3}},
    .limit = limit_air_conditioner,
    .tune = tune_air_conditioner};

#endif
#endif
