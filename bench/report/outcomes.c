/* Each metric of a grid with its interval, and safety against cost. */
#include "bench/report/grid.h"
#include "bench/report/quantities.h"

enum { MOST_NAMED = 14, MOST_PANELS = 12, MOST_POINTS = 2000 };

static void caption_partial(chart *figure, const json_t *rows, const char *metric) {
    g_autoptr(json_t) varying = varying_keys(rows);
    size_t count = 0, first = 0;
    for (size_t i = json_array_size(rows); i-- > 0;)
        if (value_in(json_array_get(rows, i), metric).partial) ++count, first = i;
    g_autofree char *name = describe_row(json_array_get(rows, first), varying);
    if (count == 1 && *name)
        add_caption(figure, "The point of %s leaves out some of its runs.", name);
    else if (count)
        add_caption(figure, "%zu of the points leave out some of their runs; see † in the table.",
                    count);
}

static const char *first_present(const json_t *metrics, const char *const *names) {
    while (*names && !json_object_get(metrics, *names)) ++names;
    return *names;
}

typedef struct {
    chart *figure;
    json_t *marked, *groups; /* the key of the markers; all rows by its values */
    const char *cost;
    size_t stride;
} trade_off;

static void add_trade_off(const trade_off *plan, const char *title, const json_t *rows,
                          const char *safety) {
    chart *figure = plan->figure;
    panel *plot =
        add_panel(figure, title, axis_label(figure, plan->cost), axis_label(figure, safety));
    plot->y.from_zero = quantity_named(safety).from_zero;
    g_autoptr(json_t) own = grouped(rows, plan->marked);
    const char *name;
    json_t *unused;
    json_object_foreach(plan->groups, name, unused) {
        const json_t *members = json_object_get(own, name);
        layer *series = add_layer(plot, LAYER_MARKS, (int)plot->layers->len, *name ? name : NULL);
        series->width = 1.2;
        for (size_t i = 0; i < json_array_size(members); i += plan->stride) {
            const interval x = value_in(json_array_get(members, i), plan->cost),
                           y = value_in(json_array_get(members, i), safety);
            add_point(series, (point){x.mean, y.mean, .left = x.low, .right = x.high,
                                      .below = y.low, .above = y.high});
        }
    }
}

static chart *safety_against_cost(const json_t *rows, const json_t *metrics) {
    static const char *const costs[] = {"extra_time", "makespan", "energy", NULL};
    const char *name, *cost = first_present(metrics, costs);
    if (!cost) return NULL;
    g_autoptr(json_t) others = varying_keys(rows), marked = marker_key(rows, others);
    g_autoptr(json_t) named = grouped(rows, marked), costed = rows_with(rows, cost);
    json_object_del(others, json_object_iter_key(json_object_iter(marked)));
    if (json_object_size(named) > MOST_NAMED) json_object_clear(marked);
    g_autoptr(json_t) groups = grouped(rows, marked), facets = grouped(costed, others);
    const trade_off plan = {new_chart("safety-against-cost", "Safety against cost"), marked, groups,
                            cost, json_array_size(costed) / (MOST_POINTS + 1) + 1};
    const bool apart = json_object_size(facets) > 1 && json_object_size(facets) <= MOST_PANELS;
    json_t *members;
    json_object_foreach(apart ? facets : NULL, name, members)
        add_trade_off(&plan, name, members, "collisions");
    if (!apart) add_trade_off(&plan, NULL, costed, "collisions");
    if (!apart) add_trade_off(&plan, NULL, costed, "min_separation");

    add_caption(plan.figure, "Each point is a row of the table. Cheaper is to the left.");
    const size_t lacking = json_array_size(rows) - json_array_size(costed);
    if (lacking)
        add_caption(plan.figure, "Left out, since none of their runs finished: %zu of %zu rows.",
                    lacking, json_array_size(rows));
    caption_partial(plan.figure, costed, cost);
    if (plan.stride > 1) add_caption(plan.figure, "A sample of one row in %zu.", plan.stride);
    return plan.figure;
}

void add_outcomes(page *sheet, const json_t *rows) {
    g_autoptr(json_t) metrics = metrics_in(rows);
    add_heading(sheet, "Comparison");
    if (json_array_size(rows) > 1) add_figure(sheet, safety_against_cost(rows, metrics));
    const char *metric, *key = main_key(rows);
    json_t *value;
    json_object_foreach(metrics, metric, value) {
        /* What has no name of its own is bookkeeping, and the table is enough for it. */
        if (quantity_named(metric).name == metric) continue;
        /* add_monte_carlo() has these. */
        if (!strcmp(metric, "step_seconds") || !strcmp(metric, "seconds_per_step")) continue;
        chart *figure = chart_against(rows, key, metric);
        if (!figure) continue;
        add_caption(figure, "%s", CONFIDENCE_BARS);
        caption_partial(figure, rows, metric);
        add_figure(sheet, figure);
    }
}
