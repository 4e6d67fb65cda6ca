/* The step, and running until the world is settled. */
#include <inttypes.h>

#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/support/threads.h"
#include "engine/world/prepare.h"

enum {
    /* One thread plans this many buckets in less time than it takes to wake the others. It also
     * keeps the blocks in order, and so each thread's agents in its own cache. */
    BUCKETS_PLANNED_ALONE = 1 << 16
};

throng_status throng_launch(throng_world *world, kernel_id kernel, stage_id stage, bool alone) {
    THRONG_TRY(throng_compile(world, 1U << kernel));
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

throng_status throng_launch_standing(throng_world *world, kernel_id kernel) {
    const bank_mirror mirror = world->params.mirror;
    world->params.surveying = true;
    world->params.mirror = (bank_mirror){0};
    const throng_status status = throng_launch(world, kernel, NO_STAGE, false);
    world->params.surveying = false;
    world->params.mirror = mirror;
    return status;
}

throng_status throng_sort_agents(throng_world *world, stage_id stage) {
    const backend *b = world->backend;
    const hash_shape *agents = &world->params.agents;
    if (b->cores &&
        (throng_threads_at_hand(world->threads) == 1 || agents->count <= b->sorts_alone)) {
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
    throng_store_swap_banks(world, ALL_COLUMNS);
    world->ids.stale = true;
    return world->params.outliers.count ? throng_launch(world, KERNEL_list_outliers, stage, false)
                                        : THRONG_OK;
}

static throng_status launch_for(throng_world *world, int features, kernel_id kernel,
                                stage_id stage) {
    return world->params.features & features ? throng_launch(world, kernel, stage, false)
                                             : THRONG_OK;
}

/* One slice of the step, and after the last all that turns a choice into motion. */
static throng_status take_slice(throng_world *world) {
    THRONG_TRY(throng_launch(world, avoid_kernel(world), STAGE_AVOID, false));
    if (world->params.slice < world->params.slices - 1) return THRONG_OK;
    THRONG_TRY(throng_run_hook(world, HOOK_STEP));
    THRONG_TRY(launch_for(world, FEATURE_VEHICLES, KERNEL_drive, STAGE_MOTION));
    THRONG_TRY(throng_run_hook(world, HOOK_DYNAMICS));
    return launch_for(world, FEATURES_OF_ORDERS, KERNEL_move, STAGE_MOTION);
}

static throng_status move_agents(throng_world *world) {
    step_params *params = &world->params;
    THRONG_TRY(throng_run_hook(world, HOOK_SET_UP));
    params->memory.measured = throng_has_hook(world, HOOK_SENSOR);
    if (params->memory.measured)
        THRONG_TRY(throng_launch(world, KERNEL_observe, STAGE_AVOID, false));
    THRONG_TRY(throng_run_hook(world, HOOK_SENSOR));
    for (params->slice = 0; params->slice < params->slices; ++params->slice)
        THRONG_TRY(world->split ? throng_overlap_exchange(world, take_slice) : take_slice(world));
    return THRONG_OK;
}

/* Makes all that the step has written current. */
static void complete_step(throng_world *world) {
    const int features = world->params.features;
    throng_store_swap_banks(world, (COLUMN_BIT(MOTION_COLUMNS) - 1) |
                                       (features & FEATURE_VEHICLES ? ATTITUDE_BITS : 0));
    if (features & FEATURE_BELIEFS)
        throng_store_swap_buffers(world, BUFFER_MEMORY, BUFFER_OLD_MEMORY);
    world->params.step += 1;
    world->agent_steps += swarm_size(world);
}

static throng_status queue_step(throng_world *world) {
    const step_params *params = &world->params;
    if (world->split) THRONG_TRY(throng_continue_spell(world));
    THRONG_TRY(throng_place_objects(world));
    THRONG_TRY(throng_sort_agents(world, STAGE_SORT));
    if (params->routed) THRONG_TRY(throng_launch(world, KERNEL_route, STAGE_ROUTE, false));
    if (params->has_paths) THRONG_TRY(throng_launch(world, KERNEL_follow, STAGE_ROUTE, false));
    if (params->features & FEATURE_YIELDING) THRONG_TRY(throng_agree_on_roles(world));
    THRONG_TRY(move_agents(world));
    if (world->metrics) THRONG_TRY(throng_launch(world, KERNEL_measure, STAGE_METRICS, false));
    THRONG_TRY(launch_for(world, FEATURE_TOURS, KERNEL_tour, STAGE_ROUTE));
    if (world->split && params->features & FEATURE_TOURS)
        THRONG_TRY(throng_exchange_targets(world));
    size_t pairs = 0;
    if (world->events.on) THRONG_TRY(throng_find_events(world, &pairs));
    complete_step(world);
    return world->events.on ? throng_deliver_events(world, pairs) : THRONG_OK;
}

/* Without events, coordination or moving objects, the only point at which the host waits for a
 * device. */
static throng_status take_census(throng_world *world, tally *census) {
    if (agent_count(world)) THRONG_TRY(throng_launch(world, KERNEL_census, NO_STAGE, false));
    THRONG_TRY(throng_collect_tallies(world, census));
    throng_tune_from_census(world, census);
    world->steps_since_census = 0;
    return THRONG_OK;
}

static throng_status queue_steps(throng_world *world, int64_t steps) {
    if (!swarm_size(world)) {
        world->params.step += (int)steps;
        return THRONG_OK;
    }
    for (; steps > 0; --steps) {
        tally census;
        if (world->steps_since_census == STEPS_PER_BATCH) THRONG_TRY(take_census(world, &census));
        if (throng_pace_step(world, queue_step) != THRONG_OK) return throng_break_down(world);
        world->steps_since_census += 1;
    }
    return THRONG_OK;
}

static throng_progress progress_of(const throng_world *world, const tally *census) {
    const uint64_t *value = census->value;
    /* Nobody is given up while agents still arrive, or just after an edit that may free them. */
    const bool just_edited = world->params.step - world->edit_step < world->params.patience;
    const bool waiting = value[TALLY_UNDER_WAY] && (value[TALLY_STEPS_OF_GRACE] || just_edited);
    const bool all_idle =
        world->params.features & FEATURE_IDLING && swarm_size(world) && !value[TALLY_BUSY];
    const bool done =
        all_idle || (value[TALLY_WITH_GOAL] && !value[TALLY_STEPS_TO_SETTLE] && !waiting);
    const bool rested =
        world->params.step - (int)value[TALLY_LAST_REST] >= world->params.idle_steps;
    return (throng_progress){value[TALLY_WITH_GOAL], value[TALLY_UNDER_WAY], value[TALLY_STUCK],
                             done && rested};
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
        /* A callback can make its agents idle at any step. */
        const int64_t batch = throng_has_hook(world, HOOK_SET_UP) ? 1
                              : progress->with_goal               ? LESSER(steps, certain)
                                                                  : steps;
        THRONG_TRY(queue_steps(world, batch));
        steps -= batch;
    }
}

static throng_status advance(throng_world *world, int64_t steps, throng_progress *until_settled) {
    if (steps) THRONG_TRY(throng_refuse_in_callback(world));
    THRONG_TRY(throng_world_prepare(world));
    const int64_t left = MOST_STEPS - world->params.step;
    if (until_settled && left > 0) steps = LESSER(steps, left);
    if (steps < 0 || steps > left)
        return INVALID("cannot take %" PRId64 " steps: a world takes from 0 to %d in all", steps,
                       MOST_STEPS);

    const double start = throng_seconds(), talked = world->split ? world->split->post.seconds : 0;
    THRONG_TRY(until_settled ? queue_until_settled(world, steps, until_settled)
                             : queue_steps(world, steps));
    THRONG_TRY(world->backend->ops->finish(world->backend));
    double seconds = throng_seconds() - start;
    if (steps && world->split) THRONG_TRY(throng_settle_account(world, talked, &seconds));
    if (steps) world->step_seconds += seconds;
    tally faults;
    return world->params.features & FEATURES_OF_ORDERS ? throng_collect_tallies(world, &faults)
                                                       : THRONG_OK;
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
