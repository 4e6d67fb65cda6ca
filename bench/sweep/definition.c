/* From a study file and the command line to the study that runs. */
#include <stdlib.h>
#include <string.h>

#include "bench/ranks/ranks.h"
#include "bench/sweep/source.h"
#include "bench/sweep/study.h"
#include "bench/sweep/values.h"

static int check_keys(const char *source, json_t *root) {
    static const char *const known[] = {"description", "scenario", "plan",   "set",  "grid",
                                        "seeds",       "steps",    "timing", "quick"};
    const char *key;
    json_t *value;
    json_object_foreach(root, key, value) {
        size_t i = 0;
        while (i < sizeof known / sizeof *known && strcmp(key, known[i]) != 0) ++i;
        if (i == sizeof known / sizeof *known)
            return refuse_study(source,
                                "unknown key \"%.64s\"; a study has description, scenario or plan, "
                                "set, grid, seeds, steps, timing and quick",
                                key);
        const bool wants_object = !strcmp(key, "set") || !strcmp(key, "grid") ||
                                  !strcmp(key, "quick") ||
                                  (!strcmp(key, "timing") && !json_is_boolean(value));
        if (wants_object && !json_is_object(value))
            return refuse_study(source, "%s must be an object", key);
    }
    return EXIT_SUCCESS;
}

static int take_quick_form(const char *source, json_t *root) {
    json_t *quick = json_object_get(root, "quick"), *value;
    if (!quick) return complain(EXIT_BAD_INPUT, "%s has no quick form", source);
    if (json_object_get(quick, "quick"))
        return refuse_study(source, "quick has no quick form of its own");
    if (check_keys(source, quick) != EXIT_SUCCESS) return EXIT_BAD_INPUT;
    const char *key;
    json_object_foreach(quick, key, value) {
        if (json_object_update(json_object_get(root, key), value) != 0)
            json_object_set(root, key, value);
    }
    return EXIT_SUCCESS;
}

/* Takes over the value. It applies after the study's own keys, and takes the place of an axis. */
static int fix_key(const char *source, json_t *root, const char *key, json_t *value) {
    json_t *set = json_object_get(root, "set"), *grid = json_object_get(root, "grid"), *axis;
    json_object_del(grid, key);
    json_object_del(set, key);
    if (json_object_set_new(set, key, value) != 0)
        return refuse_study(source, "the value for \"%s\" is not UTF-8", key);
    const char *name;
    json_object_foreach(grid, name, axis) {
        if (axis_sets(name, axis, key))
            return refuse_study(source, "an option sets %s, which the axis \"%s\" varies", key,
                                name);
    }
    return EXIT_SUCCESS;
}

static int fix_keys(const study_request *request, json_t *root) {
    const char *source = request->source;
    const common_options *common = &request->common;
    const throng_backend_def *backend = &common->backend;
    for (const setting *s = common->settings; s < common->settings + common->setting_count; ++s)
        if (fix_key(source, root, s->key, parse_value(s->value, strlen(s->value))))
            return EXIT_BAD_INPUT;
    /* In an outcome study, --threads is how many runs go side by side, and no part of the study. */
    const bool fixes_threads = backend->threads && json_object_get(root, "timing");
    const bool refused =
        (backend->name && fix_key(source, root, "backend", json_string(backend->name))) ||
        (backend->device >= 0 && fix_key(source, root, "device", json_integer(backend->device))) ||
        (backend->lanes && fix_key(source, root, "lanes", json_integer(backend->lanes))) ||
        (fixes_threads && fix_key(source, root, "threads", json_integer(backend->threads)));
    return refused ? EXIT_BAD_INPUT : EXIT_SUCCESS;
}

static int apply_options(const study_request *request, json_t *root) {
    for (int i = 0; i < request->axis_count; ++i) {
        const char *text = request->axes[i], *equals = strchr(text, '=');
        char *key = equals ? strndup(text, (size_t)(equals - text)) : NULL;
        const bool added = key && !json_object_set_new(json_object_get(root, "grid"), key,
                                                       parse_values(equals + 1));
        free(key);
        if (!added) return complain(EXIT_BAD_INPUT, "--grid takes KEY=A,B,..., not \"%s\"", text);
    }
    if (request->seeds) json_object_set_new(root, "seeds", json_integer(request->seeds));
    json_t *timing = json_object_get(root, "timing");
    if (request->repeats && !timing) json_object_set_new(root, "timing", timing = json_object());
    if (request->repeats) json_object_set_new(timing, "repeats", json_integer(request->repeats));
    return fix_keys(request, root);
}

static bool says(const json_t *value, const char *word) {
    return json_is_string(value) && !strcmp(json_string_value(value), word);
}

static json_t *doublings_up_to(int most) {
    json_t *counts = json_array();
    for (int count = 1; count < most; count *= 2)
        json_array_append_new(counts, json_integer(count));
    json_array_append_new(counts, json_integer(most));
    return counts;
}

static void adapt_to_machine(json_t *grid) {
    if (says(json_object_get(grid, "threads"), "cores"))
        json_object_set_new(grid, "threads", doublings_up_to(throng_get_cpu().threads));
    if (says(json_object_get(grid, "ranks"), "all")) {
        if (rank_count() == 1) complain(0, "warning: without mpirun, the study has one rank only");
        json_object_set_new(grid, "ranks", doublings_up_to(rank_count()));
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
