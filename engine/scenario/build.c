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

enum { BATCH = 128 };

static throng_status in_scenario(const throng_scenario *scenario, throng_status status) {
    if (status == THRONG_OK || status == THRONG_ERROR_UNAVAILABLE) return status;
    return FAIL(status, "%s: %s", scenario->source, throng_last_error());
}

/* The same origin as if all agents were added in one call. */
static throng_status find_origin(const agent_source *source, double *origin) {
    const size_t axes = (size_t)source->settings->world.dimensions;
    double *values = calloc(source->count, axes * sizeof *values);
    throng_status status = values ? THRONG_OK : OUT_OF_MEMORY();
    for (size_t i = 0; i < source->count && status == THRONG_OK; ++i) {
        double position[AXES];
        status = throng_source_position(source, i, position);
        for (size_t axis = 0; axis < axes && status == THRONG_OK; ++axis)
            values[axis * source->count + i] = position[axis];
    }
    for (size_t axis = 0; axis < axes && status == THRONG_OK; ++axis)
        origin[axis] = throng_origin_among(values + axis * source->count, source->count);
    free(values);
    return status;
}

/* The world checks the agents. Only after a fault does the source, which can name its place. */
static throng_status add_batch(const agent_source *source, size_t first, size_t count,
                               throng_agent_def *batch, throng_world *world) {
    throng_status status = THRONG_OK;
    for (size_t i = 0; i < count && status == THRONG_OK; ++i)
        status = throng_draft_agent(source, first + i, batch + i);
    if (status == THRONG_OK) status = throng_world_add_agents(world, batch, count, NULL);
    for (size_t i = 0; i < count && status != THRONG_OK; ++i)
        THRONG_TRY(throng_source_agent(source, first + i, batch + i));
    return in_scenario(source->scenario, status);
}

/* Those from the world's first id up to `end`. */
static throng_status add_agents(const agent_source *source, size_t end, throng_world *world,
                                trip_survey *trips) {
    throng_agent_def *batch = calloc(LESSER(source->count + 1, (size_t)BATCH), sizeof *batch);
    throng_status status = batch ? THRONG_OK : OUT_OF_MEMORY();
    for (size_t first = world->first_id; first < end && status == THRONG_OK; first += BATCH) {
        const size_t count = LESSER(end - first, (size_t)BATCH);
        status = add_batch(source, first, count, batch, world);
        for (size_t i = 0; i < count && status == THRONG_OK; ++i)
            throng_note_trip(trips, batch + i, source->map);
    }
    free(batch);
    return status;
}

/* What a build gives, and the split that it has yet to hand to the world. */
typedef struct {
    throng_world *world;
    int64_t steps;
    split_state *split;
    post_office *post; /* NULL in a single process */
} product;

/* This rank's run of the agents, among the obstacles. */
static throng_status make_part(const agent_source *source, product *made, trip_survey *trips) {
    const throng_scenario *scenario = source->scenario;
    const size_t rank = (size_t)rank_of(made->post), ranks = (size_t)rank_count_of(made->post);
    const size_t first = source->count * rank / ranks, end = source->count * (rank + 1) / ranks;
    throng_world_def def = source->settings->world;
    def.agent_capacity = made->post ? 0 : source->count;
    def.has_origin = source->count > 0;
    if (source->count && !source->settings->maker) THRONG_TRY(find_origin(source, def.origin));
    THRONG_TRY(in_scenario(scenario, throng_world_create(&def, &made->world)));
    THRONG_TRY(in_scenario(scenario, throng_tune_algorithms(scenario->root, made->world)));

    if (made->post) THRONG_TRY(in_scenario(scenario, throng_reserve_part(made->world, first, end)));
    made->world->meshes.beside = scenario->is_json ? scenario->source : NULL;
    THRONG_TRY(add_agents(source, end, made->world, trips));
    return in_scenario(scenario, throng_add_scenario_obstacles(scenario->root, source->settings,
                                                               source->map, made->world));
}

static throng_status add_scenery(const agent_source *source, throng_world *world) {
    const scenario_settings *settings = source->settings;
    THRONG_TRY(throng_add_scenario_objects(source, world));
    THRONG_TRY(throng_add_scenario_waypoints(source, world));
    if (world->params.has_paths && throng_world_waypoint_count(world))
        return INVALID("the planner plans for goals, and this scenario has waypoints");
    THRONG_TRY(throng_add_scenario_links(source, world));
    return settings->has_events ? throng_world_watch_events(world, &settings->events) : THRONG_OK;
}

static throng_status count_steps(const agent_source *source, trip_survey trips, product *made) {
    const scenario_settings *settings = source->settings;
    const throng_world_def *def = &settings->world;
    THRONG_TRY(throng_pool_trips(made->post, &trips));
    trips.longest += made->world->tours.longest + made->world->kits.needs.slowest_manoeuvre;

    /* The trips allow for a map's obstacles, and a generator's force no long detours. */
    const size_t listed = json_array_size(json_object_get(source->scenario->root, "obstacles"));
    const double duration =
        settings->duration == THRONG_AUTO
            ? throng_default_duration(&trips, made->world, def->routing ? listed : 0) +
                  def->idle_timeout
            : settings->duration;
    /* A dt that was once a float must not add a step. */
    made->steps = (int64_t)fmin(ceil(duration / def->time_step * (1 - 1e-7)), MOST_STEPS);
    return THRONG_OK;
}

static throng_status fill_world(const agent_source *source, product *made) {
    const throng_scenario *scenario = source->scenario;
    trip_survey trips = {0};
    const throng_status own = make_part(source, made, &trips), all = throng_agree(made->post, own);
    if (own != THRONG_OK || all != THRONG_OK) return all;
    throng_world *world = made->world;
    double slowest_path;
    THRONG_TRY(throng_plan_paths(scenario, &source->settings->world.backend, world, made->post,
                                 &slowest_path));
    trips.longest = fmax(trips.longest, slowest_path);
    split_state *split = made->split;
    made->split = NULL;
    if (split) THRONG_TRY(in_scenario(scenario, throng_join(world, split)));

    THRONG_TRY(in_scenario(scenario, add_scenery(source, world)));
    world->meshes.beside = NULL;
    THRONG_TRY(in_scenario(scenario, throng_world_prepare(world)));
    if (split) THRONG_TRY(throng_seal(world));
    return count_steps(source, trips, made);
}

static throng_status build(const throng_scenario *scenario, const custom_list *customs,
                           const throng_backend_def *where, product *made) {
    scenario_settings settings;
    THRONG_TRY(in_scenario(scenario, throng_read_settings(scenario->root, customs, &settings)));
    if (where) settings.world.backend = *where;
    agent_source source;
    throng_status status = throng_open_agents(scenario, &settings, &source);
    if (status == THRONG_OK) status = fill_world(&source, made);
    throng_close_agents(&source);
    return status;
}

throng_status throng_scenario_build_split(const throng_scenario *scenario,
                                          const throng_backend_def *where,
                                          const throng_ranks *ranks, throng_world **world,
                                          int64_t *steps) {
    REQUIRE(world);
    *world = NULL;
    REQUIRE(scenario);
    throng_scenario whole = *scenario;
    THRONG_TRY(throng_with_built_in_keys(scenario->root, &whole.root));
    kernel_set kernels;
    product made = {0};
    throng_status status = in_scenario(scenario, throng_read_kernels(&whole, &kernels));
    if (status == THRONG_OK && ranks && ranks->count != 1)
        status = throng_open_split(ranks, &made.split);
    if (made.split) made.post = &made.split->post;
    if (status == THRONG_OK) status = build(&whole, &kernels.list, where, &made);
    throng_free_kernels(&kernels);
    json_decref(whole.root);
    throng_close_split(made.split);
    if (status != THRONG_OK) throng_world_destroy(made.world);
    THRONG_TRY(status);
    *world = made.world;
    if (steps) *steps = made.steps;
    return THRONG_OK;
}

throng_status throng_scenario_build(const throng_scenario *scenario,
                                    const throng_backend_def *where, throng_world **world,
                                    int64_t *steps) {
    return throng_scenario_build_split(scenario, where, NULL, world, steps);
}
