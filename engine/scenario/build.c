/* From a scenario to a world. Agents pass through in batches, so loading takes little memory. */
#include <stdlib.h>

#include "engine/scenario/agent_source.h"
#include "engine/scenario/duration.h"
#include "engine/scenario/kernel_files.h"
#include "engine/scenario/obstacle_source.h"
#include "engine/scenario/planned_paths.h"
#include "engine/scenario/scenery.h"
#include "engine/support/error.h"
#include "engine/world/world.h"

enum { BATCH = 512 };

static throng_status in_scenario(const throng_scenario *scenario, throng_status status) {
    if (status == THRONG_OK || status == THRONG_ERROR_UNAVAILABLE) return status;
    return FAIL(status, "%s: %s", scenario->source, throng_last_error());
}

/* The same origin as if all agents were added in one call. */
static throng_status find_origin(const agent_source *source, double *origin) {
    double *values = calloc(source->count, AXES * sizeof *values);
    throng_status status = values ? THRONG_OK : OUT_OF_MEMORY();
    for (size_t i = 0; i < source->count && status == THRONG_OK; ++i) {
        throng_agent_def agent;
        status = throng_source_agent(source, i, &agent);
        for (size_t axis = 0; axis < AXES && status == THRONG_OK; ++axis)
            values[axis * source->count + i] = agent.position[axis];
    }
    for (size_t axis = 0; axis < AXES && status == THRONG_OK; ++axis)
        origin[axis] = throng_origin_among(values + axis * source->count, source->count);
    free(values);
    return status;
}

static throng_status add_agents(const agent_source *source, throng_world *world,
                                trip_survey *trips) {
    throng_agent_def *batch = calloc(LESSER(source->count + 1, (size_t)BATCH), sizeof *batch);
    throng_status status = batch ? THRONG_OK : OUT_OF_MEMORY();
    for (size_t first = 0; first < source->count && status == THRONG_OK; first += BATCH) {
        const size_t count = LESSER(source->count - first, (size_t)BATCH);
        for (size_t i = 0; i < count && status == THRONG_OK; ++i) {
            status = throng_source_agent(source, first + i, batch + i);
            if (status == THRONG_OK) throng_note_trip(trips, batch + i, source->map);
        }
        if (status == THRONG_OK)
            status =
                in_scenario(source->scenario, throng_world_add_agents(world, batch, count, NULL));
    }
    free(batch);
    return status;
}

static throng_status add_scenery(const agent_source *source, throng_world *world) {
    const scenario_settings *settings = source->settings;
    const json_t *root = source->scenario->root, *planner = json_object_get(root, "planner");
    THRONG_TRY(throng_add_scenario_obstacles(root, settings, source->map, world));
    THRONG_TRY(throng_add_scenario_objects(source, world));
    THRONG_TRY(throng_add_scenario_waypoints(source, world));
    if (planner && !json_is_false(planner) && throng_world_waypoint_count(world))
        return INVALID("the planner plans for goals, and this scenario has waypoints");
    THRONG_TRY(throng_add_scenario_links(source, world));
    return settings->has_events ? throng_world_watch_events(world, &settings->events) : THRONG_OK;
}

static throng_status fill_world(const agent_source *source, throng_world_def def,
                                throng_world **world, int64_t *steps) {
    const throng_scenario *scenario = source->scenario;
    const scenario_settings *settings = source->settings;
    def.agent_capacity = source->count;
    def.has_origin = source->count > 0;
    if (source->count && !settings->maker) THRONG_TRY(find_origin(source, def.origin));
    THRONG_TRY(in_scenario(scenario, throng_world_create(&def, world)));
    THRONG_TRY(in_scenario(scenario, throng_tune_algorithms(scenario->root, *world)));

    trip_survey trips = {0};
    (*world)->meshes.beside = scenario->is_json ? scenario->source : NULL;
    THRONG_TRY(add_agents(source, *world, &trips));
    THRONG_TRY(in_scenario(scenario, add_scenery(source, *world)));
    (*world)->meshes.beside = NULL;
    double slowest_path;
    THRONG_TRY(throng_plan_paths(scenario, &def.backend, *world, &slowest_path));
    THRONG_TRY(in_scenario(scenario, throng_world_prepare(*world)));
    trips.longest = fmax(trips.longest, slowest_path) + (*world)->tours.longest +
                    (*world)->kits.needs.slowest_manoeuvre;

    /* The trips allow for a map's obstacles, and a generator's force no long detours. */
    const size_t listed = json_array_size(json_object_get(scenario->root, "obstacles"));
    const double duration =
        settings->duration == THRONG_AUTO
            ? throng_default_duration(&trips, *world, def.routing ? listed : 0) + def.idle_timeout
            : settings->duration;
    /* A dt that was once a float must not add a step. */
    if (steps) *steps = (int64_t)fmin(ceil(duration / def.time_step * (1 - 1e-7)), MOST_STEPS);
    return THRONG_OK;
}

static throng_status build(const throng_scenario *scenario, const custom_list *customs,
                           const throng_backend_def *where, throng_world **world, int64_t *steps) {
    scenario_settings settings;
    THRONG_TRY(in_scenario(scenario, throng_read_settings(scenario->root, customs, &settings)));
    if (where) settings.world.backend = *where;
    agent_source source;
    throng_status status = throng_open_agents(scenario, &settings, &source);
    if (status == THRONG_OK) status = fill_world(&source, settings.world, world, steps);
    throng_close_agents(&source);
    return status;
}

throng_status throng_scenario_build(const throng_scenario *scenario,
                                    const throng_backend_def *where, throng_world **world,
                                    int64_t *steps) {
    REQUIRE(world);
    *world = NULL;
    REQUIRE(scenario);
    throng_scenario whole = *scenario;
    THRONG_TRY(throng_with_built_in_keys(scenario->root, &whole.root));
    kernel_set kernels;
    throng_status status = in_scenario(scenario, throng_read_kernels(&whole, &kernels));
    if (status == THRONG_OK) status = build(&whole, &kernels.list, where, world, steps);
    throng_free_kernels(&kernels);
    json_decref(whole.root);
    if (status != THRONG_OK) {
        throng_world_destroy(*world);
        *world = NULL;
    }
    return status;
}
