/* The folder of throng plan --out. */
#include <math.h>
#include <stdlib.h>

#include "bench/command/output_file.h"
#include "bench/command/plan_report.h"
#include "bench/command/summary.h"
#include "bench/output/renewal.h"

#define RESULTS_FILE "results.json"
#define SEARCH_FILE "search.json"
#define TREE_FILE "tree.csv"

enum { MOST_EDGES = 50000 };

/* The results go first and come last, so a folder that has them is whole. */
static const char *const names[] = {RESULTS_FILE, SEARCH_FILE, TREE_FILE, NULL};

/* Before release 0.6.0, a folder had the results and no mark. */
static bool is_old_folder(const char *folder, const char *results) {
    json_t *old = folder_holds(folder, FOLDER_MARK) ? NULL : json_load_file(results, 0, NULL);
    const bool ours = json_object_get(old, "compiler") && json_object_get(old, "state names");
    json_decref(old);
    return ours;
}

int reserve_plan_folder(const char *folder, const char *source) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" RESULTS_FILE, folder);
    if (is_same_output(path, source))
        return complain(EXIT_BAD_INPUT, "--out would overwrite %s, an input of this run", source);
    json_t *listed = is_old_folder(folder, path) ? json_pack("[s]", RESULTS_FILE) : NULL;
    const int status = listed ? mark_folder(folder, FOLDER_PLAN, listed) : EXIT_SUCCESS;
    json_decref(listed);
    return status == EXIT_SUCCESS ? reserve_folder(folder, FOLDER_PLAN, names) : status;
}

static json_t *obstacle_json(const throng_planner_obstacle *obstacle, int axes) {
    const throng_solid_def *solid = &obstacle->solid;
    if (!obstacle->polygon.vertex_count)
        return json_pack("{sI so so sf}", "id", (json_int_t)obstacle->id, "min",
                         numbers_json(solid->min, axes), "max", numbers_json(solid->max, axes),
                         "radius", solid->radius);
    json_t *vertices = json_array();
    for (size_t i = 0; i < obstacle->polygon.vertex_count; ++i)
        json_array_append_new(vertices, numbers_json(obstacle->polygon.vertices + 2 * i, 2));
    return json_pack("{sI so}", "id", (json_int_t)obstacle->id, "polygon", vertices);
}

static json_t *search_json(const throng_planner *planner, json_t *history) {
    const throng_planner_info info = throng_planner_get_info(planner);
    json_t *obstacles = json_array();
    throng_planner_obstacle obstacle;
    for (size_t i = 0; throng_planner_get_obstacle(planner, i, &obstacle); ++i)
        json_array_append_new(obstacles, obstacle_json(&obstacle, info.position_size));
    size_t edges;
    throng_planner_get_tree(planner, NULL, 0, &edges);
    return json_pack("{si sb s{sf sf sf sf} so sI so so}", "position size", info.position_size,
                     "has heading", info.has_heading, "body", "length", info.body.length, "width",
                     info.body.width, "offset", info.body.offset, "radius", info.body.radius,
                     "goal", info.goal ? numbers_json(info.goal, info.state_size) : json_null(),
                     "tree edges", (json_int_t)edges, "obstacles", obstacles, "rounds",
                     history ? json_incref(history) : json_array());
}

static int write_tree(FILE *file, void *planner) {
    throng_tree_edge *edges = calloc(MOST_EDGES, sizeof *edges);
    if (!edges) return complain(EXIT_BROKE_DOWN, "out of memory");
    const size_t count = throng_planner_get_tree(planner, edges, MOST_EDGES, NULL);
    fputs("from_0,from_1,from_2,to_0,to_1,to_2,cost,expanded\n", file);
    for (const throng_tree_edge *edge = edges; edge < edges + count; ++edge) {
        for (int i = 0; i < 6; ++i) {
            const double value = i < 3 ? edge->from[i] : edge->to[i - 3];
            if (!isnan(value)) fprintf(file, "%.12g", value);
            fputc(',', file);
        }
        fprintf(file, "%.7g,%d\n", edge->cost, edge->expanded);
    }
    free(edges);
    return EXIT_SUCCESS;
}

int write_plan_folder(const char *folder, const throng_planner *planner, const json_t *result,
                      json_t *history) {
    const char *const coming[] = {RESULTS_FILE, SEARCH_FILE, history ? TREE_FILE : NULL, NULL};
    char tree[PATH_MAX];
    snprintf(tree, sizeof tree, "%s/" TREE_FILE, folder);
    json_t *search = search_json(planner, history);
    int status = renew_folder(folder, FOLDER_PLAN, names, coming);
    if (status == EXIT_SUCCESS) status = write_folder_json(folder, SEARCH_FILE, search);
    json_decref(search);
    if (status == EXIT_SUCCESS && history) status = write_output(tree, write_tree, (void *)planner);
    return status == EXIT_SUCCESS ? write_folder_json(folder, RESULTS_FILE, result) : status;
}
