#include "engine/world/trips.h"

/* Nothing that is used here depends on it. */
#define DIMENSIONS 3
#include "kernels/lanes/single.h"

#include "kernels/motion/progress.h"

static float distance_to_target(const throng_world *world, size_t slot) {
    word *const *host = world->store.host;
    float square = 0;
    for (int axis = 0; axis < dimensions_of(world); ++axis) {
        const float way =
            host[COLUMN_TARGET + axis][slot].real - host[COLUMN_POSITION + axis][slot].real;
        square += way * way;
    }
    return sqrtf(square);
}

static double walking_time(const throng_world *world, size_t slot, double distance) {
    const double speed = throng_store_get(world, COLUMN_PREF_SPEED, slot).real;
    return speed > 1e-12 ? distance / speed : 0;
}

static double *due_of(const throng_world *world, size_t slot) {
    const uint32_t index = (uint32_t)world->store.host[COLUMN_ID][slot].whole;
    return world->split ? &throng_look_up(&world->split->owned, index)->due
                        : &world->ids.entries[index].due;
}

static bool holds_point(const throng_world *world, int column, size_t slot, const double *place) {
    for (int axis = 0; axis < dimensions_of(world); ++axis)
        if (world->store.host[column + axis][slot].real != to_local(world, axis, place[axis]))
            return false;
    return true;
}

bool throng_has_goal(const throng_world *world, size_t slot, const double *goal) {
    return holds_point(world, COLUMN_TARGET, slot, goal) &&
           (world->store.host[COLUMN_FLAGS][slot].whole & (FLAG_HAS_GOAL | FLAG_TOURING)) ==
               FLAG_HAS_GOAL;
}

bool throng_stands_at(const throng_world *world, size_t slot, const double *position) {
    return holds_point(world, COLUMN_POSITION, slot, position);
}

void throng_set_target(throng_world *world, size_t slot, bool is_goal, const double *target) {
    if (is_goal && throng_has_goal(world, slot, target)) return;
    for (int axis = 0; axis < dimensions_of(world); ++axis)
        world->store.host[COLUMN_TARGET + axis][slot].real =
            is_goal ? to_local(world, axis, target[axis]) : (float)target[axis];
    world->tours.stale |= world->store.host[COLUMN_FLAGS][slot].whole & FLAG_TOURING;
    throng_start_trip(world, slot, is_goal);
}

void throng_start_trip(throng_world *world, size_t slot, bool is_goal) {
    word *const *host = world->store.host;
    int32_t *flags = &host[COLUMN_FLAGS][slot].whole;
    /* An agent that comes back may overlap others, as a new one may. */
    const bool fresh = *flags & (FLAG_FRESH | FLAG_GONE);
    if (*flags & FLAG_GONE) *flags &= ~(FLAG_WATCHED | FLAG_UNDER_POWER);
    world->events.newcomers |= !(*flags & FLAG_WATCHED);
    *flags &= FLAG_RESTLESS | FLAG_UNDER_POWER | FLAG_WATCHED;
    *flags |= (is_goal ? FLAG_HAS_GOAL : 0) | (fresh ? FLAG_FRESH : 0);
    world->needs_survey |= fresh;
    if (host[COLUMN_LEGS]) host[COLUMN_LEGS][slot].real = 0;
    if (!is_goal) host[COLUMN_HINDRANCE][slot].real = 0;
    host[COLUMN_PROGRESS_STEP][slot].whole = world->params.step;
    throng_renew_hope(world);
    if (world->metrics) host[COLUMN_DETOUR][slot].real = 0;
    /* The rest counts only on the way to a goal, and velocities are often set at every step. */
    if (!is_goal) return;
    const float distance = distance_to_target(world, slot);
    host[COLUMN_BEST_DISTANCE][slot].real = distance;
    *due_of(world, slot) =
        world->params.step * world->time_step + walking_time(world, slot, distance);
}

void throng_place_agent(throng_world *world, size_t slot, const double *position) {
    word *const *host = world->store.host;
    const float before = distance_to_target(world, slot);
    if (throng_stands_at(world, slot, position)) return;
    for (int axis = 0; axis < dimensions_of(world); ++axis) {
        host[COLUMN_POSITION + axis][slot].real = to_local(world, axis, position[axis]);
        host[COLUMN_CARRY + axis][slot].real = 0;
    }
    throng_renew_hope(world);
    host[COLUMN_FLAGS][slot].whole |= FLAG_FRESH;
    host[COLUMN_FLAGS][slot].whole &= ~(FLAG_PLANNED | FLAG_HAS_PATH);
    world->needs_survey = true;
    world->placed_since_tuning += 1;

    if (host[COLUMN_FLAGS][slot].whole & FLAG_ARRIVED) return;
    const float further = distance_to_target(world, slot) - before;
    host[COLUMN_BEST_DISTANCE][slot].real += further;
    *due_of(world, slot) += walking_time(world, slot, further);
}

void throng_read_status(const throng_world *world, size_t slot, throng_agent_status *status) {
    const tripw trip = {.flags = world->store.host[COLUMN_FLAGS][slot].whole,
                        .progress_step = world->store.host[COLUMN_PROGRESS_STEP][slot].whole};
    *status =
        (throng_agent_status){.arrived = trip.flags & FLAG_ARRIVED,
                              .stuck = is_under_way(&trip) && is_stuck(&trip, &world->params),
                              .gone = trip.flags & FLAG_GONE,
                              .idle = is_idle(trip.flags),
                              .collided = throng_store_get(world, COLUMN_TOUCHED, slot).whole};
}

double throng_extra_time(const throng_world *world, size_t slot) {
    word *const *host = world->store.host;
    /* The straight line ends where the agent arrived, short of the goal itself. */
    const double due = *due_of(world, slot) +
                       walking_time(world, slot, throng_store_get(world, COLUMN_LEGS, slot).real) -
                       walking_time(world, slot, host[COLUMN_BEST_DISTANCE][slot].real);
    return host[COLUMN_PROGRESS_STEP][slot].whole * world->time_step - due;
}
