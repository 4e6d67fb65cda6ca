/* A scenario's top-level keys, checked and with their defaults filled in. */
#ifndef THRONG_ENGINE_SCENARIO_SETTINGS_H
#define THRONG_ENGINE_SCENARIO_SETTINGS_H

#include <throng/events.h>

#include "engine/scenario/generators/generator.h"
#include "engine/scenario/groups.h"
#include "engine/scenario/scenario.h"

typedef struct {
    double cell_size;
    bool has_tasks; /* the agents come from a .scen file or are drawn, and are not listed */
    size_t task_count;
    bool distinct_tasks;
} map_settings;

typedef struct {
    throng_world_def world;
    double duration; /* THRONG_AUTO if it follows the longest trip */
    double jitter, scatter, velocity_scatter;
    bool has_events;
    throng_events_def events;
    group_set groups;
    map_settings map;       /* zeros without a map */
    const generator *maker; /* may be NULL */
    generator_input input;
} scenario_settings;

throng_status throng_read_settings(json_t *root, const custom_list *customs,
                                   scenario_settings *settings);

/* Adds the scenario's normal noise. `velocity` may be NULL. */
void throng_scatter(const scenario_settings *settings, size_t index, int draws, double *position,
                    double *velocity);

/* Gives the world the scenario's "algorithm_parameters". */
throng_status throng_tune_algorithms(const json_t *root, throng_world *world);

#endif
