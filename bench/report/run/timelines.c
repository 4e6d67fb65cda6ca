/* The whole swarm's counts against time. */
#include "bench/report/run/sections.h"

static void add_count(panel *plot, const footage *run, const double *counts, const char *label) {
    const thinning frames = at_most(run, CURVE_POINTS);
    layer *curve = add_layer(plot, LAYER_LINE, (int)plot->layers->len, label);
    curve->width = 1.2;
    for (size_t i = 0; i < frames.count; ++i)
        add_xy(curve, time_of(run, frame_at(frames, i)), counts[frame_at(frames, i)]);
}

static panel *add_counter(chart *figure, const char *title, const char *label) {
    panel *plot = add_panel(figure, title, TIME_LABEL, label);
    plot->y.from_zero = plot->y.whole = true;
    return plot;
}

static void add_two_counts(page *sheet, const footage *run, chart *figure, const char *label,
                           frame_series first, const char *const names[2]) {
    panel *plot = add_counter(figure, NULL, label);
    for (int i = 0; i < 2; ++i) {
        const double *counts = run->file.series[first + i];
        if (counts)
            add_count(plot, run, counts,
                      chart_text(figure, "%s (%.0f)", names[i], counts[run->file.frames - 1]));
    }
    add_caption(figure, "The legend has the counts at the end.");
    add_figure(sheet, figure);
}

static void add_events(page *sheet, const footage *run) {
    enum { KINDS = THRONG_DETECTION_END - THRONG_DETECTION };
    chart *figure = new_chart("events", "Events");
    for (int kind = 0; kind < KINDS; ++kind) {
        const double *begun = run->file.series[SERIES_EVENTS + kind],
                     *ended = run->file.series[SERIES_EVENTS + KINDS + kind];
        if (!begun || !ended) continue;
        const size_t last = run->file.frames - 1;
        panel *plot = add_counter(figure,
                                  chart_text(figure, "%s: %.0f began, %.0f ended",
                                             throng_event_name(THRONG_DETECTION + kind),
                                             begun[last], ended[last]),
                                  "Events so far");
        add_count(plot, run, begun, "began");
        add_count(plot, run, ended, "ended");
    }
    add_figure(sheet, figure);
}

static void add_times(page *sheet, const footage *run) {
    const double *seconds = run->file.series[SERIES_STEP_SECONDS],
                 *steps = run->file.series[SERIES_STEP];
    chart *figure = new_chart("times", "Computation time");
    panel *plot = add_panel(figure, NULL, "Simulated time (s)", "Time per agent-step (ns)");
    plot->y.from_zero = true;
    layer *curve = add_layer(plot, LAYER_LINE, STYLE_BLUE, NULL);
    const thinning frames = at_most(run, CURVE_POINTS / 10);
    for (size_t i = 1; seconds && i < frames.count; ++i) {
        const size_t from = frame_at(frames, i - 1), to = frame_at(frames, i);
        const double agent_steps = (steps[to] - steps[from]) * (double)run->file.agents_in_run;
        add_xy(curve, time_of(run, to), 1e9 * (seconds[to] - seconds[from]) / agent_steps);
    }
    add_caption(figure, "The wall time of a step over the number of agents. They share vectors, so "
                        "none has a time of its own.");
    add_figure(sheet, figure);
}

void add_timelines(page *sheet, const footage *run) {
    add_two_counts(sheet, run, new_chart("progress", "Arrivals"), "Agents", SERIES_ARRIVED,
                   (const char *[]){"arrived", "stuck"});
    add_two_counts(sheet, run, new_chart("contacts-over-time", "Contacts"), "Contacts so far",
                   SERIES_COLLISIONS, (const char *[]){"between agents", "with obstacles"});
    add_two_counts(sheet, run, new_chart("score", "The score"), "Goals", SERIES_HOME_GOALS,
                   (const char *[]){"home", "away"});
    add_events(sheet, run);
    add_times(sheet, run);
}
