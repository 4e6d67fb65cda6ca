#include "engine/scenario/settings.h"

#include <stdlib.h>
#include <throng/catalog.h>

#include "engine/scenario/draws.h"
#include "engine/scenario/fields.h"
#include "engine/scenario/files.h"
#include "engine/scenario/tasks.h"
#include "engine/support/error.h"

/* On a map: leaves room to steer in a corridor of one cell. */
#define RADIUS_IN_CELLS 0.3

static const throng_entry keys[] = {
    {"agents", "", "a list, a CSV table, a .scen file, or a count for a generator or a map"},
    {"generator", "", "a built-in scenario that makes the agents"},
    {"agent_defaults", "", "agent parameters for all agents"},
    {"groups", "{}", "by name, each with an algorithm, a share of the agents and agent parameters"},
    {"jitter", "auto",
     "m that each start is moved at most, on each axis; 0 but for some generators"},
    {"scatter", "0", "m of normal noise on each axis of every start, goal, waypoint and object"},
    {"velocity_scatter", "0", "m/s of it on the first velocity of every agent and object"},
    {"map", "", "a Moving AI .map file"},
    {"tasks", "", "a Moving AI .scen file, when agents is a count"},
    {"cell_size", "1", "m a side of a map's cell"},
    {"distinct_tasks", "false", "pass over tasks whose start or goal is taken"},
    {"obstacles", "[]",
     "a list of {\"polygon\": [[x, y], ...]}; two vertices make a wall; in 3D, {\"sphere\": "
     "{\"center\", \"radius\"}} or {\"box\": {\"min\", \"max\"}}"},
    {"objects", "[]", "spheres and boxes that agents sense, at rest or on a script"},
    {"waypoints", "[]", "each with a position, a radius, owners and a priority"},
    {"links", "[]", "of a formation: from, to, and a distance, an offset or a bearing"},
    {"kernels", "{}",
     "your own algorithms, by name: a file, or {\"file\", \"parameters\", \"channels\"}"},
    {"algorithm", "orca", "how agents avoid each other"},
    {"algorithm_parameters", "{}",
     "by algorithm, such as algorithm_parameters.social-force.strength"},
    {"routing", "true", "agents with a goal find their way round obstacles"},
    {"planner", "false", "true or a planning config: agents are planned, and follow their paths"},
    {"dimensions", "2", "of the world: 2 or 3"},
    {"dt", "0.1", "s a step"},
    {"duration", "auto", "s at most; 60 plus six times the longest trip, with detours and queues"},
    {"seed", "1", "of generators and of symmetry breaking"},
    {"symmetry_breaking", "true", "hindered agents turn aside; arrived ones step back"},
    {"coordination", "none", "none, or graph: agents in conflict agree on who goes and who yields"},
    {"on_arrival", "stay", "stay (and yield), idle or leave"},
    {"idle_timeout", "0", "s that a run goes on after all have arrived"},
    {"events", "false", "true, or {\"warning_distance\", \"swept\", \"detections\"}"},
    {"compare", "", "the seeds and the rows of throng compare"},
    {"metrics", "true", "measure contacts, separation and effort"},
};

bool throng_get_scenario_key(int index, throng_entry *entry) {
    if (!entry || index < 0 || (size_t)index >= COUNT_OF(keys)) return false;
    *entry = keys[index];
    return true;
}

static throng_status read_world(const json_t *root, throng_world_def *def) {
    static const char *const arrivals[] = {"stay", "leave", "idle"};
    double dimensions = def->dimensions;
    THRONG_TRY(throng_read_number(root, "dimensions", (value_range){2, 3, true}, &dimensions));
    def->dimensions = (int)dimensions;
    THRONG_TRY(throng_read_number(root, "dt", TIME_STEP_RANGE, &def->time_step));
    THRONG_TRY(throng_read_text(root, "algorithm", &def->algorithm));
    THRONG_TRY(throng_read_text(root, "coordination", &def->coordination));
    THRONG_TRY(throng_read_seed(root, &def->seed));
    THRONG_TRY(throng_read_flag(root, "symmetry_breaking", &def->symmetry_breaking));
    THRONG_TRY(throng_read_flag(root, "routing", &def->routing));
    THRONG_TRY(throng_read_flag(root, "metrics", &def->metrics));

    THRONG_TRY(throng_read_number(root, "idle_timeout", (value_range){0, 1e15, false},
                                  &def->idle_timeout));
    const char *arrival = arrivals[0];
    THRONG_TRY(throng_read_text(root, "on_arrival", &arrival));
    def->leave_on_arrival = !strcmp(arrival, arrivals[1]);
    def->idle_on_arrival = !strcmp(arrival, arrivals[2]);
    if (def->leave_on_arrival || def->idle_on_arrival || !strcmp(arrival, arrivals[0]))
        return THRONG_OK;
    return throng_unknown_name("on_arrival", arrival, arrivals, COUNT_OF(arrivals));
}

static throng_status read_event_keys(json_t *object, throng_events_def *def) {
    static const char *const known[] = {"warning_distance", "swept", "detections"};
    THRONG_TRY(throng_check_keys(object, known, COUNT_OF(known)));
    THRONG_TRY(throng_read_number(object, "warning_distance",
                                  (value_range){0, MOST_COORDINATE, false},
                                  &def->warning_distance));
    THRONG_TRY(throng_read_flag(object, "swept", &def->swept));
    const json_t *detections = json_object_get(object, "detections");
    if (json_is_boolean(detections)) def->detections = json_is_true(detections);
    const bool left_open = !detections || (json_is_string(detections) &&
                                           !strcmp(json_string_value(detections), "auto"));
    return left_open || json_is_boolean(detections)
               ? THRONG_OK
               : throng_wrong_type("detections", "true, false or \"auto\"", detections);
}

static throng_status read_events(const json_t *root, scenario_settings *settings) {
    json_t *events = json_object_get(root, "events");
    settings->events = throng_default_events_def();
    settings->has_events = events && !json_is_false(events);
    if (!events || json_is_boolean(events)) return THRONG_OK;
    if (!json_is_object(events))
        return throng_wrong_type("events", "true, false or an object", events);
    return read_event_keys(events, &settings->events) == THRONG_OK
               ? THRONG_OK
               : INVALID("events: %s", throng_last_error());
}

static throng_status read_count(const json_t *root, size_t *count) {
    double number = 0;
    THRONG_TRY(throng_read_number(root, "agents", (value_range){0, 0x1p63, true}, &number));
    if (json_object_get(root, "agents")) *count = (size_t)number;
    return THRONG_OK;
}

static throng_status read_generator_input(const json_t *root, scenario_settings *settings) {
    const generator *maker = settings->maker;
    generator_input *input = &settings->input;
    *input = (generator_input){.count = strtoul(maker->default_count, NULL, 10),
                               .seed = settings->world.seed,
                               .radius = throng_largest_dealt_radius(&settings->groups),
                               .dimensions = settings->world.dimensions};
    THRONG_TRY(read_count(root, &input->count));
    for (int i = 0; i < MOST_GENERATOR_PARAMETERS && maker->parameters[i].name; ++i) {
        const generator_parameter *parameter = maker->parameters + i;
        input->value[i] = parameter->default_value;
        input->given[i] = json_object_get(root, parameter->name) != NULL;
        THRONG_TRY((parameter->default_value == THRONG_AUTO ? throng_read_number_or_auto
                                                            : throng_read_number)(
            root, parameter->name, parameter->range, input->value + i));
    }
    return maker->settle ? maker->settle(input) : THRONG_OK;
}

/* Whether the agents are tasks on a map, and how many. */
static throng_status read_task_count(const json_t *root, map_settings *map) {
    const json_t *agents = json_object_get(root, "agents");
    const bool in_agents = throng_has_extension(json_string_value(agents), ".scen");
    const bool is_count = !agents || json_is_number(agents);
    if (!is_count && json_object_get(root, "tasks"))
        return throng_wrong_type("with \"tasks\", agents", "a count", agents);
    map->has_tasks = is_count || in_agents;
    map->task_count = ANY_TASK_COUNT;
    return is_count ? read_count(root, &map->task_count) : THRONG_OK;
}

static throng_status read_map(const json_t *root, scenario_settings *settings) {
    map_settings *map = &settings->map;
    const char *name = NULL;
    THRONG_TRY(throng_read_text(root, "map", &name));
    THRONG_TRY(throng_read_text(root, "tasks", &name));
    if (json_object_get(root, "distinct_tasks") && !throng_tasks_name(root))
        return INVALID("distinct_tasks needs a .scen file");
    if (!name && !throng_tasks_name(root))
        return json_object_get(root, "cell_size") ? INVALID("cell_size needs a \"map\"")
                                                  : THRONG_OK;
    if (settings->maker) return INVALID("a scenario has a generator or a map, not both");
    if (settings->world.dimensions != 2) return INVALID("a map is 2D, and dimensions is 3");

    map->cell_size = 1;
    THRONG_TRY(
        throng_read_number(root, "cell_size", (value_range){1e-4, 1e6, false}, &map->cell_size));
    THRONG_TRY(throng_read_flag(root, "distinct_tasks", &map->distinct_tasks));
    throng_agent_def *defaults = &settings->groups.rest;
    defaults->radius = RADIUS_IN_CELLS * map->cell_size;
    defaults->goal_radius *= map->cell_size;
    defaults->time_horizon_obstacles = INDOOR_HORIZON;
    return read_task_count(root, map);
}

/* One whose keys list its agents has nothing more to do. */
static throng_status check_generator(const json_t *root, scenario_settings *settings) {
    const generator *maker = settings->maker;
    const char *name = json_string_value(json_object_get(root, "generator"));
    if (maker->worlds == (settings->world.dimensions == 2 ? ONLY_3D : ONLY_2D))
        return INVALID("the generator %s is for %d dimensions", name,
                       maker->worlds == ONLY_3D ? 3 : 2);
    if (maker->make_agent) return THRONG_OK;
    settings->maker = NULL;
    return json_is_number(json_object_get(root, "agents"))
               ? INVALID("the layout of %s fixes its agents at %s, so it takes no number of them",
                         name, maker->default_count)
               : THRONG_OK;
}

void throng_scatter(const scenario_settings *settings, size_t index, int draws, double *position,
                    double *velocity) {
    const uint64_t seed = settings->world.seed;
    for (int axis = 0, nth = draws + SCATTER_DRAWS; axis < settings->world.dimensions;
         ++axis, nth += 2) {
        if (settings->scatter > 0)
            position[axis] += settings->scatter * throng_draw_normal(seed, index, nth);
        if (settings->velocity_scatter > 0 && velocity)
            velocity[axis] += settings->velocity_scatter * throng_draw_normal(seed, index, nth + 1);
    }
}

static throng_status read_jitter(const json_t *root, scenario_settings *settings) {
    THRONG_TRY(
        throng_read_number(root, "scatter", (value_range){0, 1e9, false}, &settings->scatter));
    THRONG_TRY(throng_read_number(root, "velocity_scatter", (value_range){0, 1e3, false},
                                  &settings->velocity_scatter));
    settings->jitter = THRONG_AUTO;
    THRONG_TRY(throng_read_number_or_auto(root, "jitter", (value_range){0, 1e9, false},
                                          &settings->jitter));
    if (settings->jitter == THRONG_AUTO)
        settings->jitter =
            settings->maker ? settings->maker->jitter_radii * settings->input.radius : 0;
    return THRONG_OK;
}

static throng_status check_top_keys(json_t *root, const generator *maker) {
    const char *known[COUNT_OF(keys) + MOST_GENERATOR_PARAMETERS];
    size_t count = 0;
    for (; count < COUNT_OF(keys); ++count) known[count] = keys[count].name;
    for (int i = 0; maker && i < MOST_GENERATOR_PARAMETERS && maker->parameters[i].name; ++i)
        known[count++] = maker->parameters[i].name;
    return throng_check_keys(root, known, count);
}

throng_status throng_read_settings(json_t *root, const custom_list *customs,
                                   scenario_settings *settings) {
    *settings =
        (scenario_settings){.world = throng_default_world_def(),
                            .duration = THRONG_AUTO,
                            .groups = {.rest = throng_default_agent_def(), .customs = customs}};
    settings->world.custom_algorithms = customs->defs;
    settings->world.custom_algorithm_count = (size_t)customs->count;
    const char *name = NULL;
    THRONG_TRY(throng_read_text(root, "generator", &name));
    const generator *maker = settings->maker = name ? throng_find_generator(name) : NULL;
    if (name && !maker) return throng_unknown_generator("generator", name);
    if (maker && maker->worlds == ONLY_3D) settings->world.dimensions = 3;
    if (maker && maker->set_defaults) maker->set_defaults(&settings->groups.rest);

    THRONG_TRY(check_top_keys(root, maker));
    THRONG_TRY(read_world(root, &settings->world));
    THRONG_TRY(throng_read_number_or_auto(root, "duration", (value_range){0, 1e15, false},
                                          &settings->duration));
    THRONG_TRY(read_events(root, settings));
    if (maker) THRONG_TRY(check_generator(root, settings));
    THRONG_TRY(read_map(root, settings));
    THRONG_TRY(throng_read_groups(root, settings->world.dimensions,
                                  !settings->maker && !settings->map.has_tasks, &settings->groups));
    if (settings->maker) THRONG_TRY(read_generator_input(root, settings));
    return read_jitter(root, settings);
}

static throng_status tune_algorithm(const char *algorithm, json_t *values, throng_world *world) {
    if (!json_is_object(values)) return throng_wrong_type("it", "an object", values);
    const char *name;
    json_t *value;
    json_object_foreach(values, name, value) {
        if (!json_is_number(value)) return throng_wrong_type(name, "a number", value);
        THRONG_TRY(
            throng_world_set_algorithm_parameter(world, algorithm, name, json_number_value(value)));
    }
    return THRONG_OK;
}

throng_status throng_tune_algorithms(const json_t *root, throng_world *world) {
    json_t *all = json_object_get(root, "algorithm_parameters"), *values;
    if (all && !json_is_object(all))
        return throng_wrong_type("algorithm_parameters", "an object", all);
    const char *algorithm;
    json_object_foreach(all, algorithm, values) {
        if (tune_algorithm(algorithm, values, world) != THRONG_OK)
            return INVALID("algorithm_parameters.%.64s: %s", algorithm, throng_last_error());
    }
    return THRONG_OK;
}
