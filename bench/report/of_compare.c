/* The report on throng compare, and the results of soccer. */
#include "bench/report/grid.h"
#include "bench/report/report.h"

static void add_series_row(json_t *rows, const char *coordination, const json_t *series) {
    json_t *row = add_row(rows, NULL);
    set_key(row, "coordination", coordination);
    set_mean(row, "matches", number_in(series, "matches"));
    set_values(row, "", json_object_get(series, "statistics"));
}

void add_soccer_results(page *sheet, json_t *summary) {
    const json_t *graph = json_object_get(summary, "graph"), *first = graph ? graph : summary;
    g_string_printf(sheet->title, "Soccer: %s", text_in(first, "scenario"));
    if (json_is_true(json_object_get(first, "interrupted")))
        add_warning(sheet, "The series was interrupted; this covers the matches that finished.");
    g_autoptr(json_t) rows = json_array(), table = json_array();
    add_series_row(rows, text_in(json_object_get(first, "settings"), "coordination"), first);
    if (graph) add_series_row(rows, "none", json_object_get(summary, "none"));

    g_autoptr(json_t) metrics = metrics_in(rows);
    const char *metric;
    json_t *value;
    json_object_foreach(metrics, metric, value) {
        json_t *cells = json_pack("{ss}", "for the home team", metric), *row;
        size_t i;
        json_array_foreach(rows, i, row)
            json_object_set(cells, key_of(row, "coordination"),
                            json_object_get(json_object_get(row, "values"), metric));
        json_object_set(cells, "difference",
                        json_object_get(json_object_get(summary, "difference"), metric));
        json_array_append_new(table, cells);
    }
    add_heading(sheet, "Results");
    add_note(sheet, "Means over the matches, with their 95%% intervals, by kind of coordination.");
    add_table(sheet, table);
    if (graph) add_outcomes(sheet, rows);
    add_heading(sheet, "Settings");
    add_facts(sheet, first, (const char *[]){"seed", "state_hash", NULL}, NULL);
    add_facts(sheet, json_object_get(first, "settings"), NULL, NULL);
}

static void add_verdicts(json_t *table, const json_t *algorithm) {
    json_t *cells = json_pack("{ss}", "algorithm", text_in(algorithm, "algorithm")), *estimate;
    const char *key;
    json_object_foreach(json_object_get(algorithm, "statistics"), key, estimate) {
        if (*text_in(estimate, "verdict"))
            json_object_set(cells, key, json_object_get(estimate, "verdict"));
    }
    if (json_object_size(cells) > 1) json_array_append(table, cells);
    json_decref(cells);
}

static void add_computation(page *sheet, const json_t *rows, const json_t *results) {
    g_autoptr(GArray) runs = g_array_new(false, false, sizeof(timed_run));
    size_t i, row = 0;
    json_t *result;
    json_array_foreach(results, i, result) {
        /* The runs are by row and then by seed. */
        row += i && number_in(result, "seed") <= number_in(json_array_get(results, i - 1), "seed");
        const double steps = number_in(result, "steps"),
                     seconds = number_in(result, "step_seconds");
        const timed_run run = {row, steps * number_in(result, "dt"), seconds, seconds / steps};
        if (row < json_array_size(rows) && steps > 0) g_array_append_val(runs, run);
    }
    add_monte_carlo(sheet, rows, runs, "Simulated time (s)");
}

int report_comparison(const report_options *options, page *sheet) {
    g_autoptr(json_t) summary = NULL;
    const int status = load_object(options->folder, "summary.json", NULL, &summary);
    if (status != EXIT_SUCCESS) return status;
    if (json_object_get(summary, "graph")) {
        add_soccer_results(sheet, summary);
        add_provenance(sheet, json_object_get(summary, "graph"));
        return EXIT_SUCCESS;
    }
    const json_t *algorithms = json_object_get(summary, "algorithms");
    if (!json_is_array(algorithms))
        return complain(EXIT_BAD_INPUT, "%s/summary.json is damaged: it has no \"algorithms\"",
                        options->folder);

    g_string_printf(sheet->title, "Comparison: %s", text_in(summary, "scenario"));
    if (json_is_true(json_object_get(summary, "interrupted")))
        add_warning(sheet, "The comparison was interrupted; this covers the seeds that finished.");
    add_warnings(sheet, json_object_get(summary, "warnings"));
    g_autoptr(json_t) rows = json_array(), verdicts = json_array();
    json_t *algorithm;
    size_t i;
    json_array_foreach(algorithms, i, algorithm) {
        json_t *row = add_row(rows, NULL);
        set_key(row, "algorithm", text_in(algorithm, "algorithm"));
        set_mean(row, "finished", number_in(algorithm, "finished"));
        set_values(row, "", json_object_get(algorithm, "statistics"));
        set_values(row, "event_stats.", json_object_get(algorithm, "event_stats"));
        add_verdicts(verdicts, algorithm);
    }
    add_heading(sheet, "Results");
    add_facts(sheet, summary, (const char *[]){"agents", "dimensions", "seed", "seeds", NULL},
              NULL);
    add_grid_table(sheet, rows);
    add_note(sheet, "%s", MEANS_NOTE);
    add_heading(sheet, "Differences from the best");
    add_table(sheet, verdicts);
    add_outcomes(sheet, rows);
    add_computation(sheet, rows, json_object_get(summary, "runs"));
    add_provenance(sheet, json_array_get(json_object_get(summary, "runs"), 0));
    add_facts(sheet, summary, (const char *[]){"side_by_side", NULL}, NULL);
    return EXIT_SUCCESS;
}
