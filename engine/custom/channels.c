/* Reading the values that agents log. */
#include "engine/support/error.h"
#include "engine/world/world.h"

/* Among those of users' algorithms, or -1 for the Lyapunov value. */
static int own_channel(const throng_world *world, int channel_index) {
    return channel_index - !!(world->kits.needs.features & FEATURE_FLOCKS);
}

const char *throng_world_get_channel_name(const throng_world *world, int channel_index) {
    if (!world || channel_index < 0) return NULL;
    const int own = own_channel(world, channel_index);
    if (own < 0) return "lyapunov";
    return own < world->custom.channel_count ? world->custom.channels[own].name : NULL;
}

throng_status throng_world_get_channel(throng_world *world, int channel_index,
                                       const throng_agent_id *ids, size_t count, double *values) {
    if (count) REQUIRE(values);
    THRONG_TRY(throng_world_prepare(world));
    if (!throng_world_get_channel_name(world, channel_index))
        return INVALID("there is no channel %d in this world", channel_index);
    selection chosen;
    THRONG_TRY(throng_select(world, ids, count, &chosen));
    THRONG_TRY(throng_store_open(world,
                                 COLUMN_BIT(COLUMN_LYAPUNOV) | COLUMN_BIT(COLUMN_MEMORY) |
                                     COLUMN_BIT(COLUMN_KIT) | COLUMN_BIT(COLUMN_ALGORITHM),
                                 false));
    const int own = own_channel(world, channel_index);
    void *notes = NULL;
    if (own >= 0 && world->store.sizes[BUFFER_NOTES])
        THRONG_TRY(throng_store_map(world, BUFFER_NOTES, false, &notes));
    for (size_t i = 0; i < count; ++i) {
        const size_t slot = next_slot(&chosen);
        values[i] = NAN;
        if (own < 0 && throng_kit_is_restless(throng_kit_at(world, slot)) &&
            throng_store_get(world, COLUMN_MEMORY, slot).whole)
            values[i] = throng_store_get(world, COLUMN_LYAPUNOV, slot).real;
        if (notes && throng_store_get(world, COLUMN_ALGORITHM, slot).whole ==
                         world->custom.channels[own].algorithm)
            values[i] = ((const float *)notes)[(world->split ? slot : chosen.index) * NOTE_WORDS +
                                               (size_t)world->custom.channels[own].note];
    }
    return THRONG_OK;
}
