#include "engine/scenario/obstacle_source.h"

#include <stdlib.h>
#include <throng/obstacles.h>

#include "engine/scenario/fields.h"
#include "engine/support/error.h"
#include "engine/support/system.h"

/* The defs get their pointers last, because `vertices` moves as it grows. */
typedef struct {
    throng_obstacle_def *defs;
    size_t count, capacity;
    double *vertices;
    size_t vertex_count, vertex_capacity;
} polygon_list;

/* Gives the place for the next polygon's vertices. */
static throng_status make_room(polygon_list *list, size_t vertices, double **place) {
    THRONG_TRY(throng_grow(&list->defs, &list->capacity, list->count + 1, sizeof *list->defs));
    THRONG_TRY(throng_grow(&list->vertices, &list->vertex_capacity,
                           list->vertex_count + vertices + 1, 2 * sizeof(double)));
    *place = list->vertices + 2 * list->vertex_count;
    return THRONG_OK;
}

static void keep_polygon(polygon_list *list, size_t vertices) {
    list->defs[list->count++].vertex_count = vertices;
    list->vertex_count += vertices;
}

static throng_status read_polygon(json_t *object, polygon_list *list) {
    static const char *const known[] = {"polygon"};
    THRONG_TRY(throng_check_keys(object, known, COUNT_OF(known)));
    const json_t *polygon = json_object_get(object, "polygon");
    if (!polygon) return INVALID("polygon is missing");
    if (!json_is_array(polygon)) return throng_wrong_type("polygon", "a list of vertices", polygon);

    double *place;
    THRONG_TRY(make_room(list, json_array_size(polygon), &place));
    for (size_t i = 0; i < json_array_size(polygon); ++i)
        if (throng_read_vector(json_array_get(polygon, i), "a vertex", place + 2 * i) != THRONG_OK)
            return INVALID("polygon[%zu]: %s", i, throng_last_error());
    keep_polygon(list, json_array_size(polygon));
    return THRONG_OK;
}

static throng_status gather(const json_t *listed, const scenario_settings *settings,
                            polygon_list *list) {
    if (listed && !json_is_array(listed)) return throng_wrong_type("obstacles", "a list", listed);
    for (size_t i = 0; i < json_array_size(listed); ++i) {
        const throng_status status = read_polygon(json_array_get(listed, i), list);
        if (status != THRONG_OK) return FAIL(status, "obstacles[%zu]: %s", i, throng_last_error());
    }
    for (size_t i = 0; settings->maker && settings->maker->make_obstacle; ++i) {
        double *place;
        THRONG_TRY(make_room(list, MOST_GENERATED_VERTICES, &place));
        const size_t vertices = settings->maker->make_obstacle(&settings->input, i, place);
        if (!vertices) break;
        keep_polygon(list, vertices);
    }
    const double *vertices = list->vertices;
    for (size_t i = 0; i < list->count; vertices += 2 * list->defs[i++].vertex_count)
        list->defs[i].vertices = vertices;
    return THRONG_OK;
}

throng_status throng_add_scenario_obstacles(const json_t *root, const scenario_settings *settings,
                                            throng_world *world) {
    polygon_list list = {0};
    throng_status status = gather(json_object_get(root, "obstacles"), settings, &list);
    if (status == THRONG_OK)
        status = throng_world_add_obstacles(world, list.defs, list.count, NULL);
    free(list.defs);
    free(list.vertices);
    return status;
}
