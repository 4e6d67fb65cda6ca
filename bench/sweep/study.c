/* Checking a definition, and finding its points. */
#include "bench/sweep/study.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "bench/sweep/row.h"

enum { USUAL_SEEDS = 10, USUAL_REPEATS = 5, USUAL_WARM_UP_STEPS = 20, MOST_AXES = 64 };
enum { MOST_CASES = 10000 };

int refuse_study(const char *name, const char *format, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return complain(EXIT_BAD_INPUT, "%s: %s", name, make_printable(message));
}

/* An axis is a list of values for one key, a list of lists for keys that vary together, or an
 * object of named cases. */
static size_t length_of(const json_t *axis) {
    return json_is_object(axis) ? json_object_size(axis) : json_array_size(axis);
}

/* Those between the commas of an axis's name, without the spaces round them. */
static json_t *keys_of(const char *name) {
    json_t *keys = json_array();
    for (size_t length;; name += length + 1) {
        name += strspn(name, " ");
        size_t kept = length = strcspn(name, ",");
        while (kept && name[kept - 1] == ' ') --kept;
        json_array_append_new(keys, json_stringn(name, kept));
        if (!name[length]) return keys;
    }
}

/* Setting an object replaces all that is in it. In a planner's keys, "_" stands for a space. */
static bool replaces(const char *a, const char *b) {
    while (*a && *b && (*a == *b || (strchr("_ ", *a) && strchr("_ ", *b)))) ++a, ++b;
    return !*a && (!*b || *b == '.');
}

bool axis_sets(const char *name, json_t *axis, const char *key) {
    json_t *keys = json_is_object(axis) ? NULL : keys_of(name), *one_case, *value;
    const char *label, *own;
    bool sets = false;
    size_t i;
    json_array_foreach(keys, i, value) sets |= replaces(json_string_value(value), key);
    json_object_foreach(axis, label, one_case) {
        json_object_foreach(one_case, own, value) sets |= replaces(own, key);
    }
    json_decref(keys);
    return sets;
}

static void set_last(json_t *settings, const char *key, json_t *value) {
    json_object_del(settings, key);
    json_object_set(settings, key, value);
}

static void apply_axis(const char *name, json_t *axis, size_t nth, json_t *settings,
                       json_t *labels) {
    const char *key;
    json_t *value;
    if (json_is_object(axis)) {
        void *at = json_object_iter(axis);
        while (nth--) at = json_object_iter_next(axis, at);
        json_object_set_new(labels, name, json_string(json_object_iter_key(at)));
        json_object_foreach(json_object_iter_value(at), key, value) set_last(settings, key, value);
        return;
    }
    json_t *keys = keys_of(name), *values = json_array_get(axis, nth);
    for (size_t i = 0; i < json_array_size(keys); ++i) {
        key = json_string_value(json_array_get(keys, i));
        value = json_array_size(keys) > 1 ? json_array_get(values, i) : values;
        set_last(settings, key, value);
        json_object_set(labels, key, value);
    }
    json_decref(keys);
}

/* For weak scaling. Anything but numbers stays, to be refused with the point. */
static void scale_agents(json_t *settings, json_t *labels) {
    const json_t *each = json_object_get(settings, "agents_per_thread");
    const json_t *threads = json_object_get(settings, "threads");
    if (!json_is_number(each) || !json_is_number(threads) || json_object_get(settings, "agents"))
        return;
    const double ranks = fmax(json_number_value(json_object_get(settings, "ranks")), 1);
    json_t *agents = json_real(json_number_value(each) * json_number_value(threads) * ranks);
    json_object_set(settings, "agents", agents);
    json_object_set_new(labels, "agents", agents);
    json_object_del(settings, "agents_per_thread");
}

void describe_point(const study *of, size_t index, json_t **settings, json_t **labels) {
    *settings = json_copy(json_object_get(of->definition, "set"));
    *labels = json_object();
    size_t stride = of->point_count;
    const char *name;
    json_t *axis;
    json_object_foreach(json_object_get(of->definition, "grid"), name, axis) {
        stride /= length_of(axis);
        apply_axis(name, axis, index / stride % length_of(axis), *settings, *labels);
    }
    scale_agents(*settings, *labels);
}

static bool has_shape(const json_t *value, size_t key_count, bool is_case) {
    return is_case ? json_is_object(value) : key_count == 1 || json_array_size(value) == key_count;
}

/* `varied` collects the keys and the names of all axes. */
static int check_axis(const study *of, const char *name, json_t *axis, json_t *varied) {
    json_t *keys = keys_of(name), *value;
    const size_t key_count = json_array_size(keys);
    bool shaped = length_of(axis) > 0, fresh = true;
    const char *label;
    size_t i;
    json_array_foreach(axis, i, value) shaped &= has_shape(value, key_count, false);
    json_object_foreach(axis, label, value) shaped &= has_shape(value, key_count, true);
    json_array_foreach(keys, i, value) {
        fresh &= !json_object_get(varied, json_string_value(value));
        json_object_set(varied, json_string_value(value), value);
    }
    json_decref(keys);
    if (!fresh) return refuse_study(of->name, "grid.%s: a key varies twice", name);
    if (json_object_size(axis) > MOST_CASES)
        return refuse_study(of->name, "grid.%s has more than %d cases", name, MOST_CASES);
    if (shaped) return EXIT_SUCCESS;
    return refuse_study(of->name, "grid.%s must be %s", name,
                        key_count > 1
                            ? "a list of lists, each with a value for every key"
                            : "a list of values, or an object of named cases that each hold "
                              "an object of keys");
}

/* Or its column would name a value that never ran. `later` is the grid's next entry. */
static int check_not_replaced(const study *of, json_t *grid, void *later, const char *key) {
    for (; later; later = json_object_iter_next(grid, later))
        if (axis_sets(json_object_iter_key(later), json_object_iter_value(later), key))
            return refuse_study(of->name, "the later axis \"%s\" would replace the values of %s",
                                json_object_iter_key(later), key);
    return EXIT_SUCCESS;
}

static int check_columns(const study *of, json_t *grid) {
    int status = EXIT_SUCCESS;
    const char *name;
    json_t *axis;
    json_object_foreach(grid, name, axis) {
        json_t *keys = json_is_object(axis) ? NULL : keys_of(name);
        void *later = json_object_iter_next(grid, json_object_key_to_iter(name));
        for (size_t i = 0; i < json_array_size(keys) && status == EXIT_SUCCESS; ++i)
            status =
                check_not_replaced(of, grid, later, json_string_value(json_array_get(keys, i)));
        json_decref(keys);
    }
    return status;
}

static int count_points(study *of) {
    json_t *grid = json_object_get(of->definition, "grid"), *varied = json_object(), *axis;
    int status = json_object_size(grid) > MOST_AXES
                     ? refuse_study(of->name, "a grid has at most %d axes", MOST_AXES)
                     : EXIT_SUCCESS;
    double points = 1;
    const char *name;
    json_object_foreach(grid, name, axis) {
        if (status == EXIT_SUCCESS) status = check_axis(of, name, axis, varied);
        points *= (double)length_of(axis);
    }
    json_decref(varied);
    if (status != EXIT_SUCCESS) return status;
    if (points > MOST_POINTS)
        return refuse_study(of->name, "the grid has %g points, and the most is %d", points,
                            MOST_POINTS);
    of->point_count = (size_t)points;
    return check_columns(of, grid);
}

/* Leaves the count in the object, also if it is the default. */
static int settle_count(const study *of, json_t *object, const char *key, int least, int *count) {
    const json_t *given = json_object_get(object, key);
    const double value = !given ? *count : json_is_number(given) ? json_number_value(given) : -1;
    if (value < least || value > MOST_RUNS || value != floor(value))
        return refuse_study(of->name, "%s must be a whole number from %d to %d", key, least,
                            MOST_RUNS);
    *count = (int)value;
    json_object_set_new(object, key, json_integer(*count));
    return EXIT_SUCCESS;
}

static int settle_counts(study *of) {
    json_t *timing = json_object_get(of->definition, "timing");
    of->timing = timing != NULL;
    of->seeds = timing ? 1 : USUAL_SEEDS;
    of->repeats = timing ? USUAL_REPEATS : 1;
    of->warm_up = !timing ? 0 : of->plans ? 1 : USUAL_WARM_UP_STEPS;
    if (settle_count(of, of->definition, "seeds", 1, &of->seeds) ||
        (timing && (settle_count(of, timing, "repeats", 1, &of->repeats) ||
                    settle_count(of, timing, "warm_up", 0, &of->warm_up))))
        return EXIT_BAD_INPUT;
    if (json_object_size(timing) > 2)
        return refuse_study(of->name, "timing has only warm_up and repeats");
    if (run_count(of) > MOST_RUNS)
        return complain(EXIT_BAD_INPUT, "%s has %zu runs, and the most is %d", of->name,
                        run_count(of), MOST_RUNS);
    return EXIT_SUCCESS;
}

int open_study(const char *name, json_t *definition, study *opened) {
    *opened = (study){.name = name, .definition = definition, .keys = json_array()};
    if (count_points(opened) != EXIT_SUCCESS) return EXIT_BAD_INPUT;
    json_t *settings, *labels, *value;
    describe_point(opened, 0, &settings, &labels);
    opened->plans = json_object_get(settings, "plan") != NULL;
    const char *key;
    json_object_foreach(labels, key, value) json_array_append_new(opened->keys, json_string(key));
    json_decref(settings);
    json_decref(labels);
    return settle_counts(opened);
}

void free_study(study *opened) {
    json_decref(opened->definition);
    json_decref(opened->keys);
}
