/* A problem's obstacles. Their ids count through the obstacle file, the list, the random ones and
 * the map. */
#include <stdlib.h>

#include "engine/problem/problem.h"
#include "engine/scenario/draws.h"
#include "engine/scenario/obstacle_list.h"
#include "engine/scenario/table.h"

enum { MOST_RANDOM_OBSTACLES = 1 << 24, MOST_DRAWS = 64 };

/* Empties the list, which holds polygons or solids, but not both. */
static throng_status hand_over(throng_planner *planner, obstacle_list *list) {
    throng_point_at_vertices(list);
    const size_t count = list->count + list->solid_count;
    const throng_obstacle_def *polygons = list->count ? list->defs : NULL;
    list->count = list->vertex_count = list->solid_count = 0;
    return throng_add_to_planner(planner, polygons, list->solids, count, NULL);
}

throng_status throng_add_listed_obstacles(throng_planner *planner, const json_t *listed,
                                          const char *name) {
    if (listed && !json_is_array(listed)) return throng_wrong_type(name, "a list", listed);
    obstacle_list list = {0};
    throng_status status = THRONG_OK;
    for (size_t i = 0; i < json_array_size(listed) && status == THRONG_OK; ++i) {
        status = throng_read_obstacle(json_array_get(listed, i), planner->settings.entry.dimensions,
                                      true, &list);
        if (status == THRONG_OK) status = hand_over(planner, &list);
        if (status != THRONG_OK) throng_set_error("%s[%zu]: %s", name, i, throng_last_error());
    }
    throng_free_obstacle_list(&list);
    return status;
}

static double distance_to(const throng_solid_def *solid, const double *state, int dimensions) {
    return sqrt(throng_square_to_core(solid, state, dimensions));
}

static throng_status add_rows(const char *path, const number_table *read, double ignored_within,
                              throng_planner *planner) {
    const int dimensions = planner->settings.entry.dimensions;
    if (!read->rows) throng_warn(&planner->settings, "the \"obstacle file\" has no obstacles");
    for (size_t row = 0; row < read->rows; ++row) {
        throng_solid_def ball = {.radius = throng_table_cell(read, row, dimensions)};
        for (int axis = 0; axis < dimensions; ++axis)
            ball.min[axis] = ball.max[axis] = throng_table_cell(read, row, axis);
        const throng_status status = throng_add_to_planner(planner, NULL, &ball, 1, NULL);
        if (status != THRONG_OK)
            return FAIL(status, "%s:%zu: %s", path, throng_table_line(read, row),
                        throng_last_error());
        /* It keeps its id, so that the others' follow the file's lines. */
        if (ignored_within >= 0 &&
            distance_to(&ball, planner->settings.start, dimensions) <= ignored_within)
            planner->obstacles.count -= 1;
    }
    return THRONG_OK;
}

static throng_status read_obstacle_file(const throng_problem *problem, throng_planner *planner) {
    static const char *const circle[] = {"x", "y", "radius"}, *const sphere[] = {"x", "y", "z",
                                                                                 "radius"};
    const json_t *model = json_object_get(problem->root, "model");
    const char *name = NULL;
    bool ignore = false;
    double radius = 0;
    THRONG_TRY(throng_read_text(model, "obstacle file", &name));
    THRONG_TRY(throng_read_flag(model, "ignore close obstacles", &ignore));
    THRONG_TRY(throng_read_number(model, "ignore radius", (value_range){0, 1e9, false}, &radius));
    if (!name) return THRONG_OK;

    const int columns = planner->settings.entry.dimensions + 1;
    const table_schema schema = {columns == 3 ? circle : sphere, columns, columns,
                                 MOST_OBSTACLE_PARTS, .plain = true};
    char *path;
    THRONG_TRY(throng_locate(problem, name, &path));
    number_table read;
    throng_status status = throng_read_table(path, &schema, &read);
    if (status == THRONG_OK) status = add_rows(path, &read, ignore ? radius : -1, planner);
    throng_free_table(&read);
    free(path);
    return status;
}

typedef struct {
    double count, low[3], high[3], size[2], clearance;
    bool boxes;
} scatter;

static throng_status read_scatter(json_t *recipe, size_t dimensions, scatter *s) {
    static const char *const keys[] = {"count", "min", "max", "size", "shape", "clearance"};
    const char *const shapes[] = {dimensions == 2 ? "circle" : "sphere", "box"}, *shape = shapes[0];
    THRONG_TRY(throng_check_keys(recipe, keys, COUNT_OF(keys)));
    if (!json_object_get(recipe, "count")) return INVALID("count is missing");
    THRONG_TRY(throng_read_number(recipe, "count", (value_range){0, MOST_RANDOM_OBSTACLES, true},
                                  &s->count));
    for (int i = 1; i <= 2; ++i)
        THRONG_TRY(throng_read_numbers(json_object_get(recipe, keys[i]), keys[i], dimensions,
                                       dimensions, MOST_COORDINATE, i == 1 ? s->low : s->high,
                                       NULL));
    THRONG_TRY(
        throng_read_numbers(json_object_get(recipe, "size"), "size", 2, 2, 1e6, s->size, NULL));
    if (s->size[0] < 0 || s->size[1] < 0) return INVALID("a size must not be negative");
    THRONG_TRY(
        throng_read_number(recipe, "clearance", (value_range){0, 1e9, false}, &s->clearance));
    THRONG_TRY(throng_read_text(recipe, "shape", &shape));
    s->boxes = !strcmp(shape, shapes[1]);
    return s->boxes || !strcmp(shape, shapes[0]) ? THRONG_OK
                                                 : throng_unknown_name("shape", shape, shapes, 2);
}

static double draw_between(const plan_settings *settings, size_t index, int *nth, double low,
                           double high) {
    return low + (high - low) * throng_draw(settings->seed, index, (*nth)++);
}

/* Fails if it always comes too near the start or the goal. */
static bool draw_obstacle(const plan_settings *settings, const scatter *s, size_t index,
                          throng_solid_def *solid) {
    const int dimensions = settings->entry.dimensions;
    for (int attempt = 0, nth = OBSTACLE_DRAWS; attempt < MOST_DRAWS; ++attempt) {
        *solid = (throng_solid_def){0};
        if (!s->boxes)
            solid->radius = draw_between(settings, index, &nth, s->size[0], s->size[1]) / 2;
        for (int axis = 0; axis < dimensions; ++axis) {
            const double middle = draw_between(settings, index, &nth, s->low[axis], s->high[axis]);
            const double side =
                s->boxes ? draw_between(settings, index, &nth, s->size[0], s->size[1]) : 0;
            solid->min[axis] = middle - side / 2, solid->max[axis] = middle + side / 2;
        }
        if (fmin(distance_to(solid, settings->start, dimensions),
                 distance_to(solid, settings->goal, dimensions)) >= solid->radius + s->clearance)
            return true;
    }
    return false;
}

static throng_status add_random(json_t *recipe, throng_planner *planner, obstacle_list *list) {
    const plan_settings *settings = &planner->settings;
    scatter s = {.clearance = 2 * edge_extent(settings)};
    THRONG_TRY(read_scatter(recipe, (size_t)settings->entry.dimensions, &s));
    for (size_t i = 0; i < (size_t)s.count; ++i) {
        throng_solid_def solid;
        if (!draw_obstacle(settings, &s, i, &solid))
            return INVALID(
                "there is no room for them at that clearance from the start and the goal");
        THRONG_TRY(s.boxes ? throng_take_box(list, &solid, settings->entry.dimensions)
                           : throng_take_solid(list, &solid));
        THRONG_TRY(hand_over(planner, list));
    }
    return THRONG_OK;
}

throng_status throng_open_problem_map(const throng_problem *problem, grid_map *map) {
    const char *name = NULL;
    double cell = 1;
    *map = (grid_map){0};
    THRONG_TRY(throng_read_text(problem->root, "map", &name));
    THRONG_TRY(
        throng_read_number(problem->root, "cell size", (value_range){1e-4, 1e6, false}, &cell));
    if (!name)
        return json_object_get(problem->root, "cell size") ? INVALID("cell size needs a \"map\"")
                                                           : THRONG_OK;
    char *path;
    THRONG_TRY(throng_locate(problem, name, &path));
    const throng_status status = throng_read_map(path, cell, map);
    free(path);
    return status;
}

static throng_status add_map(const grid_map *map, throng_planner *planner, obstacle_list *list) {
    plan_settings *settings = &planner->settings;
    if (settings->entry.axes != 2) return INVALID("a map needs a model in the plane");
    for (int axis = 0; axis < 2; ++axis) {
        const double side = (axis ? map->height : map->width) * map->cell_size;
        settings->setup.low[axis] = fmax(settings->setup.low[axis], 0);
        settings->setup.high[axis] = fmin(settings->setup.high[axis], side);
    }
    settings->raster_cell = map->cell_size / 2;
    THRONG_TRY(throng_trace_outlines(map, throng_take_outline, list));
    return hand_over(planner, list);
}

throng_status throng_read_surroundings(const throng_problem *problem, const grid_map *map,
                                       throng_planner *planner) {
    json_t *random = json_object_get(problem->root, "random obstacles");
    THRONG_TRY(throng_within("obstacle file", read_obstacle_file(problem, planner)));
    THRONG_TRY(throng_add_listed_obstacles(planner, json_object_get(problem->root, "obstacles"),
                                           "obstacles"));
    obstacle_list list = {0};
    throng_status status =
        random ? throng_within("random obstacles", add_random(random, planner, &list)) : THRONG_OK;
    if (status == THRONG_OK && map->cells) status = add_map(map, planner, &list);
    throng_free_obstacle_list(&list);
    return status;
}
