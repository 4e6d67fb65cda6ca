#include "engine/scenario/fields.h"

#include <stdlib.h>

#include "engine/scenario/document.h"
#include "engine/support/error.h"

throng_status throng_wrong_type(const char *name, const char *expected, const json_t *value) {
    char *text = throng_json_text(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    throng_set_error("%s must be %s, not %.60s", name, expected, text ? text : "that");
    free(text);
    return THRONG_ERROR_INVALID_ARGUMENT;
}

throng_status throng_unknown_word(const char *kind, const char *name, const char *const *known,
                                  size_t count) {
    if (count) return throng_unknown_name(kind, name, known, count);
    return INVALID("unknown %s \"%.64s\"; the scenario has none", kind, name);
}

throng_status throng_check_keys(json_t *object, const char *const *known, size_t count) {
    if (!json_is_object(object)) return throng_wrong_type("it", "an object", object);
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        size_t i = 0;
        while (i < count && strcmp(key, known[i]) != 0) ++i;
        if (i == count) return throng_unknown_name("key", key, known, count);
    }
    return THRONG_OK;
}

throng_status throng_read_number(const json_t *object, const char *key, value_range range,
                                 double *number) {
    const json_t *value = json_object_get(object, key);
    if (!value) return THRONG_OK;
    if (!json_is_number(value)) return throng_wrong_type(key, "a number", value);
    *number = json_number_value(value);
    return throng_check_value(key, *number, range);
}

throng_status throng_read_number_or_auto(const json_t *object, const char *key, value_range range,
                                         double *number) {
    const char *text = json_string_value(json_object_get(object, key));
    if (!text || strcmp(text, "auto") != 0) return throng_read_number(object, key, range, number);
    *number = THRONG_AUTO;
    return THRONG_OK;
}

throng_status throng_read_seed(const json_t *object, uint64_t *seed) {
    const json_t *value = json_object_get(object, "seed");
    /* A double would lose the low bits of a large one. */
    if (json_is_integer(value) && json_integer_value(value) >= 0) {
        *seed = (uint64_t)json_integer_value(value);
        return THRONG_OK;
    }
    double number = (double)*seed;
    if (throng_read_number(object, "seed", (value_range){0, 0x1p53, true}, &number) != THRONG_OK)
        return throng_wrong_type("seed", "a whole number from 0 to 2^63 - 1", value);
    *seed = (uint64_t)number;
    return THRONG_OK;
}

throng_status throng_read_flag(const json_t *object, const char *key, bool *flag) {
    const json_t *value = json_object_get(object, key);
    if (!value) return THRONG_OK;
    *flag = json_is_true(value);
    return json_is_boolean(value) ? THRONG_OK : throng_wrong_type(key, "true or false", value);
}

throng_status throng_read_text(const json_t *object, const char *key, const char **text) {
    const json_t *value = json_object_get(object, key);
    if (!value) return THRONG_OK;
    if (!json_is_string(value)) return throng_wrong_type(key, "a string", value);
    *text = json_string_value(value);
    return THRONG_OK;
}

throng_status throng_read_vector(const json_t *value, const char *name, int dimensions,
                                 double *vector) {
    if (!value) return THRONG_OK;
    for (size_t axis = 0; axis < (size_t)dimensions; ++axis) {
        const json_t *component = json_array_get(value, axis);
        if (json_array_size(value) != (size_t)dimensions || !json_is_number(component))
            return throng_wrong_type(name,
                                     dimensions == 2
                                         ? "two numbers, [x, y], in a world of 2 dimensions"
                                         : "three numbers, [x, y, z], in a world of 3 dimensions",
                                     value);
        vector[axis] = json_number_value(component);
    }
    return THRONG_OK;
}

throng_status throng_read_point(const json_t *object, const char *key, int dimensions,
                                double *point) {
    const json_t *value = json_object_get(object, key);
    THRONG_TRY(
        throng_read_vector(value, key, json_array_size(value) == AXES ? AXES : dimensions, point));
    return throng_check_field(key, point, dimensions, MOST_COORDINATE);
}
