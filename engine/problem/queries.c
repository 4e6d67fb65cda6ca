/* A problem's batch of queries. What a query leaves out is as in the problem's start and goal. */
#include <stdlib.h>

#define DIMENSIONS 2
#include "kernels/lanes/single.h"

#include "engine/problem/problem.h"
#include "engine/scenario/draws.h"
#include "engine/scenario/files.h"
#include "engine/scenario/table.h"
#include "engine/scenario/tasks.h"
#include "kernels/planning/raster.h"

enum { MOST_QUERIES = 1 << 24, MOST_DRAWS = 1000, NAME_SIZE = 32 };

/* The start, and then the goal. */
static double *states_of(const throng_planner *planner, size_t query) {
    return planner->query_states + 2 * query * (size_t)planner->settings.state_size;
}

static throng_status make_queries(throng_planner *planner, size_t count) {
    const plan_settings *settings = &planner->settings;
    const size_t size = (size_t)settings->state_size;
    if (!count || count > MOST_QUERIES)
        return INVALID("there must be from 1 to %d, not %zu", MOST_QUERIES, count);
    planner->queries = calloc(count, sizeof *planner->queries);
    planner->query_states = calloc(2 * count, size * sizeof(double));
    if (!planner->queries || !planner->query_states) return OUT_OF_MEMORY();
    planner->query_count = count;
    for (size_t i = 0; i < count; ++i) {
        double *start = states_of(planner, i);
        memcpy(start, settings->start, size * sizeof *start);
        memcpy(start + size, settings->goal, size * sizeof *start);
        planner->queries[i] = (throng_query){start, start + size,
                                             settings->has_goal ? settings->goal_size
                                                                : GREATER(settings->entry.axes, 1)};
    }
    return THRONG_OK;
}

static void bind_goal(throng_query *query, int size) {
    query->goal_size = GREATER(query->goal_size, size);
}

static throng_status read_query(json_t *query, throng_planner *planner, size_t index) {
    const plan_settings *settings = &planner->settings;
    double *states = states_of(planner, index);
    static const char *const keys[] = {"start", "goal"};
    THRONG_TRY(throng_check_keys(query, keys, 2));
    for (size_t end = 0; end < 2; ++end) {
        const json_t *list = json_object_get(query, keys[end]);
        double state[MOST_COMPONENTS];
        size_t count = 0;
        if (list || (end && !settings->has_goal))
            THRONG_TRY(throng_read_state(settings, list, keys[end], state, &count));
        memcpy(states + end * (size_t)settings->state_size, state, count * sizeof *state);
        if (end) bind_goal(planner->queries + index, (int)count);
    }
    return THRONG_OK;
}

static throng_status read_list(const json_t *list, throng_planner *planner) {
    THRONG_TRY(make_queries(planner, json_array_size(list)));
    for (size_t i = 0; i < planner->query_count; ++i)
        if (read_query(json_array_get(list, i), planner, i) != THRONG_OK)
            return INVALID("query %zu: %s", i, throng_last_error());
    return THRONG_OK;
}

/* The goal's columns come first, since its position is required. */
static throng_status read_table(const char *path, throng_planner *planner) {
    const plan_settings *settings = &planner->settings;
    const int size = settings->state_size;
    char goal_names[MOST_COMPONENTS][NAME_SIZE];
    const char *names[2 * MOST_COMPONENTS];
    for (int i = 0; i < size; ++i) {
        snprintf(goal_names[i], NAME_SIZE, "goal_%s", settings->state_names[i]);
        names[i] = goal_names[i], names[size + i] = settings->state_names[i];
    }
    const table_schema schema = {.names = names,
                                 .count = 2 * size,
                                 .required = GREATER(settings->entry.axes, 1),
                                 .most_rows = MOST_QUERIES,
                                 .lenient = true};
    number_table read;
    throng_status status = throng_read_table(path, &schema, &read);
    if (status == THRONG_OK) status = make_queries(planner, read.rows);
    for (size_t row = 0; status == THRONG_OK && row < read.rows; ++row)
        for (int column = 0; column < 2 * size; ++column) {
            const double value = throng_table_cell(&read, row, column);
            if (isnan(value)) continue;
            states_of(planner, row)[(column + size) % (2 * size)] = value;
            if (column < size) bind_goal(planner->queries + row, column + 1);
        }
    throng_free_table(&read);
    return status;
}

static throng_status read_tasks(const char *path, const grid_map *map, throng_planner *planner) {
    if (!map->cells) return INVALID("a .scen file needs the \"map\"");
    task_list tasks = {0};
    throng_status status = throng_read_tasks(path, map, ANY_TASK_COUNT, false, &tasks);
    if (status == THRONG_OK) status = make_queries(planner, tasks.count);
    for (size_t i = 0; status == THRONG_OK && i < tasks.count; ++i) {
        double *start = states_of(planner, i);
        point_in_cell(map, tasks.items[i].start, 0.5, 0.5, start);
        point_in_cell(map, tasks.items[i].goal, 0.5, 0.5, start + planner->settings.state_size);
    }
    free(tasks.items);
    return status;
}

/* Whether the body has room there at any heading. */
static bool is_free(const throng_planner *planner, const double *at) {
    const plan_field *field = &planner->field;
    const body_shape *body = &planner->settings.params.body;
    const float room = (body->swing + body->radius) * 1.01f;
    if (!field->buffer) return true;
    if (planner->settings.entry.axes == 2)
        return least_clearance(&field->raster, field->buffer,
                               vec((float)(at[0] - field->origin[0]),
                                   (float)(at[1] - field->origin[1]))) > room;
    for (size_t i = 0; i < planner->obstacles.count; ++i) {
        throng_solid_def grown = planner->obstacles.items[i].solid;
        grown.radius += room;
        if (throng_solid_holds(&grown, at)) return false;
    }
    return true;
}

static throng_status draw_pose(const throng_planner *planner, size_t index, double *state) {
    const plan_settings *settings = &planner->settings;
    const double *low = settings->setup.low, *high = settings->setup.high;
    int nth = QUERY_DRAWS;
    if (settings->entry.has_heading)
        state[HEADING] = M_PI * (2 * throng_draw(settings->seed, index, nth++) - 1);
    for (int attempt = 0; attempt < MOST_DRAWS; ++attempt) {
        for (int axis = 0; axis < settings->entry.axes; ++axis)
            state[axis] =
                low[axis] + (high[axis] - low[axis]) * throng_draw(settings->seed, index, nth++);
        if (is_free(planner, state)) return THRONG_OK;
    }
    return INVALID("the obstacles leave too little room to draw them");
}

static throng_status draw_queries(const json_t *config, throng_planner *planner) {
    const plan_settings *settings = &planner->settings;
    double count = 0;
    THRONG_TRY(throng_read_number(config, "queries", (value_range){1, MOST_QUERIES, true}, &count));
    if (!settings->entry.axes || !isfinite(settings->setup.low[0]))
        return INVALID("they are drawn within \"bounds\" or on a \"map\", and there is neither");
    THRONG_TRY(make_queries(planner, (size_t)count));
    THRONG_TRY(throng_planner_prepare(planner));
    for (size_t i = 0; i < planner->query_count; ++i)
        bind_goal(planner->queries + i, settings->goal_size);
    for (size_t i = 0; i < 2 * planner->query_count; ++i)
        THRONG_TRY(draw_pose(planner, i, planner->query_states + i * (size_t)settings->state_size));
    return THRONG_OK;
}

throng_status throng_read_queries(const throng_problem *problem, const grid_map *map,
                                  throng_planner *planner) {
    const json_t *queries = json_object_get(problem->root, "queries");
    if (!queries || json_is_null(queries)) return THRONG_OK;
    if (json_is_array(queries)) return throng_within("queries", read_list(queries, planner));
    if (!json_is_string(queries))
        return throng_within("queries", draw_queries(problem->root, planner));
    char *path;
    THRONG_TRY(throng_within("queries", throng_locate(problem, json_string_value(queries), &path)));
    const throng_status status = throng_has_extension(path, ".scen")
                                     ? read_tasks(path, map, planner)
                                     : read_table(path, planner);
    free(path);
    return throng_within("queries", status);
}
