/* The extremes of the agents' parameters, which size the searches and the workspaces. */
#include "engine/support/error.h"
#include "engine/world/parameters.h"
#include "engine/world/prepare.h"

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

/* Each is the most of any agent. */
enum {
    RADIUS,
    SPEED,
    EDGE_RANGE,
    NEIGHBORS,
    REMEMBERED,
    RESPONSIBILITY,
    NEGATED_RESPONSIBILITY,
    RUNS, /* 1 for each algorithm */
    EXTREMES = RUNS + ALGORITHM_COUNT + MOST_CUSTOM_ALGORITHMS
};

static void note_agent(const throng_world *world, size_t slot, double *most) {
    const float radius = throng_store_get(world, COLUMN_RADIUS, slot).real;
    const float speed = throng_store_get(world, COLUMN_MAX_SPEED, slot).real;
    const float horizon = throng_store_get(world, COLUMN_TIME_HORIZON_OBSTACLES, slot).real;
    const float responsibility = throng_store_get(world, COLUMN_RESPONSIBILITY, slot).real;
    const int neighbors = throng_store_get(world, COLUMN_MAX_NEIGHBORS, slot).whole;
    const int memory = (int)throng_kit_at(world, slot)->words[KIT_memory_size].real;
    const double own[RUNS] = {radius,
                              speed,
                              OBSTACLE_RANGE(radius, speed, GREATER(horizon, world->params.dt)),
                              neighbors,
                              memory > 0 ? memory : neighbors,
                              responsibility,
                              -responsibility};
    for (int which = 0; which < RUNS; ++which) most[which] = GREATER(most[which], own[which]);
    most[RUNS + throng_store_get(world, COLUMN_ALGORITHM, slot).whole] = 1;
}

static void adopt(throng_world *world, const double *most) {
    step_params *params = &world->params;
    params->traits = 0;
    world->algorithms = 0;
    for (int algorithm = 0; algorithm < EXTREMES - RUNS; ++algorithm) {
        if (most[RUNS + algorithm] == 0) continue;
        world->algorithms |= 1U << algorithm;
        params->traits |= traits_of(rule_of(params, algorithm));
    }
    params->slices = params->traits & INERTIAL
                         ? (int)fminf(ceilf(0.999f * params->dt / LONGEST_SLICE), MOST_SLICES)
                         : 1;
    params->largest_radius = (float)most[RADIUS];
    params->largest_speed = (float)most[SPEED];
    params->unequal_shares = most[RESPONSIBILITY] > -most[NEGATED_RESPONSIBILITY];
    const double others = fmax((double)(swarm_size(world) + world->objects.count) - 1, 0);
    world->most_remembered = (int)fmin(most[REMEMBERED], others);
    /* The workspace must hold a whole memory, and memories never shrink. */
    params->most_neighbors = GREATER((int)fmin(most[NEIGHBORS], others),
                                     GREATER(world->most_remembered, params->memory.entries));
    params->most_fences = world->objects.has_boxes ? params->most_neighbors : 0;
    params->patience = patience_of(world);
    if (most[EDGE_RANGE] > world->obstacles.range) {
        world->obstacles.range = (float)most[EDGE_RANGE];
        world->obstacles.stale = true;
    }
}

throng_status throng_find_extremes(throng_world *world) {
    if (!world->agents_changed) return THRONG_OK;
    THRONG_TRY(throng_store_open(world, PARAMETER_COLUMNS, false));
    const size_t count = agent_count(world);
    const size_t distinct = world->params.varying & PARAMETER_COLUMNS ? count : LESSER(count, 1U);
    double most[EXTREMES] = {[NEGATED_RESPONSIBILITY] = -1}, sight = 0;
    for (size_t slot = 0; slot < distinct; ++slot) note_agent(world, slot, most);
    THRONG_TRY(throng_most_over_ranks(post_of(world), most, EXTREMES));
    adopt(world, most);

    /* The default sight follows from the rest. */
    for (size_t slot = 0; world->split && slot < distinct; ++slot)
        sight = fmax(sight, throng_neighbor_dist(world, slot));
    THRONG_TRY(throng_most_over_ranks(post_of(world), &sight, 1));
    world->longest_sight = (float)sight;
    world->params.outliers.count = 0;
    world->agents_changed = world->routes.radii_checked = world->outliers_chosen = false;
    return THRONG_OK;
}
