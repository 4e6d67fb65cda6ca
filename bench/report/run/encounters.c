/* Separations, the closest pairs, and contacts. */
#include "bench/report/run/scene.h"
#include "bench/report/run/sections.h"

enum { MOST_MARKED = 5000 };

void add_gap_curve(layer *curve, footage *run, size_t a, size_t b, thinning frames) {
    g_autofree track_point *first = load_track(run, a, FIELD_POSITION, frames),
                           *second = load_track(run, b, FIELD_POSITION, frames),
                           *attitudes = load_track(run, b, FIELD_ATTITUDE, frames);
    for (size_t i = 0; i < frames.count; ++i)
        add_xy(curve, time_of(run, frame_at(frames, i)),
               gap_between(run, a, first[i], b, second[i], attitudes[i]));
}

static void add_contact_rule(panel *plot) {
    layer *rule = add_layer(plot, LAYER_RULE, STYLE_GUIDE, "touching");
    rule->width = 0.6;
    add_xy(rule, 0, 0);
}

static void caption_gaps(chart *figure, const footage *run, const survey *found) {
    if (run->file.bodies[THRONG_AGENT].has[FIELD_HALF_EXTENTS])
        add_caption(figure, "An agent that is a box counts as a ball of its radius.");
    caption_sample(figure, run, run->agents, found->frames);
}

static void add_closest(page *sheet, footage *run, const survey *found) {
    chart *figure = new_chart("closest", "The pairs that came closest");
    panel *plot = add_panel(figure, NULL, TIME_LABEL, "Separation (m)");
    panel *near = add_panel(figure, NULL, "Time from the closest approach (s)", "Separation (m)");
    g_autoptr(json_t) table = json_array();
    const thinning frames = at_most(run, MAX(found->frames.count, MOST_MARKED / 20));
    for (size_t i = 0; i < found->closest_count; ++i) {
        const encounter *met = found->closest + i;
        const char *names = chart_text(figure, "%s and %s", name_of(run, met->bodies[0]),
                                       name_of(run, met->bodies[1]));
        layer *curve = add_layer(plot, LAYER_LINE, (int)i, names);
        layer *part = add_layer(near, LAYER_LINE, (int)i, names);
        add_gap_curve(curve, run, met->bodies[0], met->bodies[1], frames);
        const double reach = radius_of(run, met->bodies[0]) + radius_of(run, met->bodies[1]);
        const double window = time_of(run, frames.last) / 10;
        for (guint k = 0; k < curve->points->len; ++k) {
            const point *at = &g_array_index(curve->points, point, k);
            if (fabs(at->x - met->time) <= window) add_xy(part, at->x - met->time, at->y);
        }
        widen(&near->y.covered, fmin(met->gap, 0) - reach / 20);
        widen(&near->y.covered, fmax(met->gap, 0) + reach / 2);
        g_autofree char *valid = g_utf8_make_valid(names, -1);
        json_array_append_new(table, json_pack("{ss sf sf}", "pair", valid, "min_separation",
                                               met->gap, "time", met->time));
    }
    add_contact_rule(plot);
    add_contact_rule(near);
    near->y.fixed = true;
    add_caption(figure,
                "Surface to surface, so 0 is where their centres are the sum of their radii "
                "apart. On the right, the approach alone.");
    caption_gaps(figure, run, found);
    add_figure(sheet, figure);
    add_table(sheet, table);
}

void add_separations(page *sheet, footage *run, const survey *found) {
    chart *figure = new_chart("separations", "Separation from the nearest body");
    panel *plot = add_panel(figure, NULL, TIME_LABEL, "Separation (m)");
    layer *median = add_layer(plot, LAYER_LINE, STYLE_BLUE, "median agent");
    layer *low = add_layer(plot, LAYER_LINE, STYLE_GREEN, "tenth percentile");
    layer *least = add_layer(plot, LAYER_LINE, STYLE_RED, "least");
    for (size_t i = 0; i < found->frames.count; ++i) {
        const double time = time_of(run, frame_at(found->frames, i));
        add_xy(median, time, found->gaps[i].median);
        if (run->agents >= 10) add_xy(low, time, found->gaps[i].low);
        add_xy(least, time, found->gaps[i].least);
    }
    add_contact_rule(plot);
    add_caption(figure, "Surface to surface, at the ends of steps.");
    caption_gaps(figure, run, found);
    add_figure(sheet, figure);
    add_closest(sheet, run, found);
}

static void add_moment(chart *figure, footage *run, const encounter *met) {
    const double *origin = met->positions[0];
    panel *plot = add_scene(figure,
                            chart_text(figure, "%s, %s: %.6g s", name_of(run, met->bodies[0]),
                                       name_of(run, met->bodies[1]), met->time),
                            VIEW_ABOVE);
    /* In space, the upright plane through both centres shows how deep they are. */
    const bool upright = run->file.dimensions == 3 && !half_extents_of(run, met->bodies[0]) &&
                         !half_extents_of(run, met->bodies[1]);
    plot->x.label = upright ? "Along the ground (m)" : "Δx (m)";
    plot->y.label = upright ? "Δz (m)" : "Δy (m)";
    const double reach = 1.2 * (radius_of(run, met->bodies[0]) + radius_of(run, met->bodies[1]));
    for (int i = 0; i < 2; ++i) {
        const double *at = met->positions[i], x = at[0] - origin[0], y = at[1] - origin[1];
        const double place[3] = {upright ? hypot(x, y) : x, upright ? at[2] - origin[2] : y};
        layer *shape = add_body(plot, i, run, met->bodies[i], place, met->attitudes[i]);
        shape->label = g_strdup(i ? "second" : "first");
        shape->opacity = 0.55;
        plot->x.covered = (bounds){place[0] / 2 - reach, place[0] / 2 + reach};
        plot->y.covered = (bounds){place[1] / 2 - reach, place[1] / 2 + reach};
    }
}

static void add_contact_map(page *sheet, footage *run, const survey *found) {
    chart *figure = new_chart("contacts", "Where agents had their first contact");
    layer *marks = add_layer(add_stage(figure, run, NULL, VIEW_ABOVE), LAYER_MARKS, STYLE_RED,
                             "first contact");
    const size_t shown = MIN(run->agents, MOST_MARKED);
    bool *marked = g_new0(bool, shown + 1);
    for (size_t frame = 0; frame < found->frames.count; ++frame) {
        load_frame_with_gone(run, frame_at(found->frames, frame));
        for (size_t i = 0; i < shown; ++i) {
            const size_t agent = sampled(i, shown, run->agents);
            if (marked[i] || !has_flag(run->flags[agent], STATUS_COLLIDED)) continue;
            marked[i] = true;
            add_xy(marks, run->positions[agent][0], run->positions[agent][1]);
        }
    }
    g_free(marked);
    marks->opacity = 0.6;
    marks->width = marks->points->len > 200 ? 0.5 : 1;
    add_caption(figure, "With an agent or an obstacle, seen from above.");
    caption_sample(figure, run, shown, found->frames);
    add_figure(sheet, figure);
}

void add_contacts(page *sheet, footage *run, const survey *found) {
    if (run->file.is_soccer) return;
    add_contact_map(sheet, run, found);
    chart *figure = new_chart("collisions", "Both bodies at a collision");
    for (size_t i = 0; i < found->contact_count; ++i) add_moment(figure, run, found->contacts + i);
    add_caption(figure, "The first of each pair, for up to %d pairs, from the first body's centre.",
                MOST_CONTACTS);
    caption_sample(figure, run, run->agents, found->exact_contacts ? (thinning){0} : found->frames);
    add_figure(sheet, figure);
}
