#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/world/world.h"

/* An odd count keeps equal slots of different columns out of the same cache set. */
uint32_t throng_lines_for(size_t words) { return (uint32_t)(words / LINE_WORDS + 4) | 1U; }

int throng_buckets_for(size_t count) {
    int buckets = 4 * LINE_WORDS;
    while ((size_t)buckets * 16 < count) buckets *= 2;
    return buckets;
}

static uint32_t take_lines(uint32_t *line, size_t words) {
    const uint32_t first = *line;
    *line += throng_lines_for(words);
    return first;
}

uint32_t throng_lay_out_hash(hash_shape *shape, size_t capacity, uint32_t line) {
    const size_t buckets = (size_t)throng_buckets_for(capacity) + 1;
    shape->sizes = take_lines(&line, buckets);
    shape->blocks = take_lines(&line, buckets * sizeof(block) / sizeof(word));
    /* The padding before it is the zero that entry -1 needs. */
    shape->cell_ends = take_lines(&line, capacity);
    shape->tallies = take_lines(&line, buckets);
    shape->occupied = take_lines(&line, buckets);
    shape->totals = take_lines(&line, 2);
    shape->cells = take_lines(&line, capacity);
    shape->ranks = take_lines(&line, capacity);
    shape->order = take_lines(&line, capacity);
    return line;
}

/* Sets the offsets in `params`, and gives the size of the two buffers. */
static void lay_out(step_params *params, size_t capacity, size_t bytes[BUFFER_COUNT]) {
    uint32_t line = 0;
    const uint32_t bank_lines = throng_lines_for(capacity);
    for (int column = 0; column < COLUMN_COUNT; ++column) {
        if (!(params->varying & COLUMN_BIT(column))) continue;
        params->column[column] = line;
        line += bank_lines;
    }
    params->mirror = (bank_mirror){UINT32_MAX, 2 * line - bank_lines + 1};
    bytes[BUFFER_COLUMNS] = 2 * (size_t)line * LINE_BYTES;

    line = throng_lay_out_hash(&params->agents, capacity, 0);
    const bool sliced = params->varying & COLUMN_BIT(COLUMN_SURGE);
    const int banks = sliced ? BANK_COUNT : 1;
    for (int bank = 0; bank < banks; ++bank)
        for (int part = 0; part < params->dimensions - 1; ++part)
            params->motion[bank][part] = take_lines(&line, 4 * (capacity + LINE_WORDS));
    params->kept_neighbors = line;
    if (sliced) line += KEPT_ROWS * bank_lines;
    params->claims = line;
    bytes[BUFFER_WORK] = (line + MOST_THREADS) * LINE_BYTES;
}

static throng_status copy_columns(throng_world *world, const step_params *to, void *buffer) {
    backend *b = world->backend;
    const size_t count = agent_count(world);
    if (!count) return THRONG_OK;
    THRONG_TRY(throng_store_open(world, ALL_COLUMNS, false));
    for (int column = 0; column < COLUMN_COUNT; ++column) {
        if (!(to->varying & COLUMN_BIT(column))) continue;
        void *host;
        THRONG_TRY(b->ops->map(b, buffer, to->column[column] * LINE_BYTES, count * sizeof(word),
                               true, &host));
        for (size_t slot = 0; slot < count; ++slot)
            ((word *)host)[slot] = throng_store_get(world, column, slot);
        b->ops->unmap(b, buffer, host);
    }
    return THRONG_OK;
}

static throng_status move_to(throng_world *world, size_t capacity, column_set varying) {
    backend *b = world->backend;
    step_params params = world->params;
    params.varying = varying;
    size_t bytes[BUFFER_COUNT];
    lay_out(&params, capacity, bytes);
    const size_t total = bytes[BUFFER_COLUMNS] + bytes[BUFFER_WORK];

    void *columns = NULL, *work = NULL;
    throng_status status = b->cores ? throng_check_memory(total) : THRONG_OK;
    if (status == THRONG_OK) status = b->ops->allocate(b, bytes[BUFFER_COLUMNS], &columns);
    if (status == THRONG_OK) status = b->ops->allocate(b, bytes[BUFFER_WORK], &work);
    if (status == THRONG_OK) status = copy_columns(world, &params, columns);

    throng_store_close(world);
    b->ops->release(b, status == THRONG_OK ? world->buffers[BUFFER_COLUMNS] : columns);
    b->ops->release(b, status == THRONG_OK ? world->buffers[BUFFER_WORK] : work);
    THRONG_TRY(status);
    world->buffers[BUFFER_COLUMNS] = columns;
    world->buffers[BUFFER_WORK] = work;
    world->params = params;
    world->store.capacity = capacity;
    world->store.bytes = total;
    return THRONG_OK;
}

throng_status throng_store_reserve(throng_world *world, size_t count, column_set varying) {
    if (count > THRONG_MAX_AGENTS)
        return FAIL(THRONG_ERROR_OUT_OF_MEMORY,
                    "no memory for %zu agents: a world holds at most %d", count, THRONG_MAX_AGENTS);
    size_t capacity = world->store.capacity;
    varying |= world->params.varying;
    if (count <= capacity && varying == world->params.varying) return THRONG_OK;

    /* A rank's part only ever grows by a little. */
    const size_t grown = world->split ? count + count / 8 : capacity + capacity / 2;
    if (count > capacity) capacity = LESSER(GREATER(count, grown), THRONG_MAX_AGENTS);
    const throng_status status = move_to(world, capacity, varying);
    if (status != THRONG_ERROR_OUT_OF_MEMORY) return status;
    return FAIL(status, "no room for %zu agents: %s", count, throng_last_error());
}

void throng_store_set_count(throng_world *world, size_t count) {
    world->params.agents.count = (int)count;
    world->params.agents.buckets = throng_buckets_for(count);
    world->agents_changed = true;
}

static void close_column(throng_world *world, int column) {
    column_store *store = &world->store;
    if (store->host[column])
        world->backend->ops->unmap(world->backend, world->buffers[BUFFER_COLUMNS],
                                   store->host[column]);
    store->host[column] = NULL;
    store->writable &= ~COLUMN_BIT(column);
}

throng_status throng_store_open(throng_world *world, column_set columns, bool write) {
    column_store *store = &world->store;
    store->is_open = true;
    for (columns &= world->params.varying; columns; columns &= columns - 1) {
        const int column = __builtin_ctzll(columns);
        if (write && !(store->writable & COLUMN_BIT(column))) close_column(world, column);
        if (store->host[column]) continue;
        void *host;
        THRONG_TRY(world->backend->ops->map(world->backend, world->buffers[BUFFER_COLUMNS],
                                            world->params.column[column] * LINE_BYTES,
                                            store->capacity * sizeof(word), write, &host));
        store->host[column] = host;
        if (write) store->writable |= COLUMN_BIT(column);
    }
    return THRONG_OK;
}

static void close_buffer(throng_world *world, int which) {
    if (world->store.mapped[which])
        world->backend->ops->unmap(world->backend, world->buffers[which],
                                   world->store.mapped[which]);
    world->store.mapped[which] = NULL;
}

void throng_store_close(throng_world *world) {
    if (!world->store.is_open) return;
    for (int column = 0; column < COLUMN_COUNT; ++column) close_column(world, column);
    for (int which = 0; which < BUFFER_COUNT; ++which) close_buffer(world, which);
    world->store.is_open = false;
}

void throng_store_swap_banks(throng_world *world, column_set columns) {
    step_params *params = &world->params;
    throng_store_close(world);
    columns &= params->varying;
    for (column_set left = columns; left; left &= left - 1)
        params->column[__builtin_ctzll(left)] = spare_line(params, __builtin_ctzll(left));
}

throng_status throng_store_map(throng_world *world, int which, bool write, void **host) {
    column_store *store = &world->store;
    if (write && !store->mapped_for_writing[which]) close_buffer(world, which);
    if (!store->mapped[which]) {
        THRONG_TRY(world->backend->ops->map(world->backend, world->buffers[which], 0,
                                            store->sizes[which], write, host));
        store->mapped[which] = *host;
        store->mapped_for_writing[which] = write;
    }
    store->is_open = true;
    *host = store->mapped[which];
    return THRONG_OK;
}

static throng_status replace_buffer(throng_world *world, int which, size_t bytes, const void *data,
                                    size_t given) {
    backend *b = world->backend;
    void *buffer, *host;
    THRONG_TRY(b->ops->allocate(b, bytes, &buffer));
    const throng_status status = given ? b->ops->map(b, buffer, 0, given, true, &host) : THRONG_OK;
    if (given && status == THRONG_OK) b->ops->unmap(b, buffer, memcpy(host, data, given));
    close_buffer(world, which);
    b->ops->release(b, status == THRONG_OK ? world->buffers[which] : buffer);
    THRONG_TRY(status);
    world->buffers[which] = buffer;
    world->store.sizes[which] = bytes;
    return THRONG_OK;
}

throng_status throng_store_upload(throng_world *world, int which, const void *data, size_t bytes) {
    return replace_buffer(world, which, bytes, data, bytes);
}

throng_status throng_store_resize(throng_world *world, int which, size_t bytes, size_t kept) {
    void *old = NULL;
    if (kept) THRONG_TRY(throng_store_map(world, which, false, &old));
    return replace_buffer(world, which, bytes, old, kept);
}

void throng_store_swap_buffers(throng_world *world, int first, int second) {
    throng_store_close(world);
    void *buffer = world->buffers[first];
    const size_t size = world->store.sizes[first];
    world->buffers[first] = world->buffers[second];
    world->store.sizes[first] = world->store.sizes[second];
    world->buffers[second] = buffer;
    world->store.sizes[second] = size;
}
