/* The report on throng sweep. */
#include "bench/report/grid.h"
#include "bench/report/report.h"
#include "bench/sweep/results.h"

enum { MOST_POINTS = 20000 };

/* As the other commands name it. From g_malloc. */
static char *metric_of(const char *column) {
    if (g_str_has_prefix(column, "event_"))
        return g_strconcat("event_stats", ".", column + strlen("event_"), NULL);
    if (!g_str_has_suffix(column, "_share")) return g_strdup(column);
    return g_strdup_printf(STAGE "%.*s", (int)(strlen(column) - strlen("_share")), column);
}

static void add_point_rows(const sweep_results *sweep, const sweep_point *at, json_t *figures,
                           json_t *table) {
    json_t *row = add_row(figures, NULL);
    for (int i = 0; i < sweep->column_count; ++i)
        if (sweep->columns[i].kind == COLUMN_KEY)
            set_key(row, sweep->columns[i].name, sweep_text(sweep, at->first_row, i));
    /* A row past the table's end is only counted. */
    json_t *cells = add_row(table, keys_of(row));
    const bool listed = json_array_size(table) <= MOST_TABLE_ROWS;
    if (!json_object_size(keys_of(row))) set_key(row, "scenario", sweep->name);
    set_mean(cells, "runs", (double)at->row_count);
    set_mean(cells, "failed", (double)at->failed);
    if (!sweep->timing) set_mean(cells, "finished", (double)at->finished);
    for (int i = 0; i < sweep->column_count; ++i) {
        const sweep_estimate *found = at->estimates + i;
        if (!found->count) continue;
        const interval value = {found->mean, found->low, found->high, found->partial};
        g_autofree char *metric = metric_of(sweep->columns[i].name);
        set_value(row, metric, value);
        if (listed) set_value(cells, sweep->columns[i].name, value);
    }
    const int dimensions = sweep_column_of(sweep, "dimensions");
    set_mean(row, "dimensions", sweep_number(sweep, at->first_row, dimensions));
    /* Without it, a weak scaling study that sets it would pass for a strong one. */
    const json_t *set = json_object_get(json_object_get(sweep->manifest, "study"), "set");
    g_autofree char *load = g_strdup_printf("%g", number_in(set, LOAD_KEY));
    if (json_object_get(set, LOAD_KEY)) set_key(row, LOAD_KEY, load);
    if (*key_of(row, LOAD_KEY)) json_object_del(keys_of(row), "agents");
}

static void add_computation(page *sheet, const sweep_results *sweep, const json_t *rows) {
    g_autoptr(GArray) runs = g_array_new(false, false, sizeof(timed_run));
    const int each = sweep_column_of(sweep, "seconds_per_step"),
              all = sweep_column_of(sweep, "step_seconds");
    for (size_t i = 0; i < json_array_size(rows); ++i)
        for (size_t k = 0; k < sweep->points[i].row_count; ++k) {
            const size_t row = sweep->points[i].first_row + k;
            const double seconds = sweep_number(sweep, row, all),
                         step = sweep_number(sweep, row, each);
            const timed_run run = {i, round(seconds / step), seconds, step};
            if (step > 0) g_array_append_val(runs, run);
        }
    add_monte_carlo(sheet, rows, runs, "Steps simulated");
}

/* A table of the distinct values of these columns, with the number of runs that have each. */
static void add_tally(page *sheet, const sweep_results *sweep, const char *const *names) {
    g_autoptr(json_t) seen = json_object(), table = json_array();
    int columns[8], count = 0;
    for (; names[count]; ++count) columns[count] = sweep_column_of(sweep, names[count]);
    for (size_t row = 0; row < sweep->row_count; ++row) {
        if (!*sweep_text(sweep, row, columns[0])) continue;
        g_autoptr(GString) identity = g_string_new("");
        for (int i = 0; i < count; ++i)
            g_string_append_printf(identity, "%s\n", sweep_text(sweep, row, columns[i]));
        json_t *cells = json_object_get(seen, identity->str);
        if (!cells) {
            cells = json_pack("{si}", "runs", 0);
            for (int i = 0; i < count; ++i)
                json_object_set_new(cells, names[i],
                                    json_string(sweep_text(sweep, row, columns[i])));
            json_object_set_nocheck(seen, identity->str, cells);
            json_array_append_new(table, cells);
        }
        json_t *runs = json_object_get(cells, "runs");
        json_integer_set(runs, json_integer_value(runs) + 1);
    }
    add_table(sheet, table);
}

static void add_figures(page *sheet, const sweep_results *sweep, json_t *rows) {
    if (sweep->timing) {
        add_heading(sheet, "Scaling");
        add_scaling(sheet, rows, sweep->plans ? "expansions_per_second" : "agent_steps_per_second",
                    CONFIDENCE_BARS);
    } else {
        add_outcomes(sheet, rows);
        add_computation(sheet, sweep, rows);
    }
    add_stage_shares(sheet, rows, "stage-shares");
}

static void add_sweep(page *sheet, const sweep_results *sweep) {
    g_string_printf(sheet->title, "Sweep: %s", sweep->name);
    if (sweep->row_count < sweep->planned_runs)
        add_warning(sheet, "The sweep is not whole: this covers %zu of its %zu runs.",
                    sweep->row_count, sweep->planned_runs);
    g_autoptr(json_t) rows = json_array(), table = json_array();
    size_t failed = 0;
    for (size_t i = 0; i < sweep->point_count; ++i) {
        if (i < MOST_POINTS) add_point_rows(sweep, sweep->points + i, rows, table);
        failed += sweep->points[i].failed;
    }
    if (sweep->point_count > MOST_POINTS)
        add_warning(sheet, "This covers the first %d of the %zu points; summary.csv has all.",
                    MOST_POINTS, sweep->point_count);
    if (failed)
        add_warning(sheet, "%zu of the runs failed, and are left out of the figures.", failed);
    add_warnings(sheet, json_object_get(sweep->manifest, "warnings"));

    add_heading(sheet, "Results");
    add_facts(sheet, json_object_get(sweep->manifest, "study"), NULL,
              (const char *[]){"grid", NULL});
    add_grid_table(sheet, table);
    add_note(sheet, "%s", MEANS_NOTE);
    if (!sweep->timing) add_note(sheet, "Times are those of runs that shared the machine.");
    add_figures(sheet, sweep, rows);
    add_heading(sheet, "Failures");
    add_tally(sheet, sweep, (const char *[]){"error", NULL});
    add_heading(sheet, "Where it ran");
    add_facts(sheet, sweep->manifest, (const char *[]){"started", "compiler", "machine", NULL},
              NULL);
    add_tally(sheet, sweep,
              (const char *[]){"hardware", "host", "backend", "lanes", "exact", "version", NULL});
}

int report_sweep(const report_options *options, page *sheet) {
    sweep_results sweep;
    const int status = read_sweep(options->folder, &sweep);
    if (status == EXIT_SUCCESS) add_sweep(sheet, &sweep);
    free_sweep(&sweep);
    return status;
}
