/* A scenario's agents one at a time, from its list, its table or its generator. */
#ifndef THRONG_ENGINE_SCENARIO_AGENT_SOURCE_H
#define THRONG_ENGINE_SCENARIO_AGENT_SOURCE_H

#include "engine/scenario/settings.h"
#include "engine/scenario/table.h"

typedef struct {
    const throng_scenario *scenario;
    const scenario_settings *settings;
    size_t count;
    json_t *list;
    char *table_path;
    const char *column_names[MOST_TABLE_COLUMNS];
    table_schema schema;
    number_table rows;
} agent_source;

/* Close it after a failure too. Messages begin with the file and the place. */
throng_status throng_open_agents(const throng_scenario *scenario, const scenario_settings *settings,
                                 agent_source *source);
throng_status throng_source_agent(const agent_source *source, size_t index,
                                  throng_agent_def *agent);
void throng_close_agents(agent_source *source);

#endif
