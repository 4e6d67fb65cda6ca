#include "bench/report/run/scene.h"

#include "bench/report/shapes.h"

enum {
    MOST_OBJECTS = 500,
    MOST_WAYPOINTS = 2000,
    OBJECTS = STYLE_COLOURS - 1,
    CIRCLE_CORNERS = 48
};

/* The laws of the game, in metres. */
#define CENTRE_CIRCLE 9.15
#define GOAL_DEPTH 2.44

/* Players and the ball would be specks on a pitch. */
#define SOCCER_MAGNIFICATION 3.5

trails new_trails(const footage *run, size_t most_agents, size_t frames) {
    const size_t agents = MIN(run->agents, most_agents), objects = run->bodies - run->agents;
    const size_t count = agents + MIN(objects, MOST_OBJECTS);
    const trails paths = {agents, count, frames, g_new(size_t, count + 1),
                          .places = g_new(point, count * frames + 1)};
    for (size_t i = 0; i < count; ++i)
        paths.bodies[i] = i < agents ? sampled(i, agents, run->agents)
                                     : run->agents + sampled(i - agents, count - agents, objects);
    return paths;
}

void free_trails(trails *paths) {
    g_free(paths->bodies);
    g_free(paths->places);
}

void extend_trails(trails *paths, const footage *run) {
    point *places = paths->places + paths->added++ % paths->frames * paths->count;
    for (size_t i = 0; i < paths->count; ++i) {
        const double *at = run->positions[paths->bodies[i]];
        places[i] = (point){at[0], at[1], .z = at[2]};
    }
}

static void add_pitch(panel *plot, const recording *file) {
    const double x = file->pitch_length / 2, y = file->pitch_width / 2, post = file->goal_width / 2;
    layer *lines = add_layer(plot, LAYER_LINE, STYLE_GREY, NULL);
    for (int side = -1; side <= 1; side += 2) {
        add_rectangle(lines, (bounds){0, side * x}, (bounds){-y, y});
        add_rectangle(lines, (bounds){side * x, side * (x + GOAL_DEPTH)}, (bounds){-post, post});
    }
    for (int i = 0; i <= CIRCLE_CORNERS; ++i)
        add_xy(lines, CENTRE_CIRCLE * cos(2 * G_PI * i / CIRCLE_CORNERS),
               CENTRE_CIRCLE * sin(2 * G_PI * i / CIRCLE_CORNERS));
}

static void add_waypoints(panel *plot, const recording *file) {
    const recorded_bodies *waypoints = file->bodies + THRONG_WAYPOINT;
    layer *marks = add_layer(plot, LAYER_DISCS, STYLE_GUIDE, "waypoint");
    marks->opacity = 0.4;
    for (size_t i = 0; i < MIN(waypoints->count, MOST_WAYPOINTS); ++i) {
        const double *at = waypoints->fixed[FIELD_PLACE] + i * (size_t)file->dimensions;
        add_point(marks, (point){at[0], at[1], file->dimensions == 3 ? at[2] : 0,
                                 .size = waypoints->fixed[FIELD_RADIUS][i]});
    }
}

panel *add_stage(chart *figure, const footage *run, const char *title, view seen) {
    const recording *file = &run->file;
    panel *plot = add_scene(figure, title, seen);
    if (file->is_soccer) add_pitch(plot, file);
    add_polygons(figure, plot, file->polygons, file->polygon_count);
    add_solids(figure, plot, file->solids, file->solid_count);
    add_waypoints(plot, file);
    if (file->bodies[THRONG_WAYPOINT].count > MOST_WAYPOINTS)
        add_caption(figure, "The first %d waypoints are drawn.", MOST_WAYPOINTS);
    FOR_EACH (layer, ground, plot->layers) ground->backdrop = true;
    plot->x.covered = run->view[0], plot->y.covered = run->view[1];
    if (seen == VIEW_ISOMETRIC) plot->z.covered = run->view[2];
    plot->x.fixed = plot->y.fixed = plot->z.fixed = run->cropped;
    if (run->cropped) add_caption(figure, "A few bodies are far outside this view.");
    return plot;
}

/* Black is for objects. */
static int style_of(const footage *run, size_t body) {
    const double *teams = run->file.bodies[THRONG_AGENT].fixed[FIELD_TEAM];
    return body >= run->agents ? OBJECTS : teams ? teams[body] != 0 : (int)(body % OBJECTS);
}

static const char *label_of(const footage *run, int style) {
    if (run->file.is_soccer) return style == OBJECTS ? "ball" : style ? "away" : "home";
    if (style == OBJECTS) return "object";
    return run->agents <= OBJECTS && (size_t)style < run->agents ? name_of(run, (size_t)style)
                                                                 : NULL;
}

void add_trails(panel *plot, const footage *run, const trails *paths) {
    const size_t first = paths->added - MIN(paths->added, paths->frames);
    layer *lines[STYLE_COLOURS];
    for (int style = 0; style < STYLE_COLOURS; ++style) {
        layer *line = lines[style] = add_layer(plot, LAYER_LINE, style, label_of(run, style));
        line->solid = run->agents > OBJECTS || style == OBJECTS;
        line->width = paths->count > 200 ? 0.35 : paths->count > 20 ? 0.55 : 0.9;
        line->opacity = paths->count > 20 ? 0.7 : 1;
    }
    for (size_t i = 0; i < paths->count; ++i) {
        layer *line = lines[style_of(run, paths->bodies[i])];
        for (size_t frame = first; frame < paths->added; ++frame)
            add_point(line, paths->places[frame % paths->frames * paths->count + i]);
        end_stroke(line);
    }
}

layer *add_body(panel *plot, int style, const footage *run, size_t body, const double position[3],
                const double attitude[4]) {
    const double *half = half_extents_of(run, body);
    const double radius = radius_of(run, body);
    layer *shape = add_layer(plot, half ? LAYER_SHAPES : LAYER_DISCS, style, NULL);
    if (half)
        add_box(shape, plot->seen, position,
                (double[]){half[0], half[1], run->file.dimensions == 3 ? half[2] : 0}, attitude);
    else
        add_point(shape,
                  (point){position[0], position[1], position[2],
                          .size = run->file.is_soccer ? fmax(radius, 0.2) * SOCCER_MAGNIFICATION
                                                      : radius});
    return shape;
}

void add_bodies(panel *plot, const footage *run, const trails *sample) {
    struct {
        double nearness; /* to the eye; first, for by_value() */
        size_t body;
    } *order = g_malloc_n(sample->count + 1, sizeof *order);
    size_t count = 0;
    for (size_t i = 0; i < sample->count; ++i) {
        const double *at = run->positions[sample->bodies[i]];
        order[count].nearness = at[2] - (plot->seen == VIEW_ISOMETRIC ? at[0] + at[1] : 0);
        order[count].body = sample->bodies[i];
        count += !isnan(at[0]);
    }
    qsort(order, count, sizeof *order, by_value);
    for (size_t i = 0; i < count; ++i) {
        const size_t body = order[i].body;
        layer *shape = add_body(plot, style_of(run, body), run, body, run->positions[body],
                                attitude_of(run, body));
        /* A box's faces lie over one another, and an object must not hide the agents. */
        if (shape->kind == LAYER_SHAPES) shape->opacity = run->file.dimensions == 3 ? 0.4 : 0.8;
        if (body >= run->agents && !run->file.is_soccer) shape->opacity *= 0.45;
    }
    g_free(order);
}
