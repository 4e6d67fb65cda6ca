#include "kernels/lanes/single.h"

#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/world/world.h"
#include "kernels/lanes/random.h"

static void move_memory(const memory_shape *old, word *from, const memory_shape *new, word *to,
                        int dimensions) {
    for (int row = 0; row < HEAD_ROWS(dimensions); ++row)
        *memory_row(to, row) = *memory_row(from, row);
    const int rows = entry_row(old, dimensions, 1) - entry_row(old, dimensions, 0);
    for (int entry = 0; entry < new->entries; ++entry) {
        word *copy = memory_row(to, entry_row(new, dimensions, entry));
        memory_row(copy, ENTRY_ID)->whole = NOBODY;
        for (int row = 0; entry < old->entries && row < rows; ++row)
            *memory_row(copy, row) = *memory_row(from, entry_row(old, dimensions, entry) + row);
        if (!old->counts) memory_row(copy, ENTRY_COUNT)->whole = 1;
    }
}

/* Into the other buffer, which then takes its turn. */
static throng_status move_memories(throng_world *world, const memory_shape *shape) {
    void *from, *to;
    THRONG_TRY(throng_store_open(world, COLUMN_BIT(COLUMN_MEMORY), false));
    THRONG_TRY(throng_store_map(world, BUFFER_OLD_MEMORY, false, &from));
    THRONG_TRY(throng_store_map(world, BUFFER_MEMORY, true, &to));
    const memory_shape *old = &world->params.memory;
    for (size_t slot = 0; slot < agent_count(world); ++slot) {
        const int place = world->store.host[COLUMN_MEMORY][slot].whole - 1;
        if (place >= 0)
            move_memory(old, (word *)from + MEMORY_AT(old, place), shape,
                        (word *)to + MEMORY_AT(shape, place), dimensions_of(world));
    }
    throng_store_swap_buffers(world, BUFFER_MEMORY, BUFFER_OLD_MEMORY);
    return THRONG_OK;
}

throng_status throng_prepare_memories(throng_world *world) {
    memory_shape shape = world->params.memory;
    shape.entries = GREATER(shape.entries, world->most_remembered);
    shape.depth = GREATER(GREATER(shape.depth, 1), world->kits.needs.memory_depth);
    shape.counts |= world->kits.needs.memory_depth > 0 || throng_has_hook(world, HOOK_SET_UP);
    shape.key = random_key(world->params.seed, STREAM_SENSING);
    const size_t slots =
        (world->store.capacity + LINE_WORDS - 1) / LINE_WORDS * LINE_WORDS + MEMORY_LEAD;
    const size_t rows =
        (size_t)entry_row(&shape, dimensions_of(world), 0) +
        (size_t)shape.entries * (size_t)(entry_row(&shape, dimensions_of(world), 1) -
                                         entry_row(&shape, dimensions_of(world), 0));
    if (slots * rows > INT32_MAX)
        return FAIL(THRONG_ERROR_OUT_OF_MEMORY,
                    "no room for %zu agents to remember %d others each; lower max_neighbors, "
                    "memory_size or memory_depth",
                    agent_count(world), shape.entries);
    const size_t bytes = slots * rows * sizeof(word);
    if (bytes == world->store.sizes[BUFFER_OLD_MEMORY] && (int)rows == shape.rows &&
        shape.counts == world->params.memory.counts)
        return THRONG_OK;
    shape.rows = (int)rows;

    THRONG_TRY(throng_store_resize(world, BUFFER_MEMORY, bytes, 0));
    const bool moves = world->store.sizes[BUFFER_OLD_MEMORY] > 0;
    if (moves) THRONG_TRY(move_memories(world, &shape));
    world->params.memory = shape;
    const throng_status status =
        throng_store_resize(world, moves ? BUFFER_MEMORY : BUFFER_OLD_MEMORY, bytes, 0);
    return status != THRONG_OK && moves ? throng_break_down(world) : status;
}

throng_status throng_forget_removed(throng_world *world) {
    if (!world->store.sizes[BUFFER_OLD_MEMORY]) return THRONG_OK;
    void *buffer;
    THRONG_TRY(throng_store_open(world, COLUMN_BIT(COLUMN_MEMORY), false));
    THRONG_TRY(throng_store_map(world, BUFFER_OLD_MEMORY, true, &buffer));
    const memory_shape *shape = &world->params.memory;
    for (size_t slot = 0; slot < agent_count(world); ++slot) {
        const int place = world->store.host[COLUMN_MEMORY][slot].whole - 1;
        for (int entry = 0; place >= 0 && entry < shape->entries; ++entry) {
            int32_t *id = &memory_row((word *)buffer + MEMORY_AT(shape, place),
                                      entry_row(shape, dimensions_of(world), entry) + ENTRY_ID)
                               ->whole;
            if (*id >= 0 && *id < FIRST_OBJECT && world->ids.entries[*id].slot < 0) *id = FORGOTTEN;
        }
    }
    return THRONG_OK;
}
