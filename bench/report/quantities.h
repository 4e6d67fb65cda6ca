/* What the keys of results mean, for axes and tables. */
#ifndef THRONG_BENCH_REPORT_QUANTITIES_H
#define THRONG_BENCH_REPORT_QUANTITIES_H

#include "bench/report/plot/chart.h"

typedef struct {
    const char *key, *name, *unit;
    bool from_zero;
} quantity;

/* A key that is not known is its own name, without a unit. */
quantity quantity_named(const char *key);

/* Such as "Extra time (s)". */
const char *axis_label(chart *figure, const char *key);

#endif
