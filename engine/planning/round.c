/* A worker's two halves of a round: expanding its shards' best nodes, and merging into its shards
 * what all workers have made. Each touches memory in a pass of its own, fetched ahead. */
#define DIMENSIONS 2
#include "kernels/lanes/single.h"

#include "engine/planning/search.h"
#include "engine/support/system.h"
#include "kernels/planning/cell.h"

enum { POP_CHUNK = 128, MERGE_CHUNK = 2048, LOOK_AHEAD = 24 };

uint64_t throng_key_of(const search *s, const float *node) {
    const cell_keyw key = cell_key(&s->params, node + NODE_STATE, 1);
    return (uint64_t)key.second << 32 | key.first;
}

/* Only what ranks below this can lead to a cheaper arrival. */
static uint64_t rank_bound(const search *s) {
    return (uint64_t)rank_of(LESSER(s->best.value, FAR / 2), 0) << 32;
}

/* A node is passed over if a cheaper one has taken its cell since it was queued. */
static void take_parents(search *s, plan_worker *w, int number, const uint64_t *entries,
                         int count) {
    const shard *owner = s->shards + number;
    float *nodes[POP_CHUNK];
    uint64_t keys[POP_CHUNK];
    for (int i = 0; i < count; ++i) {
        nodes[i] = node_in(s, owner, (uint32_t)entries[i]);
        fetch_early(nodes[i]);
        fetch_early(nodes[i] + s->settings->node_words - 1);
    }
    for (int i = 0; i < count; ++i) {
        keys[i] = throng_key_of(s, nodes[i]);
        fetch_early(line_at(&owner->cells, home_of(&owner->cells, keys[i])));
    }
    for (int i = 0; i < count; ++i) {
        uint32_t *merit = merit_held(&owner->cells, keys[i], nodes[i][NODE_COST]);
        set_link(nodes[i], link_of(nodes[i]) | NODE_UNQUEUED | (merit ? NODE_EXPANDED : 0));
        if (!merit) continue;
        *merit |= CELL_CLOSED;
        throng_add_parent(s, w, nodes[i], id_of(s, number, (uint32_t)entries[i]));
    }
}

static throng_status pop_shard(search *s, plan_worker *w, int number, int quota) {
    open_queue *queue = &s->shards[number].queue;
    const uint64_t bound = rank_bound(s);
    for (const int end = w->params.parents + quota; w->params.parents < end;) {
        uint64_t entries[POP_CHUNK];
        const int wanted = LESSER(end - w->params.parents, POP_CHUNK);
        const int taken = (int)throng_take_least(queue, (size_t)wanted, entries);
        int useful = 0;
        for (int i = 0; i < taken; ++i) {
            if (entries[i] < bound)
                entries[useful++] = entries[i];
            else
                THRONG_TRY(push_key(queue, entries[i]));
        }
        take_parents(s, w, number, entries, useful);
        if (useful < wanted) break;
    }
    return THRONG_OK;
}

static void count_slots(plan_worker *w) {
    const slot_word *fates = slot_words(w, SLOT_FATE), *travels = slot_words(w, SLOT_TRAVEL);
    const int count = slot_count(w);
    int invalid = 0, collided = 0, longest = float_bits(w->longest_travel);
    for (int slot = 0; slot < count; ++slot) {
        invalid += fates[slot] == FATE_INVALID;
        collided += fates[slot] == FATE_COLLIDED;
        longest = GREATER(longest, (int)travels[slot]);
    }
    w->longest_travel = bits_float(longest);
    w->counts.expansions += (uint64_t)w->params.parents;
    w->counts.invalid += (uint64_t)invalid;
    w->counts.collided += (uint64_t)collided;
}

static void find_nearest(plan_worker *w) {
    const float *estimates = slot_floats(w, SLOT_ESTIMATE);
    for (int slot = 0; slot < slot_count(w); ++slot)
        if (slot_words(w, SLOT_FATE)[slot] < FATE_INVALID && estimates[slot] < w->nearest.value)
            w->nearest = (marked_node){slot_words(w, SLOT_NODE + NODE_LINK)[slot] >> LINK_SHIFT,
                                       estimates[slot]};
}

throng_status throng_expand_shards(search *s, plan_worker *w, int first, int end, int round_size) {
    const double start = s->settings->profile ? throng_seconds() : 0;
    const int each = round_size >> s->shard_bits, extra = round_size & s->params.shard_mask;
    THRONG_TRY(throng_begin_batch(s, w, (each + (extra > 0)) * (end - first)));
    for (int number = first; number < end; ++number) {
        const int turn =
            (int)(((uint64_t)number + s->profile.rounds) & (uint64_t)s->params.shard_mask);
        THRONG_TRY(pop_shard(s, w, number, each + (turn < extra)));
    }
    if (s->settings->profile) w->counts.stage_seconds[THRONG_STAGE_POP] += throng_seconds() - start;
    THRONG_TRY(throng_run_stages(s, w, PLAN_PROPAGATE, PLAN_ASSESS));
    count_slots(w);
    if (s->settings->model == MODEL_car) find_nearest(w);
    return THRONG_OK;
}

static inline throng_status file_node(const search *s, int number, float *node, uint32_t local,
                                      uint32_t rank, float estimate) {
    shard *owner = s->shards + number;
    if (rank == (uint32_t)GOAL_RANK) {
        set_link(node, link_of(node) | NODE_UNQUEUED);
        if (node[NODE_COST] < owner->arrival.value)
            owner->arrival = (marked_node){id_of(s, number, local), node[NODE_COST]};
        return THRONG_OK;
    }
    if (estimate <= owner->closest.value)
        owner->closest = (marked_node){id_of(s, number, local), estimate};
    if (link_of(node) & NODE_UNQUEUED) return THRONG_OK;
    return push_key(&owner->queue, (uint64_t)rank << 32 | local);
}

throng_status throng_file_node(search *s, int shard_number, uint32_t local, uint32_t rank,
                               float estimate) {
    return file_node(s, shard_number, node_in(s, s->shards + shard_number, local), local, rank,
                     estimate);
}

static throng_status add_node_page(search *s, shard *owner) {
    if (owner->nodes.count + 1 >= (size_t)NO_NODE >> (PLACE_BITS + s->shard_bits))
        return OUT_OF_MEMORY();
    THRONG_TRY(throng_add_page(&s->pool, &owner->nodes));
    owner->last_page_count = 0;
    return THRONG_OK;
}

static throng_status make_nodes(search *s, const plan_worker *from, const int *slots, int count) {
    const size_t stride = (size_t)from->params.slot_stride, words = (size_t)s->settings->node_words;
    const slot_word *fates = slot_words(from, SLOT_FATE), *ranks = slot_words(from, SLOT_RANK);
    const float *rows = slot_floats(from, SLOT_NODE), *estimates = slot_floats(from, SLOT_ESTIMATE);
    for (int i = 0; i < count; ++i) {
        const int slot = slots[i], number = (int)fates[slot];
        shard *owner = s->shards + number;
        if (owner->last_page_count == s->page_nodes) THRONG_TRY(add_node_page(s, owner));
        const uint32_t local = end_of_nodes(owner);
        float *node = node_in(s, owner, local);
        owner->last_page_count += 1;
        for (size_t j = 0; j < words; ++j) node[j] = rows[j * stride + (size_t)slot];
        THRONG_TRY(file_node(s, number, node, local, ranks[slot], estimates[slot]));
    }
    return THRONG_OK;
}

/* Keeps in `slots` those that take their cell or reach the goal, and returns how many. */
static throng_status claim_cells(search *s, plan_worker *w, const plan_worker *from, int *slots,
                                 int *count) {
    const slot_word *fates = slot_words(from, SLOT_FATE), *ranks = slot_words(from, SLOT_RANK);
    const slot_word *low = slot_words(from, SLOT_KEY), *high = slot_words(from, SLOT_KEY + 1);
    const float *costs = slot_floats(from, SLOT_NODE + NODE_COST);
    shard *shards = s->shards;
    int winners = 0, reopened = 0;
    for (int i = -LOOK_AHEAD, end = *count; i < end; ++i) {
        if (i + LOOK_AHEAD < end) {
            const int later = slots[i + LOOK_AHEAD];
            const cell_table *table = &shards[fates[later]].cells;
            fetch_early(line_at(table, home_of(table, (uint64_t)high[later] << 32)));
        }
        if (i < 0) continue;
        const int slot = slots[winners] = slots[i];
        if (ranks[slot] == (uint32_t)GOAL_RANK) {
            winners += 1;
            continue;
        }
        cell_table *table = &shards[fates[slot]].cells;
        if (table->count >= table->most) THRONG_TRY(throng_grow_cells(table, &s->pool));
        const uint64_t key = (uint64_t)high[slot] << 32 | low[slot];
        const cell_place place = find_cell(table, key);
        const uint32_t old = place.line->merit[place.at], merit = merit_of(costs[slot]);
        const uint32_t wins = merit > (old & ~CELL_CLOSED) + MERIT_TIE;
        const uint32_t is_new = place.at == place.line->count;
        place.line->key[place.at] = key;
        place.line->merit[place.at] = old ^ ((old ^ merit) & -wins);
        place.line->count += is_new;
        table->count += is_new;
        reopened += (int)(wins & old >> 31);
        winners += (int)wins;
    }
    w->counts.reopened += (uint64_t)reopened;
    w->counts.pruned += (uint64_t)(*count - winners);
    *count = winners;
    return THRONG_OK;
}

throng_status throng_merge_batch(search *s, plan_worker *w, const plan_worker *from, int first,
                                 int end) {
    const slot_word *fates = slot_words(from, SLOT_FATE);
    for (int slot = 0, last = slot_count(from); slot < last;) {
        int slots[MERGE_CHUNK], count = 0;
        for (const int stop = LESSER(slot + MERGE_CHUNK, last); slot < stop; ++slot) {
            slots[count] = slot;
            count += fates[slot] - (uint32_t)first < (uint32_t)(end - first);
        }
        THRONG_TRY(claim_cells(s, w, from, slots, &count));
        THRONG_TRY(make_nodes(s, from, slots, count));
    }
    return THRONG_OK;
}
