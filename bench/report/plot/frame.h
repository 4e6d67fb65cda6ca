/* A panel's place on the sheet, the ranges of its axes, and the axes themselves. */
#ifndef THRONG_BENCH_REPORT_PLOT_FRAME_H
#define THRONG_BENCH_REPORT_PLOT_FRAME_H

#include "bench/report/plot/chart.h"

/* The isometric view looks along the diagonal of x and y, from this angle above the ground. */
#define ALTITUDE 0.61548

typedef struct {
    const panel *plot;
    bounds x, y, z;       /* on a logarithmic axis, of the exponent */
    double width, height; /* inside the axes, in points */
    double left, bottom;  /* on the sheet */
    double before, after; /* room that the labels take at either side */
} frame;

/* The value as its axis places it; NaN if a logarithmic one cannot. */
static inline double along(const axis_def *scale, double value) {
    return scale->logarithmic ? value > 0 ? log10(value) : NAN : value;
}

/* Widens the frame's ranges to the points of a panel. */
void measure_panel(const panel *plot, frame *box);

/* How many share each named row of a panel. */
int series_in_rows(const panel *plot);

/* Settles the ranges, and a size near the one given. */
void fit_frame(frame *box, double width, double height);

/* The window's units to a point of the sheet. */
point grain_of(const frame *box);

/* Sets `before` and `after`. */
void measure_labels(frame *box);

/* The first sets the window and draws what lies behind the layers. */
void open_frame(const frame *box);
void close_frame(const frame *box);

void draw_layer(const frame *box, const layer *series);

#endif
