/* The ranges and the size of a panel. */
#include "bench/report/plot/frame.h"

#define PADDING 0.05
#define ROW_HEIGHT 15.0

/* Beyond this PLplot's ticks overflow, and no result of ours is so large. */
#define LARGEST 1e30

static void cover(bounds *range, const axis_def *scale, double value, double reach,
                  bounds interval) {
    widen(range, along(scale, value - reach));
    widen(range, along(scale, value + reach));
    if (!(interval.low < interval.high)) return;
    widen(range, along(scale, interval.low));
    widen(range, along(scale, interval.high));
}

void measure_panel(const panel *plot, frame *box) {
    FOR_EACH (layer, series, plot->layers) {
        for (guint i = 0; i < series->points->len; ++i) {
            const point *at = &g_array_index(series->points, point, i);
            if (!is_drawn(at)) continue;
            const bool cell = series->kind == LAYER_CELLS;
            const double reach = cell ? series->width / 2 : at->size;
            if (series->kind != LAYER_RULE)
                cover(&box->x, &plot->x, at->x, reach, (bounds){at->left, at->right});
            cover(&box->y, &plot->y, at->y, reach, (bounds){at->below, at->above});
            if (cell) widen(&box->z, at->size);
            if (plot->seen == VIEW_ISOMETRIC) cover(&box->z, &plot->z, at->z, reach, NO_BOUNDS);
        }
    }
}

void fix_axes(panel *plot) {
    frame box = {plot, plot->x.covered, plot->y.covered, .z = plot->z.covered};
    if (!plot->x.fixed) measure_panel(plot, &box);
    plot->x.covered = box.x, plot->y.covered = box.y, plot->z.covered = box.z;
    plot->x.fixed = plot->y.fixed = plot->z.fixed = true;
}

static double length_of(bounds range) { return range.high - range.low; }

static bounds stretched(bounds range, double length) {
    const double more = fmax(length - length_of(range), 0) / 2;
    return (bounds){range.low - more, range.high + more};
}

/* PLplot labels only the powers of ten, so two of them must be in range. */
static bounds with_two_decades(bounds range) {
    while (floor(range.high) - ceil(range.low) < 1) {
        const double down = ceil(range.low) - 1, up = floor(range.high) + 1;
        if (range.low - down < up - range.high)
            range.low = down;
        else
            range.high = up;
    }
    return stretched(range, length_of(range) * (1 + 2 * PADDING));
}

static bounds settle(bounds range, const axis_def *scale, bool to_scale) {
    if (scale->fixed) range = NO_BOUNDS;
    widen(&range, scale->covered.low);
    widen(&range, scale->covered.high);
    if (range.low > range.high) range = (bounds){0, 0};
    range = (bounds){CLAMP(range.low, -LARGEST, LARGEST), CLAMP(range.high, -LARGEST, LARGEST)};
    if (scale->logarithmic) return with_two_decades(range);
    if (scale->from_zero) widen(&range, 0);
    if (scale->from_zero && range.low == 0 && range.high == 0) range.high = 1;

    /* Differences in the last digits of a float are not worth an axis. */
    const double size = fmax(fabs(range.low), fabs(range.high));
    if (to_scale)
        return stretched(range, fmax(length_of(range) * (1 + PADDING), 1e-3 + size * 1e-9));
    if (length_of(range) <= fmin(size * 1e-5, 1e-3) + (1 + size) * 1e-12)
        return stretched(range, scale->whole || size < 1e-12 ? 2 : size / 5);
    return scale->fixed ? range : stretched(range, length_of(range) * (1 + 2 * PADDING));
}

/* Both axes get the same scale, and neither side is a sliver. */
static void fit_to_scale(frame *box, double longest) {
    const double reach = fmax(length_of(box->x), length_of(box->y));
    box->x = stretched(box->x, reach * 0.45);
    box->y = stretched(box->y, reach * 0.3);
    box->width = longest * length_of(box->x) / reach;
    box->height = longest * length_of(box->y) / reach;
}

static void fit_isometric(frame *box, double width) {
    const double reach = fmax(fmax(length_of(box->x), length_of(box->y)), length_of(box->z));
    box->x = stretched(box->x, reach * 0.5);
    box->y = stretched(box->y, reach * 0.5);
    box->z.high = fmax(box->z.high, box->z.low + reach * 0.25);
    const double across = (length_of(box->x) + length_of(box->y)) / G_SQRT2;

    const double tall = across * sin(ALTITUDE) + length_of(box->z) * cos(ALTITUDE);
    box->width = width * fmin(1, across / tall);
    box->height = box->width * tall / across;
}

int series_in_rows(const panel *plot) {
    int count = 0;
    FOR_EACH (layer, series, plot->layers)
        if (series->kind == LAYER_MARKS) count = MAX(count, series->style + 1);
    return count;
}

void fit_frame(frame *box, double width, double height) {
    const panel *plot = box->plot;
    const bool to_scale = plot->seen != VIEW_GRAPH;
    box->x = settle(box->x, &plot->x, to_scale);
    box->y = settle(box->y, &plot->y, to_scale);
    if (plot->seen == VIEW_ISOMETRIC)
        box->z = settle(box->z, &plot->z, true);
    else
        box->z = (bounds){0, box->z.high > 0 ? box->z.high : 1};
    box->width = width, box->height = height;
    if (plot->seen == VIEW_ABOVE) fit_to_scale(box, width);
    if (plot->seen == VIEW_ISOMETRIC) fit_isometric(box, width);

    const guint rows = plot->y.names->len;
    if (!rows) return;

    box->y = (bounds){rows - 0.4, -0.6};
    box->height = (rows + 0.2) * fmax(ROW_HEIGHT, 6.0 * series_in_rows(plot));
}

point grain_of(const frame *box) {
    const double x = box->x.high - box->x.low, y = box->y.high - box->y.low;
    const double both = (x + y) / G_SQRT2 / box->width;
    return box->plot->seen == VIEW_ISOMETRIC ? (point){.x = both, .y = both}
                                             : (point){.x = x / box->width, .y = y / box->height};
}
