/* The step, and running until the world is settled. */
#include <inttypes.h>

#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/world/prepare.h"

enum {
    /* One thread plans this many buckets in less time than it takes to wake the others. It also
     * keeps the blocks in order, and so each thread's agents in its own cache. */
    BUCKETS_PLANNED_ALONE = 1 << 16
};

throng_status throng_launch(throng_world *world, kernel_id kernel, stage_id stage, bool alone) {
    throng_store_close(world);
    const hash_shape *agents = &world->params.agents;
    const launch work = {kernel,
                         stage,
                         &world->params,
                         world->buffers,
                         alone ? 1 : world->threads,
                         kernel == KERNEL_plan_blocks ? agents->buckets + 1 : agents->count};
    return world->backend->ops->launch(world->backend, &work);
}

throng_status throng_sort_agents(throng_world *world, stage_id stage) {
    const backend *b = world->backend;
    const hash_shape *agents = &world->params.agents;
    if (b->cores && (world->threads == 1 || agents->count <= b->sorts_alone)) {
        THRONG_TRY(throng_launch(world, KERNEL_sort_alone, stage, true));
    } else {
        const bool few_buckets = agents->buckets <= BUCKETS_PLANNED_ALONE;
        THRONG_TRY(throng_launch(world, KERNEL_tally_buckets, stage, false));
        THRONG_TRY(throng_launch(world, KERNEL_plan_blocks, stage, few_buckets));
        THRONG_TRY(throng_launch(world, KERNEL_tally_cells, stage, false));
        THRONG_TRY(throng_launch(world, KERNEL_sum_cells, stage, false));
        THRONG_TRY(throng_launch(world, KERNEL_place_points, stage, false));
        THRONG_TRY(throng_launch(world, KERNEL_reorder, stage, false));
    }
    throng_store_swap_banks(world, COLUMN_COUNT);
    world->ids.stale = true;
    return THRONG_OK;
}

static throng_status queue_step(throng_world *world) {
    THRONG_TRY(throng_sort_agents(world, STAGE_SORT));
    if (world->params.routed) THRONG_TRY(throng_launch(world, KERNEL_route, STAGE_ROUTE, false));
    if (world->params.has_paths)
        THRONG_TRY(throng_launch(world, KERNEL_follow, STAGE_ROUTE, false));
    step_params *params = &world->params;
    for (params->slice = 0; params->slice < params->slices; ++params->slice)
        THRONG_TRY(throng_launch(world, avoid_kernel(world), STAGE_AVOID, false));
    if (world->metrics) THRONG_TRY(throng_launch(world, KERNEL_measure, STAGE_METRICS, false));
    throng_store_swap_banks(world, MOTION_COLUMNS);
    world->params.step += 1;
    world->agent_steps += agent_count(world);
    return THRONG_OK;
}

/* The only point at which the host waits for a device during a run. */
static throng_status take_census(throng_world *world, tally *census) {
    if (agent_count(world)) THRONG_TRY(throng_launch(world, KERNEL_census, NO_STAGE, false));
    THRONG_TRY(throng_collect_tallies(world, census));
    throng_tune_from_census(world, census);
    world->steps_since_census = 0;
    return THRONG_OK;
}

static throng_status queue_steps(throng_world *world, int64_t steps) {
    if (!agent_count(world)) {
        world->params.step += (int)steps;
        return THRONG_OK;
    }
    for (; steps > 0; --steps) {
        tally census;
        if (world->steps_since_census == STEPS_PER_BATCH) THRONG_TRY(take_census(world, &census));
        THRONG_TRY(queue_step(world));
        world->steps_since_census += 1;
    }
    return THRONG_OK;
}

static throng_progress progress_of(const throng_world *world, const tally *census) {
    const uint64_t *value = census->value;
    /* Nobody is given up while agents still arrive, or just after an edit that may free them. */
    const bool just_edited = world->params.step - world->edit_step < world->params.patience;
    const bool waiting = value[TALLY_UNDER_WAY] && (value[TALLY_STEPS_OF_GRACE] || just_edited);
    return (throng_progress){value[TALLY_WITH_GOAL], value[TALLY_UNDER_WAY], value[TALLY_STUCK],
                             value[TALLY_WITH_GOAL] && !value[TALLY_STEPS_TO_SETTLE] && !waiting};
}

/* The census says how many steps certainly remain, so the run ends on the same step however it is
 * cut into calls. */
static throng_status queue_until_settled(throng_world *world, int64_t steps,
                                         throng_progress *progress) {
    for (;;) {
        tally census;
        THRONG_TRY(take_census(world, &census));
        *progress = progress_of(world, &census);
        if (progress->settled || steps == 0) return THRONG_OK;
        const int64_t certain = (int64_t)GREATER(census.value[TALLY_STEPS_TO_SETTLE], 1U);
        const int64_t batch = progress->with_goal ? LESSER(steps, certain) : steps;
        THRONG_TRY(queue_steps(world, batch));
        steps -= batch;
    }
}

static throng_status advance(throng_world *world, int64_t steps, throng_progress *until_settled) {
    THRONG_TRY(throng_world_prepare(world));
    const int64_t left = MOST_STEPS - world->params.step;
    if (until_settled && left > 0) steps = LESSER(steps, left);
    if (steps < 0 || steps > left)
        return INVALID("cannot take %" PRId64 " steps: a world takes from 0 to %d in all", steps,
                       MOST_STEPS);

    const double start = throng_seconds();
    THRONG_TRY(until_settled ? queue_until_settled(world, steps, until_settled)
                             : queue_steps(world, steps));
    THRONG_TRY(world->backend->ops->finish(world->backend));
    if (steps) world->step_seconds += throng_seconds() - start;
    return THRONG_OK;
}

throng_status throng_world_step(throng_world *world) { return advance(world, 1, NULL); }

throng_status throng_world_step_many(throng_world *world, int64_t steps) {
    return advance(world, steps, NULL);
}

throng_status throng_world_run(throng_world *world, int64_t most_steps, throng_progress *progress) {
    throng_progress unwanted;
    return advance(world, most_steps, progress ? progress : &unwanted);
}

throng_status throng_world_get_progress(throng_world *world, throng_progress *progress) {
    REQUIRE(progress);
    return advance(world, 0, progress);
}
