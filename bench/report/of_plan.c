/* The report on throng plan. */
#include "bench/output/folder.h"
#include "bench/report/grid.h"
#include "bench/report/plan_picture.h"
#include "bench/report/report.h"

enum { MOST_STEPS = 4000, MOST_COMPONENTS = 12, RATE_POINTS = 64 };

static const struct {
    const char *unit, *names[8];
} units[] = {{"m", {"x", "y", "z", "turn_radius"}},
             {"m/s", {"v", "vx", "vy", "vz", "speed"}},
             {"m/s²", {"a", "ax", "ay", "az", "acceleration"}},
             {"rad", {"heading", "steering"}},
             {"rad/s", {"turn_rate", "yaw_rate", "steering_rate", "outer_wheel", "inner_wheel"}},
             {"rad/s²", {"turn_acceleration"}},
             {"s", {"duration"}}};

static const char *label_of(chart *figure, const json_t *result, const char *name) {
    /* The skid steer's first control keeps its name in both forms. */
    if (!g_strcmp0(name, "yaw_rate") && !g_strcmp0(text_in(result, "sample form"), "turn radius"))
        name = "turn_radius";
    for (size_t i = 0; name && i < G_N_ELEMENTS(units); ++i)
        if (g_strv_contains(units[i].names, name))
            return chart_text(figure, "%s (%s)", name, units[i].unit);
    return name;
}

static void add_components(page *sheet, const json_t *result, const char *part, const char *title) {
    const json_t *trajectory = json_object_get(result, "trajectory");
    g_autofree char *key = g_strconcat(part, " names", NULL), *name = g_strconcat(part, "s", NULL);
    const json_t *names = json_object_get(result, key);
    const double step_time = number_in(result, "step time");
    const size_t steps = json_array_size(trajectory), stride = steps / MOST_STEPS + 1;
    if (steps < 2) return;
    chart *figure = new_chart(name, title);
    for (size_t k = 0; k < MIN(json_array_size(names), MOST_COMPONENTS); ++k) {
        panel *plot =
            add_panel(figure, NULL, step_time > 0 ? "Time (s)" : "Step",
                      label_of(figure, result, json_string_value(json_array_get(names, k))));
        plot->x.whole = !(step_time > 0);
        layer *curve = add_layer(plot, LAYER_LINE, STYLE_BLUE, NULL);
        /* A control is held over the step that ends in its state. */
        const bool held = !strcmp(part, "control");
        for (size_t i = held; i < steps; i += stride) {
            const json_t *values = json_object_get(json_array_get(trajectory, i), part);
            for (size_t end = i - held; end <= i; ++end)
                add_xy(curve, (double)end * (step_time > 0 ? step_time : 1),
                       number_of(json_array_get(values, k)));
        }
    }
    if (stride > 1) add_caption(figure, "Sampled every %zu steps.", stride);
    add_figure(sheet, figure);
}

static layer *add_round_curve(chart *figure, const char *label) {
    panel *plot = add_panel(figure, NULL, "Round", label);
    plot->x.whole = plot->y.whole = plot->y.from_zero = true;
    return add_layer(plot, LAYER_LINE, STYLE_BLUE, NULL);
}

static void add_rounds(page *sheet, const json_t *rounds) {
    const size_t count = json_array_size(rounds), stride = count / RATE_POINTS + 1;
    chart *frontier = new_chart("frontier", "The frontier by round");
    chart *rate = new_chart("expansion-rate", "Expansion rate by round");
    layer *sizes = add_round_curve(frontier, "Nodes in the frontier");
    layer *rates = add_round_curve(rate, "Expansion rate (1/s)");
    if (count < 3) sizes->kind = rates->kind = LAYER_MARKED_LINE;
    double expansions = 0, seconds = 0;
    for (size_t i = 0; i < count; ++i) {
        const json_t *now = json_array_get(rounds, i);
        add_xy(sizes, number_in(now, "round"), number_in(now, "frontier"));
        if ((i + 1) % stride && i + 1 < count) continue;
        add_xy(rates, number_in(now, "round"),
               (number_in(now, "expansions") - expansions) / (number_in(now, "seconds") - seconds));
        expansions = number_in(now, "expansions"), seconds = number_in(now, "seconds");
    }
    add_caption(rate, "Each point is the mean since the one before.");
    add_figure(sheet, rate);
    add_figure(sheet, frontier);
}

static void add_queries(page *sheet, const json_t *plans) {
    static const char *const columns[] = {"outcome",          "cost",  "steps", "expansions",
                                          "computation time", "error", NULL};
    g_autoptr(json_t) table = json_array();
    chart *figure = new_chart("queries", "Planning time of each query");
    panel *plot = add_panel(figure, NULL, "Expansions", "Planning time (s)");
    plot->x.logarithmic = plot->y.logarithmic = true;
    layer *marks[] = {add_layer(plot, LAYER_MARKS, STYLE_BLUE, "found"),
                      add_layer(plot, LAYER_MARKS, STYLE_RED, "not found")};
    json_t *plan;
    size_t i;
    json_array_foreach(plans, i, plan) {
        json_t *cells = json_pack("{sI}", "plan", (json_int_t)i);
        for (const char *const *key = columns; *key; ++key)
            json_object_set(cells, *key, json_object_get(plan, *key));
        json_array_append_new(table, cells);
        if (i < MOST_STEPS)
            add_xy(marks[strcmp(text_in(plan, "outcome"), "found") != 0],
                   number_in(plan, "expansions"), number_in(plan, "computation time"));
    }
    if (i > MOST_STEPS) add_caption(figure, "The first %d of %zu.", MOST_STEPS, i);
    add_figure(sheet, figure);
    add_table(sheet, table);
}

int report_plan(const report_options *options, page *sheet) {
    g_autoptr(json_t) result = NULL, search = NULL;
    int status = load_object(options->folder, "results.json", "state names", &result);
    if (status == EXIT_SUCCESS && folder_holds(options->folder, "search.json"))
        status = load_object(options->folder, "search.json", "position size", &search);
    if (status != EXIT_SUCCESS) return status;

    g_string_printf(sheet->title, "Plan: %s", text_in(result, "config"));
    add_warnings(sheet, json_object_get(result, "warnings"));
    add_heading(sheet, "Results");
    add_facts(sheet, result, NULL, provenance_keys);
    add_heading(sheet, "The plan");
    if (!search)
        add_note(sheet, "The folder has no search.json, so there are no obstacles, body or tree.");
    status = add_plan_pictures(sheet, options->folder, result, search);
    add_components(sheet, result, "state", "States");
    add_components(sheet, result, "control", "Controls");

    add_heading(sheet, "The search");
    const json_t *profile = json_object_get(result, "profile");
    add_rounds(sheet,
               search ? json_object_get(search, "rounds") : json_object_get(profile, "frontier"));
    add_one_stage_bar(sheet, json_object_get(profile, "stage seconds"));
    add_queries(sheet, json_object_get(result, "plans"));
    add_provenance(sheet, result);
    return status;
}
