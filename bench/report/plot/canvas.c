#include "bench/report/plot/canvas.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>

#include "bench/command/command.h"
#include "bench/report/plot/layout.h"

#define MARGIN 5.0
#define PNG_DPI 200

/* The recording is never played back: into an SVG, Cairo 1.16 can garble its strokes. */
int measure_chart(const chart *figure, cairo_rectangle_t *ink) {
    cairo_surface_t *recording = cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, NULL);
    cairo_t *context = cairo_create(recording);
    const int status = draw_chart(figure, context);
    cairo_recording_surface_ink_extents(recording, &ink->x, &ink->y, &ink->width, &ink->height);
    *ink = (cairo_rectangle_t){ink->x - MARGIN, ink->y - MARGIN, ink->width + 2 * MARGIN,
                               ink->height + 2 * MARGIN};
    cairo_destroy(context);
    cairo_surface_destroy(recording);
    return status;
}

int paint_chart(const chart *figure, cairo_rectangle_t ink, cairo_surface_t *surface,
                double scale) {
    cairo_t *context = cairo_create(surface);
    cairo_set_source_rgb(context, 1, 1, 1);
    cairo_paint(context);
    cairo_scale(context, scale, scale);
    cairo_translate(context, -ink.x, -ink.y);
    const int status = draw_chart(figure, context);
    cairo_destroy(context);
    cairo_surface_flush(surface);
    return status;
}

static cairo_status_t append(void *bytes, const unsigned char *data, unsigned length) {
    g_byte_array_append(bytes, data, length);
    return CAIRO_STATUS_SUCCESS;
}

int encode_chart(const chart *figure, cairo_rectangle_t ink, image_format format,
                 GBytes **content) {
    GByteArray *bytes = g_byte_array_new();
    const double scale = format == IMAGE_PNG ? PNG_DPI / 72.0 : 1;
    const double width = ink.width * scale, height = ink.height * scale;
    cairo_surface_t *surface =
        format == IMAGE_SVG ? cairo_svg_surface_create_for_stream(append, bytes, width, height)
        : format == IMAGE_PDF
            ? cairo_pdf_surface_create_for_stream(append, bytes, width, height)
            : cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)width, (int)height);
    const int status = paint_chart(figure, ink, surface, scale);
    cairo_status_t fault = format == IMAGE_PNG
                               ? cairo_surface_write_to_png_stream(surface, append, bytes)
                               : CAIRO_STATUS_SUCCESS;
    cairo_surface_finish(surface);
    if (!fault) fault = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    *content = g_byte_array_free_to_bytes(bytes);
    return status == EXIT_SUCCESS && fault ? complain(EXIT_BROKE_DOWN, "cannot draw %s: %s",
                                                      figure->name, cairo_status_to_string(fault))
                                           : status;
}
