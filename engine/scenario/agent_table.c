#include "engine/scenario/agent_table.h"

#include <limits.h>
#include <stdlib.h>
#include <throng/bodies.h>

#include "engine/equipment/presets.h"
#include "engine/scenario/fields.h"
#include "engine/scenario/text_file.h"
#include "engine/support/error.h"

/* The table's columns. The names of the last three kinds come from their own lists. */
enum {
    POSITION = 0,
    VELOCITY = 3,
    GOAL = 6,
    PREF_VELOCITY = 9,
    ID = 12,
    GROUP,
    ALGORITHM,
    NAME,
    MESH,
    ANGLES,
    FIRST_PARAMETER = ANGLES + 3,
    FIRST_CHOICE = FIRST_PARAMETER + PARAMETER_COUNT,
    FIRST_NUMBER = FIRST_CHOICE + CHOICE_COUNT,
    TABLE_COLUMNS = FIRST_NUMBER + KIT_NUMBERS
};
static const char *const first_columns[FIRST_PARAMETER] = {
    "x",         "y",      "z",       "vx",      "vy",      "vz",     "goal_x",
    "goal_y",    "goal_z", "pref_vx", "pref_vy", "pref_vz", "id",     "group",
    "algorithm", "name",   "mesh",    "roll",    "pitch",   "heading"};
static_assert(MOST_TABLE_COLUMNS - TABLE_COLUMNS >= 0, "the columns must fit");

/* Absolute, since the world would take any other path as relative to the scenario. */
static throng_status locate_mesh(const char *table_path, const char *name, json_t *paths) {
    char *beside;
    THRONG_TRY(throng_path_beside(table_path, name, &beside));
    char whole[PATH_MAX];
    const throng_status status =
        realpath(beside, whole) ? THRONG_OK : FAIL(THRONG_ERROR_FILE, "%s: %m", beside);
    free(beside);
    THRONG_TRY(status);
    return json_object_set_new_nocheck(paths, name, json_string_nocheck(whole)) ? OUT_OF_MEMORY()
                                                                                : THRONG_OK;
}

static throng_status locate_meshes(const char *path, agent_table *table) {
    if (table->rows.place[MESH] < 0) return THRONG_OK;
    if (!(table->meshes = json_object())) return OUT_OF_MEMORY();
    for (size_t row = 0; row < table->rows.rows; ++row) {
        const char *name = throng_table_text(&table->rows, row, MESH);
        if (!name || json_object_get(table->meshes, name)) continue;
        const throng_status status = locate_mesh(path, name, table->meshes);
        if (status != THRONG_OK)
            return FAIL(status, "%s:%zu: mesh: %s", path, throng_table_line(&table->rows, row),
                        throng_last_error());
    }
    return THRONG_OK;
}

throng_status throng_read_agent_table(const char *path, int dimensions, const group_set *groups,
                                      agent_table *table) {
    memcpy(table->column_names, first_columns, sizeof first_columns);
    for (int i = 0; i < PARAMETER_COUNT; ++i)
        table->column_names[FIRST_PARAMETER + i] = throng_agent_parameters[i].name;
    for (int i = 0; i < KIT_NUMBERS; ++i)
        table->column_names[FIRST_NUMBER + i] = throng_equipment_numbers[i].key;
    const int algorithms = ALGORITHM_COUNT + groups->customs->count;
    for (int i = 0; i < algorithms; ++i)
        table->algorithms[i] = throng_algorithm_name(groups->customs, i);
    table->schema = (table_schema){
        .names = table->column_names,
        .count = TABLE_COLUMNS,
        .required = dimensions,
        .most_rows = THRONG_MAX_AGENTS,
        .allowed = {[GROUP] = {groups->names, groups->count, false, false},
                    [NAME] = {.any_text = true},
                    [MESH] = {.any_text = true},
                    [ALGORITHM] = {table->algorithms, (size_t)algorithms, false, false}}};
    for (int i = 0; i < CHOICE_COUNT; ++i) {
        table->column_names[FIRST_CHOICE + i] = throng_choices[i].key;
        table->schema.allowed[FIRST_CHOICE + i] =
            (word_list){throng_choices[i].names, throng_choices[i].count, true, false};
    }
    THRONG_TRY(throng_read_table(path, &table->schema, &table->rows));
    for (int column = MESH; column < TABLE_COLUMNS; ++column)
        if (column < FIRST_PARAMETER || column >= FIRST_CHOICE)
            table->has_equipment |= table->rows.place[column] >= 0;
    return locate_meshes(path, table);
}

void throng_free_agent_table(agent_table *table) {
    throng_free_table(&table->rows);
    json_decref(table->meshes);
}

void throng_row_names(const agent_table *table, size_t row, const char **group,
                      const char **algorithm) {
    *group = throng_table_text(&table->rows, row, GROUP);
    *algorithm = throng_table_text(&table->rows, row, ALGORITHM);
}

const char *throng_row_label(const agent_table *table, size_t row) {
    return throng_table_text(&table->rows, row, NAME);
}

void throng_row_position(const agent_table *table, size_t row, double *position) {
    for (int axis = 0; axis < table->schema.required; ++axis)
        position[axis] = throng_table_cell(&table->rows, row, POSITION + axis);
}

static throng_status read_vector(const number_table *rows, size_t row, int column, double *vector,
                                 bool *given) {
    const int dimensions = rows->schema->required;
    const double z = throng_table_cell(rows, row, column + 2);
    if (dimensions == 2 && !isnan(z) && z != 0)
        return INVALID("%s is %g; set \"dimensions\" to 3", first_columns[column + 2], z);
    int empty = 0;
    for (int axis = 0; axis < dimensions; ++axis)
        empty += isnan(throng_table_cell(rows, row, column + axis)) != 0;
    *given = empty == 0;
    for (int axis = 0; *given && axis < dimensions; ++axis)
        vector[axis] = throng_table_cell(rows, row, column + axis);
    if (*given || empty == dimensions) return THRONG_OK;
    if (dimensions == 3)
        return INVALID("give all of %s, %s and %s, or none", first_columns[column],
                       first_columns[column + 1], first_columns[column + 2]);
    return INVALID("give both %s and %s, or neither", first_columns[column],
                   first_columns[column + 1]);
}

/* An empty cell leaves the value as it is. */
static throng_status read_cell(const number_table *rows, size_t row, int column, value_range range,
                               double *value) {
    const double cell = throng_table_cell(rows, row, column);
    if (isnan(cell)) return THRONG_OK;
    *value = cell;
    return throng_check_value(rows->schema->names[column], cell, range);
}

static throng_status read_equipment(const agent_table *table, size_t row, throng_agent_def *agent) {
    const number_table *rows = &table->rows;
    for (int i = 0; i < CHOICE_COUNT; ++i)
        if (throng_table_text(&table->rows, row, FIRST_CHOICE + i))
            *choice_in(&agent->equipment, i) =
                throng_table_text(&table->rows, row, FIRST_CHOICE + i);
    for (int i = 0; i < KIT_NUMBERS; ++i)
        THRONG_TRY(read_cell(rows, row, FIRST_NUMBER + i, throng_equipment_numbers[i].range,
                             number_in(&agent->equipment, i)));
    const char *mesh = throng_table_text(rows, row, MESH);
    if (mesh) agent->equipment.mesh = json_string_value(json_object_get(table->meshes, mesh));
    double angles[3] = {0};
    bool given = false;
    for (int i = 0; i < 3; ++i) {
        THRONG_TRY(read_cell(rows, row, ANGLES + i, ANGLE_RANGE, angles + i));
        given |= !isnan(throng_table_cell(rows, row, ANGLES + i));
    }
    if (given) throng_attitude_from_angles(angles[0], angles[1], angles[2], agent->attitude);
    return THRONG_OK;
}

throng_status throng_read_row(const agent_table *table, size_t row, throng_agent_def *agent) {
    const number_table *rows = &table->rows;
    const double id = throng_table_cell(rows, row, ID);
    if (!isnan(id) && id != (double)row)
        return INVALID("id is %g, but agents count from 0 in row order, so this is %zu; leave out "
                       "the column",
                       id, row);
    agent->label.name = throng_row_label(table, row);
    bool given;
    THRONG_TRY(read_vector(rows, row, POSITION, agent->position, &given));
    THRONG_TRY(read_vector(rows, row, VELOCITY, agent->velocity, &given));
    THRONG_TRY(read_vector(rows, row, GOAL, agent->goal, &agent->has_goal));
    THRONG_TRY(read_vector(rows, row, PREF_VELOCITY, agent->pref_velocity, &given));
    if (given && agent->has_goal)
        return INVALID("give it a goal or a preferred velocity, not both");

    for (int i = 0; i < PARAMETER_COUNT; ++i) {
        if (rows->place[FIRST_PARAMETER + i] < 0) continue;
        double value = throng_get_parameter(agent, i);
        THRONG_TRY(
            read_cell(rows, row, FIRST_PARAMETER + i, throng_agent_parameters[i].range, &value));
        throng_set_parameter(agent, i, value);
    }
    return table->has_equipment ? read_equipment(table, row, agent) : THRONG_OK;
}
