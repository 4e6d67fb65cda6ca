/* A world's obstacles. */
#include "engine/support/error.h"
#include "engine/world/placement.h"

static throng_status check_nobody_inside(throng_world *world, const obstacle *added, size_t count) {
    selection all;
    THRONG_TRY(throng_select(world, NULL, agent_count(world), &all));
    return throng_check_placement(world, added, count, all, agent_count(world), (agent_edit){0});
}

static throng_status check_dimensions(const throng_world *world, int dimensions) {
    REQUIRE(world);
    if (dimensions_of(world) == dimensions) return THRONG_OK;
    return INVALID("polygons are for 2 dimensions, and spheres and boxes for 3; this world has %d",
                   dimensions_of(world));
}

/* One of the two arrays is NULL. */
static throng_status add(throng_world *world, const throng_obstacle_def *polygons,
                         const throng_solid_def *solids, size_t count, throng_obstacle_id *ids) {
    THRONG_TRY(check_dimensions(world, polygons ? 2 : 3));
    obstacle_set *set = &world->obstacles;
    const size_t before = set->count;
    THRONG_TRY(throng_add_to_set(set, polygons, solids, count));
    const throng_status status = check_nobody_inside(world, set->items + before, count);
    if (status != THRONG_OK) {
        throng_truncate_set(set, before);
        return status;
    }
    for (size_t i = 0; ids && i < count; ++i) ids[i] = set->items[before + i].id;
    world->needs_survey = true;
    set->stale = true;
    return THRONG_OK;
}

throng_status throng_world_add_obstacles(throng_world *world, const throng_obstacle_def *obstacles,
                                         size_t count, throng_obstacle_id *ids) {
    THRONG_TRY(throng_check_editable(world));
    if (!count) return THRONG_OK;
    REQUIRE(obstacles);
    return add(world, obstacles, NULL, count, ids);
}

throng_status throng_world_add_solids(throng_world *world, const throng_solid_def *solids,
                                      size_t count, throng_obstacle_id *ids) {
    THRONG_TRY(throng_check_editable(world));
    if (!count) return THRONG_OK;
    REQUIRE(solids);
    return add(world, NULL, solids, count, ids);
}

throng_status throng_world_remove_obstacles(throng_world *world, const throng_obstacle_id *ids,
                                            size_t count) {
    THRONG_TRY(throng_check_editable(world));
    if (!count) return THRONG_OK;
    REQUIRE(ids);
    THRONG_TRY(throng_check_obstacle_ids(&world->obstacles, ids, count));
    throng_remove_from_set(&world->obstacles, ids, count);
    throng_renew_hope(world);
    return THRONG_OK;
}

size_t throng_world_obstacle_count(const throng_world *world) {
    return world ? world->obstacles.count : 0;
}

static throng_status check_index(const throng_world *world, int dimensions, size_t index) {
    THRONG_TRY(check_dimensions(world, dimensions));
    if (index < world->obstacles.count) return THRONG_OK;
    return INVALID("there is no obstacle at index %zu of %zu", index, world->obstacles.count);
}

throng_status throng_world_get_obstacle(const throng_world *world, size_t index,
                                        throng_obstacle_def *def) {
    REQUIRE(def);
    THRONG_TRY(check_index(world, 2, index));
    const obstacle *item = world->obstacles.items + index;
    *def = (throng_obstacle_def){(const double *)item->vertices, item->count};
    return THRONG_OK;
}

throng_status throng_world_get_solid(const throng_world *world, size_t index,
                                     throng_solid_def *def) {
    REQUIRE(def);
    THRONG_TRY(check_index(world, 3, index));
    *def = world->obstacles.items[index].solid;
    return THRONG_OK;
}

throng_status throng_index_obstacles(throng_world *world) {
    obstacle_shape shape = {0};
    if (world->obstacles.count)
        THRONG_TRY(
            (dimensions_of(world) == 2 ? throng_index_edges : throng_index_solids)(world, &shape));
    world->params.obstacles = shape;
    world->obstacles.stale = false;
    return THRONG_OK;
}
