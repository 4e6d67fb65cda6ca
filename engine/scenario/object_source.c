#include <stdlib.h>

#include "engine/bodies/bodies.h"
#include "engine/scenario/agent_fields.h"
#include "engine/scenario/draws.h"
#include "engine/scenario/fields.h"
#include "engine/scenario/scenery.h"
#include "engine/support/error.h"
#include "engine/support/system.h"

#define ANY_NUMBER ((value_range){-MOST_COORDINATE, MOST_COORDINATE, false})

/* One object's path at a time. */
typedef struct {
    double *values;
    size_t capacity;
} path_buffer;

static throng_status read_orbit(json_t *orbit, throng_object_def *def) {
    static const char *const keys[] = {"radius", "speed", "inclination", "phase"};
    double *const values[] = {&def->orbit_radius, &def->orbit_speed, &def->orbit_inclination,
                              &def->orbit_phase};
    THRONG_TRY(throng_check_keys(orbit, keys, COUNT_OF(keys)));
    for (size_t i = 0; i < COUNT_OF(keys); ++i)
        THRONG_TRY(throng_read_number(orbit, keys[i], ANY_NUMBER, values[i]));
    return THRONG_OK;
}

static throng_status read_path(const json_t *path, int dimensions, path_buffer *buffer,
                               throng_object_def *def) {
    if (!path) return THRONG_OK;
    if (!json_is_array(path)) return throng_wrong_type("path", "a list", path);
    def->path_count = json_array_size(path);
    THRONG_TRY(
        throng_grow(&buffer->values, &buffer->capacity, def->path_count, 4 * sizeof(double)));
    def->path = buffer->values;
    for (size_t i = 0; i < def->path_count; ++i) {
        const json_t *key = json_array_get(path, i);
        for (size_t part = 0; part < 4; ++part) {
            const json_t *value = json_array_get(key, part);
            if (json_array_size(key) != (size_t)dimensions + 1 || (value && !json_is_number(value)))
                return throng_wrong_type("each entry of path",
                                         dimensions == 2 ? "[time, x, y]" : "[time, x, y, z]", key);
            buffer->values[4 * i + part] = json_number_value(value);
        }
    }
    return THRONG_OK;
}

/* Half extents make it a box. The plane has no use for the third. */
static throng_status read_shape(const json_t *object, int dimensions, throng_object_def *def) {
    const json_t *extents = json_object_get(object, "half_extents");
    if (extents) def->hit_box = "box";
    THRONG_TRY(throng_read_text(object, "hit_box", &def->hit_box));
    if (extents && strcmp(def->hit_box, "box") != 0 && strcmp(def->hit_box, "aabb") != 0)
        return INVALID("half_extents are for a box or an aabb, and its hit_box is %.32s",
                       def->hit_box);
    THRONG_TRY(throng_read_vector(extents, "half_extents",
                                  json_array_size(extents) == 3 ? 3 : dimensions,
                                  def->half_extents));
    THRONG_TRY(throng_read_text(object, "mesh", &def->mesh));
    return throng_read_number_or_auto(object, "radius", (value_range){1e-6, 1e9, false},
                                      &def->radius);
}

static throng_status read_object(const scenario_settings *settings, list_item item, size_t index,
                                 path_buffer *buffer, throng_object_def *def) {
    static const char *const keys[] = {"position",     "placement", "velocity", "radius",
                                       "half_extents", "hit_box",   "mesh",     "spin",
                                       "orbit",        "path",      LABEL_KEYS, ATTITUDE_KEYS};
    const int dimensions = settings->world.dimensions;
    json_t *object = item.object, *spin = json_object_get(object, "spin"),
           *orbit = json_object_get(object, "orbit");
    THRONG_TRY(throng_check_keys(object, keys, COUNT_OF(keys)));
    THRONG_TRY(throng_check_place(item, json_object_get(object, "path") || orbit));
    if (item.rule) {
        const spot place = throng_place(item.rule, item.nth,
                                        (draw_key){settings->world.seed, index, OBJECT_DRAWS});
        memcpy(def->start.position, place.position, sizeof place.position);
        memcpy(def->start.velocity, place.velocity, sizeof place.velocity);
        throng_face(place.facing, def->start.attitude);
    }
    THRONG_TRY(throng_read_point(object, "position", dimensions, def->start.position));
    THRONG_TRY(throng_read_point(object, "velocity", dimensions, def->start.velocity));
    THRONG_TRY(throng_read_attitude_keys(object, def->start.attitude));
    THRONG_TRY(throng_read_label(object, &def->label));
    THRONG_TRY(read_shape(object, dimensions, def));
    THRONG_TRY(json_is_array(spin) ? throng_read_vector(spin, "spin", 3, def->spin)
                                   : throng_read_number(object, "spin", ANY_NUMBER, def->spin + 2));
    if (orbit && read_orbit(orbit, def) != THRONG_OK)
        return INVALID("orbit: %s", throng_last_error());
    throng_scatter(settings, index, OBJECT_DRAWS, def->start.position, def->start.velocity);
    return read_path(json_object_get(object, "path"), dimensions, buffer, def);
}

throng_status throng_add_scenario_objects(const agent_source *source, throng_world *world) {
    placed_list list;
    path_buffer buffer = {0};
    throng_status status = throng_open_list(json_object_get(source->scenario->root, "objects"),
                                            "objects", source->settings->world.dimensions, &list);
    if (status == THRONG_OK && list.count > MOST_OBJECTS)
        status = INVALID("a world holds at most %d objects", MOST_OBJECTS);
    for (size_t index = 0; status == THRONG_OK && index < list.count; ++index) {
        const list_item item = throng_list_item(&list, index);
        throng_object_def def = throng_default_object_def();
        status = read_object(source->settings, item, index, &buffer, &def);
        if (status == THRONG_OK) status = throng_world_add_objects(world, &def, 1, NULL);
        if (status != THRONG_OK)
            throng_set_error("objects[%zu]: %s", item.number, throng_last_error());
    }
    free(buffer.values);
    throng_close_list(&list);
    return status;
}
