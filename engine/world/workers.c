/* How many threads a world's kernels get, and the host's reading of it. */
#include "engine/support/error.h"
#include "engine/world/world.h"
#include "kernels/step/capacity.h"

/* On OpenCL, whose launches are costly and not timed one by one, fewer do not pay for a thread. */
enum { AGENTS_PER_QUEUED_THREAD = 1024, MOST_NEIGHBORS = 1 << 24 };

enum { AGENTS_PER_READER = 4096 };

static bool is_paced(const throng_world *world) {
    return !world->threads_asked && !world->backend->queued;
}

static int most_threads(const throng_world *world, size_t count) {
    const backend *b = world->backend;
    if (!b->cores) return 1;
    if (world->threads_asked) return world->threads_asked;
    const size_t lanes = (size_t)b->lanes;
    const size_t parts =
        is_paced(world) ? (count + lanes - 1) / lanes : count / AGENTS_PER_QUEUED_THREAD;
    return (int)GREATER(LESSER(parts, (size_t)b->cores), 1U);
}

int throng_threads_for_reading(const throng_world *world, size_t count) {
    const int most = world->backend->host_threads;
    return (int)LESSER(GREATER(count / AGENTS_PER_READER, 1U), (size_t)LESSER(most, MOST_READERS));
}

static void choose_threads(throng_world *world, size_t count) {
    const int most = world->params.claimants;
    world->threads =
        is_paced(world) ? throng_best_threads(&world->pace, (double)count, most) : most;
}

throng_status throng_reserve_workers(throng_world *world, size_t count, int most_neighbors) {
    backend *b = world->backend;
    if (most_neighbors > MOST_NEIGHBORS)
        return FAIL(THRONG_ERROR_OUT_OF_MEMORY, "no memory for %d neighbours of each agent",
                    most_neighbors);
    const int threads = most_threads(world, count);
    const int rows =
        lay_out_workspace(dimensions_of(world), most_neighbors,
                          world->params.obstacles.most_in_range, world->params.most_fences)
            .end;
    THRONG_TRY(b->ops->reserve_workspace(b, threads, rows));
    world->params.claimants = threads;
    choose_threads(world, count);
    return THRONG_OK;
}

/* Unlike the time that has passed, this leaves out the wait for other ranks. */
static double staged_seconds(const backend *b) {
    double seconds = 0;
    for (int stage = 0; stage < STAGE_COUNT; ++stage) seconds += b->stage_seconds[stage];
    return seconds;
}

throng_status throng_pace_step(throng_world *world, throng_status (*step)(throng_world *world)) {
    if (!is_paced(world) || world->params.claimants == 1) return step(world);
    const double count = (double)agent_count(world), before = staged_seconds(world->backend);
    world->threads = throng_turn_threads(&world->pace, count, world->params.claimants);
    THRONG_TRY(step(world));
    const double seconds = staged_seconds(world->backend) - before;
    throng_note_turn(&world->pace, count, world->params.claimants, seconds);
    choose_threads(world, agent_count(world));
    return THRONG_OK;
}
