/* A problem is its JSON document. Nothing in it is checked until a planner is created. */
#ifndef THRONG_ENGINE_PROBLEM_PROBLEM_H
#define THRONG_ENGINE_PROBLEM_PROBLEM_H

#include "engine/planning/planner.h"
#include "engine/scenario/document.h"
#include "engine/scenario/fields.h"
#include "engine/scenario/map.h"

struct throng_problem {
    json_t *root;
    char *source; /* for messages; the names in it are relative to its folder */
};

/* A name is looked for beside the problem's file, and then in the working directory. The path is
 * from malloc. */
throng_status throng_locate(const throng_problem *problem, const char *name, char **path);

/* A list of `least` to `most` numbers within +-`limit`. `count` may be NULL. */
throng_status throng_read_numbers(const json_t *list, const char *name, size_t least, size_t most,
                                  double limit, double *numbers, size_t *count);

/* JSON in which ' stands for ". NULL if memory runs out. */
json_t *throng_parse_defaults(const char *text);

/* yaml.c and dynobench.c. Release the result also on failure. */
throng_status throng_load_yaml(const char *path, json_t **root);
throng_status throng_from_dynobench(const json_t *problem, json_t **config);

/* model_config.c. The first finds the model, and gives a copy of the document with its defaults. */
throng_status throng_choose_model(json_t *root, const throng_model_def *own,
                                  plan_settings *settings, json_t **config);
throng_status throng_read_model(const throng_problem *problem, json_t *model,
                                plan_settings *settings);

/* The others take a problem that has its defaults. */
throng_status throng_read_config(const throng_problem *problem, plan_settings *settings);
throng_status throng_read_samples(json_t *config, plan_settings *settings);
throng_status throng_read_torques(const throng_problem *problem, const json_t *model,
                                  torque_table *table);
/* It has no cells if the problem has none. Free it also on failure. */
throng_status throng_open_problem_map(const throng_problem *problem, grid_map *map);
throng_status throng_read_surroundings(const throng_problem *problem, const grid_map *map,
                                       throng_planner *planner);
throng_status throng_read_queries(const throng_problem *problem, const grid_map *map,
                                  throng_planner *planner);
throng_status throng_read_changes(const throng_problem *problem, throng_planner *planner);

/* `listed` may be NULL. */
throng_status throng_add_listed_obstacles(throng_planner *planner, const json_t *listed,
                                          const char *name);

/* A state from a list, whose missing last components are 0. Gives how many it has. */
throng_status throng_read_state(const plan_settings *settings, const json_t *list, const char *name,
                                double *state, size_t *count);

static inline void throng_warn(plan_settings *settings, const char *warning) {
    for (int i = 0; warning && i < MOST_PLAN_WARNINGS; ++i)
        if (!settings->warnings[i]) settings->warnings[i] = warning, warning = NULL;
}

#endif
