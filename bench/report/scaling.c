/* A rate against each key of a grid, strong and weak scaling, and the shares of stages. */
#include "bench/report/grid.h"

enum { MOST_BARS = 40 };

static void add_with_bars(page *sheet, chart *figure, const char *spread) {
    if (figure && spread) add_caption(figure, "%s", spread);
    add_figure(sheet, figure);
}

static void add_logarithmic(page *sheet, const json_t *rows, const char *metric,
                            const char *spread) {
    chart *figure = chart_against(rows, "agents", metric);
    if (!figure) return;
    FOR_EACH (panel, plot, figure->panels)
        if (!plot->y.names->len) plot->x.logarithmic = plot->y.logarithmic = true;
    add_with_bars(sheet, figure, spread);
}

/* Rows with `metric`: the rate over that of the row which differs only in having the fewest
 * workers. Strong scaling counts from that row's workers, and weak scaling divides by them all. */
static json_t *relative_rates(const json_t *rows, const char *workers, const char *rate,
                              const char *metric, bool weak) {
    g_autoptr(json_t) others = varying_keys(rows);
    json_object_del(others, workers);
    g_autoptr(json_t) groups = grouped(rows, others);
    json_t *result = json_array(), *members, *row;
    const char *name;
    size_t i;
    json_object_foreach(groups, name, members) {
        const json_t *base = json_array_get(members, 0);
        json_array_foreach(members, i, row) {
            if (key_number(row, workers) < key_number(base, workers)) base = row;
        }
        json_array_foreach(json_array_size(members) > 1 ? members : NULL, i, row) {
            const double gain = value_in(row, rate).mean / value_in(base, rate).mean;
            set_mean(add_row(result, keys_of(row)), metric,
                     gain * key_number(base, workers) / (weak ? key_number(row, workers) : 1));
        }
    }
    return result;
}

/* Weak scaling compares rows with the same number of agents for each worker. */
static json_t *by_load(const json_t *rows, const char *workers, const char *rate) {
    json_t *result = json_array(), *row;
    size_t i;
    g_autofree char *load = g_strdup_printf("agents per %.*s", (int)strlen(workers) - 1, workers);
    json_array_foreach(rows, i, row) {
        const double each = key_number(row, "agents") / key_number(row, workers);
        if (!isfinite(each)) continue;
        json_t *copy = add_row(result, keys_of(row));
        g_autofree char *text = g_strdup_printf("%.10g", each);
        json_object_del(keys_of(copy), "agents");
        set_key(copy, load, text);
        set_value(copy, rate, value_in(row, rate));
    }
    return result;
}

static void add_gain(page *sheet, json_t *table, const json_t *rows, const char *workers,
                     const char *rate, bool weak) {
    const char *metric = weak ? "efficiency" : "speed_up";
    g_autoptr(json_t) gains = relative_rates(rows, workers, rate, metric, weak);
    chart *figure = chart_against(gains, workers, metric);
    if (!figure) return;
    bounds range = NO_BOUNDS;
    for (size_t i = 0; i < json_array_size(gains); ++i)
        widen(&range, key_number(json_array_get(gains, i), workers));
    FOR_EACH (panel, plot, figure->panels) {
        plot->y.logarithmic = !weak && plot->x.logarithmic;
        layer *ideal = add_layer(plot, LAYER_LINE, STYLE_GUIDE, "ideal");
        ideal->width = 0.7;
        add_xy(ideal, range.low, weak ? 1 : range.low);
        add_xy(ideal, range.high, weak ? 1 : range.high);
    }
    add_caption(figure,
                weak ? "Weak scaling: the agents grow with the %s, and this is the rate of each."
                     : "Strong scaling: the same work on more %s.",
                workers);
    add_caption(figure, "Each line starts from its fewest %s, which are taken as ideal.", workers);
    add_figure(sheet, figure);
    json_array_extend(table, gains);
}

static void add_gains(page *sheet, json_t *table, const json_t *rows, const char *workers,
                      const char *rate, const char *spread) {
    g_autoptr(json_t) counted = json_array();
    json_t *row;
    size_t i;
    json_array_foreach(rows, i, row) {
        if (key_number(row, workers) > 0) json_array_append(counted, row);
    }
    const bool grows = *key_of(json_array_get(rows, 0), LOAD_KEY);
    g_autoptr(json_t) loaded = grows ? json_incref(counted) : by_load(counted, workers, rate);
    if (!grows) add_gain(sheet, table, counted, workers, rate, false);
    add_gain(sheet, table, loaded, workers, rate, true);
    if (grows) add_with_bars(sheet, chart_against(counted, workers, "seconds_per_step"), spread);
}

void add_scaling(page *sheet, json_t *all, const char *rate, const char *spread) {
    g_autoptr(json_t) rows = rows_with(all, rate), varying = varying_keys(rows);
    if (json_object_get(varying, "agents")) {
        add_logarithmic(sheet, rows, rate, spread);
        add_logarithmic(sheet, rows, "seconds_per_step", spread);
    }
    g_autoptr(json_t) gains = json_array();
    add_gains(sheet, gains, rows, "threads", rate, spread);
    add_gains(sheet, gains, rows, "ranks", rate, spread);

    if (!json_object_size(varying)) add_with_bars(sheet, chart_against(rows, NULL, rate), spread);
    json_object_del(varying, "agents");
    const char *key;
    json_t *value;
    json_object_foreach(varying, key, value)
        add_with_bars(sheet, chart_against(rows, key, rate), spread);
    add_grid_table(sheet, gains);
}

static double stage_total(const json_t *row, json_t *stages) {
    double total = 0;
    const char *stage;
    json_t *value;
    json_object_foreach(stages, stage, value) total += fmax(value_in(row, stage).mean, 0);
    return total;
}

void add_stage_shares(page *sheet, const json_t *all, const char *name) {
    g_autoptr(json_t) stages = metrics_in(all), rows = json_array();
    const char *stage;
    json_t *value;
    void *next;
    json_object_foreach_safe(stages, next, stage, value) {
        if (!g_str_has_prefix(stage, STAGE)) json_object_del(stages, stage);
    }
    for (size_t i = 0; i < json_array_size(all); ++i)
        if (stage_total(json_array_get(all, i), stages) > 0)
            json_array_append(rows, json_array_get(all, i));
    const size_t count = json_array_size(rows), shown = MIN(count, MOST_BARS);
    if (!count) return;

    g_autoptr(json_t) keys = naming_keys(rows);
    chart *figure = new_chart(name, "Shares of the stages");
    panel *plot = add_panel(figure, NULL, "Share of the time (%)", NULL);
    plot->x.covered = (bounds){0, 100}, plot->x.fixed = true;
    double ends[MOST_BARS] = {0};
    int style = 0;
    json_object_foreach(stages, stage, value) {
        layer *bars = add_layer(plot, LAYER_SHAPES, style % STYLE_COLOURS, stage + strlen(STAGE));
        bars->opacity = style < STYLE_COLOURS ? 1 : 0.4;
        bars->width = 0.02;
        for (size_t i = 0; i < shown; ++i) {
            const json_t *row = json_array_get(rows, i * count / shown);
            g_autofree char *text = describe_row(row, keys);
            const double line = row_named(plot, text), start = ends[i];
            ends[i] += 100 * fmax(value_in(row, stage).mean, 0) / stage_total(row, stages);
            if (ends[i] > start)
                add_rectangle(bars, (bounds){start, ends[i]}, (bounds){line - 0.35, line + 0.35});
        }
        style += bars->points->len > 0;
    }
    if (shown < count) add_caption(figure, "A sample of %zu of the %zu rows.", shown, count);
    add_figure(sheet, figure);
}

void add_one_stage_bar(page *sheet, json_t *seconds) {
    g_autoptr(json_t) rows = json_array();
    json_t *row = add_row(rows, NULL), *value;
    const char *stage;
    json_object_foreach(seconds, stage, value) {
        g_autofree char *name = g_strconcat(STAGE, stage, NULL);
        set_mean(row, name, number_of(value));
    }
    add_stage_shares(sheet, rows, "stage-shares");
}
