/* Draws a layer into the window of its frame. */
#include <plplot.h>

#include "bench/report/plot/frame.h"
#include "bench/report/plot/pen.h"

#define MARKER_RADIUS 2.2
#define HAIRLINE 0.01
#define LEAST_RADIUS 0.5

enum { DISC_CORNERS = 64 };

typedef struct {
    PLFLT *x, *y;
    int count;
} stroke;

static void flush(stroke *line, bool filled) {
    if (filled && line->count > 2) plfill(line->count, line->x, line->y);
    if (!filled && line->count > 1) plline(line->count, line->x, line->y);
    line->count = 0;
}

static double within_reach(double value, bounds range) {
    const double far = 1e3 * fabs(range.high - range.low);
    return CLAMP(value, range.low - far, range.low + far);
}

/* In the window, and no farther outside than PLplot's integers reach. Projecting here keeps a path
 * one stroke in the file, where plline3() would make one of each segment. */
static point placed(const frame *box, const point *at) {
    double x = within_reach(along(&box->plot->x, at->x), box->x),
           y = within_reach(along(&box->plot->y, at->y), box->y);
    if (box->plot->seen != VIEW_ISOMETRIC) return (point){.x = x, .y = y};
    x -= (box->x.low + box->x.high) / 2, y -= (box->y.low + box->y.high) / 2;
    const double height = within_reach(at->z, box->z) - box->z.low;
    return (point){.x = (x - y) / G_SQRT2,
                   .y = (x + y) / G_SQRT2 * sin(ALTITUDE) + height * cos(ALTITUDE)};
}

static void draw_strokes(const frame *box, const layer *series, bool filled) {
    const size_t count = series->points->len;
    PLFLT *room = g_new(PLFLT, 2 * count);
    stroke line = {room, room + count, 0};
    for (size_t i = 0; i < count; ++i) {
        const point at = placed(box, &g_array_index(series->points, point, i));
        if (is_drawn(&at))
            line.x[line.count] = at.x, line.y[line.count++] = at.y;
        else
            flush(&line, filled);
    }
    flush(&line, filled);
    g_free(room);
}

static void draw_disc(const frame *box, point at, double radius) {
    const double grain = grain_of(box).x;
    radius = fmin(fmax(radius, LEAST_RADIUS * grain), 1e5 * grain);
    PLFLT x[DISC_CORNERS], y[DISC_CORNERS];
    stroke outline = {x, y, CLAMP((int)(5 * radius / grain), 8, DISC_CORNERS)};
    for (int i = 0; i < outline.count; ++i) {
        x[i] = at.x + radius * cos(2 * G_PI * i / outline.count);
        y[i] = at.y + radius * sin(2 * G_PI * i / outline.count);
    }
    flush(&outline, true);
}

/* An end that a logarithmic axis cannot place runs off the panel. */
static double end_of(const axis_def *scale, bounds range, double value) {
    return isnan(along(scale, value)) ? range.low - 1 : along(scale, value);
}

static void draw_intervals(const frame *box, const point *given, point at, double dx, double dy) {
    const panel *plot = box->plot;
    if (given->left < given->right) {
        const double a = end_of(&plot->x, box->x, given->left), b = along(&plot->x, given->right);
        plline(6, (PLFLT[]){a, a, a, b, b, b},
               (PLFLT[]){at.y - dy, at.y + dy, at.y, at.y, at.y - dy, at.y + dy});
    }
    if (given->below < given->above) {
        const double a = end_of(&plot->y, box->y, given->below), b = along(&plot->y, given->above);
        plline(6, (PLFLT[]){at.x - dx, at.x + dx, at.x, at.x, at.x - dx, at.x + dx},
               (PLFLT[]){a, a, a, b, b, b});
    }
}

static void draw_points(const frame *box, const layer *series) {
    const double radius = MARKER_RADIUS * series->width;
    const double dx = radius * grain_of(box).x, dy = radius * grain_of(box).y;
    /* The outline of a cell hides the seams between them. */
    set_pen(series->style, series->kind == LAYER_CELLS ? 0.3 : HAIRLINE, series->opacity, true);
    for (guint i = 0; i < series->points->len; ++i) {
        const point *given = &g_array_index(series->points, point, i), at = placed(box, given);
        if (!is_drawn(&at)) continue;
        if (series->kind == LAYER_DISCS) {
            draw_disc(box, at, given->size);
        } else if (series->kind == LAYER_CELLS) {
            const double half = series->width / 2;
            set_shade(given->size / box->z.high);
            plfill(4, (PLFLT[]){at.x - half, at.x + half, at.x + half, at.x - half},
                   (PLFLT[]){at.y - half, at.y - half, at.y + half, at.y + half});
        } else {
            set_pen(series->style, 0.7, series->opacity, true);
            draw_intervals(box, given, at, dx, dy);
            set_pen(series->style, HAIRLINE, series->opacity, true);
            draw_marker(series->style, at.x, at.y, dx, dy);
        }
    }
}

void draw_layer(const frame *box, const layer *series) {
    if (!series->points->len) return;
    const bool filled = series->kind == LAYER_SHAPES;
    set_pen(series->style, filled ? 0.5 * series->width : series->width, series->opacity,
            series->solid || filled);
    if (series->kind == LAYER_RULE) {
        const double y = placed(box, (const point *)series->points->data).y;
        if (isfinite(y)) pljoin(box->x.low, y, box->x.high, y);
        return;
    }
    if (filled || series->kind == LAYER_LINE || series->kind == LAYER_MARKED_LINE)
        draw_strokes(box, series, filled);
    if (!filled && series->kind != LAYER_LINE) draw_points(box, series);
}
