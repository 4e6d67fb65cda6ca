/* runs.csv and summary.csv. Under those names they are whole. */
#include <stdlib.h>
#include <string.h>

#include "bench/sweep/lines.h"
#include "bench/sweep/sweep.h"

enum { SUMMARY_DIGITS = 10 };

static void write_names(FILE *file, const sweep_results *results, int first, int end) {
    for (int i = first; i < end; ++i) {
        const sweep_column *column = results->columns + i;
        if (i > first) putc(',', file);
        if (column->kind == COLUMN_KEY)
            write_plain_cell(file, column->name);
        else
            fputs(column->name, file);
    }
}

static int write_runs(FILE *file, void *context) {
    const sweep_results *results = context;
    write_names(file, results, 0, results->column_count);
    putc('\n', file);
    for (size_t row = 0; row < results->row_count; ++row) {
        fwrite(results->lines[row].text, 1, results->lines[row].size, file);
        putc('\n', file);
    }
    return EXIT_SUCCESS;
}

/* Where the cell starts in the line. */
static const char *find_cell(const char *line, int column) {
    for (bool quoted = false; column && *line; ++line) {
        quoted ^= *line == '"';
        column -= *line == ',' && !quoted;
    }
    return line;
}

static void write_point(FILE *file, const sweep_results *results, const sweep_point *point) {
    const char *line = results->lines[point->first_row].text, *keys = find_cell(line, 1);
    const int length = (int)(find_cell(line, sweep_column_of(results, "seed")) - keys);
    for (int i = 0; i < results->column_count; ++i) {
        const sweep_estimate *found = point->estimates + i;
        if (!results->columns[i].estimated) continue;
        fprintf(file, "%.*s%zu,%zu,%zu,%s,%s,%d", length, keys, point->row_count, point->failed,
                point->finished, results->columns[i].name, results->columns[i].unit, found->count);
        const double numbers[] = {found->mean,   found->low,   found->high, found->deviation,
                                  found->median, found->least, found->most};
        for (size_t j = 0; j < sizeof numbers / sizeof *numbers; ++j) {
            putc(',', file);
            write_number(file, numbers[j], SUMMARY_DIGITS);
        }
        fputs(found->partial ? ",true\n" : ",false\n", file);
    }
}

static int write_summary(FILE *file, void *context) {
    const sweep_results *results = context;
    write_names(file, results, 1, sweep_column_of(results, "seed"));
    fputs(
        ",runs,failed,finished,metric,unit,count,mean,low,high,deviation,median,min,max,partial\n",
        file);
    for (size_t i = 0; i < results->point_count; ++i)
        write_point(file, results, results->points + i);
    return EXIT_SUCCESS;
}

int write_tables(sweep *s, sweep_results *results) {
    /* Without the lock, or the many shards that have nothing to write would queue for it. Each has
     * closed its journal by now, so the last to get here sees the rows of all. */
    if (!writes_partial_tables(s)) {
        const int status = read_rows(s->folder, results);
        if (status != EXIT_SUCCESS || !is_whole(results)) return status;
        free_sweep(results);
    }
    int status = lock_folder(s, true);
    if (status == EXIT_SUCCESS) status = read_sweep(s->folder, results);
    if (status != EXIT_SUCCESS) return status;
    const bool whole = is_whole(results);
    status =
        write_in_folder(s, whole ? "summary.csv" : "summary.partial.csv", write_summary, results);
    if (status == EXIT_SUCCESS)
        status = write_in_folder(s, whole ? "runs.csv" : "runs.partial.csv", write_runs, results);
    if (status == EXIT_SUCCESS && whole) {
        remove_in_folder(s, "summary.partial.csv");
        remove_in_folder(s, "runs.partial.csv");
    }
    return status == EXIT_SUCCESS ? lock_folder(s, false) : status;
}
