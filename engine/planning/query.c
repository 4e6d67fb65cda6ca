/* Checking a query, and setting a search up for it. */
#include <inttypes.h>

#define DIMENSIONS 2
#include "kernels/lanes/single.h"

#include "engine/planning/planner.h"
#include "engine/support/system.h"
#include "engine/world/parameters.h"
#include "engine/world/world.h"
#include "kernels/planning/raster.h"

/* For components that are no position. */
#define MOST_VALUE 1e9
/* A state that a search finds may be off from a replay's by this share of its coordinates. */
#define DRIFT 4e-6

static throng_status check_state(const plan_settings *settings, const char *which,
                                 const double *state, bool is_start) {
    for (int i = 0; i < settings->state_size; ++i) {
        const bool is_position = i < settings->entry.axes;
        const double most = is_position ? MOST_COORDINATE : MOST_VALUE;
        const double low = settings->setup.low[i], high = settings->setup.high[i];
        if (throng_check_value(settings->state_names[i], state[i],
                               (value_range){-most, most, false}) != THRONG_OK)
            return INVALID("the %s's %s", which, throng_last_error());
        if (state[i] >= low && state[i] <= high) continue;
        if (is_position)
            return INVALID("the %s is off the map: its %s is %.9g, and the bounds are %.9g to %.9g",
                           which, settings->state_names[i], state[i], low, high);
        /* A limit may have been drawn in against rounding. */
        if (is_start && fabs(state[i] - (state[i] < low ? low : high)) > 2e-6 * fabs(state[i]))
            return INVALID("the start's %s is %.9g, and the model allows %.5g to %.5g",
                           settings->state_names[i], state[i], low, high);
    }
    return THRONG_OK;
}

/* Further out, float32 could not tell the cells or the goal apart. */
static throng_status check_range(const search *s, const char *which, const double *state) {
    const plan_settings *settings = s->settings;
    for (int axis = 0; axis < settings->entry.axes; ++axis) {
        const double cell = settings->resolution[axis];
        const double range =
            fmax(0x1p20 * fmin(settings->goal_radius, cell > 0 ? cell : INFINITY), 1024);
        if (fabs(state[axis] - s->origin[axis]) > range)
            return INVALID(
                "the %s's %s is %.9g; with this grid and goal threshold it must be within "
                "%.3g of %.9g",
                which, settings->state_names[axis], state[axis], range, s->origin[axis]);
    }
    return THRONG_OK;
}

/* The goal shrinks a little, so that a replay ends within it too. */
static void aim(search *s) {
    const plan_settings *settings = s->settings;
    plan_params *p = &s->params;
    *p = settings->params;
    p->shard_mask = shard_count(&s->tree) - 1;
    float goal[MOST_NODE_WORDS] = {0};
    throng_encode_state(settings, s->origin, s->goal, goal, 1);
    double span = 0;
    for (int i = 0; i < MOST_COMPONENTS; ++i) {
        const double zero = i < p->axes ? s->origin[i] : 0;
        p->goal[i] = goal[NODE_STATE + i];
        p->low[i] = (float)fmax(settings->setup.low[i] - zero, -MOST_COORDINATE);
        p->high[i] = (float)fmin(settings->setup.high[i] - zero, MOST_COORDINATE);
        p->tolerance[i] =
            i >= s->goal_size ? FAR : (float)fmin(settings->tolerance[i] * (1 - 1e-3), FAR);
        if (i < p->axes) span += fabs(s->goal[i] - zero) / 16 + fabs(s->goal[i] - s->start[i]);
        if (i < 2) p->world_zero[i] = (float)(0 - zero);
    }
    const double radius = settings->goal_radius;
    p->goal_radius = (float)(radius - fmin(1e-4 * radius + DRIFT * span, radius / 100));
    if (settings->own.goal_tests) p->goal_radius = 0;
    p->margin += (float)(DRIFT / 2 * span);
}

throng_status throng_find_holder(const search *s, const double *state, const obstacle **holder) {
    const obstacle_set *set = &s->planner->obstacles;
    const plan_field *field = &s->planner->field;
    const double at[3] = {state[0], state[1], s->params.axes == 3 ? state[2] : 0};
    const vecw local = vec((float)(at[0] - s->origin[0]), (float)(at[1] - s->origin[1]));
    *holder = NULL;
    if (!set->count ||
        (s->params.axes == 2 && least_clearance(&field->raster, field->buffer, local) > 0))
        return THRONG_OK;
    size_t index;
    return throng_find_enclosed(set->items, set->count, (point_array){at, 1, 0}, &index, holder);
}

static throng_status check_start(search *s) {
    const obstacle *o = NULL;
    const double heading = s->params.has_heading ? s->start[HEADING] : 0,
                 ahead = s->params.body.offset;
    const double middle[] = {s->start[0] + ahead * cos(heading), s->start[1] + ahead * sin(heading),
                             0};
    /* In space, the test below finds that too. */
    if (s->params.axes == 2) THRONG_TRY(throng_find_holder(s, middle, &o));
    const bool inside = o != NULL;
    if (!inside) {
        plan_worker *w = s->workers;
        THRONG_TRY(throng_begin_batch(s, w, 1));
        w->batch.params.slides = 1, w->batch.params.margin = w->batch.params.margin_per_metre = 0;
        throng_add_parent(s, w, s->root, NO_NODE);
        put_root(&s->tree, &w->batch, s->root);
        THRONG_TRY(throng_run_stages(s, w, PLAN_COLLIDE, PLAN_COLLIDE));
        if (slot_words(&w->batch, SLOT_FATE)[0] != FATE_COLLIDED) return THRONG_OK;
        o = s->planner->obstacles.items + slot_words(&w->batch, SLOT_RANK)[0];
    }
    return INVALID("the start puts the body %sinside obstacle %" PRIu64
                   ", which is around (%.9g, %.9g)",
                   inside ? "" : "at least partly ", o->id, (o->low.x + o->high.x) / 2,
                   (o->low.y + o->high.y) / 2);
}

throng_status throng_meet_obstacles(search *s) {
    const throng_planner *planner = s->planner;
    backend *b = planner->backend;
    plan_params *p = &s->params;
    p->obstacles = planner->field.shape;
    p->raster = planner->field.raster;
    p->guided = false;
    b->planning->unshare(b, s->tables[TABLE_GUIDE]);
    s->tables[TABLE_GUIDE] = NULL;
    s->tables[TABLE_SAMPLES] = planner->shared_samples;
    s->tables[TABLE_FIELD] = planner->shared_field;
    if (!p->obstacles.count) return THRONG_OK;
    THRONG_TRY(check_start(s));
    if (!s->settings->guide) return THRONG_OK;

    const double start = throng_seconds();
    THRONG_TRY(throng_draw_guide(&s->guide, &planner->field, p, s->root));
    THRONG_TRY(b->planning->share(b, s->guide.distances, raster_cells(&p->raster) * sizeof(float),
                                  s->tables + TABLE_GUIDE));
    p->guided = true;
    if (s->settings->profile)
        s->profile.stage_seconds[THRONG_STAGE_GUIDE] = throng_seconds() - start;
    return THRONG_OK;
}

static throng_status plant_root(search *s) {
    plan_worker *w = s->workers;
    THRONG_TRY(throng_clear_search(s));
    THRONG_TRY(throng_begin_batch(s, w, 1));
    put_root(&s->tree, &w->batch, s->root);
    THRONG_TRY(throng_run_stages(s, w, PLAN_ASSESS, PLAN_ASSESS));
    return throng_merge_batch(s, w, w, 0, shard_count(&s->tree));
}

throng_status throng_aim_search(search *s, const throng_query *query) {
    const plan_settings *settings = s->settings;
    const size_t bytes = (size_t)settings->state_size * sizeof(double);
    throng_start_clock(s);
    s->whole = false;
    if (!settings->has_goal && !(query && query->goal))
        return INVALID("the problem has no \"goal\", and none was given");
    memmove(s->start, query && query->start ? query->start : settings->start, bytes);
    memmove(s->goal, query && query->goal ? query->goal : settings->goal, bytes);
    s->goal_size = query && query->goal_size ? query->goal_size : settings->goal_size;
    THRONG_TRY(throng_check_value(
        "goal_size", s->goal_size,
        (value_range){GREATER(settings->entry.axes, 1), settings->state_size, true}));
    THRONG_TRY(check_state(settings, "start", s->start, true));
    THRONG_TRY(check_state(settings, "goal", s->goal, false));

    memcpy(s->origin, s->planner->field.origin, sizeof s->origin);
    for (int axis = 0; !s->planner->obstacles.count && axis < 3; ++axis)
        s->origin[axis] = axis < settings->entry.axes ? throng_origin_among(s->start + axis, 1) : 0;
    THRONG_TRY(check_range(s, "start", s->start));
    THRONG_TRY(check_range(s, "goal", s->goal));
    aim(s);
    throng_encode_state(settings, s->origin, s->start, s->root, 1);
    s->root[NODE_COST] = 0;
    return THRONG_OK;
}

throng_status throng_start_search(search *s, const throng_query *query) {
    THRONG_TRY(throng_aim_search(s, query));
    THRONG_TRY(throng_meet_obstacles(s));
    THRONG_TRY(plant_root(s));
    s->whole = true;
    return THRONG_OK;
}
