/* Draws a layer into the window of its frame. */
#include <plplot.h>

#include "bench/report/plot/frame.h"
#include "bench/report/plot/pen.h"

#define MARKER_RADIUS 2.2
#define HAIRLINE 0.01
#define LEAST_RADIUS 0.5

enum { DISC_CORNERS = 24 };

typedef struct {
    PLFLT *x, *y, *z;
    int count;
} stroke;

static void flush(const frame *box, stroke *line, bool filled) {
    const bool solid = box->plot->seen == VIEW_ISOMETRIC;
    if (filled && line->count > 2) {
        if (solid)
            plfill3(line->count, line->x, line->y, line->z);
        else
            plfill(line->count, line->x, line->y);
    } else if (line->count > 1) {
        if (solid)
            plline3(line->count, line->x, line->y, line->z);
        else
            plline(line->count, line->x, line->y);
    }
    line->count = 0;
}

/* On the axes' scales, and no farther outside than PLplot's integers reach. */
static point placed(const frame *box, const point *at) {
    const double x = along(&box->plot->x, at->x), y = along(&box->plot->y, at->y);
    const double far_x = 1e4 * fabs(box->x.high - box->x.low),
                 far_y = 1e4 * fabs(box->y.high - box->y.low);
    return (point){CLAMP(x, box->x.low - far_x, box->x.low + far_x),
                   CLAMP(y, box->y.low - far_y, box->y.low + far_y),
                   .z = isfinite(at->z) ? at->z : 0};
}

static void draw_strokes(const frame *box, const layer *series, bool filled) {
    const size_t count = series->points->len;
    PLFLT *room = g_new(PLFLT, 3 * count);
    stroke line = {room, room + count, room + 2 * count, 0};
    for (size_t i = 0; i < count; ++i) {
        const point at = placed(box, &g_array_index(series->points, point, i));
        if (is_drawn(&at))
            line.x[line.count] = at.x, line.y[line.count] = at.y, line.z[line.count++] = at.z;
        else
            flush(box, &line, filled);
    }
    flush(box, &line, filled);
    g_free(room);
}

/* In the isometric view it faces the eye, as the outline of a ball does. */
static void draw_disc(const frame *box, point at, double radius) {
    const bool solid = box->plot->seen == VIEW_ISOMETRIC;
    const double turn = solid ? AZIMUTH * G_PI / 180 : 0,
                 tilt = (solid ? ALTITUDE : 90) * G_PI / 180;
    const double metres = (box->x.high - box->x.low) / box->width;
    radius = fmax(radius, LEAST_RADIUS * metres);
    PLFLT x[DISC_CORNERS], y[DISC_CORNERS], z[DISC_CORNERS];
    stroke outline = {x, y, z, radius < 2 * metres ? DISC_CORNERS / 3 : DISC_CORNERS};
    for (int i = 0; i < outline.count; ++i) {
        const double angle = 2 * G_PI * i / outline.count;
        const double right = radius * cos(angle), up = radius * sin(angle);
        x[i] = at.x + right * cos(turn) + up * sin(tilt) * sin(turn);
        y[i] = at.y - right * sin(turn) + up * sin(tilt) * cos(turn);
        z[i] = at.z + up * cos(tilt);
    }
    flush(box, &outline, true);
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
    const double dx = radius * (box->x.high - box->x.low) / box->width,
                 dy = radius * (box->y.high - box->y.low) / box->height;
    /* The outline of a cell hides the seams between them. */
    set_pen(series->style, series->kind == LAYER_CELLS ? 0.3 : HAIRLINE, series->opacity, true);
    for (guint i = 0; i < series->points->len; ++i) {
        const point *given = &g_array_index(series->points, point, i), at = placed(box, given);
        if (!is_drawn(&at)) continue;
        if (series->kind == LAYER_DISCS || box->plot->seen == VIEW_ISOMETRIC) {
            draw_disc(box, at, series->kind == LAYER_DISCS ? given->size : dx * 1.4);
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
