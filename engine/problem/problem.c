/* Opening and editing a problem's document, and making a planner of it. */
#include "engine/problem/problem.h"

#include <stdlib.h>
#include <throng/catalog.h>
#include <unistd.h>

#include "engine/scenario/document.h"
#include "engine/scenario/files.h"
#include "engine/scenario/text_file.h"
#include "engine/support/c_locale.h"

/* scenarios/planning/examples.json, embedded by the build. */
extern const char throng_example_problems[];

enum { MOST_EXAMPLES = 32 };

static struct {
    pthread_once_t once;
    json_t *all;
    const char *names[MOST_EXAMPLES];
    size_t count;
} examples = {PTHREAD_ONCE_INIT, NULL, {0}, 0};

static void list_examples(void) {
    IN_C_LOCALE;
    examples.all = json_loads(throng_example_problems, 0, NULL);
    for (void *at = json_object_iter(examples.all); at && examples.count < MOST_EXAMPLES;
         at = json_object_iter_next(examples.all, at))
        examples.names[examples.count++] = json_object_iter_key(at);
}

bool throng_get_example_problem(int index, throng_entry *entry) {
    pthread_once(&examples.once, list_examples);
    if (!entry || index < 0 || (size_t)index >= examples.count) return false;
    const json_t *example = json_object_get(examples.all, examples.names[index]);
    *entry = (throng_entry){examples.names[index], NULL,
                            json_string_value(json_object_get(example, "description"))};
    return true;
}

static throng_status load(const char *source, json_t **root) {
    pthread_once(&examples.once, list_examples);
    if (!examples.count) return OUT_OF_MEMORY();
    const json_t *example = json_object_get(examples.all, source);
    if (example) return (*root = json_deep_copy(example)) ? THRONG_OK : OUT_OF_MEMORY();
    if (throng_is_bare_name(source)) {
        throng_unknown_name("example", source, examples.names, examples.count);
        return FAIL(THRONG_ERROR_FILE, "%s: no such file, and an %s", source, throng_last_error());
    }
    if (!throng_has_extension(source, ".yaml") && !throng_has_extension(source, ".yml"))
        return throng_load_json(source, "put the circles in an obstacle file", root);
    json_t *document;
    throng_status status = throng_load_yaml(source, &document);
    if (status == THRONG_OK) status = throng_within(source, throng_from_dynobench(document, root));
    json_decref(document);
    return status;
}

/* Takes over `root`. */
static throng_status wrap(throng_status status, json_t *root, const char *source,
                          throng_problem **problem) {
    if (status == THRONG_OK && !json_is_object(root))
        status = INVALID("%s: a config must be a JSON object", source);
    throng_problem *made = status == THRONG_OK ? malloc(sizeof *made) : NULL;
    if (made && (made->source = strdup(source))) {
        made->root = root;
        *problem = made;
        return THRONG_OK;
    }
    free(made);
    json_decref(root);
    return status == THRONG_OK ? OUT_OF_MEMORY() : status;
}

throng_status throng_problem_open(const char *source, throng_problem **problem) {
    REQUIRE(problem);
    *problem = NULL;
    REQUIRE(source);
    json_t *root = NULL;
    const throng_status status = load(source, &root);
    return wrap(status, root, source, problem);
}

throng_status throng_problem_parse(const char *json, throng_problem **problem) {
    IN_C_LOCALE;
    REQUIRE(problem);
    *problem = NULL;
    REQUIRE(json);
    json_error_t error;
    errno = 0;
    json_t *root = json_loads(json, JSON_REJECT_DUPLICATES, &error);
    if (!root) return throng_bad_json("config", &error);
    return wrap(THRONG_OK, root, "config", problem);
}

void throng_problem_destroy(throng_problem *problem) {
    if (!problem) return;
    json_decref(problem->root);
    free(problem->source);
    free(problem);
}

/* So that a key can reach into a list or an object that only the model's defaults have. */
static throng_status adopt_default(const throng_problem *problem, const char *key) {
    errno = 0;
    json_t *root = problem->root;
    plan_settings *unused = calloc(1, sizeof *unused);
    json_t *full = NULL;
    if (unused && throng_choose_model(root, NULL, unused, &full) == THRONG_OK) {
        /* The default grid is added on the way, however that ends. */
        if (strstr(key, "grid resolution.") == key)
            throng_read_config(&(throng_problem){full, problem->source}, unused);
        free(unused->samples);
        const char *model = "model.";
        const bool in_model = !strncmp(key, model, strlen(model));
        const char *rest = key + (in_model ? strlen(model) : 0);
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(rest, "."), rest);
        json_t *value = json_object_get(in_model ? json_object_get(full, "model") : full, name);
        if (value && strchr(rest, '.'))
            json_object_set(in_model ? json_object_get(root, "model") : root, name, value);
    }
    /* Any other failure shows again when the planner is created. */
    const bool starved = !unused || errno == ENOMEM;
    json_decref(full);
    free(unused);
    return starved ? OUT_OF_MEMORY() : THRONG_OK;
}

throng_status throng_problem_set(throng_problem *problem, const char *key, const char *value) {
    REQUIRE(problem);
    REQUIRE(key);
    REQUIRE(value);
    char *spaced = throng_spaced_key(key);
    if (!spaced) return OUT_OF_MEMORY();
    json_t *root;
    throng_status status = adopt_default(problem, spaced);
    if (status == THRONG_OK)
        status = throng_with_setting(problem->root, problem->source, spaced, value, &root);
    free(spaced);
    THRONG_TRY(status);
    json_decref(problem->root);
    problem->root = root;
    return THRONG_OK;
}

throng_status throng_locate(const throng_problem *problem, const char *name, char **path) {
    THRONG_TRY(throng_path_beside(problem->source, name, path));
    if (access(*path, F_OK) == 0 || !strcmp(*path, name)) return THRONG_OK;
    free(*path);
    *path = NULL;
    if (access(name, F_OK) == 0) return throng_path_beside("", name, path);
    return FAIL(THRONG_ERROR_FILE, "%s: no such file beside the config or in the working directory",
                name);
}

static throng_status keep_echo(json_t *config, throng_planner *planner) {
    json_t *brief = throng_shallow_copy(config);
    if (json_is_array(json_object_get(brief, "queries"))) json_object_del(brief, "queries");
    json_object_del(brief, "obstacles");
    planner->config = throng_json_text(brief, JSON_REAL_PRECISION(15));
    json_decref(brief);
    return planner->config ? THRONG_OK : OUT_OF_MEMORY();
}

static throng_status build(const throng_problem *problem, const throng_backend_def *where,
                           throng_planner *planner) {
    THRONG_TRY(throng_within(problem->source, throng_read_config(problem, &planner->settings)));
    THRONG_TRY(throng_open_planner(planner, where));
    grid_map map;
    throng_status status = throng_open_problem_map(problem, &map);
    if (status == THRONG_OK) status = throng_read_surroundings(problem, &map, planner);
    if (status == THRONG_OK) status = throng_read_queries(problem, &map, planner);
    if (status == THRONG_OK) status = throng_read_changes(problem, planner);
    throng_free_map(&map);
    THRONG_TRY(throng_within(problem->source, status));
    size_t at_once;
    THRONG_TRY(throng_ready_device(planner, planner->query_count, &at_once));
    return keep_echo(problem->root, planner);
}

throng_status throng_planner_create(const throng_problem *problem, const throng_model_def *model,
                                    const throng_backend_def *where, throng_planner **planner) {
    REQUIRE(planner);
    *planner = NULL;
    REQUIRE(problem);
    throng_planner *made = calloc(1, sizeof *made);
    if (!made) return OUT_OF_MEMORY();
    throng_problem full = {NULL, problem->source};
    throng_status status = throng_within(
        problem->source, throng_choose_model(problem->root, model, &made->settings, &full.root));
    if (status == THRONG_OK) status = build(&full, where, made);
    json_decref(full.root);
    if (status == THRONG_OK)
        *planner = made;
    else
        throng_planner_destroy(made);
    return status;
}
