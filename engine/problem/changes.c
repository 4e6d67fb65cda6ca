/* A problem's changes to its obstacles. Each may remove some, move some and add some. */
#include <stdlib.h>

#include "engine/problem/problem.h"
#include "engine/scenario/document.h"

static throng_status read_id(const throng_planner *planner, const json_t *value,
                             throng_obstacle_id *id) {
    if (!value) return INVALID("a move needs an obstacle");
    const double number = json_is_number(value) ? json_number_value(value) : NAN;
    if (throng_check_value("it", number, (value_range){0, 0x1p53, true}) != THRONG_OK)
        return throng_wrong_type("an obstacle", "its number", value);
    *id = (throng_obstacle_id)number;
    return throng_check_obstacle_ids(&planner->obstacles, id, 1);
}

/* Without `apply`, these only check. */
static throng_status move_listed(throng_planner *planner, const json_t *moves, bool apply) {
    static const char *const keys[] = {"obstacle", "by"};
    const size_t axes = (size_t)planner->settings.entry.dimensions;
    if (moves && !json_is_array(moves)) return throng_wrong_type("move", "a list", moves);
    for (size_t i = 0; i < json_array_size(moves); ++i) {
        json_t *move = json_array_get(moves, i);
        throng_obstacle_id id = 0;
        double by[3];
        THRONG_TRY(throng_check_keys(move, keys, COUNT_OF(keys)));
        THRONG_TRY(read_id(planner, json_object_get(move, "obstacle"), &id));
        THRONG_TRY(
            throng_read_numbers(json_object_get(move, "by"), "by", axes, axes, 1e9, by, NULL));
        if (apply) THRONG_TRY(throng_planner_move_obstacle(planner, id, by));
    }
    return THRONG_OK;
}

static throng_status remove_listed(throng_planner *planner, const json_t *list, bool apply) {
    if (list && !json_is_array(list)) return throng_wrong_type("remove", "a list", list);
    const size_t count = json_array_size(list);
    throng_obstacle_id *ids = calloc(count + 1, sizeof *ids);
    throng_status status = ids ? THRONG_OK : OUT_OF_MEMORY();
    for (size_t i = 0; i < count && status == THRONG_OK; ++i)
        status = read_id(planner, json_array_get(list, i), ids + i);
    if (status == THRONG_OK && apply) status = throng_planner_remove_obstacles(planner, ids, count);
    free(ids);
    return status;
}

static throng_status apply_change(throng_planner *planner, json_t *change) {
    static const char *const keys[] = {"add", "move", "remove"};
    const size_t obstacles = planner->obstacles.count, changes = planner->change_count;
    THRONG_TRY(throng_check_keys(change, keys, COUNT_OF(keys)));
    THRONG_TRY(move_listed(planner, json_object_get(change, "move"), false));
    THRONG_TRY(remove_listed(planner, json_object_get(change, "remove"), false));
    const throng_status status =
        throng_add_listed_obstacles(planner, json_object_get(change, "add"), "add");
    if (status != THRONG_OK) {
        throng_truncate_set(&planner->obstacles, obstacles);
        planner->change_count = changes;
        return status;
    }
    THRONG_TRY(move_listed(planner, json_object_get(change, "move"), true));
    return remove_listed(planner, json_object_get(change, "remove"), true);
}

throng_status throng_planner_apply_change(throng_planner *planner, size_t index) {
    REQUIRE(planner);
    json_t *change = json_array_get(planner->listed_changes, index);
    if (!change) return INVALID("the problem has no change %zu", index);
    const throng_status status = apply_change(planner, change);
    return status == THRONG_OK ? status
                               : FAIL(status, "changes[%zu]: %s", index, throng_last_error());
}

throng_status throng_read_changes(const throng_problem *problem, throng_planner *planner) {
    const json_t *changes = json_object_get(problem->root, "changes");
    if (!changes || json_is_null(changes)) return THRONG_OK;
    if (json_is_string(changes)) {
        char *path;
        THRONG_TRY(throng_locate(problem, json_string_value(changes), &path));
        const throng_status status =
            throng_load_json(path, "make fewer changes", &planner->listed_changes);
        free(path);
        THRONG_TRY(status);
    } else if (!(planner->listed_changes = json_deep_copy(changes))) {
        return OUT_OF_MEMORY();
    }
    if (json_is_array(planner->listed_changes)) return THRONG_OK;
    return throng_wrong_type("changes", "a list", planner->listed_changes);
}
