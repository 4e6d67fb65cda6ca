/* Fetching agents to every rank, so that the code that reads a world can read a split one. The
 * ranks have the same guests, so they agree on when there is nothing to fetch. */
#include "engine/support/error.h"
#include "engine/world/world.h"

static uint32_t nth_index(const throng_agent_id *ids, size_t nth) {
    return (uint32_t)(ids ? ids[nth] : nth);
}

static void find_owned_slots(throng_world *world) {
    for (size_t slot = 0; slot < agent_count(world); ++slot)
        if (!is_ghost(world, slot))
            throng_look_up(&world->split->owned, (uint32_t)world->store.host[COLUMN_ID][slot].whole)
                ->slot = (int32_t)slot;
    world->ids.stale = false;
}

/* Enrols them all as guests, and packs those that this rank owns. */
static throng_status invite(throng_world *world, const throng_agent_id *ids, size_t count,
                            parcel *slots, parcel *packed) {
    split_state *split = world->split;
    throng_clear_roster(&split->guests);
    THRONG_TRY(throng_reserve_roster(&split->guests, count));
    THRONG_TRY(throng_store_reserve(world, agent_count(world) + count, 0));
    if (world->params.features & FEATURE_NOTES) THRONG_TRY(throng_prepare_notes(world));
    THRONG_TRY(throng_store_open(world, ALL_COLUMNS, true));
    if (world->ids.stale) find_owned_slots(world);
    for (size_t i = 0; i < count; ++i) {
        const size_t before = split->guests.count;
        throng_enrol(&split->guests, nth_index(ids, i));
        const roster_entry *own = throng_look_up(&split->owned, nth_index(ids, i));
        if (own && split->guests.count > before)
            THRONG_TRY(throng_append(slots, &own->slot, sizeof own->slot));
    }
    return throng_pack_agents(world, slots, AS_GUEST, packed);
}

static throng_status seat(throng_world *world) {
    const post_office *post = &world->split->post;
    size_t slot = agent_count(world);
    for (int rank = 0; rank < post->ranks.count; ++rank) {
        if (!post->sizes[rank]) continue;
        const char *packed = post->gathered.data + post->offsets[rank];
        THRONG_TRY(throng_unpack_agents(world, packed, AS_GUEST, slot));
        for (const size_t end = slot + throng_packed_count(packed); slot < end; ++slot)
            throng_look_up(&world->split->guests,
                           (uint32_t)world->store.host[COLUMN_ID][slot].whole)
                ->slot = (int32_t)slot;
    }
    return THRONG_OK;
}

throng_status throng_fetch_guests(throng_world *world, const throng_agent_id *ids, size_t count) {
    split_state *split = world->split;
    size_t here = 0;
    while (!world->ids.stale && here < count &&
           throng_look_up(&split->guests, nth_index(ids, here)))
        ++here;
    if (here == count) return THRONG_OK;

    /* This rank's own parcels are free, since it never sends to itself. */
    parcel *slots = &split->peers[rank_of(&split->post)].slots,
           *packed = split->post.outgoing + rank_of(&split->post);
    const void *all;
    size_t total;
    throng_status status = invite(world, ids, count, slots, packed);
    if (status == THRONG_OK)
        status = throng_gather_lists(&split->post, packed->data, packed->size, &all, &total);
    slots->size = packed->size = 0;
    if (status == THRONG_OK) status = seat(world);
    if (status != THRONG_OK) throng_clear_roster(&split->guests);
    return status;
}
