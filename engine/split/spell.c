/* Between two spells: balancing the regions, handing agents over, and choosing the ghosts. */
#include <stdlib.h>

#include "engine/support/error.h"
#include "engine/world/prepare.h"

/* The samples give each rank its share within about 1%, for up to a few hundred ranks. */
enum { SAMPLES_A_RANK = 8192, MOST_SAMPLES = 1 << 22 };
#define TOLERATED_EXCESS 0.03

/* That a rank packs at a time, so that a new cut takes little memory. */
enum { MOST_MIGRANTS = 1 << 15 };
enum { NO_SEAT = -1 };

static location location_at(const throng_world *world, size_t slot) {
    word *const *axes = world->store.host + COLUMN_POSITION;
    return (location){{axes[0][slot].real, axes[1][slot].real, axes[2] ? axes[2][slot].real : 0}};
}

/* An agent that has left stays with its last rank, and is nobody's ghost. */
static bool is_gone(const throng_world *world, size_t slot) {
    return world->store.host[COLUMN_FLAGS][slot].whole & FLAG_GONE;
}

static bool holds(const region *box, location place) {
    bool inside = true;
    for (int axis = 0; axis < AXES; ++axis)
        inside &= (place.at[axis] >= box->low.at[axis]) & (place.at[axis] < box->high.at[axis]);
    return inside;
}

/* The swarm as a whole stays the same, and so do its extremes. */
static void set_count(throng_world *world, size_t count) {
    throng_store_set_count(world, count);
    world->agents_changed = world->outliers_chosen = false;
    world->ids.stale = true;
}

/* The last agent fills the hole. */
static void drop_slot(throng_world *world, size_t slot, size_t last) {
    for (column_set left = world->params.varying; left; left &= left - 1) {
        word *column = world->store.host[__builtin_ctzll(left)];
        column[slot] = column[last];
    }
}

/* Returns how many are left that are not gone. */
static uint64_t drop_ghosts(throng_world *world) {
    size_t count = agent_count(world), present = 0;
    for (size_t slot = count; slot-- > 0;) {
        if (is_ghost(world, slot))
            drop_slot(world, slot, --count);
        else
            present += !is_gone(world, slot);
    }
    set_count(world, count);
    return present;
}

static throng_status cut_anew(throng_world *world, uint64_t swarm, parcel *samples) {
    split_state *split = world->split;
    const int ranks = split->post.ranks.count;
    const size_t stride = swarm / LESSER((size_t)ranks * SAMPLES_A_RANK, MOST_SAMPLES) + 1;
    for (size_t first = 0; first < agent_count(world); first += stride) {
        /* Golden steps do not fall in with the rows of a lattice. */
        const size_t slot = first + ((uint64_t)(uint32_t)(first * 0x9e3779b9U) * stride >> 32);
        if (slot >= agent_count(world) || is_gone(world, slot)) continue;
        const location place = location_at(world, slot);
        THRONG_TRY(throng_append(samples, &place, sizeof place));
    }
    const void *all;
    size_t bytes;
    THRONG_TRY(throng_gather_lists(&split->post, samples->data, samples->size, &all, &bytes));
    split->info.rebalances += split->begun;
    return throng_choose_cuts(split->cuts, ranks, dimensions_of(world),
                              (location *)split->post.gathered.data, bytes / sizeof(location));
}

static throng_status balance(throng_world *world, uint64_t present) {
    post_office *post = &world->split->post;
    const void *all;
    THRONG_TRY(throng_gather(post, &present, sizeof present, &all));
    uint64_t swarm = 0, most = 0;
    for (int rank = 0; rank < post->ranks.count; ++rank) {
        swarm += ((const uint64_t *)all)[rank];
        most = GREATER(most, ((const uint64_t *)all)[rank]);
    }
    if (world->split->begun &&
        (double)most <= (double)swarm / post->ranks.count * (1 + TOLERATED_EXCESS) + 1)
        return THRONG_OK;
    parcel samples = {0};
    const throng_status status = cut_anew(world, swarm, &samples);
    free(samples.data);
    return status;
}

static throng_status pack_for_peers(throng_world *world, passage how) {
    split_state *split = world->split;
    for (int rank = 0; rank < split->post.ranks.count; ++rank)
        THRONG_TRY(
            throng_pack_agents(world, &split->peers[rank].slots, how, split->post.outgoing + rank));
    return THRONG_OK;
}

static void forget_peers(split_state *split) {
    for (int rank = 0; rank < split->post.ranks.count; ++rank)
        split->peers[rank].slots.size = split->peers[rank].ghosts = 0;
}

/* Appends what has come from one rank. */
static throng_status take_in(throng_world *world, const parcel *incoming, passage how) {
    if (!incoming->size) return THRONG_OK;
    const size_t first = agent_count(world), end = first + throng_packed_count(incoming->data);
    THRONG_TRY(throng_store_reserve(world, end, 0));
    if (world->params.features & FEATURE_BELIEFS) THRONG_TRY(throng_prepare_memories(world));
    THRONG_TRY(throng_store_open(world, ALL_COLUMNS, true));
    THRONG_TRY(throng_unpack_agents(world, incoming->data, how, first));
    set_count(world, end);
    return THRONG_OK;
}

/* Sends off some of those below `unseen` that are in another region. `leaving` is for their slots.
 */
static throng_status send_migrants(throng_world *world, size_t *unseen, int32_t *leaving) {
    split_state *split = world->split;
    const throng_ranks *ranks = &split->post.ranks;
    const region own = throng_region_of(split->cuts, ranks->count, ranks->rank);
    forget_peers(split);
    size_t count = 0, slot = *unseen;
    while (slot && count < MOST_MIGRANTS) {
        const location place = location_at(world, --slot);
        if (holds(&own, place) || is_gone(world, slot)) continue;
        throng_ranks_near(split->cuts, ranks->count, place, 0, split->nearby);
        if (*split->nearby == ranks->rank) continue;
        leaving[count] = (int32_t)slot;
        THRONG_TRY(
            throng_append(&split->peers[*split->nearby].slots, leaving + count++, sizeof *leaving));
    }
    *unseen = slot;
    THRONG_TRY(pack_for_peers(world, AS_MIGRANT));
    for (size_t i = 0; i < count; ++i) {
        const uint32_t id = (uint32_t)world->store.host[COLUMN_ID][leaving[i]].whole;
        throng_strike_off(&split->owned, throng_look_up(&split->owned, id));
        drop_slot(world, (size_t)leaving[i], agent_count(world) - 1 - i);
    }
    set_count(world, agent_count(world) - count);
    if (split->begun) split->handovers += count;
    return throng_trade(&split->post);
}

static throng_status migrate(throng_world *world, int32_t *leaving) {
    post_office *post = &world->split->post;
    size_t unseen = agent_count(world);
    for (uint64_t left = 1; left;) {
        THRONG_TRY(send_migrants(world, &unseen, leaving));
        for (int rank = 0; rank < post->ranks.count; ++rank)
            THRONG_TRY(take_in(world, post->incoming + rank, AS_MIGRANT));
        left = unseen;
        THRONG_TRY(throng_sum_over_ranks(post, &left, 1));
    }
    return THRONG_OK;
}

/* Far from the origin, rounding can make a move longer than its speed allows. */
static float with_rounding(float halo, location place) {
    return halo + (fabsf(place.at[0]) + fabsf(place.at[1]) + fabsf(place.at[2])) * 0x1p-20f;
}

/* Gives a seat to each agent that is near another region, and lists it for those. */
static throng_status list_border(throng_world *world, int32_t *seats) {
    split_state *split = world->split;
    const throng_ranks *ranks = &split->post.ranks;
    const region own = throng_region_of(split->cuts, ranks->count, ranks->rank);
    forget_peers(split);
    split->border_rows = 0;
    for (int32_t slot = 0; slot < world->params.agents.count; ++slot) {
        const location place = location_at(world, (size_t)slot);
        const float reach = with_rounding(split->halo, place);
        bool is_inner = true;
        for (int axis = 0; axis < AXES; ++axis)
            is_inner &= (place.at[axis] - reach >= own.low.at[axis]) &
                        (place.at[axis] + reach < own.high.at[axis]);
        seats[slot] = NO_SEAT;
        if (is_inner || is_gone(world, (size_t)slot)) continue;
        seats[slot] = (int32_t)split->border_rows++;
        for (int i = throng_ranks_near(split->cuts, ranks->count, place, reach, split->nearby);
             i--;)
            if (split->nearby[i] != ranks->rank)
                THRONG_TRY(
                    throng_append(&split->peers[split->nearby[i]].slots, &slot, sizeof slot));
    }
    return THRONG_OK;
}

static throng_status share_border(throng_world *world, const int32_t *seats) {
    split_state *split = world->split;
    THRONG_TRY(pack_for_peers(world, AS_GHOST));
    THRONG_TRY(throng_trade(&split->post));
    split->ghosts = 0;
    for (int rank = 0; rank < split->post.ranks.count; ++rank) {
        peer *other = split->peers + rank;
        int32_t *rows = (int32_t *)other->slots.data;
        for (size_t i = 0; i < other->slots.size / sizeof *rows; ++i) rows[i] = seats[rows[i]];

        const size_t first = agent_count(world);
        THRONG_TRY(take_in(world, split->post.incoming + rank, AS_GHOST));
        other->ghosts = agent_count(world) - first;
        word *const *host = world->store.host;
        for (size_t slot = first; slot < agent_count(world); ++slot) {
            host[COLUMN_FLAGS][slot].whole |= FLAG_GHOST;
            host[COLUMN_SEAT][slot].whole = (int32_t)(split->border_rows + split->ghosts++);
            if (host[COLUMN_MEMORY]) host[COLUMN_MEMORY][slot].whole = 0;
        }
    }
    return THRONG_OK;
}

static throng_status choose_ghosts(throng_world *world) {
    split_state *split = world->split;
    const size_t owned = agent_count(world);
    split->seats.size = 0;
    int32_t *seats = throng_extend(&split->seats, owned * sizeof *seats);
    if (!seats) return OUT_OF_MEMORY();
    THRONG_TRY(list_border(world, seats));
    THRONG_TRY(share_border(world, seats));
    int32_t next = world->params.border.rows = (int)(split->border_rows + split->ghosts);
    for (size_t slot = 0; slot < owned; ++slot)
        if (seats[slot] == NO_SEAT) seats[slot] = next++;
    return throng_take_seats(world, seats);
}

throng_status throng_begin_spell(throng_world *world) {
    split_state *split = world->split;
    THRONG_TRY(throng_store_open(world, ALL_COLUMNS, true));
    THRONG_TRY(balance(world, drop_ghosts(world)));
    THRONG_TRY(throng_leave_seats(world));
    int32_t *leaving = malloc(MOST_MIGRANTS * sizeof *leaving);
    const throng_status status = leaving ? migrate(world, leaving) : OUT_OF_MEMORY();
    free(leaving);
    THRONG_TRY(status);

    THRONG_TRY(throng_plan_spell(world));
    THRONG_TRY(choose_ghosts(world));
    if (!split->begun) THRONG_TRY(throng_tune_from_sample(world));
    split->begun = true;
    THRONG_TRY(throng_prepare_outliers(world));
    return throng_reserve_workers(world, agent_count(world), world->params.most_neighbors);
}

throng_status throng_continue_spell(throng_world *world) {
    split_state *split = world->split;
    if (!split->steps_left) THRONG_TRY(throng_begin_spell(world));
    split->steps_left -= 1;
    split->ghost_steps += split->ghosts;
    return THRONG_OK;
}
