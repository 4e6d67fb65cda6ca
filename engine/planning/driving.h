/* Driving the car on the host, one lane wide. */
#ifndef THRONG_ENGINE_PLANNING_DRIVING_H
#define THRONG_ENGINE_PLANNING_DRIVING_H

#define DIMENSIONS 2
#include "kernels/lanes/single.h"

#include "engine/planning/planner.h"
#include "kernels/planning/stages.h"

enum { CAR_STEERING, CAR_VELOCITY, CAR_DURATION, CAR_CONTROLS };

/* Returns the cost, and the edge for a check. */
static inline float drive(const plan_settings *settings, const plan_params *p, statew *car,
                          const double *control, plan_edgew *edge) {
    edge->from = *car;
    edge->parent = 0;
    throng_encode_control(settings, control, edge->control.word);
    const movew move = advance_car(p, car, &edge->control, 1);
    edge->to = *car;
    edge->travel = move.travel;
    return move.cost;
}

static inline bool touches(const plan_params *p, float *field, const plan_edgew *edge) {
    intw culprit = 0;
    return p->obstacles.count && may_touch(p, field, true, edge) &&
           find_touching(p, MODEL_car, field, true, edge, &culprit);
}

static inline statew car_in(const float *node) {
    statew car = {0};
    memcpy(car.at, node + NODE_STATE, (CAR_GEAR + 1) * sizeof(float));
    unpack_carries(&car, float_bits(node[NODE_CARRY]));
    return car;
}

static inline void pose_of(const plan_settings *settings, const double *origin, const statew *car,
                           double *pose) {
    float node[MOST_NODE_WORDS];
    node[NODE_CARRY] = bits_float(pack_carries(car, 2));
    memcpy(node + NODE_STATE, car->at, (CAR_GEAR + 1) * sizeof(float));
    throng_decode_state(settings, origin, node, 1, pose);
}

#endif
