/* The work that edits leave for the next step. */
#include "engine/world/prepare.h"

#include "engine/support/error.h"

throng_status throng_world_prepare(throng_world *world) {
    REQUIRE(world);
    if (*world->breakdown) return FAIL(THRONG_ERROR_BREAKDOWN, "%s", world->breakdown);
    const size_t count = agent_count(world);
    if (!swarm_size(world)) return THRONG_OK;
    THRONG_TRY(throng_find_extremes(world));
    THRONG_TRY(throng_prepare_features(world));
    if (world->split) THRONG_TRY(throng_check_split(world));
    if (world->placed_since_tuning > count / 2) THRONG_TRY(throng_tune_from_sample(world));
    THRONG_TRY(throng_prepare_outliers(world));
    if (world->obstacles.stale) THRONG_TRY(throng_index_obstacles(world));
    THRONG_TRY(throng_reserve_workers(world, count, world->params.most_neighbors));
    THRONG_TRY(throng_warm_up(world));
    THRONG_TRY(throng_prepare_tours(world));
    if (world->params.routing) THRONG_TRY(throng_prepare_routes(world));
    if (world->split && !world->split->begun) THRONG_TRY(throng_begin_spell(world));
    if (world->needs_survey && world->metrics) THRONG_TRY(throng_survey(world));
    world->needs_survey = false;
    world->objects.surveyed = (int)world->objects.count;
    world->obstacles.first_fresh = world->obstacles.next_id;
    return THRONG_OK;
}
