/* Writing a row of runs.csv. The calls that write its cells also name its columns, so that the two
 * cannot part. */
#ifndef THRONG_BENCH_SWEEP_ROW_H
#define THRONG_BENCH_SWEEP_ROW_H

#include "bench/statistics/statistics.h"
#include "bench/sweep/results.h"

typedef struct {
    FILE *file;      /* each cell goes here, after a comma */
    json_t *columns; /* or else, each column is added to this list */
    bool blank;      /* the cells stay empty */
} row_writer;

extern const char *const column_kind_names[COLUMN_KINDS];

void add_column(json_t *columns, sweep_column column);

/* Replaces what a terminal would act on, and returns the text. */
char *make_printable(char *text);

/* Text on one line, in UTF-8, that a spreadsheet does not run. */
void write_plain_cell(FILE *file, const char *text);

/* Nothing for NaN. */
void write_number(FILE *file, double value, int digits);

/* NULL and NaN leave the cell empty. A word is of our own, and needs no quotes. */
void put_word(row_writer *row, const char *name, const char *word);
void put_text(row_writer *row, const char *name, const char *text);
void put_fact(row_writer *row, const char *name, const char *unit, double value);
void put_figure(row_writer *row, sweep_column column, double value);

/* For a figure that is never negative. */
static inline sweep_column amount(const char *name, const char *unit, column_kind kind) {
    return (sweep_column){name, unit, kind, 0, INFINITY, false};
}

/* The part of `seconds` that a stage took. */
void put_share(row_writer *row, const char *stage, double stage_seconds, double seconds);

/* Where a run took place. */
void put_place(row_writer *row, const char *backend, int lanes, int threads, const char *hardware,
               bool exact);

#endif
