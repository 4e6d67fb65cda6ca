/* The work that edits leave for the next step. */
#include "engine/world/prepare.h"

#include "engine/support/error.h"
#include "kernels/step/capacity.h"

/* With fewer for each thread, barriers cost more than the thread brings. */
enum { AGENTS_PER_THREAD = 1024, MOST_NEIGHBORS = 1 << 24 };

throng_status throng_reserve_workers(throng_world *world, size_t count, int most_neighbors) {
    backend *b = world->backend;
    if (most_neighbors > MOST_NEIGHBORS)
        return FAIL(THRONG_ERROR_OUT_OF_MEMORY, "no memory for %d neighbours of each agent",
                    most_neighbors);
    int threads = world->threads_asked;
    if (!threads) threads = (int)LESSER(count / AGENTS_PER_THREAD, (size_t)b->cores);
    if (!threads || !b->cores) threads = 1;

    const int rows =
        lay_out_workspace(dimensions_of(world), most_neighbors,
                          world->params.obstacles.most_in_range, world->params.most_fences)
            .end;
    THRONG_TRY(b->ops->reserve_workspace(b, threads, rows));
    world->threads = world->params.claimants = threads;
    return THRONG_OK;
}

static uint32_t kernels_in_use(const throng_world *world) {
    uint32_t unused = 1U << KERNEL_list_neighbors | 1U << KERNEL_observe | 1U << KERNEL_avoid |
                      1U << KERNEL_avoid_plainly;
    if (!world->params.routed) unused |= 1U << KERNEL_route;
    if (!world->params.outliers.count) unused |= 1U << KERNEL_list_outliers;
    if (!world->params.has_paths) unused |= 1U << KERNEL_follow;
    const int features = world->params.features;
    if (!(features & FEATURE_VEHICLES)) unused |= 1U << KERNEL_drive;
    if (!(features & FEATURES_OF_ORDERS)) unused |= 1U << KERNEL_move;
    if (!(features & FEATURE_TOURS)) unused |= 1U << KERNEL_tour;
    if (!(features & FEATURE_EVENTS)) unused |= 1U << KERNEL_find_events;
    if (!(features & FEATURE_YIELDING)) unused |= 1U << KERNEL_list_conflicts;
    if (!world->split) unused |= 1U << KERNEL_pack_border | 1U << KERNEL_unpack_border;
    if (!world->backend->cores) unused |= 1U << KERNEL_sort_alone;
    return ~unused | 1U << avoid_kernel(world);
}

/* Launches kernels on no agents, so that a driver compiles them now and not in a timed step. */
static throng_status warm_up(throng_world *world) {
    const uint32_t kernels = world->backend->cold & kernels_in_use(world);
    if (!kernels) return THRONG_OK;
    const int count = world->params.agents.count;
    world->params.agents.count = 0;
    throng_status status = THRONG_OK;
    for (int kernel = 0; kernel < KERNEL_COUNT && status == THRONG_OK; ++kernel)
        if (kernels >> kernel & 1U)
            status = throng_launch(world, (kernel_id)kernel, NO_STAGE, true);
    world->params.agents.count = count;
    THRONG_TRY(status);
    world->backend->cold &= ~kernels;
    return world->backend->ops->finish(world->backend);
}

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
    THRONG_TRY(warm_up(world));
    THRONG_TRY(throng_prepare_tours(world));
    if (world->params.routing) THRONG_TRY(throng_prepare_routes(world));
    if (world->split && !world->split->begun) THRONG_TRY(throng_begin_spell(world));
    if (world->needs_survey && world->metrics) THRONG_TRY(throng_survey(world));
    world->needs_survey = false;
    world->objects.surveyed = (int)world->objects.count;
    world->obstacles.first_fresh = world->obstacles.next_id;
    return THRONG_OK;
}
