/* PLplot chooses and draws the ticks. This words their labels, and makes room for them. */
#include <plplot.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench/report/plot/frame.h"
#include "bench/report/plot/pen.h"

#define AXIS_WIDTH 0.6
#define BAR_GAP 10.0
#define BAR_WIDTH 9.0

static void word_power(int exponent, char *text, size_t size) {
    static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    const int tens = abs(exponent) / 10 % 10;
    snprintf(text, size, "10%s%s%s", exponent < 0 ? "⁻" : "", tens ? raised[tens] : "",
             raised[abs(exponent) % 10]);
}

/* `plain` is for coordinates, which take no SI prefix. */
static void word_tick(const axis_def *scale, bounds range, bool plain, double value, char *text,
                      size_t size) {
    static const char *const prefixes[] = {"n", "µ", "", "", "k", "M", "G"};
    const double largest = fmax(fabs(range.low), fabs(range.high));
    const int thousands = (int)floor(log10(largest) / 3);
    const bool prefixed = !plain && fabs(range.high - range.low) > largest / 100 &&
                          (largest >= 1e5 || largest < 1e-3) && abs(thousands) <= 3;
    if (scale->logarithmic && largest < 4)
        snprintf(text, size, "%g", pow(10, round(value)));
    else if (scale->logarithmic)
        word_power((int)round(value), text, size);
    else if (fabs(value) < 1e-6 * fabs(range.high - range.low))
        snprintf(text, size, "0");
    else
        snprintf(text, size, "%s%.10g%s", value < 0 ? "−" : "",
                 fabs(value) / (prefixed ? pow(1000, thousands) : 1),
                 prefixed ? prefixes[thousands + 3] : "");
}

static void label_tick(PLINT which, PLFLT value, char *text, PLINT size, void *data) {
    const frame *box = data;
    const panel *plot = box->plot;
    word_tick(which == PL_X_AXIS   ? &plot->x
              : which == PL_Y_AXIS ? &plot->y
                                   : &plot->z,
              which == PL_X_AXIS   ? box->x
              : which == PL_Y_AXIS ? box->y
                                   : box->z,
              plot->seen != VIEW_GRAPH, value, text, (size_t)size);
    /* It would run into the first label of x. */
    if (plot->seen == VIEW_ISOMETRIC && which == PL_Y_AXIS &&
        (value - box->y.low) / grain_of(box).x < 0.6 * text_width(text) + FONT_SIZE)
        snprintf(text, (size_t)size, " ");
}

/* No tick has more digits than a multiple of this step. */
static double tick_width(const axis_def *scale, bounds range, bool plain) {
    if (scale->logarithmic) return text_width("0.001");
    const double step = pow(10, floor(log10((range.high - range.low) / 4)));
    double widest = 0;
    for (int i = 0; i < 4; ++i) {
        char text[48];
        const double tick = i < 2 ? ceil(range.low / step) + i : floor(range.high / step) + 2 - i;
        word_tick(scale, range, plain, tick * step, text, sizeof text);
        widest = fmax(widest, text_width(text));
    }
    return widest;
}

static bool has_bar(const panel *plot) { return plot->seen == VIEW_ABOVE && plot->z.label; }

void measure_labels(frame *box) {
    const panel *plot = box->plot;
    double widest = plot->y.names->len ? 0 : tick_width(&plot->y, box->y, plot->seen != VIEW_GRAPH);
    FOR_EACH (char, name, plot->y.names) widest = fmax(widest, text_width(name));
    box->before = widest + (plot->y.label ? 2.4 : 1) * FONT_SIZE;
    box->after = has_bar(plot)
                     ? BAR_GAP + BAR_WIDTH + tick_width(&plot->z, box->z, true) + 3.4 * FONT_SIZE
                     : FONT_SIZE;
}

/* 0 leaves it to PLplot, which knows neither what is a count nor how much room a label has. */
static double tick_step(const axis_def *scale, bounds range, double room) {
    const double length = range.high - range.low;
    if (scale->logarithmic) return 0;
    const double least = fmax(length / fmax(room, 2), scale->whole);
    if (least <= length / 10) return 0;
    const double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static void draw_box(const frame *box, const char *x_options, const char *y_options) {
    const panel *plot = box->plot;
    const bool rows = plot->y.names->len;
    char x[16], y[16];
    snprintf(x, sizeof x, "%s%s", x_options, plot->x.logarithmic ? "ls" : "");
    snprintf(y, sizeof y, "%s%s", y_options, plot->y.logarithmic ? "ls" : "");
    const double label = tick_width(&plot->x, box->x, plot->seen != VIEW_GRAPH) + FONT_SIZE;
    plbox(x, tick_step(&plot->x, box->x, box->width / label), 0, y,
          rows ? 1 : tick_step(&plot->y, box->y, box->height / (2 * FONT_SIZE)), 0);
}

static void set_frame_window(const frame *box, bounds x, bounds y) {
    set_window((bounds){box->left, box->left + box->width},
               (bounds){box->bottom, box->bottom + box->height}, x, y);
}

static void open_isometric(const frame *box) {
    const double x = box->x.high - box->x.low, y = box->y.high - box->y.low,
                 z = box->z.high - box->z.low;
    const double half = (x + y) / G_SQRT2 / 2, depth = half * sin(ALTITUDE);
    /* PLplot cuts off what is outside the window, and the axes would lie on its edge. */
    const double spare = 6 * FONT_SIZE, more = spare * 2 * half / box->width;
    set_window((bounds){box->left - spare, box->left + box->width + spare},
               (bounds){box->bottom - spare, box->bottom + box->height + spare},
               (bounds){-half - more, half + more},
               (bounds){-depth - more, depth + z * cos(ALTITUDE) + more});
    plw3d(x, y, z, box->x.low, box->x.high, box->y.low, box->y.high, box->z.low, box->z.high,
          ALTITUDE * 180 / G_PI, 45);
    const panel *plot = box->plot;
    const double scale = 1 / grain_of(box).x, gap = 2 * FONT_SIZE;
    const double steps[] = {
        tick_step(&plot->x, box->x, x * scale / (gap + tick_width(&plot->x, box->x, true))),
        tick_step(&plot->y, box->y, y * scale / (gap + tick_width(&plot->y, box->y, true))),
        tick_step(&plot->z, box->z, z * scale / (2 * gap))};
    set_pen(STYLE_INK, AXIS_WIDTH, 1, true);
    plbox3("bnotu", plot->x.label, steps[0], 0, "bnotu", plot->y.label, steps[1], 0, "bnotu",
           plot->z.label, steps[2], 0);
    set_pen(STYLE_FAINT, AXIS_WIDTH, 1, true);
    plline3(3, (PLFLT[]){box->x.low, box->x.high, box->x.high},
            (PLFLT[]){box->y.high, box->y.high, box->y.low},
            (PLFLT[]){box->z.low, box->z.low, box->z.low});
}

void open_frame(const frame *box) {
    plslabelfunc(label_tick, (void *)box);
    if (box->plot->seen == VIEW_ISOMETRIC) {
        open_isometric(box);
        return;
    }
    set_frame_window(box, box->x, box->y);
    const guint rows = box->plot->y.names->len;
    /* Several series stand beside their row's line, so bands tell the rows apart. */
    const bool banded = rows && series_in_rows(box->plot) > 1;
    for (guint row = 1; banded && row < rows; row += 2) {
        set_pen(STYLE_FAINT, 0.01, 0.5, true);
        plfill(4, (PLFLT[]){box->x.low, box->x.high, box->x.high, box->x.low},
               (PLFLT[]){row - 0.5, row - 0.5, row + 0.5, row + 0.5});
    }
    set_pen(STYLE_FAINT, AXIS_WIDTH, 1, true);
    if (box->plot->seen == VIEW_GRAPH) draw_box(box, "g", banded ? "" : "g");
}

static void draw_colour_bar(const frame *box) {
    enum { SHADES = 64 };
    const panel upright = {.seen = VIEW_ABOVE, .y = box->plot->z};
    frame bar = {&upright,
                 .y = box->z,
                 .width = BAR_WIDTH,
                 .height = box->height,
                 .left = box->left + box->width + BAR_GAP,
                 .bottom = box->bottom};
    set_frame_window(&bar, (bounds){0, 1}, (bounds){0, SHADES});
    set_pen(STYLE_INK, 0.3, 1, true);
    for (int i = 0; i < SHADES; ++i) {
        set_shade((i + 0.5) / SHADES);
        plfill(4, (PLFLT[]){0, 1, 1, 0}, (PLFLT[]){i, i, i + 1, i + 1});
    }
    set_frame_window(&bar, (bounds){0, 1}, bar.y);
    set_pen(STYLE_INK, AXIS_WIDTH, 1, true);
    plslabelfunc(label_tick, &bar);
    plbox("bc", 0, 0, "bcmotv", tick_step(&upright.y, bar.y, bar.height / (2 * FONT_SIZE)), 0);
    plslabelfunc(NULL, NULL);
    write_at(box->left + box->width + box->after - 1.5 * FONT_SIZE, box->bottom + box->height / 2,
             0.5, true, box->plot->z.label);
}

void close_frame(const frame *box) {
    const panel *plot = box->plot;
    const double middle = box->left + box->width / 2, top = box->bottom + box->height;
    const guint rows = plot->y.names->len;
    if (plot->seen != VIEW_ISOMETRIC) {
        set_pen(STYLE_INK, AXIS_WIDTH, 1, true);
        draw_box(box, "bcnot", rows ? "bc" : "bcnotv");
        write_at(middle, box->bottom - 2.6 * FONT_SIZE, 0.5, false, plot->x.label);
        write_at(box->left - box->before + FONT_SIZE / 2, top - box->height / 2, 0.5, true,
                 plot->y.label);
    }
    for (guint row = 0; row < rows; ++row)
        write_at(box->left - FONT_SIZE / 2, top - box->height * (row + 0.6) / (rows + 0.2), 1,
                 false, plot->y.names->pdata[row]);
    write_at(middle, top + FONT_SIZE, 0.5, false, plot->title);
    if (has_bar(plot)) draw_colour_bar(box);
}
