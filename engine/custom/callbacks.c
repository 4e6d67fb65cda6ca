/* Calling users' callbacks between the kernels of a step, with batches of agents by id. */
#include <inttypes.h>

#include "engine/bodies/attitudes.h"
#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/world/world.h"

enum { BATCH = 128 };

typedef struct {
    throng_world *world;
    const throng_algorithm_def *def;
    hook which;
    size_t count;
    observer observers[BATCH];
    size_t firsts[BATCH + 1]; /* of each one's observations */
} batch;

static bool listens(const throng_algorithm_def *def, hook which) {
    if (def->kernel) return false;
    return which == HOOK_SET_UP || (which == HOOK_SENSOR && def->sensor) ||
           (which == HOOK_DYNAMICS && def->dynamics) ||
           (which == HOOK_STEP && (def->step || def->controller || def->dynamics));
}

static bool is_in_use(const throng_world *world, int nth, hook which) {
    return world->algorithms >> (ALGORITHM_COUNT + nth) & 1U &&
           listens(world->customs.defs + nth, which);
}

bool throng_has_hook(const throng_world *world, hook which) {
    for (int nth = 0; nth < world->customs.count; ++nth)
        if (is_in_use(world, nth, which)) return true;
    return false;
}

static custom_agent *custom_agent_of(const throng_world *world, uint32_t index) {
    return (custom_agent *)(world->custom.agents + index * world->custom.agent_bytes);
}

static void fill_view(const batch *b, const observer *who, uint32_t index,
                      throng_agent_view *view) {
    const throng_world *world = b->world;
    custom_agent *own = custom_agent_of(world, index);
    *view = (throng_agent_view){
        .id = id_at(&world->ids, index),
        .pose = throng_believed_pose(who),
        .radius = throng_store_get(world, COLUMN_RADIUS, who->slot).real,
        .pref_speed = throng_store_get(world, COLUMN_PREF_SPEED, who->slot).real,
        .max_speed = throng_store_get(world, COLUMN_MAX_SPEED, who->slot).real,
        .arrived = world->store.host[COLUMN_FLAGS][who->slot].whole & FLAG_ARRIVED,
        .order = {own->order[0], own->order[1], own->order[2]},
        .state = own + 1,
        .channels = (float *)world->buffers[BUFFER_NOTES] + (size_t)index * NOTE_WORDS};
    const quatw attitude = quat_of(view->pose.attitude);
    const basisw body = basis_of(attitude);
    const anglesw euler = euler_angles(attitude);
    put_vec(to_basis(&body, vec_of(view->pose.velocity)), view->body_velocity);
    view->roll = euler.roll, view->pitch = euler.pitch, view->heading = euler.yaw;
    if (b->which >= HOOK_STEP)
        view->action = throng_read_action(world, who->slot, b->which == HOOK_DYNAMICS);
}

static throng_status add_agent(batch *b, uint32_t index, size_t slot) {
    throng_world *world = b->world;
    custom_state *state = &world->custom;
    observer *who = b->observers + b->count;
    *who = (observer){.world = world, .slot = slot};
    if (b->which != HOOK_SET_UP)
        who->memory =
            (word *)world->buffers[BUFFER_MEMORY] + MEMORY_AT(&world->params.memory, (int)slot);
    if (b->which == HOOK_SENSOR && memory_row(who->memory, HEAD_STEP)->whole != world->params.step)
        return THRONG_OK;
    if (b->which == HOOK_STEP && world->tours.ids) who->tours = world->buffers[BUFFER_TOURS];
    fill_view(b, who, index, state->views + b->count);

    const size_t first = b->firsts[b->count];
    size_t count = 0;
    THRONG_TRY(throng_grow(&state->observations, &state->observation_capacity,
                           first + throng_most_observations(who) + 1, sizeof *state->observations));
    if (b->which == HOOK_SENSOR || (b->which == HOOK_STEP && (b->def->step || b->def->controller)))
        count = throng_observe(who, state->observations + first);
    if (b->which == HOOK_STEP) throng_sort_observations(state->observations + first, count);
    /* They are counted when the memory is complete. */
    for (size_t i = 0; b->which == HOOK_SENSOR && i < count; ++i)
        state->observations[first + i].samples = 0;
    b->firsts[++b->count] = first + count;
    return THRONG_OK;
}

static throng_status check_observations(const throng_observation *seen, size_t count,
                                        int dimensions) {
    for (; count--; ++seen) {
        const double angles[] = {seen->heading, seen->elevation, seen->width};
        THRONG_TRY(throng_check_vector("a range", &seen->range, 1, 2 * MOST_COORDINATE));
        THRONG_TRY(throng_check_vector("a heading, elevation or width", angles, 3, 1e6));
        THRONG_TRY(throng_check_vector("a radius", &seen->radius, 1, 1e9));
        THRONG_TRY(throng_check_vector("a velocity", seen->velocity, dimensions, MOST_COORDINATE));
    }
    return THRONG_OK;
}

/* Only what a callback may change is taken from it: it gets copies of the views. */
static throng_status call(batch *b, throng_agent_callback *callback, const char *name) {
    throng_world *world = b->world;
    custom_state *state = &world->custom;
    if (!callback) return THRONG_OK;
    throng_agent_view *copies =
        memcpy(state->views + BATCH, state->views, b->count * sizeof *copies);
    const int step = world->params.step;
    state->calling = true;
    callback(&(throng_batch){b->def->context, step, step * world->time_step, world->time_step,
                             copies, b->count});
    state->calling = false;
    for (size_t i = 0; i < b->count; ++i) {
        throng_agent_view *view = state->views + i;
        view->action = copies[i].action;
        const throng_status status =
            b->which == HOOK_SENSOR
                ? check_observations(view->observations, view->observation_count,
                                     dimensions_of(world))
            : b->which >= HOOK_STEP ? throng_check_action(&view->action, dimensions_of(world))
                                    : THRONG_OK;
        if (status != THRONG_OK)
            return FAIL(THRONG_ERROR_BREAKDOWN,
                        "agent %" PRIu64 ", in step %d, from the %s callback of %s: %s", view->id,
                        step, name, b->def->name, throng_last_error());
    }
    return THRONG_OK;
}

static throng_status flush(batch *b) {
    throng_world *world = b->world;
    throng_agent_view *views = world->custom.views;
    const throng_algorithm_def *def = b->def;
    if (!b->count) return THRONG_OK;
    for (size_t i = 0; i < b->count; ++i) {
        views[i].observations = world->custom.observations + b->firsts[i];
        views[i].observation_count = b->firsts[i + 1] - b->firsts[i];
    }
    if (b->which == HOOK_SET_UP) THRONG_TRY(call(b, def->set_up, "set_up"));
    if (b->which == HOOK_SENSOR) THRONG_TRY(call(b, def->sensor, "sensor"));
    if (b->which == HOOK_DYNAMICS) THRONG_TRY(call(b, def->dynamics, "dynamics"));
    if (b->which == HOOK_STEP) {
        THRONG_TRY(call(b, def->step, "step"));
        for (size_t i = 0; def->controller && i < b->count; ++i)
            throng_restate_order(views + i, THRONG_BODY_VELOCITY, &views[i].action);
        THRONG_TRY(call(b, def->controller, "controller"));
    }
    for (size_t i = 0; i < b->count; ++i) {
        if (b->which == HOOK_SENSOR)
            throng_revise_memory(b->observers + i, views[i].observations,
                                 views[i].observation_count);
        if (b->which >= HOOK_STEP)
            throng_write_action(world, b->observers[i].slot, views + i, b->which == HOOK_DYNAMICS,
                                custom_agent_of(world, (uint32_t)views[i].id)->order);
    }
    b->count = 0;
    return THRONG_OK;
}

/* Clears the agent's state if it is new. */
static bool needs_setting_up(throng_world *world, uint32_t index) {
    custom_agent *own = custom_agent_of(world, index);
    const uint32_t mark = world->ids.entries[index].generation + 1;
    if (own->set_up == mark) return false;
    memset(own, 0, world->custom.agent_bytes);
    own->set_up = mark;
    return true;
}

static throng_status run_algorithm(throng_world *world, int nth, hook which) {
    batch b = {.world = world, .def = world->customs.defs + nth, .which = which};
    selection all;
    THRONG_TRY(throng_select(world, NULL, agent_count(world), &all));
    for (size_t i = 0; i < agent_count(world); ++i) {
        const size_t slot = next_slot(&all);
        if (throng_store_get(world, COLUMN_ALGORITHM, slot).whole != ALGORITHM_COUNT + nth ||
            world->store.host[COLUMN_FLAGS][slot].whole & FLAG_GONE ||
            (which == HOOK_SET_UP && !needs_setting_up(world, all.index)))
            continue;
        THRONG_TRY(add_agent(&b, all.index, slot));
        if (b.count == BATCH) THRONG_TRY(flush(&b));
    }
    return flush(&b);
}

throng_status throng_run_hook(throng_world *world, hook which) {
    if (!throng_has_hook(world, which)) return THRONG_OK;
    const double start = throng_seconds();
    custom_state *state = &world->custom;
    THRONG_TRY(
        throng_grow(&state->views, &state->view_capacity, 2 * (size_t)BATCH, sizeof *state->views));
    THRONG_TRY(throng_store_open(world, ALL_COLUMNS, true));
    for (int nth = 0; nth < world->customs.count; ++nth)
        if (is_in_use(world, nth, which)) THRONG_TRY(run_algorithm(world, nth, which));
    world->backend->stage_seconds[which == HOOK_DYNAMICS ? STAGE_MOTION : STAGE_AVOID] +=
        throng_seconds() - start;
    return THRONG_OK;
}
