#include "bench/report/plot/chart.h"

static void free_layer(void *item) {
    layer *series = item;
    g_array_unref(series->points);
    g_free(series->label);
    g_free(series);
}

static void free_panel(void *item) {
    panel *plot = item;
    g_ptr_array_unref(plot->layers);
    g_ptr_array_unref(plot->y.names);
    g_free(plot->title);
    g_free(plot);
}

chart *new_chart(const char *name, const char *title) {
    chart *figure = g_new(chart, 1);
    *figure =
        (chart){.name = g_strcanon(g_ascii_strdown(name, -1), G_CSET_a_2_z G_CSET_DIGITS, '-'),
                .title = g_strdup(title),
                .caption = g_string_new(""),
                .panels = g_ptr_array_new_with_free_func(free_panel),
                .texts = g_string_chunk_new(256)};
    return figure;
}

void free_chart(chart *figure) {
    g_ptr_array_unref(figure->panels);
    g_string_chunk_free(figure->texts);
    g_string_free(figure->caption, true);
    g_free(figure->name);
    g_free(figure->title);
    g_free(figure);
}

const char *chart_text(chart *figure, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(figure->texts, text);
}

void add_caption(chart *figure, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append_c(figure->caption, ' ');
    g_string_append_vprintf(figure->caption, format, arguments);
    va_end(arguments);
}

panel *add_panel(chart *figure, const char *title, const char *x_label, const char *y_label) {
    panel *plot = g_new(panel, 1);
    *plot = (panel){
        .title = g_strdup(title),
        .x = {x_label, .covered = NO_BOUNDS},
        .y = {y_label, .covered = NO_BOUNDS, .names = g_ptr_array_new_with_free_func(g_free)},
        .z = {.covered = NO_BOUNDS},
        .layers = g_ptr_array_new_with_free_func(free_layer)};
    g_ptr_array_add(figure->panels, plot);
    return plot;
}

panel *add_scene(chart *figure, const char *title, view seen) {
    panel *plot = add_panel(figure, title, "x (m)", "y (m)");
    plot->seen = seen;
    if (seen == VIEW_ISOMETRIC) plot->z.label = "z (m)";
    return plot;
}

layer *add_layer(panel *plot, layer_kind kind, int style, const char *label) {
    layer *series = g_new(layer, 1);
    *series = (layer){kind,
                      style,
                      g_strdup(label),
                      .width = 1,
                      .opacity = 1,
                      .backdrop = kind == LAYER_RULE,
                      .points = g_array_new(false, false, sizeof(point))};
    g_ptr_array_add(plot->layers, series);
    return series;
}

void add_point(layer *series, point at) { g_array_append_val(series->points, at); }

void add_xy(layer *series, double x, double y) { add_point(series, (point){.x = x, .y = y}); }

void end_stroke(layer *series) { add_xy(series, NAN, NAN); }

void add_rectangle(layer *series, bounds x, bounds y) {
    for (int corner = 0; corner <= 4; ++corner)
        add_xy(series, (corner + 1) & 2 ? x.high : x.low, corner & 2 ? y.high : y.low);
    end_stroke(series);
}

double row_named(panel *plot, const char *name) {
    guint row = plot->y.names->len;
    if (!g_ptr_array_find_with_equal_func(plot->y.names, name, g_str_equal, &row))
        g_ptr_array_add(plot->y.names, g_strdup(name));
    return row;
}

bool has_points(const panel *plot) {
    FOR_EACH (layer, series, plot->layers)
        for (guint i = 0; !series->backdrop && i < series->points->len; ++i)
            if (is_drawn(&g_array_index(series->points, point, i))) return true;
    return false;
}

void widen(bounds *range, double value) {
    if (!isfinite(value)) return;
    range->low = fmin(range->low, value);
    range->high = fmax(range->high, value);
}
