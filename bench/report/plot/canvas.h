/* Draws charts. Each call returns an exit status. */
#ifndef THRONG_BENCH_REPORT_PLOT_CANVAS_H
#define THRONG_BENCH_REPORT_PLOT_CANVAS_H

#include <cairo.h>

#include "bench/report/plot/chart.h"

typedef enum { IMAGE_SVG, IMAGE_PDF, IMAGE_PNG, IMAGE_COUNT } image_format;

/* All that it draws, in points and with a margin. Cropping to that cuts off no label. */
int measure_chart(const chart *figure, cairo_rectangle_t *ink);

/* On white, with `scale` units of the surface to a point. */
int paint_chart(const chart *figure, cairo_rectangle_t ink, cairo_surface_t *surface, double scale);

/* The content of a file, which the caller releases in any case. */
int encode_chart(const chart *figure, cairo_rectangle_t ink, image_format format, GBytes **content);

#endif
