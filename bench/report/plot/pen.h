/* The one PLplot stream, on a Cairo context. Lengths are in points, and y is up. */
#ifndef THRONG_BENCH_REPORT_PLOT_PEN_H
#define THRONG_BENCH_REPORT_PLOT_PEN_H

#include <cairo.h>

#include "bench/report/plot/chart.h"

#define FONT_SIZE 8.0

/* Returns an exit status. PLplot would ask on the terminal for a driver that is missing. */
int check_plotting(void);

/* end_sheet() gives the first thing that PLplot refused, or NULL. */
void begin_sheet(cairo_t *context, double width, double height);
const char *end_sheet(void);

/* Where the next drawing goes, and the values at its edges. */
void set_window(bounds x_on_sheet, bounds y_on_sheet, bounds x, bounds y);

/* A window on the whole sheet, in points. */
void use_whole_sheet(void);

void set_pen(int style, double width, double opacity, bool solid);

/* Viridis, from 0 to 1. */
void set_shade(double level);

void draw_marker(int style, double x, double y, double half_width, double half_height);

/* Text that PLplot shows as it is, cut in the middle if it is long. Valid until the next call. */
const char *literal(const char *text);

/* About as wide as literal() makes it. */
double text_width(const char *text);

/* On the whole sheet. `align` is 0 for left and 1 for right. */
void write_at(double x, double y, double align, bool upright, const char *text);

#endif
