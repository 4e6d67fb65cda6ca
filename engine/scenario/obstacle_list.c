#include "engine/scenario/obstacle_list.h"

#include <stdlib.h>

#include "engine/scenario/fields.h"
#include "engine/support/error.h"
#include "engine/support/system.h"

/* Gives the place for the next polygon's vertices. */
static throng_status make_room(obstacle_list *list, size_t vertices, double **place) {
    THRONG_TRY(throng_grow(&list->defs, &list->capacity, list->count + 1, sizeof *list->defs));
    THRONG_TRY(throng_grow(&list->vertices, &list->vertex_capacity,
                           list->vertex_count + vertices + 1, 2 * sizeof(double)));
    *place = list->vertices + 2 * list->vertex_count;
    return THRONG_OK;
}

static void keep_polygon(obstacle_list *list, size_t vertices) {
    list->defs[list->count++].vertex_count = vertices;
    list->vertex_count += vertices;
}

throng_status throng_take_solid(obstacle_list *list, const throng_solid_def *solid) {
    THRONG_TRY(throng_grow(&list->solids, &list->solid_capacity, list->solid_count + 1,
                           sizeof *list->solids));
    list->solids[list->solid_count++] = *solid;
    return THRONG_OK;
}

static throng_status read_polygon(const json_t *polygon, obstacle_list *list) {
    if (!json_is_array(polygon)) return throng_wrong_type("polygon", "a list of vertices", polygon);

    double *place;
    THRONG_TRY(make_room(list, json_array_size(polygon), &place));
    for (size_t i = 0; i < json_array_size(polygon); ++i)
        if (throng_read_vector(json_array_get(polygon, i), "a vertex", 2, place + 2 * i) !=
            THRONG_OK)
            return INVALID("polygon[%zu]: %s", i, throng_last_error());
    keep_polygon(list, json_array_size(polygon));
    return THRONG_OK;
}

static throng_status check_pair(json_t *object, const char *first, const char *second) {
    const char *const keys[] = {first, second};
    THRONG_TRY(throng_check_keys(object, keys, 2));
    return json_object_size(object) == 2 ? THRONG_OK : INVALID("it needs %s and %s", first, second);
}

static throng_status read_sphere(json_t *sphere, int dimensions, throng_solid_def *solid) {
    THRONG_TRY(check_pair(sphere, "center", "radius"));
    THRONG_TRY(
        throng_read_vector(json_object_get(sphere, "center"), "center", dimensions, solid->min));
    memcpy(solid->max, solid->min, sizeof solid->max);
    return throng_read_number(
        sphere, "radius", (value_range){dimensions == 2 ? 0 : 1e-6, 1e6, false}, &solid->radius);
}

static throng_status read_box(json_t *box, int dimensions, throng_solid_def *solid) {
    THRONG_TRY(check_pair(box, "min", "max"));
    THRONG_TRY(throng_read_vector(json_object_get(box, "min"), "min", dimensions, solid->min));
    return throng_read_vector(json_object_get(box, "max"), "max", dimensions, solid->max);
}

throng_status throng_read_obstacle(json_t *object, int dimensions, bool for_planner,
                                   obstacle_list *list) {
    static const char *const kinds[] = {"polygon", "sphere", "box", "circle"};
    THRONG_TRY(throng_check_keys(object, kinds, COUNT_OF(kinds) - !for_planner));
    json_t *polygon = dimensions == 2 ? json_object_get(object, "polygon") : NULL;
    json_t *ball = json_object_get(object, dimensions == 2 ? "circle" : "sphere");
    json_t *box = dimensions == 3 || for_planner ? json_object_get(object, "box") : NULL;
    if (json_object_size(object) != 1 || !(polygon || ball || box))
        return INVALID("in %d dimensions it must be one %s", dimensions,
                       dimensions == 3 ? "sphere or box"
                       : for_planner   ? "circle, box or polygon"
                                       : "polygon");
    if (polygon) return read_polygon(polygon, list);

    throng_solid_def solid = {0};
    THRONG_TRY(box ? read_box(box, dimensions, &solid) : read_sphere(ball, dimensions, &solid));
    return box ? throng_take_box(list, &solid, dimensions) : throng_take_solid(list, &solid);
}

throng_status throng_take_outline(void *list, const double *corners, size_t count) {
    double *place;
    THRONG_TRY(make_room(list, count, &place));
    memcpy(place, corners, 2 * count * sizeof *corners);
    keep_polygon(list, count);
    return THRONG_OK;
}

throng_status throng_take_box(obstacle_list *list, const throng_solid_def *box, int dimensions) {
    const double *a = box->min, *b = box->max;
    const double corners[] = {a[0], a[1], b[0], a[1], b[0], b[1], a[0], b[1]};
    return dimensions == 3 ? throng_take_solid(list, box) : throng_take_outline(list, corners, 4);
}

void throng_point_at_vertices(obstacle_list *list) {
    const double *vertices = list->vertices;
    for (size_t i = 0; i < list->count; vertices += 2 * list->defs[i++].vertex_count)
        list->defs[i].vertices = vertices;
}

void throng_free_obstacle_list(obstacle_list *list) {
    free(list->solids);
    free(list->defs);
    free(list->vertices);
}
