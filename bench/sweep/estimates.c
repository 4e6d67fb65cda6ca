/* From the rows of a sweep to each point's estimates. */
#include <stdlib.h>
#include <string.h>

#include "bench/statistics/statistics.h"
#include "bench/sweep/lines.h"

typedef struct {
    const sweep_results *results;
    bool *finished; /* by row */
    double *values; /* room for a point's */
} estimator;

/* Repeats of one seed are no independent samples, except of the time that this seed takes. */
static sweep_estimate estimate_figure(const estimator *with, const sweep_point *point, int column) {
    const sweep_results *results = with->results;
    const sweep_column *figure = results->columns + column;
    const bool by_repeat = figure->kind == COLUMN_TIMING && results->seeds == 1;
    const size_t group = by_repeat ? 1 : (size_t)results->repeats;
    const size_t end = point->first_row + point->row_count;
    sample all = EMPTY_SAMPLE, repeats = EMPTY_SAMPLE;
    int covered = 0;
    for (size_t row = point->first_row; row < end; ++row) {
        if (figure->kind != COLUMN_COST || with->finished[row])
            add_to_sample(&repeats, sweep_number(results, row, column));
        const sweep_line *line = results->lines + row;
        if (row + 1 < end && line[1].run / group == line->run / group) continue;
        if (repeats.count) with->values[all.count] = repeats.mean;
        add_to_sample(&all, repeats.mean);
        covered += repeats.count;
        repeats = EMPTY_SAMPLE;
    }
    const number_range ends =
        interval_of(all.mean, margin_of(all), (number_range){figure->low, figure->high});
    const double median = all.count ? median_of(with->values, all.count) : NAN;
    return (sweep_estimate){.count = all.count,
                            .mean = all.mean,
                            .deviation = deviation_of(all),
                            .low = ends.low,
                            .high = ends.high,
                            .median = median,
                            .least = all.count ? with->values[0] : NAN,
                            .most = all.count ? with->values[all.count - 1] : NAN,
                            .partial = covered < results->seeds * results->repeats};
}

static void find_points(sweep_results *results, bool *finished) {
    const size_t runs_a_point = (size_t)results->seeds * (size_t)results->repeats;
    const int column = sweep_column_of(results, "finished");
    for (size_t row = 0; row < results->row_count; ++row) {
        const sweep_line *line = results->lines + row;
        if (!row || line->run / runs_a_point != line[-1].run / runs_a_point)
            results->points[results->point_count++].first_row = row;
        sweep_point *point = results->points + results->point_count - 1;
        finished[row] = !strcmp(sweep_text(results, row, column), "true");
        point->row_count += 1, point->failed += line->failed, point->finished += finished[row];
    }
}

static bool estimate_point(const estimator *with, sweep_point *point) {
    const sweep_results *results = with->results;
    point->estimates = calloc((size_t)results->column_count, sizeof *point->estimates);
    for (int i = 0; point->estimates && i < results->column_count; ++i) {
        point->estimates[i] = results->columns[i].kind >= COLUMN_OUTCOME
                                  ? estimate_figure(with, point, i)
                                  : (sweep_estimate){0, NAN, NAN, NAN, NAN, NAN, NAN, NAN, false};
        results->columns[i].estimated |= point->estimates[i].count > 0;
    }
    return point->estimates != NULL;
}

int estimate_points(sweep_results *results) {
    const size_t room = results->row_count + 1;
    const estimator with = {results, calloc(room, sizeof(bool)), calloc(room, sizeof(double))};
    results->points = calloc(room, sizeof *results->points);
    bool whole = with.finished && with.values && results->points;
    if (whole) find_points(results, with.finished);
    for (size_t i = 0; whole && i < results->point_count; ++i)
        whole = estimate_point(&with, results->points + i);
    free(with.finished);
    free(with.values);
    return whole ? EXIT_SUCCESS : complain(EXIT_BROKE_DOWN, "out of memory");
}
