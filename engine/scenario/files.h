/* The files that a scenario names. */
#ifndef THRONG_ENGINE_SCENARIO_FILES_H
#define THRONG_ENGINE_SCENARIO_FILES_H

#include "engine/scenario/scenario.h"

/* Paths from malloc, or NULL. */
typedef struct {
    char *table, *tasks, *map;
} scenario_files;

/* In any letter case. `name` may be NULL. */
bool throng_has_extension(const char *name, const char *extension);

/* The name of the .scen file, under either of its keys, or NULL. */
const char *throng_tasks_name(const json_t *root);

/* The path, from malloc, of a name in the scenario. It is left as it is for a NULL name. */
throng_status throng_locate_file(const throng_scenario *scenario, const char *name, char **path);

/* Free the paths afterwards, also on failure. */
throng_status throng_find_files(const throng_scenario *scenario, scenario_files *files);
void throng_free_files(scenario_files *files);

#endif
