/* Adding, removing and moving a planner's obstacles. */
#include <stdlib.h>

#include "engine/planning/planner.h"
#include "engine/support/system.h"

static throng_status expect_changes(throng_planner *planner, size_t count) {
    if (!planner->has_query) return THRONG_OK;
    return throng_grow(&planner->changes, &planner->change_capacity, planner->change_count + count,
                       sizeof *planner->changes);
}

static void note_change(throng_planner *planner, const obstacle *o, bool added) {
    planner->obstacles.stale = true;
    if (planner->has_query)
        planner->changes[planner->change_count++] =
            (obstacle_change){{o->low.x, o->low.y, o->solid.min[2] - o->solid.radius},
                              {o->high.x, o->high.y, o->solid.max[2] + o->solid.radius},
                              added};
}

throng_status throng_add_to_planner(throng_planner *planner, const throng_obstacle_def *polygons,
                                    const throng_solid_def *solids, size_t count,
                                    throng_obstacle_id *ids) {
    if (planner->settings.entry.axes < 2)
        return INVALID("this model has no position in the plane or in space, and so no obstacles");
    obstacle_set *set = &planner->obstacles;
    const size_t before = set->count;
    THRONG_TRY(expect_changes(planner, count));
    THRONG_TRY(throng_add_to_set(set, polygons, solids, count));
    for (size_t i = 0; i < count; ++i) {
        note_change(planner, set->items + before + i, true);
        if (ids) ids[i] = set->items[before + i].id;
    }
    return THRONG_OK;
}

static throng_status check_dimensions(const throng_planner *planner, int dimensions) {
    if (planner->settings.entry.dimensions == dimensions) return THRONG_OK;
    return INVALID(
        "circles and polygons are for models in the plane, and solids for those in space");
}

throng_status throng_planner_add_circles(throng_planner *planner, const double *circles,
                                         size_t count, throng_obstacle_id *ids) {
    REQUIRE(planner);
    if (!count) return THRONG_OK;
    REQUIRE(circles);
    THRONG_TRY(check_dimensions(planner, 2));
    throng_solid_def *solids = calloc(count, sizeof *solids);
    if (!solids) return OUT_OF_MEMORY();
    for (size_t i = 0; i < count; ++i, circles += 3)
        solids[i] =
            (throng_solid_def){{circles[0], circles[1]}, {circles[0], circles[1]}, circles[2]};
    const throng_status status = throng_add_to_planner(planner, NULL, solids, count, ids);
    free(solids);
    return status;
}

throng_status throng_planner_add_polygons(throng_planner *planner,
                                          const throng_obstacle_def *polygons, size_t count,
                                          throng_obstacle_id *ids) {
    REQUIRE(planner);
    if (!count) return THRONG_OK;
    REQUIRE(polygons);
    THRONG_TRY(check_dimensions(planner, 2));
    return throng_add_to_planner(planner, polygons, NULL, count, ids);
}

throng_status throng_planner_add_solids(throng_planner *planner, const throng_solid_def *solids,
                                        size_t count, throng_obstacle_id *ids) {
    REQUIRE(planner);
    if (!count) return THRONG_OK;
    REQUIRE(solids);
    THRONG_TRY(check_dimensions(planner, 3));
    return throng_add_to_planner(planner, NULL, solids, count, ids);
}

throng_status throng_planner_remove_obstacles(throng_planner *planner,
                                              const throng_obstacle_id *ids, size_t count) {
    REQUIRE(planner);
    if (!count) return THRONG_OK;
    REQUIRE(ids);
    obstacle_set *set = &planner->obstacles;
    THRONG_TRY(throng_check_obstacle_ids(set, ids, count));
    THRONG_TRY(expect_changes(planner, count));
    for (size_t i = 0; i < count; ++i)
        note_change(planner, throng_find_obstacle(set, ids[i]), false);
    throng_remove_from_set(set, ids, count);
    return THRONG_OK;
}

static throng_status make_moved(const obstacle *o, const double *by, int dimensions,
                                obstacle *moved) {
    throng_solid_def solid = o->solid;
    for (int axis = 0; axis < dimensions; ++axis)
        solid.min[axis] += by[axis], solid.max[axis] += by[axis];
    if (!o->vertices) return throng_make_solid(&solid, moved);

    double *corners = calloc(o->count, sizeof(double[2]));
    if (!corners) return OUT_OF_MEMORY();
    for (size_t i = 0; i < o->count; ++i)
        corners[2 * i] = o->vertices[i].x + by[0], corners[2 * i + 1] = o->vertices[i].y + by[1];
    const throng_status status =
        throng_make_polygon(&(throng_obstacle_def){corners, o->count}, moved);
    free(corners);
    return status;
}

throng_status throng_planner_move_obstacle(throng_planner *planner, throng_obstacle_id id,
                                           const double *by) {
    REQUIRE(planner);
    REQUIRE(by);
    THRONG_TRY(throng_check_obstacle_ids(&planner->obstacles, &id, 1));
    THRONG_TRY(expect_changes(planner, 2));
    obstacle *o = throng_find_obstacle(&planner->obstacles, id), moved;
    THRONG_TRY(make_moved(o, by, planner->settings.entry.dimensions, &moved));
    note_change(planner, o, false);
    note_change(planner, &moved, true);
    free(o->vertices);
    *o = moved;
    o->id = id;
    return THRONG_OK;
}

bool throng_planner_get_obstacle(const throng_planner *planner, size_t index,
                                 throng_planner_obstacle *found) {
    if (!planner || !found || index >= planner->obstacles.count) return false;
    const obstacle *o = planner->obstacles.items + index;
    *found = (throng_planner_obstacle){o->id, {(const double *)o->vertices, o->count}, o->solid};
    return true;
}
