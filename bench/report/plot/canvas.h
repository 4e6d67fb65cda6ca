/* A chart drawn once, and played back in each format. */
#ifndef THRONG_BENCH_REPORT_PLOT_CANVAS_H
#define THRONG_BENCH_REPORT_PLOT_CANVAS_H

#include <cairo.h>

#include "bench/report/plot/chart.h"

typedef struct {
    cairo_surface_t *recording;
    cairo_rectangle_t ink; /* in points, with a margin; so no label is ever cut off */
} drawing;

typedef enum { IMAGE_SVG, IMAGE_PDF, IMAGE_PNG, IMAGE_COUNT } image_format;

/* Returns an exit status. The caller destroys the recording in any case. */
int draw_chart(const chart *figure, drawing *result);

/* On white, with `scale` units of the surface to a point. */
void paint_drawing(const drawing *drawn, cairo_surface_t *surface, double scale);

/* The content of a file, or NULL if Cairo failed. */
GBytes *encode_drawing(const drawing *drawn, image_format format);

#endif
