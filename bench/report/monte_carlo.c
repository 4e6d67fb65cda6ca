/* What the runs of a comparison cost to compute. */
#include "bench/report/grid.h"
#include "bench/statistics/statistics.h"

enum { MOST_MARKS = 2000, MOST_NAMED = 14 };

static void add_ranges(page *sheet, const json_t *rows, const GArray *runs) {
    g_autoptr(json_t) ranges = json_array();
    const timed_run *run = (const timed_run *)runs->data, *end = run + runs->len;
    while (run < end) {
        const size_t row = run->row;
        sample times = EMPTY_SAMPLE;
        bounds range = NO_BOUNDS;
        for (; run < end && run->row == row; ++run) {
            add_to_sample(&times, run->seconds_per_step);
            widen(&range, run->seconds_per_step);
        }
        set_value(add_row(ranges, keys_of(json_array_get(rows, row))), "seconds_per_step",
                  (interval){times.mean, range.low, range.high, false});
    }
    chart *figure = chart_against(ranges, main_key(ranges), "seconds_per_step");
    if (!figure) return;
    FOR_EACH (panel, plot, figure->panels)
        (plot->y.names->len ? &plot->x : &plot->y)->logarithmic = true;
    add_caption(figure, "Bars reach from the quickest run to the slowest.");
    add_figure(sheet, figure);
}

static void add_durations(page *sheet, const json_t *rows, const GArray *runs, const char *label) {
    chart *figure =
        new_chart("computation-by-duration", "Computation against the length of the run");
    panel *plot = add_panel(figure, NULL, label, "Stepping time (s)");
    plot->y.logarithmic = plot->x.from_zero = true;
    g_autoptr(json_t) varying = varying_keys(rows), keys = marker_key(rows, varying);
    g_autoptr(json_t) groups = grouped(rows, keys), styles = json_object();
    if (json_object_size(groups) > MOST_NAMED) json_object_clear(keys);
    const size_t shown = MIN(runs->len, MOST_MARKS);
    for (size_t i = 0; i < shown; ++i) {
        const timed_run *run = &g_array_index(runs, timed_run, i * runs->len / shown);
        g_autofree char *name = describe_row(json_array_get(rows, run->row), keys);
        if (!json_object_get(styles, name)) {
            json_object_set_new(styles, name, json_integer(plot->layers->len));
            layer *marks =
                add_layer(plot, LAYER_MARKS, (int)plot->layers->len, *name ? name : NULL);
            marks->opacity = 0.7, marks->width = shown > 200 ? 0.6 : 1;
        }
        add_xy(plot->layers->pdata[(size_t)number_in(styles, name)], run->length, run->seconds);
    }
    add_caption(figure, "Each point is a run.");
    if (shown < runs->len) add_caption(figure, "A sample of %zu of the %u.", shown, runs->len);
    add_figure(sheet, figure);
}

void add_monte_carlo(page *sheet, const json_t *rows, const GArray *runs,
                     const char *length_label) {
    if (!runs->len) return;
    add_heading(sheet, "Computation");
    add_ranges(sheet, rows, runs);
    add_durations(sheet, rows, runs, length_label);
}
