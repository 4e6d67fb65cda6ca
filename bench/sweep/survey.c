/* What must be known, and right, before the first run of a sweep. */
#include <stdlib.h>
#include <string.h>

#include "bench/command/progress.h"
#include "bench/sweep/sweep.h"

int make_points(sweep *s) {
    s->points = calloc(s->study.point_count, sizeof *s->points);
    if (!s->points) return complain(EXIT_BROKE_DOWN, "out of memory");
    int status = EXIT_SUCCESS;
    for (size_t i = 0; i < s->study.point_count && status == EXIT_SUCCESS; ++i)
        status = make_point(&s->study, i, s->points + i);
    return status;
}

static throng_status apply_settings(grid_point *point) {
    throng_status status = THRONG_OK;
    const char *key;
    json_t *value;
    json_object_foreach(point->settings, key, value) {
        if (status == THRONG_OK)
            status = throng_scenario_set(point->scenario, key, json_string_value(value));
    }
    return status;
}

throng_status open_scenarios(sweep *s) {
    const size_t count = s->study.plans ? 0 : s->study.point_count;
    json_t *first_with = json_object();
    throng_status status = THRONG_OK;
    for (size_t i = 0; i < count && status == THRONG_OK; ++i) {
        grid_point *point = s->points + i;
        const json_t *first = json_object_get(first_with, point->source);
        status = first ? throng_scenario_copy(s->points[json_integer_value(first)].scenario,
                                              &point->scenario)
                       : throng_scenario_open(point->source, &point->scenario);
        if (!first)
            json_object_set_new_nocheck(first_with, point->source, json_integer((json_int_t)i));
    }
    json_decref(first_with);
    for (size_t i = 0; i < count && status == THRONG_OK; ++i)
        status = apply_settings(s->points + i);
    return status;
}

/* The library answers a name that it does not know with the nearest one. Any other refusal may be
 * of this combination alone, such as an algorithm in 3D, and is a result. */
static bool is_mistake(throng_status status) {
    const char *message = throng_last_error();
    return status == THRONG_ERROR_FILE || status == THRONG_ERROR_UNAVAILABLE ||
           strstr(message, "; did you mean \"") || strstr(message, "; the nearest is \"") ||
           strstr(message, " has no place \"");
}

/* The library's message names a scenario, which may be the study itself. */
static int refuse_points(const sweep *s) {
    const char *message = throng_last_error(), *name = s->study.name;
    const size_t length = strlen(name);
    const bool named = !strncmp(message, name, length) && !strncmp(message + length, ": ", 2);
    return refuse_study(name, "%s", message + (named ? length + 2 : 0));
}

static int build_each(sweep *s, json_t *warnings, json_t **resolved) {
    const size_t count = s->study.point_count;
    size_t built = 0;
    for (size_t i = 0; i < count; ++i) {
        show_progress((double)i / (double)count, "checking %zu points", count);
        const throng_status status =
            kind_of(&s->study)->survey(s->points + i, warnings, built ? NULL : resolved);
        built += status == THRONG_OK;
        if (input_fault(&s->inputs) || (status != THRONG_OK && is_mistake(status))) {
            built = 0;
            break;
        }
    }
    erase_progress();
    if (input_fault(&s->inputs)) return complain(EXIT_BAD_INPUT, "%s", input_fault(&s->inputs));
    return built ? EXIT_SUCCESS : refuse_points(s);
}

int survey_points(sweep *s) {
    for (size_t i = 0; i < s->study.point_count && !s->study.plans; ++i)
        if ((!i || strcmp(s->points[i].source, s->points[i - 1].source) != 0) &&
            throng_is_soccer(s->points[i].source))
            return refuse_study(s->study.name, "soccer has no sweeps; see throng compare soccer");
    s->inputs.files = json_array();
    watch_inputs(&s->inputs);
    if (open_scenarios(s) != THRONG_OK) return refuse_points(s);

    json_t *warnings = json_array(), *resolved = NULL;
    int status = build_each(s, warnings, &resolved);
    s->inputs.closed = true;
    if (status == EXIT_SUCCESS) status = make_manifest(s, warnings, resolved);
    json_decref(warnings);
    json_decref(resolved);
    return status;
}
