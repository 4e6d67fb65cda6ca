/* Between a callback's actions and the columns. Callbacks run only where buffers are the host's own
 * memory, so the spare bank needs no mapping. */
#include "engine/bodies/attitudes.h"
#include "engine/support/error.h"
#include "engine/world/world.h"

/* NULL for a column that has no memory. */
static float *spare_at(const throng_world *world, int column, size_t slot) {
    if (!(world->params.varying & COLUMN_BIT(column))) return NULL;
    return (float *)world->buffers[BUFFER_COLUMNS] +
           (size_t)spare_line(&world->params, column) * LINE_WORDS + slot;
}

static void read_spare(const throng_world *world, int column, int count, size_t slot,
                       double *values) {
    for (int i = 0; i < count; ++i)
        values[i] = spare_at(world, column + i, slot) ? *spare_at(world, column + i, slot) : 0;
}

static void write_spare(const throng_world *world, int column, int count, size_t slot,
                        const double *values) {
    for (int i = 0; i < count; ++i)
        if (spare_at(world, column + i, slot))
            *spare_at(world, column + i, slot) = (float)values[i];
}

throng_action throng_read_action(const throng_world *world, size_t slot, bool after_drive) {
    throng_action action = {.kind = after_drive ? THRONG_WORLD_STATE : THRONG_WORLD_VELOCITY,
                            .attitude = {1},
                            .idle = world->store.host[COLUMN_FLAGS][slot].whole & FLAG_IDLE};
    read_spare(world, COLUMN_VELOCITY, AXES, slot, action.velocity);
    if (!after_drive) return action;
    read_spare(world, COLUMN_ATTITUDE, 4, slot, action.attitude);
    for (int axis = 0; axis < AXES; ++axis)
        action.rates[axis] = throng_store_get(world, COLUMN_RATES + axis, slot).real;
    return action;
}

void throng_restate_order(const throng_agent_view *view, throng_action_kind kind,
                          throng_action *action) {
    if (action->kind > THRONG_BODY_VELOCITY || action->kind == kind) return;
    const basisw body = basis_of(quat_of(view->pose.attitude));
    put_vec((kind == THRONG_BODY_VELOCITY ? to_basis : from_basis)(&body, vec_of(action->velocity)),
            action->velocity);
    action->kind = kind;
}

throng_status throng_check_action(const throng_action *action, int dimensions) {
    THRONG_TRY(throng_check_value("its action's kind", action->kind,
                                  (value_range){THRONG_WORLD_VELOCITY, THRONG_WORLD_STATE, true}));
    THRONG_TRY(throng_check_field("its velocity", action->velocity, dimensions, MOST_COORDINATE));
    THRONG_TRY(
        throng_check_field("its displacement", action->displacement, dimensions, MOST_COORDINATE));
    THRONG_TRY(throng_check_vector("its rates", action->rates, AXES, 1e9));
    if (dimensions == 2 && (action->rates[0] != 0 || action->rates[1] != 0))
        return INVALID("it rolls or pitches, and the world has 2 dimensions");
    return throng_check_attitude(action->attitude, dimensions);
}

/* The constant body rates that make this turn in a step, the shorter way round. */
static vecw rates_between(quatw from, quatw to, float dt) {
    const quatw turn = quat_product((quatw){from.w, -from.x, -from.y, -from.z}, to);
    const float sine = vec_length(VEC(turn.x, turn.y, turn.z));
    const float scale =
        (turn.w < 0 ? -2.0f : 2.0f) * atan2w(sine, fabsf(turn.w)) / (fmaxf(sine, TINY) * dt);
    return VEC(turn.x * scale, turn.y * scale, turn.z * scale);
}

/* As a world velocity, with the attitude that it leads to. */
static vecw motion_of(const throng_action *action, float dt, quatw *attitude) {
    const basisw body = basis_of(*attitude);
    double unit[4];
    throng_normalize_attitude(action->attitude, unit);
    if (action->kind == THRONG_WORLD_STATE) *attitude = quat_of(unit);
    if (action->kind == THRONG_LOCAL_POSE) {
        *attitude = quat_unit(quat_product(*attitude, quat_of(unit)));
        return vec_scale(from_basis(&body, vec_of(action->displacement)), 1 / dt);
    }
    if (action->kind != THRONG_BODY_RATES) return vec_of(action->velocity);
    *attitude = turned(
        *attitude,
        (anglesw){(float)action->rates[0], (float)action->rates[1], (float)action->rates[2]}, dt);
    const basisw after = basis_of(*attitude);
    return from_basis(&after, vec_of(action->velocity));
}

static void note_idling(throng_world *world, size_t slot, bool idle) {
    int32_t *flags = &world->store.host[COLUMN_FLAGS][slot].whole;
    if (idle != !!(*flags & FLAG_IDLE) && !(*flags & FLAG_ARRIVED))
        world->store.host[COLUMN_PROGRESS_STEP][slot].whole = world->params.step;
    *flags = idle ? *flags | FLAG_IDLE : *flags & ~FLAG_IDLE;
}

/* `end_velocity` and `rates` are those at the end of the step. */
static void write_momentum(throng_world *world, size_t slot, vecw end_velocity, vecw rates) {
    word *const *host = world->store.host;
    for (int axis = 0; axis < AXES; ++axis) {
        if (host[COLUMN_RATES + axis]) host[COLUMN_RATES + axis][slot].real = vec_axis(rates, axis);
        if (host[COLUMN_END_VELOCITY + axis])
            host[COLUMN_END_VELOCITY + axis][slot].real = vec_axis(end_velocity, axis);
    }
    host[COLUMN_FLAGS][slot].whole |= FLAG_DRIVEN | FLAG_UNDER_POWER;
}

static void write_velocity(const throng_world *world, size_t slot, vecw velocity) {
    double values[AXES];
    put_vec(velocity, values);
    write_spare(world, COLUMN_VELOCITY, AXES, slot, values);
}

static void write_attitude(const throng_world *world, size_t slot, quatw attitude) {
    double values[4];
    put_quat(attitude, values);
    write_spare(world, COLUMN_ATTITUDE, 4, slot, values);
}

static bool differ(const double *a, const double *b, int count) {
    while (count && a[count - 1] == b[count - 1]) --count;
    return count;
}

/* A vehicle ends a step at other rates than its mean ones, so only the callback's changes count. */
static void amend_motion(throng_world *world, size_t slot, const throng_action *action,
                         float max_speed) {
    const throng_action given = throng_read_action(world, slot, true);
    const float dt = world->params.dt;
    vecw end_velocity = VEC(throng_store_get(world, COLUMN_END_VELOCITY, slot).real,
                            throng_store_get(world, COLUMN_END_VELOCITY + 1, slot).real,
                            throng_store_get(world, COLUMN_END_VELOCITY + 2, slot).real);
    vecw rates = vec_of(action->rates);
    quatw attitude = quat_of(given.attitude);
    if (differ(action->attitude, given.attitude, 4)) {
        motion_of(action, dt, &attitude);
        if (!differ(action->rates, given.rates, AXES))
            rates = vec_add(rates, rates_between(quat_of(given.attitude), attitude, dt));
    } else if (differ(action->rates, given.rates, AXES)) {
        const vecw more = vec_sub(rates, vec_of(given.rates));
        attitude = turned(attitude, (anglesw){more.x, more.y, more.z}, dt);
    }
    if (differ(action->velocity, given.velocity, AXES)) {
        const vecw velocity = vec_limit(vec_of(action->velocity), max_speed);
        end_velocity =
            vec_limit(vec_add(end_velocity, vec_sub(velocity, vec_of(given.velocity))), max_speed);
        write_velocity(world, slot, velocity);
    }
    write_attitude(world, slot, attitude);
    write_momentum(world, slot, end_velocity, rates);
}

void throng_write_action(throng_world *world, size_t slot, const throng_agent_view *view,
                         bool after_drive, float *order) {
    throng_action action = view->action;
    note_idling(world, slot, action.idle);
    if (after_drive && action.kind == THRONG_WORLD_STATE) {
        amend_motion(world, slot, &action, (float)view->max_speed);
        return;
    }
    throng_restate_order(view, THRONG_WORLD_VELOCITY, &action);
    const quatw before = quat_of(view->pose.attitude);
    quatw attitude = before;
    vecw velocity = vec_limit(vec_within(motion_of(&action, world->params.dt, &attitude), 1e18f),
                              (float)view->max_speed);
    if (action.idle && !after_drive) velocity = vec_zero(), attitude = before;
    write_velocity(world, slot, velocity);
    for (int axis = 0; !after_drive && axis < AXES; ++axis) order[axis] = vec_axis(velocity, axis);
    if (action.kind == THRONG_WORLD_VELOCITY && !after_drive) return;

    write_attitude(world, slot, attitude);
    write_momentum(world, slot, velocity, rates_between(before, attitude, world->params.dt));
}
