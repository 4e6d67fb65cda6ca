/* From a study file and the command line to the study that runs. */
#include <stdlib.h>
#include <string.h>

#include "bench/command/summary.h"
#include "bench/sweep/source.h"
#include "bench/sweep/study.h"

static int check_keys(const char *source, json_t *root) {
    static const char *const known[] = {"description", "scenario", "plan",   "set",  "grid",
                                        "seeds",       "steps",    "timing", "quick"};
    const char *key;
    json_t *value;
    json_object_foreach(root, key, value) {
        size_t i = 0;
        while (i < sizeof known / sizeof *known && strcmp(key, known[i]) != 0) ++i;
        if (i == sizeof known / sizeof *known)
            return complain(EXIT_BAD_INPUT,
                            "%s: unknown key \"%.64s\"; a study has description, scenario or plan, "
                            "set, grid, seeds, steps, timing and quick",
                            source, key);
        const bool wants_object = !strcmp(key, "set") || !strcmp(key, "grid") ||
                                  !strcmp(key, "quick") ||
                                  (!strcmp(key, "timing") && !json_is_boolean(value));
        if (wants_object && !json_is_object(value))
            return complain(EXIT_BAD_INPUT, "%s: %s must be an object", source, key);
    }
    return EXIT_SUCCESS;
}

static int take_quick_form(const char *source, json_t *root) {
    json_t *quick = json_object_get(root, "quick"), *value;
    if (!quick) return complain(EXIT_BAD_INPUT, "%s has no quick form", source);
    if (json_object_get(quick, "quick"))
        return complain(EXIT_BAD_INPUT, "%s: quick has no quick form of its own", source);
    if (check_keys(source, quick) != EXIT_SUCCESS) return EXIT_BAD_INPUT;
    const char *key;
    json_object_foreach(quick, key, value) {
        if (json_object_update(json_object_get(root, key), value) != 0)
            json_object_set(root, key, value);
    }
    return EXIT_SUCCESS;
}

static json_t *parse_value(const char *text, size_t length) {
    json_t *value = json_loadb(text, length, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, NULL);
    return value ? value : json_stringn(text, length);
}

/* Values are JSON, or else words. */
static json_t *parse_values(const char *text) {
    json_t *bracketed = json_sprintf("[%s]", text);
    json_t *list = bracketed ? json_loads(json_string_value(bracketed), 0, NULL) : NULL;
    json_decref(bracketed);
    if (list) return list;
    if (!strcmp(text, "cores") || !strcmp(text, "available")) return json_string(text);
    list = json_array();
    for (size_t length;; text += length + 1) {
        length = strcspn(text, ",");
        if (json_array_append_new(list, parse_value(text, length)) != 0) json_array_clear(list);
        if (!text[length] || !json_array_size(list)) return list;
    }
}

/* It applies after the study's own keys, and takes the place of an axis. */
static bool fix_key(json_t *root, const char *key, json_t *value) {
    json_t *set = json_object_get(root, "set");
    json_object_del(json_object_get(root, "grid"), key);
    json_object_del(set, key);
    return json_object_set_new(set, key, value) == 0;
}

static int apply_options(const study_request *request, json_t *root) {
    const common_options *common = &request->common;
    for (int i = 0; i < request->axis_count; ++i) {
        const char *text = request->axes[i], *equals = strchr(text, '=');
        if (!equals || json_object_setn_new(json_object_get(root, "grid"), text,
                                            (size_t)(equals - text), parse_values(equals + 1)))
            return complain(EXIT_BAD_INPUT, "--grid takes KEY=A,B,..., not \"%s\"", text);
    }
    for (const setting *s = common->settings; s < common->settings + common->setting_count; ++s)
        if (!fix_key(root, s->key, parse_value(s->value, strlen(s->value))))
            return complain(EXIT_BAD_INPUT, "the value for \"%s\" is not UTF-8", s->key);

    const throng_backend_def *backend = &common->backend;
    if (backend->name) fix_key(root, "backend", text_or_null(backend->name));
    if (backend->device >= 0) fix_key(root, "device", json_integer(backend->device));
    if (backend->lanes) fix_key(root, "lanes", json_integer(backend->lanes));
    if (request->seeds) json_object_set_new(root, "seeds", json_integer(request->seeds));
    json_t *timing = json_object_get(root, "timing");
    if (request->repeats && !timing) json_object_set_new(root, "timing", timing = json_object());
    if (request->repeats) json_object_set_new(timing, "repeats", json_integer(request->repeats));
    /* Otherwise it is how many runs go side by side, which changes no outcome. */
    if (backend->threads && timing) fix_key(root, "threads", json_integer(backend->threads));
    return EXIT_SUCCESS;
}

static bool says(const json_t *value, const char *word) {
    return json_is_string(value) && !strcmp(json_string_value(value), word);
}

static void adapt_to_machine(json_t *grid) {
    if (says(json_object_get(grid, "threads"), "cores")) {
        json_t *counts = json_array();
        const int cores = throng_get_cpu().threads;
        for (int threads = 1; threads < cores; threads *= 2)
            json_array_append_new(counts, json_integer(threads));
        json_array_append_new(counts, json_integer(cores));
        json_object_set_new(grid, "threads", counts);
    }
    if (says(json_object_get(grid, "backend"), "available")) {
        throng_device device;
        const bool has_device = throng_get_device(0, &device);
        if (!has_device) complain(0, "warning: no OpenCL device here, so the study has no opencl");
        json_object_set_new(grid, "backend",
                            json_pack("[ss s*]", "scalar", "simd", has_device ? "opencl" : NULL));
    }
}

static void add_default(json_t *object, const char *key, json_t *value) {
    if (!json_object_get(object, key)) json_object_set(object, key, value);
    json_decref(value);
}

/* After this, "set" and "grid" are there, and "timing" is an object or missing. */
static void gather_keys(json_t *root) {
    static const char *const shorthands[] = {"scenario", "plan", "steps"};
    add_default(root, "set", json_object());
    add_default(root, "grid", json_object());
    for (size_t i = 0; i < sizeof shorthands / sizeof *shorthands; ++i) {
        json_t *value = json_object_get(root, shorthands[i]);
        if (value) json_object_set(json_object_get(root, "set"), shorthands[i], value);
        json_object_del(root, shorthands[i]);
    }
    json_object_del(root, "quick");
    const json_t *timing = json_object_get(root, "timing");
    if (json_is_true(timing))
        json_object_set_new(root, "timing", json_object());
    else if (json_is_false(timing))
        json_object_del(root, "timing");
}

int define_study(const study_request *request, json_t **definition) {
    *definition = NULL;
    int status = load_study(request->source, definition);
    json_t *root = *definition;
    if (status == EXIT_SUCCESS) status = check_keys(request->source, root);
    if (status == EXIT_SUCCESS && request->quick) status = take_quick_form(request->source, root);
    if (status != EXIT_SUCCESS) return status;
    gather_keys(root);
    status = apply_options(request, root);
    adapt_to_machine(json_object_get(root, "grid"));
    return status;
}
