/* The skid-steer vehicle's torque tables: three files of one column, or rows in the config. */
#include <stdlib.h>

#include "engine/problem/problem.h"
#include "engine/scenario/table.h"

#define MOST_TORQUE 1e6

static throng_status read_rows(const json_t *rows, torque_table *table) {
    if (!json_array_size(rows) || json_array_size(rows) > MOST_TORQUE_ROWS)
        return throng_wrong_type("torque table", "1 to 256 rows of [radius, inner, outer]", rows);
    for (size_t i = 0; i < json_array_size(rows); ++i) {
        double row[3];
        THRONG_TRY(throng_read_numbers(json_array_get(rows, i), "a row of the torque table", 3, 3,
                                       MOST_TORQUE, row, NULL));
        table->radius[i] = row[0], table->inner[i] = row[1], table->outer[i] = row[2];
    }
    table->rows = (int)json_array_size(rows);
    return THRONG_OK;
}

/* The first file sets `rows`. */
static throng_status take_column(const char *path, const number_table *read, double *column,
                                 int *rows) {
    if (!read->rows) return INVALID("%s: it has no rows", path);
    if (*rows && read->rows != (size_t)*rows)
        return INVALID("%s: it has %zu rows, and there are %d turn radii", path, read->rows, *rows);
    *rows = (int)read->rows;
    for (size_t i = 0; i < read->rows; ++i) column[i] = throng_table_cell(read, i, 0);
    return throng_within(path, throng_check_vector("a value", column, *rows, MOST_TORQUE));
}

static throng_status read_column(const throng_problem *problem, const char *name, double *column,
                                 int *rows) {
    static const char *const names[] = {"value"};
    static const table_schema schema = {names, 1, 1, MOST_TORQUE_ROWS, .plain = true};
    char *path;
    THRONG_TRY(throng_locate(problem, name, &path));
    number_table read;
    throng_status status = throng_read_table(path, &schema, &read);
    if (status == THRONG_OK) status = take_column(path, &read, column, rows);
    throng_free_table(&read);
    free(path);
    return status;
}

static throng_status read_files(const throng_problem *problem, const json_t *model,
                                torque_table *table) {
    const char *folder = "resources/kinematic", *surface = "asphalt";
    double slope = 0, payload = 0;
    THRONG_TRY(throng_read_text(model, "table folder", &folder));
    THRONG_TRY(throng_read_text(model, "surface", &surface));
    THRONG_TRY(throng_read_number(model, "slope", (value_range){-90, 90, true}, &slope));
    THRONG_TRY(throng_read_number(model, "payload", (value_range){0, 1e6, true}, &payload));
    char name[4096];
    if (!*folder) folder = ".";
    snprintf(name, sizeof name, "%s/%s_turn_rad.txt", folder, surface);
    THRONG_TRY(read_column(problem, name, table->radius, &table->rows));
    for (int outer = 0; outer < 2; ++outer) {
        snprintf(name, sizeof name, "%s/%s_torque_%s_%d_deg_%dkg_payload.txt", folder, surface,
                 outer ? "out" : "in", (int)slope, (int)payload);
        THRONG_TRY(read_column(problem, name, outer ? table->outer : table->inner, &table->rows));
    }
    return THRONG_OK;
}

throng_status throng_read_torques(const throng_problem *problem, const json_t *model,
                                  torque_table *table) {
    const json_t *rows = json_object_get(model, "torque table");
    THRONG_TRY(rows ? read_rows(rows, table)
                    : throng_within("a torque table in the \"table folder\"",
                                    read_files(problem, model, table)));
    for (int i = 1; i < table->rows; ++i)
        if (table->radius[i] <= table->radius[i - 1])
            return INVALID("the turn radii of the torque table must rise, and row %d does not",
                           i + 1);
    return THRONG_OK;
}
