#include <csv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bench/output/folder.h"
#include "bench/sweep/journal.h"
#include "bench/sweep/lines.h"
#include "bench/sweep/row.h"
#include "bench/sweep/study.h"

enum { MOST_COLUMNS = 4096, LONGEST_ROW = 1 << 30 };

int load_manifest(const char *folder, json_t **manifest) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" MANIFEST, folder);
    json_error_t error;
    *manifest = json_load_file(path, 0, &error);
    const json_t *version = json_object_get(*manifest, "format_version");
    if (!json_is_integer(version))
        return complain(EXIT_BAD_INPUT, "%s is not as a sweep wrote it: %s", path,
                        *manifest ? "it has no format_version" : error.text);
    return check_format_version(path, json_integer_value(version), SWEEP_FORMAT_VERSION);
}

uint64_t id_in(const json_t *manifest) {
    const char *id = json_string_value(json_object_get(manifest, "id"));
    return id ? strtoull(id, NULL, 16) : 0;
}

static bool read_column(json_t *entry, sweep_column *column) {
    const char *kind;
    json_t *low = NULL, *high = NULL;
    if (json_unpack(entry, "{ss ss ss s?o s?o}", "name", &column->name, "unit", &column->unit,
                    "kind", &kind, "low", &low, "high", &high))
        return false;
    column->low = json_is_number(low) ? json_number_value(low) : -INFINITY;
    column->high = json_is_number(high) ? json_number_value(high) : INFINITY;
    for (column->kind = 0; column->kind < COLUMN_KINDS; ++column->kind)
        if (!strcmp(kind, column_kind_names[column->kind])) return true;
    return false;
}

static bool read_layout(sweep_results *results) {
    json_t *columns;
    int plans, timing, runs;
    if (json_unpack(results->manifest, "{ss sb sb si si si so}", "name", &results->name, "plans",
                    &plans, "timing", &timing, "seeds", &results->seeds, "repeats",
                    &results->repeats, "runs", &runs, "columns", &columns) ||
        results->seeds < 1 || results->repeats < 1 || runs > MOST_RUNS ||
        (double)results->seeds * results->repeats > runs || json_array_size(columns) > MOST_COLUMNS)
        return false;
    results->plans = plans, results->timing = timing, results->planned_runs = (size_t)runs;
    results->columns = calloc(json_array_size(columns) + 1, sizeof *results->columns);
    results->lines = calloc(results->planned_runs, sizeof *results->lines);
    if (!results->columns || !results->lines) return false;
    results->column_count = (int)json_array_size(columns);
    for (int i = 0; i < results->column_count; ++i)
        if (!read_column(json_array_get(columns, (size_t)i), results->columns + i)) return false;
    return sweep_column_of(results, "status") >= 0 && sweep_column_of(results, "seed") >= 2;
}

typedef struct {
    sweep_results *results;
    struct csv_parser parser;
    int status_column;
    sweep_line line;
    int cells;
    size_t used;
} row_reader;

static void take_cell(void *bytes, size_t size, void *context) {
    row_reader *reader = context;
    if (reader->cells++ >= reader->results->column_count) return;
    char *cell = reader->line.text + reader->used;
    if (size) memcpy(cell, bytes, size);
    cell[size] = '\0';
    /* The apostrophe that keeps a spreadsheet from running a cell is not the user's. */
    const char *after = cell + (*cell == '\'' ? 1 + strspn(cell + 1, " ") : size);
    const bool guarded = *after && strchr("=+-@", *after);
    reader->line.starts[reader->cells - 1] = (uint32_t)(reader->used + guarded);
    reader->used += size + 1;
}

/* Of two rows for one run, the first stays, unless it failed and the other did not. */
static bool take_row(void *context, const char *row, size_t size) {
    row_reader *reader = context;
    const sweep_results *results = reader->results;
    const size_t columns = (size_t)results->column_count;
    uint32_t *starts =
        size < LONGEST_ROW ? malloc(columns * sizeof *starts + 2 * (size + 1)) : NULL;
    if (!starts) return false;
    sweep_line *line = &reader->line;
    *line = (sweep_line){.text = (char *)(starts + columns), .size = size, .starts = starts};
    memcpy(line->text, row, size);
    line->text[size] = '\0';
    reader->cells = 0, reader->used = size + 1;
    const bool parsed = csv_parse(&reader->parser, row, size, take_cell, NULL, reader) == size;
    csv_fini(&reader->parser, take_cell, NULL, reader);

    line->run = strtoull(line->text, NULL, 10);
    if (reader->cells == results->column_count && line->run < results->planned_runs) {
        line->failed = strcmp(line->text + starts[reader->status_column], "ok") != 0;
        sweep_line *kept = results->lines + line->run;
        if (!kept->text || (kept->failed && !line->failed)) starts = kept->starts, *kept = *line;
    }
    free(starts);
    return parsed;
}

int read_rows(const char *folder, sweep_results *results) {
    *results = (sweep_results){0};
    int status = load_manifest(folder, &results->manifest);
    if (status != EXIT_SUCCESS) return status;
    if (!read_layout(results))
        return complain(EXIT_BAD_INPUT, "%s/" MANIFEST " is not as a sweep wrote it", folder);

    row_reader reader = {.results = results, .status_column = sweep_column_of(results, "status")};
    csv_init(&reader.parser, 0);
    status = read_journals(folder, id_in(results->manifest), take_row, &reader);
    csv_free(&reader.parser);
    for (size_t run = 0; run < results->planned_runs; ++run)
        if (results->lines[run].text) results->lines[results->row_count++] = results->lines[run];
    return status;
}

int read_sweep(const char *folder, sweep_results *results) {
    const int status = read_rows(folder, results);
    return status == EXIT_SUCCESS ? estimate_points(results) : status;
}

void free_sweep(sweep_results *results) {
    for (size_t i = 0; i < results->row_count; ++i) free(results->lines[i].starts);
    for (size_t i = 0; i < results->point_count; ++i) free(results->points[i].estimates);
    free(results->lines);
    free(results->points);
    free(results->columns);
    json_decref(results->manifest);
    *results = (sweep_results){0};
}

int sweep_column_of(const sweep_results *results, const char *name) {
    for (int i = 0; i < results->column_count; ++i)
        if (!strcmp(results->columns[i].name, name)) return i;
    return -1;
}

const char *sweep_text(const sweep_results *results, size_t row, int column) {
    const sweep_line *line = results->lines + row;
    return column < 0 ? "" : line->text + line->starts[column];
}

double sweep_number(const sweep_results *results, size_t row, int column) {
    const char *text = sweep_text(results, row, column);
    if (!*text) return NAN;
    char *end;
    const double value = strtod(text, &end);
    return *end || !isfinite(value) ? NAN : value;
}
