/* Giving agents paths to follow. kernels/step/course.h has the buffer's layout. */
#include <inttypes.h>
#include <stdlib.h>

#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/world/parameters.h"
#include "engine/world/trips.h"

enum { MOST_PATH_POINTS = 1 << 28 };

typedef struct {
    float at[AXES], rest;
} path_point;

static throng_status count_points(const throng_world *world, selection chosen,
                                  const throng_path *paths, size_t count, size_t *total) {
    /* A point of no path at either end, and each path's goal. */
    *total = 2;
    for (const throng_path *path = paths; path < paths + count; ++path) {
        const size_t slot = next_slot(&chosen);
        const throng_agent_id id = id_at(chosen.table, chosen.index);
        if (!path->count) continue;
        REQUIRE(path->points);
        if (!(world->store.host[COLUMN_FLAGS][slot].whole & FLAG_HAS_GOAL))
            return INVALID("agent %" PRIu64 " has no goal for its path to lead to", id);
        if (path->count > MOST_PATH_POINTS || (*total += path->count + 1) > MOST_PATH_POINTS)
            return INVALID("the paths have more than %d points", MOST_PATH_POINTS);
        for (size_t i = 0; i < path->count; ++i)
            if (throng_check_vector("a point of its path", path->points + packed_at(world, i),
                                    dimensions_of(world), MOST_COORDINATE) != THRONG_OK)
                return INVALID("agent %" PRIu64 ": %s", id, throng_last_error());
    }
    return THRONG_OK;
}

static path_point point_in(const throng_world *world, int column, size_t slot) {
    path_point found = {{0}, 0};
    for (int axis = 0; axis < dimensions_of(world); ++axis)
        found.at[axis] = world->store.host[column + axis][slot].real;
    return found;
}

static float length_between(const path_point *a, const path_point *b) {
    return sqrtf(square_between(a->at, b->at));
}

/* From the goal backwards, leaving out points that repeat. Returns the place of the first. */
static size_t lay_path(const throng_world *world, size_t slot, const throng_path *path,
                       path_point *points, size_t goal) {
    size_t first = goal;
    points[goal] = point_in(world, COLUMN_TARGET, slot);
    for (size_t i = path->count; i-- > 0;) {
        path_point before = {{0}, 0};
        for (int axis = 0; axis < dimensions_of(world); ++axis)
            before.at[axis] =
                to_local(world, axis, path->points[packed_at(world, i) + (size_t)axis]);
        const float length = length_between(&before, points + first);
        before.rest = points[first].rest + length;
        if (length > 0) points[--first] = before;
    }
    return first;
}

static void lay_paths(const throng_world *world, selection chosen, const throng_path *paths,
                      size_t count, path_point *points, size_t *firsts) {
    for (size_t i = 0, goal = 0; i < count; ++i) {
        const size_t slot = next_slot(&chosen);
        if (!paths[i].count) continue;
        goal += paths[i].count + 1;
        firsts[i] = lay_path(world, slot, paths + i, points, goal);
        if (firsts[i] == goal) firsts[i] = 0;
    }
}

static void hand_out(throng_world *world, selection chosen, size_t count, const path_point *points,
                     const size_t *firsts) {
    word *const *host = world->store.host;
    for (size_t slot = 0; slot < agent_count(world); ++slot)
        host[COLUMN_FLAGS][slot].whole &= ~FLAG_HAS_PATH;
    for (size_t i = 0; i < count; ++i) {
        const size_t slot = next_slot(&chosen);
        if (!firsts[i] || host[COLUMN_FLAGS][slot].whole & FLAG_ARRIVED) continue;
        const path_point position = point_in(world, COLUMN_POSITION, slot),
                         *first = points + firsts[i];
        host[COLUMN_FLAGS][slot].whole |= FLAG_HAS_PATH;
        host[COLUMN_PATH][slot].whole = (int32_t)firsts[i];
        host[COLUMN_BEST_DISTANCE][slot].real = length_between(&position, first) + first->rest;
        host[COLUMN_PROGRESS_STEP][slot].whole = world->params.step;
    }
    world->params.has_paths = true;
    throng_renew_hope(world);
}

throng_status throng_world_set_paths(throng_world *world, const throng_agent_id *ids, size_t count,
                                     const throng_path *paths) {
    THRONG_TRY(throng_check_editable(world));
    if (count) REQUIRE(paths);
    selection chosen;
    THRONG_TRY(throng_select(world, ids, count, &chosen));
    THRONG_TRY(throng_store_reserve(world, agent_count(world), COLUMN_BIT(COLUMN_PATH)));
    THRONG_TRY(throng_store_open(world, TRIP_COLUMNS | COLUMN_BIT(COLUMN_PATH), true));
    size_t total;
    THRONG_TRY(count_points(world, chosen, paths, count, &total));
    void *memory;
    THRONG_TRY(throng_allocate(total * sizeof(path_point) + count * sizeof(size_t), &memory));
    path_point *points = memory;
    size_t *firsts = (size_t *)(points + total);
    lay_paths(world, chosen, paths, count, points, firsts);
    const throng_status status =
        throng_store_upload(world, BUFFER_PATHS, points, total * sizeof *points);
    if (status == THRONG_OK) hand_out(world, chosen, count, points, firsts);
    free(memory);
    return status;
}
