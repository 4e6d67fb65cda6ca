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
        if (!old->shares) memory_row(copy, ENTRY_SHARE)->real = 0.5f;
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

static int32_t *entry_id(const throng_world *world, word *memories, int place, int entry) {
    const memory_shape *shape = &world->params.memory;
    return &memory_row(memories + MEMORY_AT(shape, place),
                       entry_row(shape, dimensions_of(world), entry) + ENTRY_ID)
                ->whole;
}

/* An agent that has no memory yet is new, so an entry with its id is of an earlier one. */
static throng_status forget_removed(throng_world *world) {
    void *buffer;
    selection all;
    THRONG_TRY(throng_select(world, NULL, agent_count(world), &all));
    THRONG_TRY(throng_store_open(world, COLUMN_BIT(COLUMN_MEMORY), false));
    THRONG_TRY(throng_store_map(world, BUFFER_OLD_MEMORY, true, &buffer));
    const memory_shape *shape = &world->params.memory;
    const word *places = world->store.host[COLUMN_MEMORY];
    for (size_t slot = 0; slot < agent_count(world); ++slot) {
        const int place = places[slot].whole - 1;
        for (int entry = 0; place >= 0 && entry < shape->entries; ++entry) {
            int32_t *id = entry_id(world, buffer, place, entry);
            if (*id < 0 || *id >= FIRST_OBJECT) continue;
            const int32_t other = world->ids.entries[*id].slot;
            if (other < 0 || !places[other].whole) *id = FORGOTTEN;
        }
    }
    return THRONG_OK;
}

throng_status throng_prepare_memories(throng_world *world) {
    if (world->remembers_removed && world->store.sizes[BUFFER_OLD_MEMORY])
        THRONG_TRY(forget_removed(world));
    world->remembers_removed = false;
    memory_shape shape = world->params.memory;
    shape.entries = GREATER(shape.entries, world->most_remembered);
    shape.depth = GREATER(GREATER(shape.depth, 1), world->kits.needs.memory_depth);
    shape.counts |= world->kits.needs.memory_depth > 0 || throng_has_hook(world, HOOK_SET_UP);
    shape.shares |= world->params.unequal_shares || world->objects.count ||
                    world->params.features & FEATURE_IDLING;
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
        shape.counts == world->params.memory.counts && shape.shares == world->params.memory.shares)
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

bool throng_remembers(const throng_world *world, word *memories, size_t slot, uint32_t index) {
    const memory_shape *shape = &world->params.memory;
    const int place = world->store.host[COLUMN_MEMORY][slot].whole - 1;
    for (int entry = 0; place >= 0 && entry < shape->entries; ++entry)
        if (*entry_id(world, memories, place, entry) == (int32_t)index) return true;
    return false;
}
