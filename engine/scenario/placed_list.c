/* Reading placements, and the lists that have them. */
#include <stdlib.h>

#include "engine/scenario/fields.h"
#include "engine/scenario/placements.h"
#include "engine/support/error.h"
#include "engine/support/vectors.h"

enum { MOST_KEYS = 8 };

static const char *const kinds[] = {"arc",           "ring",  "disc",    "line",  "sphere",
                                    "random-sphere", "helix", "uniform", "normal"};
static const char *const keys[][MOST_KEYS + 1] = {
    {"type", "count", "center", "axis", "radius", "start_angle", "step_angle", "speed"},
    {"type", "count", "center", "axis", "radius", "start_angle", "speed"},
    {"type", "count", "center", "axis", "spacing", "start_angle", "heading", "speed"},
    {"type", "count", "from", "to", "heading", "speed"},
    {"type", "count", "center", "radius", "speed"},
    {"type", "count", "center", "radius", "speed"},
    {"type", "count", "from", "to", "radius", "start_angle", "step_angle", "speed"},
    {"type", "count", "center", "position_gain", "velocity_gain"},
    {"type", "count", "center", "position_gain", "velocity_gain"}};

static throng_status read_values(const json_t *object, placement *read) {
    const value_range length = {0, 1e9, false}, angle = ANGLE_RANGE, speed = {0, MOST_SPEED, false};
    const int dimensions = read->dimensions;
    THRONG_TRY(throng_read_point(object, "center", dimensions, read->center));
    THRONG_TRY(throng_read_point(object, "from", dimensions, read->from));
    THRONG_TRY(throng_read_point(object, "to", dimensions, read->to));
    THRONG_TRY(throng_read_point(object, "axis", 3, read->axis));
    THRONG_TRY(throng_read_number(object, "radius", length, &read->radius));
    THRONG_TRY(throng_read_number(object, "spacing", length, &read->spacing));
    THRONG_TRY(throng_read_number(object, "position_gain", length, &read->position_gain));
    THRONG_TRY(throng_read_number(object, "start_angle", angle, &read->start_angle));
    THRONG_TRY(throng_read_number(object, "step_angle", angle, &read->step_angle));
    THRONG_TRY(throng_read_number(object, "heading", angle, &read->heading));
    THRONG_TRY(throng_read_number(object, "speed", speed, &read->speed));
    return throng_read_number(object, "velocity_gain", speed, &read->velocity_gain);
}

throng_status throng_read_placement(json_t *object, int dimensions, placement *read) {
    const char *name = NULL;
    if (!json_is_object(object))
        return throng_wrong_type("it", "an object with a type and a count", object);
    THRONG_TRY(throng_read_text(object, "type", &name));
    if (!name || !json_object_get(object, "count")) return INVALID("it needs a type and a count");
    size_t kind = 0, key_count = 0;
    while (kind < COUNT_OF(kinds) && strcmp(name, kinds[kind]) != 0) ++kind;
    if (kind == COUNT_OF(kinds)) return throng_unknown_name("type", name, kinds, COUNT_OF(kinds));
    while (keys[kind][key_count]) ++key_count;
    THRONG_TRY(throng_check_keys(object, keys[kind], key_count));

    double count = 0;
    THRONG_TRY(
        throng_read_number(object, "count", (value_range){0, THRONG_MAX_AGENTS, true}, &count));
    *read = throng_default_placement((placement_kind)kind, (size_t)count, dimensions);
    THRONG_TRY(read_values(object, read));
    if (dimensions == 2 && (kind == PLACE_SPHERE || kind == PLACE_RANDOM_SPHERE ||
                            kind == PLACE_HELIX || read->axis[0] != 0 || read->axis[1] != 0))
        return INVALID("this %s leaves the plane; set \"dimensions\" to 3", name);
    if (distance_between(read->axis, (const double[AXES]){0}) < 1e-9 ||
        (kind == PLACE_HELIX && distance_between(read->from, read->to) < 1e-9))
        return INVALID("its axis has no length");
    return THRONG_OK;
}

throng_status throng_open_list(json_t *entries, const char *name, int dimensions,
                               placed_list *list) {
    const size_t size = json_array_size(entries);
    *list = (placed_list){.entries = entries, .count = size};
    if (entries && !json_is_array(entries)) return throng_wrong_type(name, "a list", entries);
    bool any = false;
    for (size_t i = 0; i < size; ++i)
        any |= json_object_get(json_array_get(entries, i), "placement") != NULL;
    if (!any) return THRONG_OK;
    list->ends = calloc(size, sizeof *list->ends);
    list->placements = calloc(size, sizeof *list->placements);
    if (!list->ends || !list->placements) return OUT_OF_MEMORY();
    list->count = 0;
    for (size_t i = 0; i < size; ++i) {
        json_t *rule = json_object_get(json_array_get(entries, i), "placement");
        if (rule && throng_read_placement(rule, dimensions, list->placements + i) != THRONG_OK)
            return INVALID("%s[%zu]: placement: %s", name, i, throng_last_error());
        list->ends[i] = list->count += rule ? list->placements[i].count : 1;
    }
    return THRONG_OK;
}

list_item throng_list_item(const placed_list *list, size_t index) {
    if (!list->ends) return (list_item){json_array_get(list->entries, index), index, NULL, 0};
    size_t low = 0, high = json_array_size(list->entries) - 1;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (list->ends[middle] <= index)
            low = middle + 1;
        else
            high = middle;
    }
    const placement *rule = list->placements + low;
    return (list_item){json_array_get(list->entries, low), low, rule->dimensions ? rule : NULL,
                       index - (low ? list->ends[low - 1] : 0)};
}

void throng_close_list(placed_list *list) {
    free(list->ends);
    free(list->placements);
}
