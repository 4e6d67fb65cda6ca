/* A scenario as text that no longer depends on where its file was. */
#include <stdlib.h>

#include "engine/scenario/document.h"
#include "engine/scenario/files.h"
#include "engine/scenario/generators/generator.h"
#include "engine/support/error.h"

/* Unless the value is no text, or names no file. */
static throng_status anchor(const throng_scenario *scenario, json_t *name) {
    char *located = NULL;
    THRONG_TRY(throng_locate_file(scenario, json_string_value(name), &located));
    errno = 0;
    char *whole = located ? realpath(located, NULL) : NULL;
    /* JSON cannot hold a path that is not UTF-8; that one keeps its name. */
    if (whole) json_string_set(name, whole);
    const bool starved = errno == ENOMEM;
    free(whole);
    free(located);
    return starved ? OUT_OF_MEMORY() : THRONG_OK;
}

static throng_status anchor_meshes(const throng_scenario *scenario, json_t *node) {
    THRONG_TRY(anchor(scenario, json_object_get(node, "mesh")));
    for (size_t i = 0; i < json_array_size(node); ++i)
        THRONG_TRY(anchor_meshes(scenario, json_array_get(node, i)));
    for (void *at = json_object_iter(node); at; at = json_object_iter_next(node, at))
        THRONG_TRY(anchor_meshes(scenario, json_object_iter_value(at)));
    return THRONG_OK;
}

static throng_status anchor_files(const throng_scenario *scenario, json_t *root) {
    static const char *const keys[] = {"agents", "tasks", "map"};
    for (int i = 0; i < 3; ++i) THRONG_TRY(anchor(scenario, json_object_get(root, keys[i])));
    json_t *kernels = json_object_get(root, "kernels");
    for (void *at = json_object_iter(kernels); at; at = json_object_iter_next(kernels, at)) {
        json_t *entry = json_object_iter_value(at);
        THRONG_TRY(
            anchor(scenario, json_is_object(entry) ? json_object_get(entry, "file") : entry));
    }
    return anchor_meshes(scenario, root);
}

throng_status throng_scenario_dump(const throng_scenario *scenario, char **text) {
    REQUIRE(text);
    *text = NULL;
    REQUIRE(scenario);
    json_t *merged;
    THRONG_TRY(throng_with_built_in_keys(scenario->root, &merged));
    json_t *root = json_deep_copy(merged);
    json_decref(merged);
    throng_status status = root ? anchor_files(scenario, root) : OUT_OF_MEMORY();
    if (status == THRONG_OK && !(*text = throng_json_text(root, JSON_INDENT(2))))
        status =
            INVALID_UNLESS_NO_MEMORY("%s cannot be written as JSON in UTF-8", scenario->source);
    json_decref(root);
    return status;
}
