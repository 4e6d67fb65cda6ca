/* The exchange within a step. Kernels fill and read the border buffer, so only that crosses the bus
 * of a device. */
#include "engine/support/error.h"
#include "engine/world/world.h"

/* What others read of an agent, and cannot work out from its ghost as they do its route. */
static column_set moved_columns(const throng_world *world) {
    const column_set columns = (COLUMN_BIT(MOTION_COLUMNS) - 1) | COLUMN_BIT(COLUMN_FLAGS) |
                               COLUMN_BIT(COLUMN_PROGRESS_STEP) | VECTOR_BITS(COLUMN_SURGE) |
                               (world->params.features & FEATURE_VEHICLES ? ATTITUDE_BITS : 0);
    return columns & world->params.varying;
}

static throng_status send_rows(throng_world *world, column_set columns) {
    split_state *split = world->split;
    border_shape *shape = &world->params.border;
    shape->columns = columns;
    shape->words =
        (short)(columns ? __builtin_popcountll(columns) : GLIDE_WORDS(dimensions_of(world)));
    const size_t row_bytes = (size_t)shape->words * sizeof(word),
                 bytes = (split->border_rows + split->ghosts + 1) * row_bytes;
    if (bytes > world->store.sizes[BUFFER_BORDER])
        THRONG_TRY(throng_store_resize(world, BUFFER_BORDER, bytes + bytes / 4, 0));
    THRONG_TRY(throng_launch(world, KERNEL_pack_border, NO_STAGE, false));
    void *buffer;
    THRONG_TRY(throng_store_map(world, BUFFER_BORDER, false, &buffer));

    for (int rank = 0; rank < split->post.ranks.count; ++rank) {
        const peer *other = split->peers + rank;
        const int32_t *rows = (const int32_t *)other->slots.data;
        const size_t count = other->slots.size / sizeof *rows;
        split->post.incoming[rank].size = 0;
        char *out = throng_extend(split->post.outgoing + rank, count * row_bytes);
        if (!out || !throng_extend(split->post.incoming + rank, other->ghosts * row_bytes))
            return OUT_OF_MEMORY();
        for (size_t i = 0; i < count; ++i)
            memcpy(out + i * row_bytes, (char *)buffer + (size_t)rows[i] * row_bytes, row_bytes);
    }
    return throng_start_trade(&split->post);
}

static throng_status receive_rows(throng_world *world) {
    split_state *split = world->split;
    throng_finish_trade(&split->post);
    void *buffer;
    THRONG_TRY(throng_store_map(world, BUFFER_BORDER, true, &buffer));
    char *row = (char *)((word *)buffer + split->border_rows * (size_t)world->params.border.words);
    for (int rank = 0; rank < split->post.ranks.count; ++rank)
        row = mempcpy(row, split->post.incoming[rank].data, split->post.incoming[rank].size);
    return throng_launch(world, KERNEL_unpack_border, NO_STAGE, false);
}

static throng_status run_pass(throng_world *world, step_part *work, short pass) {
    world->params.border.pass = pass;
    const throng_status status = work(world);
    world->params.border.pass = PASS_ALL;
    return status;
}

throng_status throng_overlap_exchange(throng_world *world, step_part *work) {
    const bool moves = world->params.slice == world->params.slices - 1;
    THRONG_TRY(run_pass(world, work, PASS_BORDER));
    THRONG_TRY(send_rows(world, moves ? moved_columns(world) : 0));
    THRONG_TRY(run_pass(world, work, PASS_INTERIOR));
    return receive_rows(world);
}

throng_status throng_exchange_targets(throng_world *world) {
    THRONG_TRY(send_rows(world, (VECTOR_BITS(COLUMN_TARGET) & world->params.varying) |
                                    COLUMN_BIT(COLUMN_FLAGS) | COLUMN_BIT(COLUMN_PROGRESS_STEP)));
    return receive_rows(world);
}
