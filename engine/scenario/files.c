#include "engine/scenario/files.h"

#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

#include "engine/scenario/generators/generator.h"
#include "engine/scenario/kernel_files.h"
#include "engine/scenario/tasks.h"
#include "engine/scenario/text_file.h"
#include "engine/support/c_locale.h"
#include "engine/support/error.h"

bool throng_has_extension(const char *name, const char *extension) {
    IN_C_LOCALE;
    const char *dot = name ? strrchr(name, '.') : NULL;
    return dot && !strcasecmp(dot, extension);
}

static const char *text_of(const json_t *root, const char *key) {
    return json_string_value(json_object_get(root, key));
}

const char *throng_tasks_name(const json_t *root) {
    const char *agents = text_of(root, "agents");
    return throng_has_extension(agents, ".scen") ? agents : text_of(root, "tasks");
}

throng_status throng_locate_file(const throng_scenario *scenario, const char *name, char **path) {
    return name ? throng_path_beside(scenario->is_json ? scenario->source : "", name, path)
                : THRONG_OK;
}

throng_status throng_find_files(const throng_scenario *scenario, scenario_files *files) {
    *files = (scenario_files){0};
    const char *agents = text_of(scenario->root, "agents");
    const char *tasks = throng_tasks_name(scenario->root);
    THRONG_TRY(throng_locate_file(scenario, agents == tasks ? NULL : agents, &files->table));
    THRONG_TRY(throng_locate_file(scenario, tasks, &files->tasks));
    THRONG_TRY(throng_locate_file(scenario, text_of(scenario->root, "map"), &files->map));
    return tasks && !files->map ? throng_find_task_map(files->tasks, &files->map) : THRONG_OK;
}

void throng_free_files(scenario_files *files) {
    free(files->table);
    free(files->tasks);
    free(files->map);
}

static bool same_file(const char *a, const char *b) {
    struct stat first, second;
    return a && b && stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static bool names_file(const throng_scenario *scenario, const char *name, const char *path) {
    char *located = NULL;
    const bool same =
        throng_locate_file(scenario, name, &located) == THRONG_OK && same_file(located, path);
    free(located);
    return same;
}

/* A mesh can be named at several depths. */
static bool names_mesh(const throng_scenario *scenario, json_t *node, const char *path) {
    bool names = names_file(scenario, text_of(node, "mesh"), path);
    for (size_t i = 0; i < json_array_size(node); ++i)
        names |= names_mesh(scenario, json_array_get(node, i), path);
    for (void *at = json_object_iter(node); at; at = json_object_iter_next(node, at))
        names |= names_mesh(scenario, json_object_iter_value(at), path);
    return names;
}

static bool names_kernel(const throng_scenario *scenario, const char *path) {
    json_t *all = json_object_get(scenario->root, "kernels");
    bool names = false;
    for (void *at = json_object_iter(all); at; at = json_object_iter_next(all, at))
        names |= names_file(scenario, throng_kernel_file(json_object_iter_value(at)), path);
    return names;
}

bool throng_scenario_reads(const throng_scenario *scenario, const char *path) {
    if (!scenario) return false;
    /* A file that is not found here will fail the build, before anything is written. */
    scenario_files files;
    throng_find_files(scenario, &files);
    const bool reads =
        same_file(files.table, path) || same_file(files.tasks, path) ||
        same_file(files.map, path) || names_mesh(scenario, scenario->root, path) ||
        names_kernel(scenario, path) ||
        (!throng_find_generator(scenario->source) && same_file(scenario->source, path));
    throng_free_files(&files);
    return reads;
}
