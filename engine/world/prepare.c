/* The work that edits leave for the next step. */
#include "engine/world/prepare.h"

#include "engine/support/error.h"
#include "kernels/step/capacity.h"

/* With fewer for each thread, barriers cost more than the thread brings. */
enum { AGENTS_PER_THREAD = 1024, MOST_NEIGHBORS = 1 << 24 };

/* Seconds that an agent with inertia may go without news of its neighbours. At twice this, a queue
 * under the social force model starts to shake. */
#define LONGEST_SLICE 0.025f
#define MOST_SLICES 1000.0f

/* Seconds without progress after which an agent is stuck, and the fewest and most steps that may
 * be.
 */
#define PATIENCE_SECONDS 10.0
#define LEAST_PATIENCE_STEPS 20
#define MOST_PATIENCE_STEPS 2e7

/* A vehicle that is turned away must have the time to come round, and to try again. */
static int patience_of(const throng_world *world) {
    const double seconds = fmax(PATIENCE_SECONDS, 2 * world->kits.needs.slowest_manoeuvre);
    return (int)fmin(fmax(round(seconds / world->time_step), LEAST_PATIENCE_STEPS),
                     MOST_PATIENCE_STEPS);
}

throng_status throng_find_extremes(throng_world *world) {
    if (!world->agents_changed) return THRONG_OK;
    THRONG_TRY(throng_store_open(world, PARAMETER_COLUMNS, false));
    step_params *params = &world->params;
    const size_t count = agent_count(world);
    const size_t distinct = params->varying & PARAMETER_COLUMNS ? count : LESSER(count, 1U);

    params->unequal_shares = false;
    params->traits = 0;
    world->algorithms = 0;
    float largest_radius = 0, largest_speed = 0, edge_range = 0;
    const int others = (int)(count + world->objects.count) - 1;
    int most_neighbors = 0, remembered = 0;
    for (size_t slot = 0; slot < distinct; ++slot) {
        const float radius = throng_store_get(world, COLUMN_RADIUS, slot).real;
        const float speed = throng_store_get(world, COLUMN_MAX_SPEED, slot).real;
        const float horizon = throng_store_get(world, COLUMN_TIME_HORIZON_OBSTACLES, slot).real;
        const int neighbors = throng_store_get(world, COLUMN_MAX_NEIGHBORS, slot).whole;
        const int algorithm = throng_store_get(world, COLUMN_ALGORITHM, slot).whole;
        world->algorithms |= 1U << algorithm;
        params->traits |= traits_of(rule_of(params, algorithm));
        largest_radius = GREATER(largest_radius, radius);
        largest_speed = GREATER(largest_speed, speed);
        params->unequal_shares |= throng_store_get(world, COLUMN_RESPONSIBILITY, slot).real !=
                                  throng_store_get(world, COLUMN_RESPONSIBILITY, 0).real;
        edge_range = fmaxf(edge_range, OBSTACLE_RANGE(radius, speed, GREATER(horizon, params->dt)));
        const int memory = (int)throng_kit_at(world, slot)->words[KIT_memory_size].real;
        most_neighbors = GREATER(most_neighbors, LESSER(neighbors, others));
        remembered = GREATER(remembered, LESSER(memory > 0 ? memory : neighbors, others));
    }
    params->slices = params->traits & INERTIAL
                         ? (int)fminf(ceilf(0.999f * params->dt / LONGEST_SLICE), MOST_SLICES)
                         : 1;
    params->largest_radius = largest_radius;
    params->largest_speed = largest_speed;
    /* The workspace must hold a whole memory, and memories never shrink. */
    params->most_neighbors = GREATER(most_neighbors, GREATER(remembered, params->memory.entries));
    params->most_fences = world->objects.has_boxes ? params->most_neighbors : 0;
    params->patience = patience_of(world);
    world->most_remembered = remembered;
    if (edge_range > world->obstacles.range) {
        world->obstacles.range = edge_range;
        world->obstacles.stale = true;
    }
    params->outliers.count = 0;
    world->agents_changed = world->routes.radii_checked = world->outliers_chosen = false;
    return THRONG_OK;
}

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
    if (world->breakdown) return FAIL(THRONG_ERROR_BREAKDOWN, "%s", world->breakdown);
    const size_t count = agent_count(world);
    if (!count) return THRONG_OK;
    THRONG_TRY(throng_find_extremes(world));
    THRONG_TRY(throng_prepare_features(world));
    if (world->placed_since_tuning > count / 2) THRONG_TRY(throng_tune_from_sample(world));
    THRONG_TRY(throng_prepare_outliers(world));
    if (world->obstacles.stale) THRONG_TRY(throng_index_obstacles(world));
    THRONG_TRY(throng_reserve_workers(world, count, world->params.most_neighbors));
    THRONG_TRY(warm_up(world));
    THRONG_TRY(throng_prepare_tours(world));
    if (world->params.routing) THRONG_TRY(throng_prepare_routes(world));
    if (world->needs_survey && world->metrics) THRONG_TRY(throng_survey(world));
    world->needs_survey = false;
    world->objects.surveyed = (int)world->objects.count;
    world->obstacles.first_fresh = world->obstacles.next_id;
    return THRONG_OK;
}
