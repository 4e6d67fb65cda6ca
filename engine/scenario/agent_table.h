/* Agents from the rows of a CSV table. */
#ifndef THRONG_ENGINE_SCENARIO_AGENT_TABLE_H
#define THRONG_ENGINE_SCENARIO_AGENT_TABLE_H

#include "engine/scenario/groups.h"
#include "engine/scenario/table.h"
#include "engine/world/algorithms.h"

typedef struct {
    const char *column_names[MOST_TABLE_COLUMNS];
    const char *algorithms[ALGORITHM_COUNT + MOST_CUSTOM_ALGORITHMS];
    table_schema schema;
    number_table rows;
    json_t *meshes;     /* the path for each name in that column */
    bool has_equipment; /* a column of that, or of angles */
} agent_table;

/* Free the table afterwards, also on failure. */
throng_status throng_read_agent_table(const char *path, int dimensions, const group_set *groups,
                                      agent_table *table);
void throng_free_agent_table(agent_table *table);

/* Either name is NULL if the row has none. */
void throng_row_names(const agent_table *table, size_t row, const char **group,
                      const char **algorithm);

/* The agent's own name, or NULL. */
const char *throng_row_label(const agent_table *table, size_t row);

void throng_row_position(const agent_table *table, size_t row, double *position);

/* Reads the row's numbers over what `agent` holds. */
throng_status throng_read_row(const agent_table *table, size_t row, throng_agent_def *agent);

#endif
