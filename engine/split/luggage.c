/* Agents as bytes: their number, each of their columns, and then the rest agent by agent. */
#include <stdlib.h>

#include "engine/support/error.h"
#include "engine/world/world.h"

/* The buffers that hold more of an agent, or NULL. */
typedef struct {
    word *notes, *memories;
} belongings;

static throng_status open_belongings(throng_world *world, passage how, belongings *found) {
    void *notes = NULL, *memories = NULL;
    if (how == AS_GUEST && world->store.sizes[BUFFER_NOTES])
        THRONG_TRY(throng_store_map(world, BUFFER_NOTES, true, &notes));
    if (how == AS_MIGRANT && world->store.sizes[BUFFER_OLD_MEMORY])
        THRONG_TRY(throng_store_map(world, BUFFER_OLD_MEMORY, true, &memories));
    *found = (belongings){notes, memories};
    return THRONG_OK;
}

/* One walk over an agent's state serves both ways. */
typedef struct {
    parcel *out; /* NULL to read */
    const char *in;
    throng_status status;
} carrier;

static void carry(carrier *c, void *data, size_t bytes) {
    if (!c->out) {
        memcpy(data, c->in, bytes);
        c->in += bytes;
    } else if (c->status == THRONG_OK) {
        c->status = throng_append(c->out, data, bytes);
    }
}

static void carry_belongings(throng_world *world, const belongings *kept, size_t slot, passage how,
                             carrier *c) {
    word *const *host = world->store.host;
    if (how == AS_GUEST && !c->out) host[COLUMN_SEAT][slot].whole = (int32_t)slot;
    if (kept->notes)
        carry(c, kept->notes + (size_t)host[COLUMN_SEAT][slot].whole * NOTE_WORDS,
              NOTE_WORDS * sizeof(word));
    if (how != AS_MIGRANT || c->status != THRONG_OK) return;
    c->status = c->out ? throng_pack_lodged(world, slot, c->out)
                       : throng_unpack_lodged(world, slot, &c->in);
    carry(c, &throng_enrol(&world->split->owned, (uint32_t)host[COLUMN_ID][slot].whole)->due,
          sizeof(double));
    const int place = kept->memories ? world->store.host[COLUMN_MEMORY][slot].whole - 1 : -1;
    for (int row = 0; place >= 0 && row < world->params.memory.rows; ++row)
        carry(c, memory_row(kept->memories + MEMORY_AT(&world->params.memory, place), row),
              sizeof(word));
}

throng_status throng_pack_agents(throng_world *world, const parcel *slots, passage how,
                                 parcel *out) {
    const int32_t *slot = (const int32_t *)slots->data;
    const size_t count = slots->size / sizeof *slot;
    if (!count) return THRONG_OK;
    word *words = throng_extend(
        out, (1 + count * (size_t)__builtin_popcountll(world->params.varying)) * sizeof(word));
    if (!words) return OUT_OF_MEMORY();
    words++->whole = (int32_t)count;
    for (column_set left = world->params.varying; left; left &= left - 1)
        for (size_t i = 0; i < count; ++i)
            *words++ = world->store.host[__builtin_ctzll(left)][slot[i]];

    belongings kept;
    THRONG_TRY(open_belongings(world, how, &kept));
    carrier c = {.out = out};
    for (size_t i = 0; i < count; ++i) carry_belongings(world, &kept, (size_t)slot[i], how, &c);
    return c.status;
}

size_t throng_packed_count(const char *packed) { return (size_t)((const word *)packed)->whole; }

/* Gives the newcomers that have a memory the places that no agent before them uses. */
static throng_status house_memories(throng_world *world, size_t first, size_t count) {
    word *places = world->store.host[COLUMN_MEMORY];
    bool *taken = calloc(world->store.capacity + 1, sizeof *taken);
    if (!taken) return OUT_OF_MEMORY();
    for (size_t slot = 0; slot < first; ++slot) taken[places[slot].whole] = true;
    int32_t next = 1;
    for (size_t slot = first; slot < first + count; ++slot) {
        while (taken[next]) ++next;
        if (places[slot].whole) places[slot].whole = next++;
    }
    free(taken);
    return THRONG_OK;
}

throng_status throng_unpack_agents(throng_world *world, const char *packed, passage how,
                                   size_t first) {
    const size_t count = throng_packed_count(packed);
    carrier c = {.in = packed + sizeof(word)};
    for (column_set left = world->params.varying; left; left &= left - 1)
        carry(&c, world->store.host[__builtin_ctzll(left)] + first, count * sizeof(word));

    belongings kept;
    THRONG_TRY(open_belongings(world, how, &kept));
    if (kept.memories) THRONG_TRY(house_memories(world, first, count));
    if (how == AS_MIGRANT) THRONG_TRY(throng_reserve_roster(&world->split->owned, count));
    for (size_t i = 0; i < count; ++i) carry_belongings(world, &kept, first + i, how, &c);
    return c.status;
}
