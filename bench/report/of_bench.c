/* The report on throng bench. A row's keys are the parts of its name. */
#include "bench/harness/peer.h"
#include "bench/report/grid.h"
#include "bench/report/report.h"

enum { STEPS, PLANNER, COORDINATION, SUITES };

static const struct {
    const char *prefix, *heading, *subject, *rate, *stages;
} suites[SUITES] = {{"", "Scaling", "scenario", "agent_steps_per_second", "stage-shares"},
                    {"plan/", "Planner", "model", "expansions_per_second", "planner-stage-shares"},
                    {"", "Coordination", "solver", "solves_per_second", "solver-stage-shares"}};

static bool is_algorithm(const char *name) {
    throng_entry entry;
    for (int i = 0; throng_get_algorithm(i, &entry); ++i)
        if (!strcmp(entry.name, name)) return true;
    return false;
}

/* Such as crowd/agents:10000/3d/bvc/density:1/simd/lanes:16/threads:1. What is not known to be a
 * key is a part of the subject, which may be a path. */
static void parse_name(json_t *row, const char *name, int suite, const char *algorithm) {
    static const char *const numbered[] = {"agents", "density", "threads", "ranks",   "samples",
                                           "round",  "queries", "width",   "actions", NULL};
    static const char *const ignored[] = {"lanes", "iterations", "repeats", "manual_time", NULL};
    g_auto(GStrv) parts = g_strsplit(name + strlen(suites[suite].prefix), "/", -1);
    g_autoptr(GString) subject = g_string_new(parts[0]);
    set_key(row, suites[suite].subject, "");
    if (suite == STEPS) set_key(row, "algorithm", algorithm), set_key(row, "dimensions", "2");
    for (char **part = parts + (parts[0] != NULL); *part; ++part) {
        g_auto(GStrv) pair = g_strsplit(*part, ":", 2);
        if (!pair[0] || g_strv_contains(ignored, pair[0])) continue;
        if (part[1] && g_str_has_prefix(part[1], "lanes:"))
            set_key(row, "backend", *part);
        else if (pair[1] && g_strv_contains(numbered, pair[0]))
            set_key(row, pair[0], pair[1]);
        else if (suite == STEPS && !strcmp(*part, "3d"))
            set_key(row, "dimensions", "3");
        else if (suite == STEPS && is_algorithm(*part))
            set_key(row, "algorithm", *part);
        else
            g_string_append_printf(subject, "/%s", *part);
    }
    set_key(row, suites[suite].subject, subject->str);
    if (!*algorithm && !*key_of(row, "algorithm") && suite == STEPS)
        set_key(row, "algorithm", strcmp(subject->str, "crowd") ? "its own" : "orca");
}

static void set_rate(json_t *row, int suite, double rate) {
    set_mean(row, suites[suite].rate, rate);
    if (suite != STEPS) return;
    set_mean(row, "seconds_per_step", key_number(row, "agents") / rate);
    set_mean(row, "dimensions", key_number(row, "dimensions"));
}

/* A peer is one more back end. Several of ours share one run of it. */
static void add_peer(json_t *rows, json_t *seen, const json_t *ours, int suite, const char *name,
                     double rate) {
    if (!isfinite(rate)) return;
    json_t *row = add_row(rows, keys_of(ours));
    set_key(row, "backend", name);
    if (suite == PLANNER) set_key(row, "threads", "1");
    set_rate(row, suite, rate);
    g_autofree char *identity = describe_row(row, keys_of(row));
    if (json_object_get(seen, identity)) json_array_remove(rows, json_array_size(rows) - 1);
    json_object_set_new(seen, identity, json_true());
}

static void add_peers(json_t *rows, json_t *seen, const json_t *row, int suite, json_t *result) {
    const double ours = number_in(result, suites[suite].rate);
    for (int i = 0; suite == STEPS && i < PEER_COUNT; ++i) {
        g_autofree char *counter = g_strconcat(peers[i].key, "_ns", NULL);
        add_peer(rows, seen, row, suite, peers[i].name, 1e9 / number_in(result, counter));
    }
    if (suite == PLANNER)
        add_peer(rows, seen, row, suite, "SBMPO", ours / number_in(result, "peer_rate_ratio"));
    if (suite == COORDINATION) {
        set_key((json_t *)row, "backend", "Throng");
        add_peer(rows, seen, row, suite, "AI-Toolbox", ours / number_in(result, "peer_ratio"));
    }
}

/* The counters, without the library's bookkeeping. Those that are shares of stages go in the row.
 */
static json_t *take_counters(json_t *result, const char *name, json_t *row) {
    static const char *const own[] = {
        "name",           "family_index",     "per_family_instance_index",
        "run_name",       "run_type",         "threads",
        "repetitions",    "repetition_index", "iterations",
        "real_time",      "cpu_time",         "time_unit",
        "aggregate_name", "aggregate_unit",   NULL};
    const char *key, *end = strstr(name, "/iterations:");
    json_t *cells = json_pack("{ss%}", "name", name, end ? (size_t)(end - name) : strlen(name));
    json_t *value;
    json_object_foreach(result, key, value) {
        if (g_strv_contains(own, key)) continue;
        json_object_set(cells, key, value);
        if (!g_str_has_suffix(key, "%") || !strcmp(key, "metrics_cost%")) continue;
        g_autofree char *stage = g_strdup_printf(STAGE "%.*s", (int)strlen(key) - 1, key);
        set_mean(row, stage, number_of(value));
    }
    return cells;
}

static int suite_of(const char *name) {
    if (strstr(name, "/actions:")) return COORDINATION;
    return g_str_has_prefix(name, suites[PLANNER].prefix) ? PLANNER : STEPS;
}

static void add_suite(page *sheet, json_t *results, int suite, const char *algorithm) {
    g_autoptr(json_t) rows = json_array(), table = json_array(), seen = json_object();
    const char *name;
    json_t *result;
    json_object_foreach(results, name, result) {
        if (suite_of(name) != suite) continue;
        json_t *row = add_row(rows, NULL);
        parse_name(row, name, suite, algorithm);
        set_rate(row, suite, number_in(result, suites[suite].rate));
        json_array_append_new(table, take_counters(result, name, row));
        add_peers(rows, seen, row, suite, result);
    }
    add_heading(sheet, suites[suite].heading);
    add_scaling(sheet, rows, suites[suite].rate, NULL);
    add_stage_shares(sheet, rows, suites[suite].stages);
    add_table(sheet, table);
}

int report_benchmarks(const report_options *options, page *sheet) {
    g_autoptr(json_t) summary = NULL, results = json_object();
    const int status = load_object(options->folder, "summary.json", "benchmarks", &summary);
    if (status != EXIT_SUCCESS) return status;

    /* With --benchmark_repetitions, the median follows the repetitions and stands for them. */
    json_t *result;
    size_t i;
    json_array_foreach(json_object_get(summary, "benchmarks"), i, result) {
        const char *aggregate = text_in(result, "aggregate_name");
        if (!*aggregate || !strcmp(aggregate, "median"))
            json_object_set(results, text_in(result, "run_name"), result);
    }
    const json_t *context = json_object_get(summary, "context");
    g_string_printf(sheet->title, "Benchmarks: %s", text_in(context, "cpu"));
    add_note(sheet, json_object_size(results) ? "Each figure is the median over a row's rounds."
                                              : "No benchmark finished.");
    for (int suite = 0; suite < SUITES; ++suite)
        add_suite(sheet, results, suite, text_in(context, "algorithm"));
    add_heading(sheet, "Where it ran");
    add_facts(sheet, context, NULL,
              (const char *[]){"executable", "library_build_type", "units", NULL});
    return EXIT_SUCCESS;
}
