/* The end of a sweep, for people and for scripts. */
#include <string.h>

#include "bench/ranks/ranks.h"
#include "bench/sweep/lines.h"
#include "bench/sweep/sweep.h"

enum { MOST_POINTS_PRINTED = 60, MOST_CELLS = 12, CELL_SIZE = 64, HEADLINES = 4 };

typedef struct {
    int columns[MOST_CELLS], widths[MOST_CELLS];
    int count;
} layout;

static void write_cell(const sweep_results *results, const sweep_point *point, int column,
                       char cell[CELL_SIZE]) {
    const sweep_estimate *found = point->estimates + column;
    if (results->columns[column].kind == COLUMN_KEY) {
        snprintf(cell, CELL_SIZE, "%s", sweep_text(results, point->first_row, column));
    } else if (!found->count) {
        snprintf(cell, CELL_SIZE, "%s", point->failed == point->row_count ? "failed" : "-");
    } else {
        char ends[32] = "";
        if (!isnan(found->low))
            snprintf(ends, sizeof ends, " [%.4g,%.4g]", found->low, found->high);
        snprintf(cell, CELL_SIZE, found->partial ? "(%.4g%s)" : "%.4g%s", found->mean, ends);
    }
}

static layout lay_out(const sweep_results *results) {
    static const char *const headlines[2][2][HEADLINES] = {
        {{"success_rate", "collisions", "makespan"},
         {"agent_steps_per_second", "seconds_per_step"}},
        {{"found_rate", "cost", "expansions"}, {"expansions_per_second", "plan_seconds"}}};
    layout table = {0};
    for (int i = 0; i < results->column_count && table.count < MOST_CELLS - HEADLINES; ++i)
        if (results->columns[i].kind == COLUMN_KEY) table.columns[table.count++] = i;
    for (const char *const *name = headlines[results->plans][results->timing]; *name; ++name) {
        const int column = sweep_column_of(results, *name);
        if (column >= 0 && results->columns[column].estimated)
            table.columns[table.count++] = column;
    }
    char cell[CELL_SIZE];
    for (int i = 0; i < table.count; ++i) {
        table.widths[i] = (int)strlen(results->columns[table.columns[i]].name);
        for (size_t j = 0; j < results->point_count; ++j) {
            write_cell(results, results->points + j, table.columns[i], cell);
            table.widths[i] = (int)fmax(table.widths[i], (double)strlen(cell));
        }
    }
    return table;
}

static void print_points(const sweep_results *results) {
    layout table = lay_out(results);
    if (!table.count) return;
    table.widths[table.count - 1] = 0;
    char cell[CELL_SIZE];
    for (int i = 0; i < table.count; ++i) {
        snprintf(cell, sizeof cell, "%s", results->columns[table.columns[i]].name);
        printf("%s%-*s", i ? "  " : "\n", table.widths[i], make_printable(cell));
    }
    for (size_t j = 0; j < results->point_count; ++j) {
        for (int i = 0; i < table.count; ++i) {
            write_cell(results, results->points + j, table.columns[i], cell);
            printf("%s%-*s", i ? "  " : "\n", table.widths[i], cell);
        }
    }
    puts("\n\nMeans with [95% intervals]. Those in () cover only some of a point's runs.");
}

size_t count_failed(const sweep_results *results) {
    size_t failed = 0;
    for (size_t row = 0; row < results->row_count; ++row) failed += results->lines[row].failed;
    return failed;
}

void print_sweep(const sweep *s, const sweep_results *results, double seconds) {
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%s", results->name);
    printf("%s: %zu of %zu runs, %zu failed", make_printable(name), results->row_count,
           results->planned_runs, count_failed(results));
    if (!s->tables_only) printf("; %zu made now, in %.3g s", s->made, seconds);
    if (rank_count() > 1) printf(" on %d ranks", rank_count());
    const char *part = is_whole(results) ? "" : ".partial";
    if (is_whole(results) || writes_partial_tables(s))
        printf("\nTables: runs%s.csv and summary%s.csv in %s\n", part, part, s->folder);
    else
        puts("\nThe last shard to end writes the tables.");
    if (results->point_count && results->point_count <= MOST_POINTS_PRINTED) print_points(results);
}

json_t *sweep_json(const sweep *s, const sweep_results *results, double seconds) {
    const int column = sweep_column_of(results, results->plans ? "plan_seconds" : "step_seconds");
    double working = 0;
    for (size_t row = 0; row < results->row_count; ++row)
        working += fmax(sweep_number(results, row, column), 0);
    return json_pack(
        "{so so sO? sI sI sI sI sb si si sf sf sO?}", "study", text_or_null(results->name), "out",
        text_or_null(s->folder), "points", json_object_get(results->manifest, "points"), "runs",
        (json_int_t)results->planned_runs, "done", (json_int_t)results->row_count, "failed",
        (json_int_t)count_failed(results), "made", (json_int_t)s->made, "whole", is_whole(results),
        "ranks", rank_count(), "threads", s->threads, "seconds", seconds, "run_seconds", working,
        "warnings", json_object_get(results->manifest, "warnings"));
}
