/* One metric of a grid against one of its keys. */
#include "bench/report/grid.h"
#include "bench/report/quantities.h"

enum { USUAL_SERIES = 8, MOST_SERIES = 14, MOST_PANELS = 12, MOST_LINES = 40, MOST_POINTS = 400 };

/* Keys that span this ratio get a logarithmic axis. */
#define WIDE_RATIO 50

typedef struct {
    chart *figure;
    const char *key, *metric;
    json_t *lines;           /* the keys that name a line, if the key is not a number */
    json_t *series, *styles; /* the keys that name a series; each name's style */
    bool numeric, logarithmic, whole, cut;
} design;

static size_t count_groups(const json_t *rows, json_t *keys) {
    g_autoptr(json_t) groups = grouped(rows, keys);
    return json_object_size(groups);
}

/* Those that vary and do not merely follow the key, as threads follow agents in weak scaling. */
static json_t *other_keys(const json_t *rows, const char *key) {
    json_t *others = varying_keys(rows), *value;
    json_object_del(others, key);
    g_autoptr(json_t) alone = json_pack("{sb}", key, true);
    const size_t values = count_groups(rows, alone);
    const char *other;
    void *next;
    json_object_foreach_safe(others, next, other, value) {
        g_autoptr(json_t) both = json_pack("{sb sb}", key, true, other, true);
        if (count_groups(rows, both) == values) json_object_del(others, other);
    }
    return others;
}

/* A point that has no fellow at another value of the key says nothing about the key. */
static json_t *without_lone_points(const json_t *rows, const char *key) {
    g_autoptr(json_t) others = other_keys(rows, key), groups = grouped(rows, others);
    json_t *kept = json_array(), *row;
    size_t i;
    json_array_foreach(rows, i, row) {
        g_autofree char *name = describe_row(row, others);
        if (json_array_size(json_object_get(groups, name)) > 1) json_array_append(kept, row);
    }
    if (!json_array_size(kept)) json_array_extend(kept, (json_t *)rows);
    return kept;
}

/* Moves keys from `others` to the series, the best for markers first, while those stay few. */
static void choose_series(const json_t *rows, json_t *others, json_t *series) {
    while (json_object_size(others)) {
        g_autoptr(json_t) next = marker_key(rows, others), wider = json_copy(series);
        json_object_update(wider, next);
        if (json_object_size(series) && count_groups(rows, wider) > USUAL_SERIES) return;
        json_object_update(series, next);
        json_object_del(others, json_object_iter_key(json_object_iter(next)));
    }
}

static int by_x(const void *a, const void *b) {
    const double first = ((const point *)a)->x, second = ((const point *)b)->x;
    return (first > second) - (first < second);
}

static void add_series(design *plan, panel *plot, const char *name, const json_t *rows) {
    const int style = (int)number_in(plan->styles, name);
    const size_t count = json_array_size(rows), stride = (count - 1) / MOST_POINTS + 1;
    const double shown = MIN(json_object_size(plan->styles), MOST_SERIES);
    plan->cut |= style >= MOST_SERIES || (plan->numeric && stride > 1);
    if (style >= MOST_SERIES) return;
    layer *series = add_layer(plot, plan->numeric ? LAYER_MARKED_LINE : LAYER_MARKS, style,
                              *name ? name : NULL);
    for (size_t i = 0; i < count; i += plan->numeric ? stride : 1) {
        const json_t *row = json_array_get(rows, i);
        const interval value = value_in(row, plan->metric);
        if (plan->numeric) {
            add_point(series, (point){key_number(row, plan->key), value.mean, .below = value.low,
                                      .above = value.high});
            continue;
        }
        g_autofree char *text = describe_row(row, plan->lines);
        const double line = row_named(plot, text);
        if (line >= MOST_LINES) {
            g_ptr_array_set_size(plot->y.names, MOST_LINES);
            plan->cut = true;
            continue;
        }
        add_point(series, (point){value.mean, line + 0.7 * ((style + 0.5) / shown - 0.5),
                                  .left = value.low, .right = value.high});
    }
    if (plan->numeric) g_array_sort(series->points, by_x);
}

/* A density's unit depends on the dimensions of the rows. */
static const char *key_label(const design *plan, const json_t *rows) {
    bounds range = NO_BOUNDS;
    for (size_t i = 0; i < json_array_size(rows); ++i)
        widen(&range, value_in(json_array_get(rows, i), "dimensions").mean);
    const char *label = axis_label(plan->figure, plan->key);
    if (strcmp(plan->key, "density") != 0 || range.low > range.high) return label;
    return chart_text(plan->figure, "%s (agents/%s)", label,
                      range.high == 2  ? "m²"
                      : range.low == 3 ? "m³"
                                       : "m² or m³");
}

static void add_facet(design *plan, const char *title, const json_t *rows, const json_t *all) {
    const char *metric = axis_label(plan->figure, plan->metric);
    panel *plot = plan->numeric ? add_panel(plan->figure, title, key_label(plan, rows), metric)
                                : add_panel(plan->figure, title, metric, NULL);
    (plan->numeric ? &plot->y : &plot->x)->from_zero = quantity_named(plan->metric).from_zero;
    plot->x.logarithmic = plan->logarithmic;
    plot->x.whole = plan->whole;
    /* Every panel has the same lines, in the same order. */
    for (size_t i = 0; !plan->numeric && i < json_array_size(all); ++i) {
        g_autofree char *text = describe_row(json_array_get(all, i), plan->lines);
        if (plot->y.names->len < MOST_LINES) row_named(plot, text);
    }
    g_autoptr(json_t) groups = grouped(rows, plan->series);
    const char *name;
    json_t *members;
    json_object_foreach(groups, name, members) add_series(plan, plot, name, members);
}

static void choose_scale(design *plan, const json_t *rows) {
    plan->whole = plan->numeric = plan->key && is_numeric(rows, plan->key);
    bounds range = NO_BOUNDS;
    for (size_t i = 0; plan->numeric && i < json_array_size(rows); ++i) {
        const double value = key_number(json_array_get(rows, i), plan->key);
        widen(&range, value);
        plan->whole &= value == floor(value);
    }
    plan->logarithmic = plan->numeric && range.low > 0 && range.high >= WIDE_RATIO * range.low;
}

/* Says what the figure holds fixed, of the keys that vary in the whole grid. */
static void caption_keys(chart *figure, const json_t *whole, const json_t *rows,
                         const char *against) {
    g_autoptr(json_t) fixed = varying_keys(whole), varying = varying_keys(rows);
    const char *key;
    json_t *value;
    json_object_foreach(varying, key, value) json_object_del(fixed, key);
    g_autofree char *text = describe_row(json_array_get(rows, 0), fixed);
    if (*text) add_caption(figure, "For %s.", text);
    if (json_array_size(rows) < json_array_size(whole))
        add_caption(figure, "Cases with only one value of %s are left out.", against);
}

static chart *titled_chart(const char *key, const char *metric) {
    const bool names_key = key && strcmp(key, "algorithm") != 0;
    g_autofree char *name = g_strjoin("-by-", metric, names_key ? key : NULL, NULL);
    g_autofree char *title = g_strjoin(" by ", quantity_named(metric).name, key, NULL);
    chart *figure = new_chart(name, title);
    figure->shares_axes = true;
    return figure;
}

chart *chart_against(const json_t *whole, const char *key, const char *metric) {
    /* The design is that of all rows, so a series looks the same whichever metrics it lacks. */
    g_autoptr(json_t) all = key ? without_lone_points(whole, key) : json_copy((json_t *)whole);
    g_autoptr(json_t) rows = rows_with(all, metric);
    if (!json_array_size(rows)) return NULL;
    g_autoptr(json_t) others = key ? other_keys(all, key) : json_object(), series = json_object();
    g_autoptr(json_t) lines = naming_keys(all);
    const char *name;
    json_t *members;
    json_object_foreach(others, name, members) json_object_del(lines, name);
    choose_series(all, others, series);

    g_autoptr(json_t) styles = grouped(all, series), facets = grouped(rows, others);
    json_int_t style = 0;
    json_object_foreach(styles, name, members)
        json_object_set_new(styles, name, json_integer(style++));
    design plan = {titled_chart(key, metric), key, metric, lines, series, .styles = styles};
    choose_scale(&plan, all);
    json_object_foreach(facets, name, members) {
        if (plan.figure->panels->len < MOST_PANELS) add_facet(&plan, name, members, all);
    }

    caption_keys(plan.figure, whole, all, key);
    if (plan.numeric) json_object_del(lines, key);
    json_object_foreach(plan.numeric && json_array_size(all) > 1 ? lines : NULL, name, members)
        add_caption(plan.figure, "The value of %s changes with that of %s.", name, key);
    if (plan.cut || json_object_size(facets) > MOST_PANELS)
        add_caption(plan.figure, "The grid is too large for one figure, so this shows a part.");
    return plan.figure;
}
