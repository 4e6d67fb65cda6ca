/* Adding and removing obstacles. */
#include <inttypes.h>
#include <stdlib.h>

#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/world/placement.h"

static void free_vertices(obstacle *items, size_t count) {
    for (size_t i = 0; i < count; ++i) free(items[i].vertices);
}

void throng_obstacles_free(obstacle_set *set) {
    free_vertices(set->items, set->count);
    free(set->items);
}

static throng_status check_nobody_inside(throng_world *world, const obstacle *added, size_t count) {
    selection all;
    THRONG_TRY(throng_select(world, NULL, agent_count(world), &all));
    return throng_check_placement(world, added, count, all, agent_count(world), (agent_edit){0});
}

throng_status throng_world_add_obstacles(throng_world *world, const throng_obstacle_def *obstacles,
                                         size_t count, throng_obstacle_id *ids) {
    REQUIRE(world);
    if (!count) return THRONG_OK;
    REQUIRE(obstacles);
    obstacle_set *set = &world->obstacles;
    THRONG_TRY(throng_grow(&set->items, &set->capacity, set->count + count, sizeof(obstacle)));

    obstacle *added = set->items + set->count;
    for (size_t i = 0; i < count; ++i) {
        const throng_status status = throng_make_obstacle(obstacles + i, added + i);
        added[i].id = set->next_id + i;
        if (status == THRONG_OK) continue;
        free_vertices(added, i);
        return FAIL(status, "obstacle %" PRIu64 ": %s", added[i].id, throng_last_error());
    }
    const throng_status status = check_nobody_inside(world, added, count);
    if (status != THRONG_OK) {
        free_vertices(added, count);
        return status;
    }

    for (size_t i = 0; ids && i < count; ++i) ids[i] = added[i].id;
    set->count += count;
    set->next_id += count;
    world->needs_survey = true;
    set->stale = true;
    return THRONG_OK;
}

static int compare_id(const void *id, const void *item) {
    const throng_obstacle_id a = *(const throng_obstacle_id *)id, b = ((const obstacle *)item)->id;
    return (a > b) - (a < b);
}

static obstacle *find_obstacle(const obstacle_set *set, throng_obstacle_id id) {
    return set->count ? bsearch(&id, set->items, set->count, sizeof(obstacle), compare_id) : NULL;
}

throng_status throng_world_remove_obstacles(throng_world *world, const throng_obstacle_id *ids,
                                            size_t count) {
    REQUIRE(world);
    if (!count) return THRONG_OK;
    REQUIRE(ids);
    obstacle_set *set = &world->obstacles;
    for (size_t i = 0; i < count; ++i)
        if (!find_obstacle(set, ids[i]))
            return INVALID("there is no obstacle %" PRIu64 " in this world", ids[i]);
    for (size_t i = 0; i < count; ++i) find_obstacle(set, ids[i])->count = 0;

    size_t kept = 0;
    for (size_t i = 0; i < set->count; ++i) {
        if (set->items[i].count)
            set->items[kept++] = set->items[i];
        else
            free(set->items[i].vertices);
    }
    set->count = kept;
    throng_renew_hope(world);
    set->stale = true;
    return THRONG_OK;
}

size_t throng_world_obstacle_count(const throng_world *world) {
    return world ? world->obstacles.count : 0;
}

throng_status throng_world_get_obstacle(const throng_world *world, size_t index,
                                        throng_obstacle_def *def) {
    REQUIRE(world);
    REQUIRE(def);
    if (index >= world->obstacles.count)
        return INVALID("there is no obstacle at index %zu of %zu", index, world->obstacles.count);
    const obstacle *item = world->obstacles.items + index;
    *def = (throng_obstacle_def){(const double *)item->vertices, item->count};
    return THRONG_OK;
}
