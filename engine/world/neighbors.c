/* The k-nearest query of the public API. It runs the search that a step runs. */
#include "engine/support/error.h"
#include "engine/world/world.h"

static throng_status read_lists(throng_world *world, size_t bytes, const throng_agent_id *ids,
                                size_t count, size_t width, throng_agent_id *neighbors) {
    THRONG_TRY(throng_sort_agents(world, NO_STAGE));
    THRONG_TRY(throng_launch(world, KERNEL_list_neighbors, NO_STAGE, false));
    selection chosen;
    THRONG_TRY(throng_select(world, ids, count, &chosen));

    backend *b = world->backend;
    void *lists;
    THRONG_TRY(b->ops->map(b, world->buffers[BUFFER_OUTPUT], 0, bytes, false, &lists));
    const size_t length = (size_t)world->params.most_neighbors;
    for (size_t i = 0; i < count; ++i) {
        const uint32_t *list = (const uint32_t *)lists + next_slot(&chosen) * length;
        for (size_t rank = 0; rank < width; ++rank)
            *neighbors++ =
                rank < length && list[rank] ? id_at(&world->ids, list[rank] - 1) : THRONG_NO_AGENT;
    }
    b->ops->unmap(b, world->buffers[BUFFER_OUTPUT], lists);
    return THRONG_OK;
}

throng_status throng_world_get_neighbors(throng_world *world, const throng_agent_id *ids,
                                         size_t count, size_t width, throng_agent_id *neighbors) {
    THRONG_TRY(throng_refuse_if_split(world, "list neighbours"));
    THRONG_TRY(throng_world_prepare(world));
    if (!count || !width) return THRONG_OK;
    REQUIRE(neighbors);
    selection checked;
    THRONG_TRY(throng_select(world, ids, count, &checked));

    backend *b = world->backend;
    const size_t bytes =
        (agent_count(world) * (size_t)world->params.most_neighbors + 1) * sizeof(word);
    THRONG_TRY(b->ops->allocate(b, bytes, &world->buffers[BUFFER_OUTPUT]));
    const throng_status status = read_lists(world, bytes, ids, count, width, neighbors);
    b->ops->release(b, world->buffers[BUFFER_OUTPUT]);
    world->buffers[BUFFER_OUTPUT] = NULL;
    return status;
}
