/* Reading the folder of a sweep, whole or not. docs/sweeps.md describes its files. */
#ifndef THRONG_BENCH_SWEEP_RESULTS_H
#define THRONG_BENCH_SWEEP_RESULTS_H

#include "bench/command/command.h"

enum { SWEEP_FORMAT_VERSION = 1 };

/* What a column of runs.csv holds. The last three are the figures, which have estimates. */
typedef enum {
    COLUMN_KEY,     /* of the grid */
    COLUMN_FACT,    /* what ran, where, and how it ended */
    COLUMN_OUTCOME, /* covers the runs that did not fail */
    COLUMN_COST,    /* covers the finished runs only */
    COLUMN_TIMING,  /* covers the runs that did not fail, and varies whatever the seed */
    COLUMN_KINDS
} column_kind;

typedef struct {
    const char *name;
    const char *unit; /* "" for none */
    column_kind kind;
    double low, high; /* that a value can have */
    bool estimated;   /* it is a figure, and some point has a value of it */
} sweep_column;

/* Over the seeds, each being the mean of its repeats. With one seed, a timing's is over the
 * repeats. All that does not exist is NaN. */
typedef struct {
    int count;
    double mean, deviation;
    double low, high; /* the mean's 95% interval */
    double median, least, most;
    bool partial; /* some of the point's runs are missing, failed, or not covered */
} sweep_estimate;

/* One combination of the grid's values. Its keys are in each of its rows. */
typedef struct {
    size_t first_row, row_count;
    size_t failed, finished;
    sweep_estimate *estimates; /* by column; the count is 0 for those that are no figure */
} sweep_point;

typedef struct {
    json_t *manifest; /* study.json */
    const char *name;
    bool plans;  /* its runs are plans, and not simulations */
    bool timing; /* they ran one at a time */
    int seeds, repeats;
    size_t planned_runs;

    sweep_column *columns; /* "run", "point", the keys, and then the rest */
    int column_count;
    size_t row_count;
    sweep_point *points; /* those that have a row, in the grid's order: the last key varies first */
    size_t point_count;

    struct sweep_line *lines;
} sweep_results;

/* Returns an exit status, with a message. Free the results in either case. */
int read_sweep(const char *folder, sweep_results *results);
void free_sweep(sweep_results *results);

static inline bool is_whole(const sweep_results *results) {
    return results->row_count == results->planned_runs;
}

/* The column's index, or -1. */
int sweep_column_of(const sweep_results *results, const char *name);

/* These give "" and NaN for an empty cell or a column of -1. The text is as the user wrote it, and
 * lasts as long as the results. A cell that is no number is NaN too. */
const char *sweep_text(const sweep_results *results, size_t row, int column);
double sweep_number(const sweep_results *results, size_t row, int column);

#endif
