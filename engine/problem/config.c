/* A config's top-level keys. */
#include <throng/catalog.h>

#include "engine/problem/problem.h"

static const throng_entry keys[] = {
    {"model", NULL, "its \"type\", its parameters and its body"},
    {"start", NULL, "a state; components left out are 0"},
    {"goal", NULL, "a state; components left out may have any value"},
    {"goal threshold", NULL, "m from the goal's position"},
    {"goal tolerance", NULL, "for each component, or null for any value"},
    {"samples", NULL, "a list of controls, or {\"type\": halton, random, cubic or lattice}"},
    {"branchout", NULL, "how many of a list of samples to use"},
    {"constraints", NULL, "[min, max] for each component of a control, for samples that are drawn"},
    {"sampling time", NULL, "s an edge"},
    {"grid resolution", NULL, "a cell's size along each component"},
    {"grid active", NULL, "whether each component is in the grid; by default, if it has a size"},
    {"max iterations", "5000000", "expansions at most"},
    {"time limit", NULL, "s at most"},
    {"memory limit", "4096", "MB at most"},
    {"round size", "auto", "nodes expanded together; 1 is classic A*"},
    {"heuristic weight", "1", "above 1, it finds a path sooner, at up to that many times the cost"},
    {"guide", NULL, "the heuristic goes round obstacles"},
    {"bounds", NULL, "{\"min\", \"max\"} of the position"},
    {"obstacles", "[]", "circles, boxes and polygons; in space, spheres and boxes"},
    {"random obstacles", NULL, "{\"count\", \"min\", \"max\", \"size\", \"shape\", \"clearance\"}"},
    {"map", NULL, "a Moving AI .map file"},
    {"cell size", "1", "m a side of the map's cells"},
    {"queries", NULL, "a batch: a list, a CSV table, a .scen file, or how many to draw"},
    {"changes", NULL, "to the obstacles, each followed by a repair: a list, or its JSON file"},
    {"seed", "1", "of random samples, obstacles and queries"},
    {"profile", "false", "time the stages, and record the frontier"},
    {"verbose config", "false", "echo the settings"},
    {"description", NULL, "a remark"},
};

bool throng_get_config_key(int index, throng_entry *entry) {
    if (!entry || index < 0 || (size_t)index >= COUNT_OF(keys)) return false;
    *entry = keys[index];
    return true;
}

throng_status throng_read_numbers(const json_t *list, const char *name, size_t least, size_t most,
                                  double limit, double *numbers, size_t *count) {
    const size_t size = json_array_size(list);
    bool fits = json_is_array(list) && size >= least && size <= most;
    for (size_t i = 0; fits && i < size; ++i) {
        fits = json_is_number(json_array_get(list, i));
        numbers[i] = json_number_value(json_array_get(list, i));
    }
    if (count) *count = size;
    if (fits) return throng_check_vector(name, numbers, (int)size, limit);
    if (!list) return INVALID("%s is missing", name);
    char expected[64];
    if (least == most)
        snprintf(expected, sizeof expected, "a list of %zu number%s", most, most == 1 ? "" : "s");
    else
        snprintf(expected, sizeof expected, "a list of %zu to %zu numbers", least, most);
    return throng_wrong_type(name, expected, list);
}

throng_status throng_read_state(const plan_settings *settings, const json_t *list, const char *name,
                                double *state, size_t *count) {
    memset(state, 0, (size_t)settings->state_size * sizeof *state);
    return throng_read_numbers(list, name, (size_t)GREATER(settings->entry.axes, 1),
                               (size_t)settings->state_size, INFINITY, state, count);
}

static throng_status check_length(const plan_settings *settings, const json_t *list,
                                  const char *name) {
    if (!list || (json_is_array(list) && json_array_size(list) == (size_t)settings->state_size))
        return THRONG_OK;
    char expected[64];
    snprintf(expected, sizeof expected, "a list with an entry for each of the %d components",
             settings->state_size);
    return throng_wrong_type(name, expected, list);
}

static throng_status read_goal(const json_t *config, plan_settings *settings) {
    const json_t *start = json_object_get(config, "start"), *goal = json_object_get(config, "goal");
    const json_t *tolerances = json_object_get(config, "goal tolerance");
    size_t given = (size_t)settings->state_size;
    if (start) THRONG_TRY(throng_read_state(settings, start, "start", settings->start, NULL));
    if (goal) THRONG_TRY(throng_read_state(settings, goal, "goal", settings->goal, &given));
    settings->has_goal = goal != NULL;
    settings->goal_size = (int)given;
    THRONG_TRY(throng_read_number(config, "goal threshold", (value_range){-1e9, 1e9, false},
                                  &settings->goal_radius));
    if (settings->goal_radius <= 0) settings->goal_radius = 0.5;

    THRONG_TRY(check_length(settings, tolerances, "goal tolerance"));
    bool binds = settings->entry.axes > 0 || settings->own.goal_tests;
    for (size_t i = 0; i < MOST_COMPONENTS; ++i) {
        const json_t *tolerance = json_array_get(tolerances, i);
        settings->tolerance[i] = settings->own_tolerance[i] = INFINITY;
        if (!tolerance || json_is_null(tolerance)) continue;
        if (!(json_number_value(tolerance) > 0))
            return throng_wrong_type("a goal tolerance", "a positive number or null", tolerance);
        settings->tolerance[i] = json_number_value(tolerance);
        if (i < given) settings->own_tolerance[i] = settings->tolerance[i], binds = true;
    }
    return binds ? THRONG_OK
                 : INVALID("the model has no position, so it needs a \"goal tolerance\"");
}

/* It follows the model's parameters, so that a step leaves its cell. */
static throng_status add_default_grid(json_t *config, const plan_settings *settings) {
    if (!settings->entry.description || json_object_get(config, "grid resolution"))
        return THRONG_OK;
    json_t *sizes = json_array();
    if (json_object_set_new(config, "grid resolution", sizes)) return OUT_OF_MEMORY();
    errno = 0;
    for (int i = 0; i < settings->state_size; ++i)
        if (json_array_append_new(sizes, json_real(settings->setup.cell[i])))
            return INVALID_UNLESS_NO_MEMORY("the model's parameters give no grid resolution");
    return THRONG_OK;
}

static throng_status read_grid(const json_t *config, plan_settings *settings) {
    const json_t *active = json_object_get(config, "grid active");
    const size_t count = (size_t)settings->state_size;
    double *sizes = settings->resolution;
    THRONG_TRY(throng_read_numbers(json_object_get(config, "grid resolution"), "grid resolution",
                                   count, count, 1e9, sizes, NULL));
    THRONG_TRY(check_length(settings, active, "grid active"));
    bool any = false;
    for (size_t i = 0; i < count; ++i) {
        const json_t *flag = json_array_get(active, i);
        if (flag && !json_is_boolean(flag))
            return throng_wrong_type("an entry of grid active", "true or false", flag);
        if (flag ? json_is_false(flag) : sizes[i] == 0) {
            sizes[i] = 0;
            continue;
        }
        if (sizes[i] < 1e-6)
            return INVALID("the grid resolution of %s must be at least 1e-06, not %g",
                           settings->state_names[i], sizes[i]);
        const bool is_heading = settings->entry.has_heading && i == HEADING;
        settings->params.cells_per_unit[i] =
            (float)(is_heading ? fmax(rint(2 * M_PI / sizes[i]), 1) : 1 / sizes[i]);
        any = true;
    }
    return any ? THRONG_OK : INVALID("no component is in the grid; see \"grid active\"");
}

static throng_status read_bounds(json_t *bounds, plan_settings *settings) {
    static const char *const corners[] = {"min", "max"};
    const size_t axes = (size_t)settings->entry.axes;
    double *low = settings->setup.low, *high = settings->setup.high;
    if (!axes) return INVALID("the model has no position");
    THRONG_TRY(throng_check_keys(bounds, corners, 2));
    for (int i = 0; i < 2; ++i)
        THRONG_TRY(throng_read_numbers(json_object_get(bounds, corners[i]), corners[i], axes, axes,
                                       MOST_COORDINATE, i ? high : low, NULL));
    for (size_t axis = 0; axis < axes; ++axis)
        if (low[axis] > high[axis]) return INVALID("min is above max along %c", (int)('x' + axis));
    return THRONG_OK;
}

static throng_status read_search(const json_t *config, plan_settings *settings) {
    double expansions = 5e6, megabytes = 4096, round = THRONG_AUTO, weight = 1;
    settings->most_seconds = INFINITY;
    THRONG_TRY(
        throng_read_number(config, "max iterations", (value_range){1, 1e15, true}, &expansions));
    THRONG_TRY(throng_read_number(config, "time limit", (value_range){1e-9, 1e9, false},
                                  &settings->most_seconds));
    THRONG_TRY(
        throng_read_number(config, "memory limit", (value_range){1, 16384, false}, &megabytes));
    THRONG_TRY(throng_read_number_or_auto(
        config, "round size",
        (value_range){1, floor((double)MOST_ROUND_SLOTS / settings->params.samples), true},
        &round));
    THRONG_TRY(
        throng_read_number(config, "heuristic weight", (value_range){0, 100, false}, &weight));
    settings->most_expansions = (uint64_t)expansions;
    settings->most_bytes = megabytes * 1e6;
    settings->round_size = round == THRONG_AUTO ? 0 : (int)round;
    settings->params.weight = (float)weight;
    THRONG_TRY(throng_read_flag(config, "guide", &settings->guide));
    if (settings->guide && (settings->entry.axes != 2 || settings->model == MODEL_OWN))
        return INVALID("a guide is for the built-in models in the plane");
    THRONG_TRY(throng_read_flag(config, "profile", &settings->profile));
    return throng_read_flag(config, "verbose config", &settings->verbose);
}

/* A node leaves out the last components that follow from its control, unless they are asked for. */
static void size_nodes(plan_settings *settings) {
    const model_description *d = settings->entry.description;
    plan_params *p = &settings->params;
    p->kept = settings->entry.components - (d ? d->derived : 0);
    for (int i = p->kept; i < settings->state_size; ++i)
        if (settings->resolution[i] > 0 || isfinite(settings->tolerance[i])) p->kept = i + 1;
    p->written = p->kept;
    settings->node_words = NODE_STATE + (d ? p->kept : 2 * p->kept);
}

static throng_status tune(plan_settings *settings) {
    const model_description *d = settings->entry.description;
    model_setup *setup = &settings->setup;
    plan_params *p = setup->params = &settings->params;
    p->axes = settings->entry.axes, p->has_heading = settings->entry.has_heading;
    p->duration = (float)setup->duration;
    p->substeps = 1;
    setup->samples = settings->samples, setup->sample_count = p->samples;
    /* A step is usually a few cells long. */
    setup->reach = 3 * fmax(settings->resolution[0], settings->resolution[1]);
    const char *fault = d ? d->tune(setup) : NULL;
    if (fault) return INVALID("%s", fault);
    /* The swept test takes the shorter way round. */
    if (setup->turn > 3)
        return INVALID("the body can turn by %.3g rad in one substep, and 3 is the most; raise "
                       "\"substeps\" or lower \"sampling time\"",
                       setup->turn);
    throng_warn(settings, setup->warning);
    setup->reach = fmax(setup->reach, 1e-4);
    p->substeps_taken = p->substeps;
    p->slides = GREATER(p->slides, p->substeps);
    p->margin = (float)(1e-4 * edge_extent(settings));
    p->margin_per_metre = 4e-7f;
    return THRONG_OK;
}

throng_status throng_read_config(const throng_problem *problem, plan_settings *settings) {
    json_t *config = problem->root, *bounds = json_object_get(config, "bounds");
    const char *known[COUNT_OF(keys)];
    for (size_t i = 0; i < COUNT_OF(keys); ++i) known[i] = keys[i].name;
    THRONG_TRY(throng_check_keys(config, known, COUNT_OF(keys)));

    model_setup *setup = &settings->setup;
    for (int i = 0; i < MOST_COMPONENTS; ++i) setup->low[i] = -INFINITY, setup->high[i] = INFINITY;
    THRONG_TRY(throng_read_number(config, "sampling time", TIME_STEP_RANGE, &setup->duration));
    THRONG_TRY(throng_within(
        "model", throng_read_model(problem, json_object_get(config, "model"), settings)));
    if (settings->entry.description) settings->entry.description->limit(setup);
    THRONG_TRY(add_default_grid(config, settings));
    if (bounds) THRONG_TRY(throng_within("bounds", read_bounds(bounds, settings)));
    settings->seed = 1;
    THRONG_TRY(throng_read_seed(config, &settings->seed));
    THRONG_TRY(throng_read_samples(config, settings));
    THRONG_TRY(read_goal(config, settings));
    THRONG_TRY(read_grid(config, settings));
    THRONG_TRY(read_search(config, settings));
    size_nodes(settings);
    return tune(settings);
}
