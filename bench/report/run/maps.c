/* A run's paths and its density. */
#include "bench/report/run/scene.h"
#include "bench/report/run/sections.h"

enum {
    MOST_PATHS = 1000,
    PATH_POINTS = 60000,
    PATH_FRAMES = 1500,
    MOST_READ = 20000000,
    CELLS = 60
};

void add_paths(page *sheet, footage *run) {
    const size_t affordable =
        MIN(PATH_POINTS / CLAMP(run->bodies, 1, MOST_PATHS), MOST_READ / MAX(run->bodies, 1));
    const thinning frames = at_most(run, MIN(affordable, PATH_FRAMES));
    trails paths = new_trails(run, MOST_PATHS, frames.count);
    for (size_t i = 0; i < frames.count; ++i) {
        load_frame_with_gone(run, frame_at(frames, i));
        extend_trails(&paths, run);
    }
    for (view seen = VIEW_ABOVE; seen <= (run->file.is_soccer ? VIEW_ABOVE : VIEW_ISOMETRIC);
         ++seen) {
        chart *figure = seen == VIEW_ABOVE ? new_chart("paths", "Paths from above")
                                           : new_chart("isometric", "Paths in isometric view");
        add_caption(figure, "Bodies are drawn where they ended%s.",
                    run->file.is_soccer ? ", larger than life" : "");
        panel *plot = add_stage(figure, run, NULL, seen);
        add_trails(plot, run, &paths);
        add_bodies(plot, run, &paths);
        caption_sample(figure, run, paths.agents, frames);
        add_figure(sheet, figure);
    }
    free_trails(&paths);
}

typedef struct {
    double side;
    double counts[2][CELLS + 1][CELLS + 1]; /* by team */
} histogram;

static void count_frame(const footage *run, histogram *cells) {
    const double *teams = run->file.bodies[THRONG_AGENT].fixed[FIELD_TEAM];
    for (size_t i = 0; i < run->agents; ++i) {
        const double x = (run->positions[i][0] - run->view[0].low) / cells->side,
                     y = (run->positions[i][1] - run->view[1].low) / cells->side;
        if (!has_flag(run->flags[i], STATUS_ARRIVED) && x >= 0 && x < CELLS + 1 && y >= 0 &&
            y < CELLS + 1)
            ++cells->counts[teams && teams[i] != 0][(int)x][(int)y];
    }
}

/* A few cells where agents stood for long would take all the colours. */
static double top_of_scale(const histogram *cells) {
    g_autoptr(GArray) counts = g_array_new(false, false, sizeof(double));
    for (int team = 0; team < 2; ++team)
        for (int x = 0; x <= CELLS; ++x)
            for (int y = 0; y <= CELLS; ++y)
                if (cells->counts[team][x][y] > 0)
                    g_array_append_val(counts, cells->counts[team][x][y]);
    if (!counts->len) return 0;
    g_array_sort(counts, by_value);
    return g_array_index(counts, double, counts->len - 1 - counts->len / 100);
}

void add_density(page *sheet, footage *run, const survey *found) {
    const double width = run->view[0].high - run->view[0].low,
                 height = run->view[1].high - run->view[1].low;
    if (!run->agents || !(width > 0) || !(height > 0)) return;
    /* A cell that is smaller than an agent, or that few pass, would show only noise. */
    const double visits = (double)run->agents * (double)found->frames.count;
    histogram *cells = g_new0(histogram, 1);
    cells->side = fmax(fmax(fmax(width, height) / CELLS, 2 * radius_of(run, run->agents / 2)),
                       fmin(sqrt(width * height * 8 / visits), fmax(width, height) / 8));
    for (size_t i = 0; i < found->frames.count; ++i) {
        load_frame(run, frame_at(found->frames, i));
        count_frame(run, cells);
    }
    const double each = (double)run->file.agents_in_run / visits / (cells->side * cells->side);
    const double top = top_of_scale(cells);
    const bool teams = run->file.is_soccer;
    chart *figure = new_chart("density", "Density");
    figure->shares_axes = true;
    add_caption(figure,
                "Of agents that have not arrived: the mean over the run, from above, in cells of "
                "%.3g m. None was seen in the white ones.",
                cells->side);
    for (int team = 0; team <= teams; ++team) {
        panel *plot = add_stage(figure, run, !teams ? NULL : team ? "away" : "home", VIEW_ABOVE);
        plot->z.label = "Density (agents/m²)";
        layer *map = add_layer(plot, LAYER_CELLS, STYLE_INK, NULL);
        g_ptr_array_insert(plot->layers, 0,
                           g_ptr_array_steal_index(plot->layers, plot->layers->len - 1));
        map->width = cells->side;
        for (int x = 0; x <= CELLS; ++x)
            for (int y = 0; y <= CELLS; ++y)
                if (cells->counts[team][x][y] > 0)
                    add_point(map, (point){run->view[0].low + (x + 0.5) * cells->side,
                                           run->view[1].low + (y + 0.5) * cells->side,
                                           .size = fmin(cells->counts[team][x][y], top) * each});
    }
    add_caption(figure, "The densest hundredth of the cells may lie above the scale.");
    caption_sample(figure, run, run->agents, found->frames);
    if (run->agents < run->file.agents_in_run)
        add_caption(figure, "It is scaled up to all of them.");
    add_figure(sheet, figure);
    g_free(cells);
}
