/* Lays a chart's panels and its legend out on a sheet. */
#ifndef THRONG_BENCH_REPORT_PLOT_LAYOUT_H
#define THRONG_BENCH_REPORT_PLOT_LAYOUT_H

#include <cairo.h>

#include "bench/report/plot/chart.h"

/* In points, within a wide empty border. Returns an exit status. */
int draw_chart(const chart *figure, cairo_t *context);

#endif
