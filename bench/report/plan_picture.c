#include "bench/report/plan_picture.h"

#include "bench/report/csv_rows.h"
#include "bench/report/shapes.h"

enum { MOST_EDGES = 12000, MOST_PATHS = 200, BODIES = 24, ARC_CORNERS = 6, TREE_COLUMNS = 8 };

typedef struct {
    const json_t *result, *search;
    int axes;     /* of the position; below 2 the picture is of the first two components */
    GArray *tree; /* the two ends of each edge */
} plan_view;

static point point_of(const json_t *numbers, int axes) {
    return (point){number_of(json_array_get(numbers, 0)), number_of(json_array_get(numbers, 1)),
                   .z = axes == 3 ? number_of(json_array_get(numbers, 2)) : 0};
}

static row_verdict take_edge(void *tree, char *const *cells) {
    /* A state with fewer components leaves cells empty. */
    for (int i = 0; i < 6; ++i)
        if (*cells[i] && isnan(parse_number(cells[i]))) return ROW_DAMAGED;
    for (char *const *end = cells; end <= cells + 3; end += 3) {
        const point at = {parse_number(end[0]), parse_number(end[1]), .z = parse_number(end[2])};
        g_array_append_val(tree, at);
    }
    return ROW_TAKEN;
}

static void add_obstacles(chart *figure, panel *plot, const plan_view *plan) {
    g_autoptr(GArray) polygons = g_array_new(false, false, sizeof(throng_obstacle_def));
    g_autoptr(GArray) solids = g_array_new(false, false, sizeof(throng_solid_def));
    g_autoptr(GPtrArray) corners = g_ptr_array_new_with_free_func(g_free);
    json_t *obstacle;
    size_t i;
    json_array_foreach(json_object_get(plan->search, "obstacles"), i, obstacle) {
        const json_t *outline = json_object_get(obstacle, "polygon");
        const size_t count = json_array_size(outline);
        const point low = point_of(json_object_get(obstacle, "min"), plan->axes),
                    high = point_of(json_object_get(obstacle, "max"), plan->axes);
        const throng_solid_def solid = {
            {low.x, low.y, low.z}, {high.x, high.y, high.z}, number_in(obstacle, "radius")};
        if (!count) {
            g_array_append_val(solids, solid);
            continue;
        }
        double *vertices = g_new(double, 2 * count);
        g_ptr_array_add(corners, vertices);
        for (size_t k = 0; k < 2 * count; ++k)
            vertices[k] = number_of(json_array_get(json_array_get(outline, k / 2), k % 2));
        const throng_obstacle_def polygon = {vertices, count};
        g_array_append_val(polygons, polygon);
    }
    add_polygons(figure, plot, (void *)polygons->data, polygons->len);
    add_solids(figure, plot, (void *)solids->data, solids->len);
}

static void add_tree(chart *figure, panel *plot, const plan_view *plan) {
    layer *edges = add_layer(plot, LAYER_LINE, STYLE_SKY, "explored tree");
    const size_t count = plan->tree->len / 2, shown = MIN(count, MOST_EDGES);
    edges->solid = true;
    edges->width = shown > 2000 ? 0.3 : 0.5;
    for (size_t i = 0; i < shown; ++i) {
        for (size_t end = 0; end < 2; ++end) {
            point at = g_array_index(plan->tree, point, 2 * (i * count / shown) + end);
            if (plan->axes < 3) at.z = 0;
            add_point(edges, at);
        }
        end_stroke(edges);
    }
    const double all = number_in(plan->search, "tree edges");
    if ((double)shown < all && shown)
        add_caption(figure, "The tree is a sample of %zu of its %.0f edges.", shown, all);
}

/* All points within the radius of a box. */
static void add_vehicle(layer *outlines, const json_t *body, point at, double heading) {
    const double length = number_in(body, "length") / 2, width = number_in(body, "width") / 2,
                 radius = number_in(body, "radius"), offset = number_in(body, "offset");
    for (int i = 0; i <= 4 * ARC_CORNERS; ++i) {
        const int corner = i / ARC_CORNERS % 4;
        const double angle = G_PI_2 * (corner + i % ARC_CORNERS / (ARC_CORNERS - 1.0));
        const double x = offset + ((corner + 1) & 2 ? -length : length) + radius * cos(angle),
                     y = (corner & 2 ? -width : width) + radius * sin(angle);
        add_xy(outlines, at.x + x * cos(heading) - y * sin(heading),
               at.y + x * sin(heading) + y * cos(heading));
    }
    end_stroke(outlines);
}

static const json_t *state_at(const json_t *trajectory, size_t step) {
    return json_object_get(json_array_get(trajectory, step), "state");
}

static void add_vehicles(panel *plot, const plan_view *plan, const json_t *trajectory) {
    const json_t *body = json_object_get(plan->search, "body");
    const double radius = number_in(body, "radius");
    if (plan->axes < 2 || !(radius + number_in(body, "length") > 0)) return;
    layer *bodies = add_layer(plot, plan->axes == 3 ? LAYER_DISCS : LAYER_LINE,
                              plan->axes == 3 ? STYLE_ORANGE : STYLE_INK, "vehicle");
    bodies->width = 0.5, bodies->opacity = 0.8;
    const bool turns = json_is_true(json_object_get(plan->search, "has heading"));
    const size_t steps = json_array_size(trajectory), shown = MIN(steps, BODIES);
    for (size_t i = 0; i < shown; ++i) {
        const json_t *state = state_at(trajectory, i * (steps - 1) / MAX(shown - 1, 1));
        point at = point_of(state, plan->axes);
        at.size = radius;
        if (plan->axes == 3)
            add_point(bodies, at);
        else
            add_vehicle(bodies, body, at, turns ? number_of(json_array_get(state, 2)) : 0);
    }
}

static void add_route(layer *path, const plan_view *plan, const json_t *result) {
    const json_t *trajectory = json_object_get(result, "trajectory");
    for (size_t i = 0; i < json_array_size(trajectory); ++i)
        add_point(path, point_of(state_at(trajectory, i), plan->axes));
    end_stroke(path);
}

static void add_routes(chart *figure, panel *plot, const plan_view *plan) {
    const json_t *batch = json_object_get(plan->result, "plans");
    const json_t *others = batch ? batch : json_object_get(plan->result, "earlier plans");
    const size_t count = json_array_size(others);
    layer *paths = add_layer(plot, LAYER_LINE, batch ? STYLE_BLUE : STYLE_GREEN,
                             batch ? "path of a query" : "before a change");
    paths->width = batch ? 0.5 : 1;
    for (size_t i = 0; i < MIN(count, MOST_PATHS); ++i)
        add_route(paths, plan, json_array_get(others, i));
    if (count > MOST_PATHS) add_caption(figure, "The first %d of %zu paths.", MOST_PATHS, count);
    if (batch) return;

    const json_t *trajectory = json_object_get(plan->result, "trajectory");
    const bool found = !strcmp(text_in(plan->result, "outcome"), "found");
    add_vehicles(plot, plan, trajectory);
    layer *path = add_layer(plot, LAYER_LINE, STYLE_RED, found ? "path" : "partial path");
    path->solid = true, path->width = 1.4;
    add_route(path, plan, plan->result);
    const json_t *ends[] = {state_at(trajectory, 0), json_object_get(plan->search, "goal")};
    for (int i = 0; i < 2; ++i) {
        layer *mark =
            add_layer(plot, LAYER_MARKS, i ? STYLE_GREEN : STYLE_BLUE, i ? "goal" : "start");
        mark->width = 1.5;
        /* A model without a position may ignore some of its goal. */
        if (ends[i] && (!i || plan->axes >= 2)) add_point(mark, point_of(ends[i], plan->axes));
    }
}

static void add_picture(page *sheet, const plan_view *plan, view seen) {
    chart *figure = seen == VIEW_ISOMETRIC
                        ? new_chart("plan-isometric", "The plan in isometric view")
                        : new_chart("plan", "The plan");
    panel *plot = add_scene(figure, NULL, seen);
    const json_t *names = json_object_get(plan->result, "state names");
    if (seen == VIEW_GRAPH) {
        plot->x.label = json_string_value(json_array_get(names, 0));
        plot->y.label = json_string_value(json_array_get(names, 1));
    }
    add_tree(figure, plot, plan);
    add_obstacles(figure, plot, plan);
    add_routes(figure, plot, plan);
    add_caption(figure, "States are joined by straight lines.");
    add_figure(sheet, figure);
}

static bool is_named(const json_t *names, size_t index, const char *name) {
    return !g_strcmp0(json_string_value(json_array_get(names, index)), name);
}

int add_plan_pictures(page *sheet, const char *folder, const json_t *result, const json_t *search) {
    g_autoptr(GArray) tree = g_array_new(false, false, sizeof(point));
    const int status = read_csv_rows(folder, "tree.csv", "from_0,from_1,from_2,to_0", TREE_COLUMNS,
                                     take_edge, tree);
    if (status != EXIT_SUCCESS) return status;
    const json_t *names = json_object_get(result, "state names");
    const int named = is_named(names, 2, "z") ? 3 : is_named(names, 1, "y") ? 2 : 0;
    const plan_view plan = {
        result, search,
        search ? (int)json_integer_value(json_object_get(search, "position size")) : named, tree};
    add_picture(sheet, &plan, plan.axes < 2 ? VIEW_GRAPH : VIEW_ABOVE);
    if (plan.axes == 3) add_picture(sheet, &plan, VIEW_ISOMETRIC);
    return EXIT_SUCCESS;
}
