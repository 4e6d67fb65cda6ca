/* Means over matches with their intervals, for people and for scripts. */
#ifndef THRONG_BENCH_SOCCER_REPORT_H
#define THRONG_BENCH_SOCCER_REPORT_H

#include "bench/command/command.h"

/* The matches of one def. */
typedef struct {
    const char *source;
    throng_soccer_def def;
    throng_soccer_result *results;
    double seconds, cpu_seconds;
} series;

/* One series, or two that differ in coordination: the graph's and then the other. */
void print_series(const series *all, int count);
json_t *series_json(const series *played);
json_t *both_series_json(const series both[2]);

int count_finished(const series *played);

#endif
