/* A scenario's agents one at a time, from its list, its table, its generator or its map. */
#ifndef THRONG_ENGINE_SCENARIO_AGENT_SOURCE_H
#define THRONG_ENGINE_SCENARIO_AGENT_SOURCE_H

#include "engine/scenario/agent_table.h"
#include "engine/scenario/files.h"
#include "engine/scenario/settings.h"
#include "engine/scenario/tasks.h"

typedef struct {
    const throng_scenario *scenario;
    const scenario_settings *settings;
    size_t count;
    placed_list list;
    json_t *names; /* of the agents, each with its id, or with null if several have it */
    scenario_files files;
    agent_table table;
    task_list tasks;
    grid_map grid;
    const grid_map *map; /* the grid, or NULL without one */
} agent_source;

/* Close it after a failure too. Messages begin with the file and the place. */
throng_status throng_open_agents(const throng_scenario *scenario, const scenario_settings *settings,
                                 agent_source *source);
throng_status throng_source_agent(const agent_source *source, size_t index,
                                  throng_agent_def *agent);
/* The same without the checks that a world makes, and without the place in its messages. */
throng_status throng_draft_agent(const agent_source *source, size_t index, throng_agent_def *agent);
/* Where it starts. The rest of it may yet be faulty. */
throng_status throng_source_position(const agent_source *source, size_t index,
                                     double position[AXES]);
/* From a number or a name. */
throng_status throng_read_agent_id(const agent_source *source, const json_t *value,
                                   throng_agent_id *id);
void throng_close_agents(agent_source *source);

#endif
