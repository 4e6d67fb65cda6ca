/* Opening and editing a scenario's document. */
#include "engine/scenario/scenario.h"

#include <stdlib.h>

#include "engine/scenario/document.h"
#include "engine/scenario/files.h"
#include "engine/scenario/generators/generator.h"
#include "engine/support/error.h"

static throng_status load(const char *path, json_t **root) {
    if (throng_is_bare_name(path)) {
        throng_unknown_generator("scenario", path);
        return FAIL(THRONG_ERROR_FILE, "%s: no such file, and an %s", path, throng_last_error());
    }
    THRONG_TRY(throng_load_json(path, "put the agents in a CSV table", root));
    return json_is_object(*root) ? THRONG_OK
                                 : INVALID("%s: a scenario must be a JSON object", path);
}

/* The key that makes a whole scenario of a source that is no JSON file, or NULL. */
static const char *key_for(const char *source) {
    if (throng_find_generator(source)) return "generator";
    if (throng_has_extension(source, ".map")) return "map";
    if (throng_has_extension(source, ".csv") || throng_has_extension(source, ".tsv"))
        return "agents";
    return throng_has_extension(source, ".scen") ? "tasks" : NULL;
}

throng_status throng_scenario_open(const char *source, throng_scenario **scenario) {
    REQUIRE(scenario);
    *scenario = NULL;
    REQUIRE(source);
    throng_scenario *opened = calloc(1, sizeof *opened);
    if (!opened) return OUT_OF_MEMORY();
    opened->source = strdup(source);

    throng_status status = THRONG_OK;
    const char *key = key_for(source);
    opened->is_json = !key;
    /* A path need not be UTF-8. */
    if (key)
        opened->root = json_pack("{so}", key, json_string_nocheck(source));
    else
        status = load(source, &opened->root);
    if (status == THRONG_OK && (!opened->root || !opened->source)) status = OUT_OF_MEMORY();

    /* Now, so that a setting can reach into them. */
    json_t *own = opened->root;
    if (status == THRONG_OK) status = throng_with_built_in_keys(own, &opened->root);
    if (status == THRONG_OK || opened->root != own) json_decref(own);

    if (status == THRONG_OK)
        *scenario = opened;
    else
        throng_scenario_destroy(opened);
    return status;
}

void throng_scenario_destroy(throng_scenario *scenario) {
    if (!scenario) return;
    json_decref(scenario->root);
    free(scenario->text);
    free(scenario->source);
    free(scenario);
}

/* A setting never changes a document in place, so the two can share it. */
throng_status throng_scenario_copy(const throng_scenario *scenario, throng_scenario **copy) {
    REQUIRE(copy);
    *copy = NULL;
    REQUIRE(scenario);
    throng_scenario *made = malloc(sizeof *made);
    if (!made) return OUT_OF_MEMORY();
    *made = (throng_scenario){.root = json_incref(scenario->root),
                              .source = strdup(scenario->source),
                              .is_json = scenario->is_json,
                              .added = scenario->added};
    if (!made->source) {
        throng_scenario_destroy(made);
        return OUT_OF_MEMORY();
    }
    *copy = made;
    return THRONG_OK;
}

/* A count that replaces a .scen file as "agents" means so many of its tasks. */
static throng_status keep_tasks(const json_t *before, json_t *after) {
    json_t *name = json_object_get(before, "agents");
    if (!throng_has_extension(json_string_value(name), ".scen") ||
        !json_is_number(json_object_get(after, "agents")))
        return THRONG_OK;
    return json_object_set(after, "tasks", name) ? OUT_OF_MEMORY() : THRONG_OK;
}

throng_status throng_scenario_set(throng_scenario *scenario, const char *key, const char *value) {
    REQUIRE(scenario);
    REQUIRE(key);
    REQUIRE(value);
    char *name = strstr(key, "planner.") == key ? throng_spaced_key(key) : strdup(key);
    if (!name) return OUT_OF_MEMORY();
    json_t *root;
    throng_status status =
        throng_with_setting(scenario->root, scenario->source, name, value, &root);
    free(name);
    THRONG_TRY(status);
    status = keep_tasks(scenario->root, root);
    json_decref(status == THRONG_OK ? scenario->root : root);
    if (status == THRONG_OK) scenario->root = root;
    return status;
}

const char *throng_scenario_get(throng_scenario *scenario, const char *key) {
    if (!scenario || !key) return NULL;
    free(scenario->text);
    return scenario->text = throng_json_text(json_object_get(scenario->root, key),
                                             JSON_ENCODE_ANY | JSON_COMPACT);
}

throng_status throng_scenario_add_algorithm(throng_scenario *scenario,
                                            const throng_algorithm_def *def) {
    REQUIRE(scenario);
    return throng_list_custom(&scenario->added, def);
}
