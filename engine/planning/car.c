#include "engine/planning/driving.h"

#include <stdlib.h>

#include "engine/planning/car.h"
#include "engine/support/system.h"

enum { SMOOTHING_CYCLES = 2, LEAST_WINDOW = 4, MOST_CURVE_STEPS = 1 << 16 };

/* A curve replaces a stretch only if it saves this share of a step. */
#define LEAST_SAVING 0.01f

typedef struct {
    double control[CAR_CONTROLS];
    statew end;
    double cost; /* from the start to its end */
} car_step;

/* The first step is the start. */
typedef struct {
    car_step *steps;
    size_t count, capacity;
} car_route;

/* Up to five arcs, each in equal steps. */
typedef struct {
    float price;
    double control[PATH_PARTS][CAR_CONTROLS];
    int steps[PATH_PARTS];
} car_curve;

/* Leaves the steps out if the price is not below `most`. */
static car_curve find_curve(const search *s, const statew *from, vecw to, intw heading,
                            float most) {
    const plan_params *p = &s->params;
    const float radius = p->tuning[CAR_RADIUS];
    car_rules rules = rules_of(p);
    rules.priced = true, rules.gear = from->at[CAR_GEAR], rules.gear_penalty /= radius;
    const car_pathw path =
        find_car_path(rules, position_of(from), heading_of(from), to, heading, radius);
    car_curve curve = {.price = path.price * radius};
    const double reach = s->settings->setup.reach, speed = setting(&s->settings->setup, CAR_SPEED);
    if (curve.price > reach * MOST_CURVE_STEPS) curve.price = INFINITY;
    for (int i = 0; curve.price < most && i < PATH_PARTS; ++i) {
        if (fabsf(path.length[i]) <= NO_ARC) continue;
        const double length = (double)path.length[i] * radius;
        curve.steps[i] = (int)ceil(fabs(length) / reach);
        curve.control[i][CAR_STEERING] =
            path.steering[i] * setting(&s->settings->setup, CAR_LOCK) + 0.0;
        curve.control[i][CAR_VELOCITY] = copysign(speed, length);
        curve.control[i][CAR_DURATION] = fabs(length) / curve.steps[i] / speed;
    }
    return curve;
}

static bool is_allowed(const plan_params *p, const plan_edgew *edge) {
    return fabsf(edge->control.word[CAR_TURN]) * p->tuning[CAR_RADIUS] <=
               edge->travel * 1.000001f &&
           within_bounds(p, shape_of_car(), &edge->to);
}

static bool is_surely_inside(const plan_params *p, const float *field, const statew *car) {
    return p->obstacles.count && least_clearance(&p->raster, field, position_of(car)) +
                                         2 * HALF_DIAGONAL * p->raster.cell <
                                     p->body.inner;
}

/* A quick pass rejects most curves, and only the rest get the exact test. Moves the car. */
static bool is_clear(const search *s, const car_curve *curve, statew *car) {
    float *field = s->planner->field.buffer;
    const statew start = *car;
    for (int exact = 0; exact < 2; ++exact) {
        *car = start;
        for (int i = 0; i < PATH_PARTS; ++i)
            for (int step = 0; step < curve->steps[i]; ++step) {
                plan_edgew edge;
                drive(s->settings, &s->params, car, curve->control[i], &edge);
                if (exact ? touches(&s->params, field, &edge)
                          : !is_allowed(&s->params, &edge) ||
                                is_surely_inside(&s->params, field, car))
                    return false;
            }
    }
    return true;
}

static bool has_arrived(const plan_params *p, const statew *car) {
    floatw distance;
    return meets_goal(p, car->at, 1, &distance);
}

/* The turn after which a point lies straight ahead, or with a gear of -1 straight behind. For a
 * point within the turning circle, it is some nearby turn. */
static float turn_towards(vecw way, float radius, float side, float gear) {
    const vecw from_centre = vec(way.x * gear, way.y * side - radius);
    const float tangent = sqrtf(GREATER(vec_square(from_centre) - radius * radius, 0.0f));
    return side * gear * (atan2w(from_centre.y, from_centre.x) + atan2w(radius, tangent));
}

/* To a goal without a heading, it tries those that a turn and a straight would end in. */
static car_curve shot_from(const search *s, const float *node, float most) {
    const plan_params *p = &s->params;
    const statew car = car_in(node);
    const vecw goal = vec(p->goal[0], p->goal[1]);
    if (aims_at_pose(p)) return find_curve(s, &car, goal, float_bits(p->goal[HEADING]), most);
    const bearingw bearing = bearing_of(heading_of(&car));
    const vecw way = in_frame_of(vec(bearing.cos, bearing.sin), vec_sub(goal, position_of(&car)));
    car_curve best = {.price = INFINITY};
    for (int i = 0; i < (rules_of(p).reverses ? 4 : 2); ++i) {
        const float turn = turn_towards(way, p->tuning[CAR_RADIUS], i & 1 ? -1 : 1, i & 2 ? -1 : 1);
        const car_curve curve =
            find_curve(s, &car, goal, add_headings(heading_of(&car), heading_from(turn)), most);
        if (curve.price < best.price) best = curve;
    }
    return best;
}

void throng_try_shot(search *s, node_id from) {
    const plan_params *p = &s->params;
    const float *node = node_at(&s->tree, from);
    /* Ending on the very pose is worth what ending beside it would save. */
    const float before = node[NODE_COST] - goal_allowance(p), most = s->best.value - before;
    statew car = car_in(node);
    const car_curve curve = shot_from(s, node, most);
    /* What is shorter than the way round the obstacles must go through them. */
    const float least =
        p->guided ? guided_distance(&p->raster, s->guide.distances, position_of(&car)) : 0;
    if (!(curve.price < most) || curve.price < least || !is_clear(s, &curve, &car) ||
        !has_arrived(p, &car))
        return;
    s->best = (marked_node){from, GREATER(before + curve.price, 0.0f)};
    s->best_is_shot = true;
}

static car_step *last_of(const car_route *route) { return route->steps + route->count - 1; }

static throng_status add_step(const search *s, car_route *route, const double *control) {
    THRONG_TRY(throng_grow(&route->steps, &route->capacity, route->count + 1, sizeof(car_step)));
    car_step step = *last_of(route);
    plan_edgew edge;
    memcpy(step.control, control, sizeof step.control);
    step.cost += drive(s->settings, &s->params, &step.end, control, &edge);
    route->steps[route->count++] = step;
    return THRONG_OK;
}

static throng_status add_curve(const search *s, car_route *route, const car_curve *curve) {
    for (int i = 0; i < PATH_PARTS; ++i)
        for (int step = 0; step < curve->steps[i]; ++step)
            THRONG_TRY(add_step(s, route, curve->control[i]));
    return THRONG_OK;
}

static throng_status begin_route(const search *s, car_route *route) {
    THRONG_TRY(throng_grow(&route->steps, &route->capacity, 1, sizeof(car_step)));
    route->steps[0] = (car_step){.end = car_in(s->root)};
    route->count = 1;
    return THRONG_OK;
}

/* Drives the route again, and tries a curve across each window of so many steps. */
static throng_status shorten(const search *s, const car_route *route, size_t window,
                             car_route *next) {
    THRONG_TRY(begin_route(s, next));
    for (size_t i = 0; i + 1 < route->count;) {
        const size_t end = LESSER(i + window, route->count - 1);
        const statew *target = &route->steps[end].end;
        statew car = last_of(next)->end;
        const float most = (float)(route->steps[end].cost - route->steps[i].cost -
                                   LEAST_SAVING * s->settings->setup.reach);
        car_curve curve = {.price = INFINITY};
        if (vec_length(vec_sub(position_of(target), position_of(&car))) < most)
            curve = find_curve(s, &car, position_of(target), heading_of(target), most);
        if (curve.price < most && is_clear(s, &curve, &car) &&
            (end + 1 == route->count || car.at[CAR_GEAR] == target->at[CAR_GEAR])) {
            THRONG_TRY(add_curve(s, next, &curve));
            i = end;
            continue;
        }
        for (const size_t stop = LESSER(i + window / 2, end); i < stop;)
            THRONG_TRY(add_step(s, next, route->steps[++i].control));
    }
    return THRONG_OK;
}

/* The whole route, as it will be returned: its curvature, its clearance and its end. */
static bool holds(const search *s, const car_route *route) {
    statew car = route->steps[0].end;
    for (size_t i = 1; i < route->count; ++i) {
        plan_edgew edge;
        drive(s->settings, &s->params, &car, route->steps[i].control, &edge);
        if (!is_allowed(&s->params, &edge) || touches(&s->params, s->planner->field.buffer, &edge))
            return false;
    }
    return has_arrived(&s->params, &car);
}

static throng_status smooth(const search *s, car_route *route, car_route *next) {
    for (int cycle = 0; cycle < SMOOTHING_CYCLES; ++cycle)
        for (size_t window = route->count; window >= LEAST_WINDOW; window = window * 2 / 3) {
            THRONG_TRY(shorten(s, route, window, next));
            if (last_of(next)->cost >= last_of(route)->cost || !holds(s, next)) continue;
            const car_route longer = *route;
            *route = *next;
            *next = longer;
        }
    return THRONG_OK;
}

static throng_status finish_route(search *s, throng_plan *plan, car_route *route,
                                  car_route *spare) {
    THRONG_TRY(begin_route(s, route));
    for (size_t i = 1; i < plan->count; ++i)
        THRONG_TRY(add_step(s, route, plan->controls + i * CAR_CONTROLS));
    if (s->best_is_shot) {
        const car_curve curve = shot_from(s, node_at(&s->tree, s->best.node), INFINITY);
        THRONG_TRY(add_curve(s, route, &curve));
    }
    plan->lattice_cost = last_of(route)->cost;
    if (s->params.tuning[CAR_SMOOTH] != 0) THRONG_TRY(smooth(s, route, spare));

    THRONG_TRY(throng_size_plan(s, route->count, plan));
    plan->cost = last_of(route)->cost;
    for (size_t i = 1; i < route->count; ++i) {
        pose_of(s->settings, s->origin, &route->steps[i].end,
                plan->states + i * (size_t)plan->state_size);
        memcpy(plan->controls + i * CAR_CONTROLS, route->steps[i].control,
               sizeof(double[CAR_CONTROLS]));
    }
    return THRONG_OK;
}

throng_status throng_finish_car_path(search *s, throng_plan *plan) {
    car_route route = {0}, spare = {0};
    const throng_status status = finish_route(s, plan, &route, &spare);
    free(route.steps);
    free(spare.steps);
    return status;
}
