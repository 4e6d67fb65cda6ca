#include "engine/scenario/planned_paths.h"

#include <stdlib.h>

#include "engine/problem/problem.h"
#include "engine/world/world.h"

enum { BATCH = 1024, MOST_EXPANSIONS = 200000 };

/* Agents whose radii are within this factor share a planner. */
#define RADIUS_CLASS 1.1

typedef struct {
    const throng_scenario *scenario;
    const throng_backend_def *where;
    json_t *given; /* the config, or true */
    throng_world *world;
    post_office *post;
    size_t count;
    throng_agent_def *agents; /* has_goal is cleared once an agent is planned */
    throng_path *paths;
    double slowest;
    size_t first_unplanned;
} path_maker;

/* For agents that can move any way: steps of 1.5 radii in 16 directions, or in space a point mass.
 */
static json_t *default_config(int dimensions, double radius) {
    if (dimensions == 2)
        return json_pack("{s{ss sf} s{ss s[ii] s[[ff][ff]]} sf s[ffiiii] sf sb sf}", "model",
                         "type", "skid steer", "expansion factor", 1.0, "samples", "type",
                         "lattice", "counts", 16, 1, "constraints", -M_PI * 7 / 8, M_PI,
                         1.5 * radius, 1.5 * radius, "sampling time", 1.0, "grid resolution",
                         radius / 2, radius / 2, 0, 0, 0, 0, "goal threshold", radius, "guide",
                         true, "heuristic weight", 1.1);
    return json_pack("{s{ss sf sf} sf s[ffffff] sf sf}", "model", "type", "double integrator 3d",
                     "max acceleration", radius, "max speed", 2 * radius, "sampling time", 1.0,
                     "grid resolution", radius, radius, radius, radius, radius, radius,
                     "goal threshold", 1.5 * radius, "heuristic weight", 2.0);
}

static throng_status make_config(const path_maker *m, double radius, json_t **config) {
    const int dimensions = dimensions_of(m->world);
    const json_t *own = json_object_get(m->given, "model");
    json_t *all = *config = own ? json_object() : default_config(dimensions, radius);
    json_t *given = json_is_object(m->given) ? json_deep_copy(m->given) : json_object();
    bool failed = json_object_set_new(all, "max iterations", json_integer(MOST_EXPANSIONS));
    failed |= json_object_update_new(all, given);
    if (failed) return OUT_OF_MEMORY();
    plan_settings chosen = {0};
    json_t *full = NULL;
    const throng_status status = throng_choose_model(all, NULL, &chosen, &full);
    json_decref(full);
    THRONG_TRY(status);
    if (chosen.entry.axes != dimensions)
        return INVALID("its model does not move in %d dimensions", dimensions);
    json_t *model = json_object_get(all, "model");
    if (json_is_object(model) && !json_object_get(model, "radius") &&
        !json_object_get(model, "bounding box"))
        failed |= json_object_set_new(model, "radius", json_real(radius));
    return failed ? OUT_OF_MEMORY() : THRONG_OK;
}

static throng_status make_planner(const path_maker *m, double radius, throng_planner **planner) {
    throng_problem problem = {NULL, m->scenario->source};
    throng_status status = make_config(m, radius, &problem.root);
    if (status == THRONG_OK) status = throng_planner_create(&problem, NULL, m->where, planner);
    json_decref(problem.root);
    THRONG_TRY(status);
    const obstacle_set *set = &m->world->obstacles;
    for (const obstacle *o = set->items; o < set->items + set->count; ++o) {
        const throng_obstacle_def polygon = {(const double *)o->vertices, o->count};
        THRONG_TRY(
            throng_add_to_planner(*planner, o->vertices ? &polygon : NULL, &o->solid, 1, NULL));
    }
    return THRONG_OK;
}

static throng_status keep_path(path_maker *m, size_t agent, const throng_plan *plan) {
    throng_world *world = m->world;
    if (plan->status != THRONG_OK && plan->status != THRONG_ERROR_INVALID_ARGUMENT)
        return FAIL(plan->status, "%s", plan->note ? plan->note : "out of memory");
    if (plan->outcome != THRONG_FOUND) {
        if (!world->unplanned++ || agent < m->first_unplanned) m->first_unplanned = agent;
        if (agent == m->first_unplanned)
            snprintf(world->unplanned_cause, sizeof world->unplanned_cause, "agent %zu: %s",
                     world->first_id + agent,
                     plan->note                      ? plan->note
                     : plan->outcome == THRONG_LIMIT ? "the search met its limit"
                                                     : "the search was exhausted");
        return THRONG_OK;
    }
    const size_t axes = (size_t)dimensions_of(world);
    double *points = calloc(plan->count, axes * sizeof *points), length = 0;
    if (!points) return OUT_OF_MEMORY();
    for (size_t i = 0; i < plan->count; ++i) {
        double *at = memcpy(points + i * axes, plan->states + i * (size_t)plan->state_size,
                            axes * sizeof *at);
        double square = 0;
        for (size_t axis = 0; i && axis < axes; ++axis)
            square += pow(at[axis] - (at - axes)[axis], 2);
        length += sqrt(square);
    }
    m->paths[agent] = (throng_path){points, plan->count};
    const double speed = m->agents[agent].pref_speed;
    if (speed > 0) m->slowest = fmax(m->slowest, length / speed);
    return THRONG_OK;
}

typedef struct {
    size_t count, agents[BATCH];
    double states[BATCH][2][MOST_COMPONENTS];
    throng_query queries[BATCH];
    throng_plan plans[BATCH];
} agent_batch;

/* It starts at rest, and faces its goal. */
static void add_query(const path_maker *m, const throng_planner *planner, size_t index,
                      agent_batch *b) {
    const throng_agent_def *agent = m->agents + index;
    double *start = b->states[b->count][0], *goal = b->states[b->count][1];
    memcpy(start, agent->position, sizeof agent->position);
    memcpy(goal, agent->goal, sizeof agent->goal);
    if (planner->settings.entry.has_heading)
        start[HEADING] = rint(atan2(goal[1] - start[1], goal[0] - start[0]) * 1e6) / 1e6;
    b->queries[b->count] = (throng_query){start, goal, dimensions_of(m->world)};
    b->agents[b->count++] = index;
}

static throng_status plan_batch(path_maker *m, throng_planner *planner, agent_batch *b) {
    throng_status status = throng_planner_plan_batch(planner, b->queries, b->count, b->plans);
    for (size_t i = 0; i < b->count; ++i) {
        /* Which agents get a path must not depend on what the machine can spare. */
        if (status == THRONG_OK && b->plans[i].limit == THRONG_MEMORY_LIMIT &&
            (double)b->plans[i].profile.bytes <= planner->settings.most_bytes)
            status = OUT_OF_MEMORY();
        if (status == THRONG_OK) status = keep_path(m, b->agents[i], b->plans + i);
        throng_plan_free(b->plans + i);
    }
    b->count = 0;
    return status;
}

/* Plans the largest agents that are left. Sets `radius` to 0 if there are none. */
static throng_status plan_class(path_maker *m, agent_batch *b, double *radius) {
    *radius = 0;
    for (size_t i = 0; i < m->count; ++i)
        if (m->agents[i].has_goal) *radius = fmax(*radius, m->agents[i].radius);
    THRONG_TRY(throng_most_over_ranks(m->post, radius, 1));
    if (*radius == 0) return THRONG_OK;
    throng_planner *planner = NULL;
    throng_status status = make_planner(m, *radius, &planner);
    for (size_t i = 0; i < m->count && status == THRONG_OK; ++i) {
        if (!m->agents[i].has_goal || m->agents[i].radius * RADIUS_CLASS < *radius) continue;
        m->agents[i].has_goal = false;
        add_query(m, planner, i, b);
        if (b->count == BATCH) status = plan_batch(m, planner, b);
    }
    if (status == THRONG_OK) status = plan_batch(m, planner, b);
    throng_planner_destroy(planner);
    return status;
}

throng_status throng_plan_paths(const throng_scenario *scenario, const throng_backend_def *where,
                                throng_world *world, post_office *post, double *slowest) {
    json_t *given = json_object_get(scenario->root, "planner");
    *slowest = 0;
    if (!given || json_is_false(given)) return THRONG_OK;
    if (!json_is_true(given) && !json_is_object(given))
        return throng_within(scenario->source,
                             throng_wrong_type("planner", "true, false or a config", given));
    const size_t count = agent_count(world);
    path_maker m = {scenario,
                    where,
                    given,
                    world,
                    post,
                    count,
                    calloc(count + 1, sizeof *m.agents),
                    calloc(count + 1, sizeof *m.paths),
                    0,
                    0};
    agent_batch *batch = calloc(1, sizeof *batch);
    const bool has_room = m.agents && m.paths && batch;
    throng_status status =
        has_room ? throng_world_get_agents(world, NULL, count, m.agents) : OUT_OF_MEMORY();
    for (double radius = 1;
         (status = throng_agree(post, status)) == THRONG_OK && has_room && radius > 0;)
        status = plan_class(&m, batch, &radius);
    if (status == THRONG_OK) status = throng_world_set_paths(world, NULL, count, m.paths);
    for (size_t i = 0; m.paths && i < count; ++i) free((void *)m.paths[i].points);
    free(m.paths);
    free(m.agents);
    free(batch);
    *slowest = m.slowest;
    return throng_within("planner", status);
}
