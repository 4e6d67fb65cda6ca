/* The first half of a round: a worker pops its shards' best nodes, and expands them. */
#define DIMENSIONS 2
#include "kernels/lanes/single.h"

#include "engine/planning/search.h"
#include "engine/support/system.h"
#include "kernels/planning/cell.h"

enum { POP_CHUNK = 128 };

uint64_t throng_key_of(const search *s, const float *node) {
    const cell_keyw key = cell_key(&s->params, node + NODE_STATE, 1);
    return (uint64_t)key.second << 32 | key.first;
}

/* Only what ranks below this can lead to a cheaper arrival. */
static uint64_t rank_bound(const search *s) {
    return (uint64_t)rank_of(LESSER(s->best.value, FAR / 2), 0) << 32;
}

/* A node is passed over if a better one has taken its cell since it was queued. */
static void take_parents(search *s, plan_worker *w, int number, const uint64_t *entries,
                         int count) {
    const shard *owner = s->shards + number;
    float *nodes[POP_CHUNK];
    uint64_t keys[POP_CHUNK];
    cell_line *homes[POP_CHUNK];
    for (int i = 0; i < count; ++i) {
        nodes[i] = node_in(s, owner, (uint32_t)entries[i]);
        fetch_early(nodes[i]);
        fetch_early(nodes[i] + s->settings->node_words - 1);
    }
    for (int i = 0; i < count; ++i) {
        keys[i] = throng_key_of(s, nodes[i]);
        fetch_early(homes[i] = home_line(&owner->cells, keys[i]));
    }
    uint32_t *merits[POP_CHUNK];
    for (int i = 0; i < count; ++i) {
        const cell_place place = find_cell(&owner->cells, homes[i], keys[i]);
        merits[i] = place.line->merit + place.at;
    }
    int live[POP_CHUNK] = {0}, living = 0;
    for (int i = 0; i < count; ++i) {
        live[living] = i;
        living += (*merits[i] & ~CELL_CLOSED) == merit_of((uint32_t)(entries[i] >> 32));
    }
    for (const int *i = live; i < live + living; ++i) {
        *merits[*i] |= CELL_CLOSED;
        set_link(nodes[*i], link_of(nodes[*i]) | NODE_EXPANDED | NODE_DONE);
        throng_add_parent(s, w, nodes[*i], id_of(s, number, (uint32_t)entries[*i]));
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
    size_t most = 0;
    for (int number = first; number < end; ++number)
        most += LESSER((size_t)each + 1, queue_length(&s->shards[number].queue));
    THRONG_TRY(throng_begin_batch(s, w, (int)most));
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
