/* The second half of a round: a worker merges into its shards what all workers have made.
 *
 * It goes in short passes over a chunk of successors. Each pass has no branch that hangs on the
 * data, and keeps its loads apart from its stores, so that many cache misses overlap. */
#include "engine/planning/search.h"

typedef struct {
    uint64_t key;
    cell_line *home;
    uint32_t rank, shard;
    int slot;
} successor;

typedef struct {
    int count;
    successor items[SPARE_CELLS];
    int left;
    uint16_t kept[SPARE_CELLS]; /* the items that are still in the running */
    bool keeps[SPARE_CELLS];
} chunk;

static inline throng_status file_node(const search *s, int number, float *node, uint32_t local,
                                      uint32_t rank, float estimate) {
    shard *owner = s->shards + number;
    if ((rank & IN_GOAL) == IN_GOAL) {
        if (node[NODE_COST] < owner->arrival.value)
            owner->arrival = (marked_node){id_of(s, number, local), node[NODE_COST]};
        return THRONG_OK;
    }
    if (estimate <= owner->closest.value)
        owner->closest = (marked_node){id_of(s, number, local), estimate};
    if (link_of(node) & NODE_DONE) return THRONG_OK;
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

/* Takes the next successors of those shards, and returns the slot after them. */
static int pick(const search *s, const plan_worker *from, int slot, int first, int end, chunk *c) {
    const slot_word *fates = slot_words(from, SLOT_FATE);
    int slots[SPARE_CELLS], count = 0;
    for (const int last = slot_count(from); slot < last && count < SPARE_CELLS; ++slot) {
        slots[count] = slot;
        count += fates[slot] - (uint32_t)first < (uint32_t)(end - first);
    }
    for (int i = 0; i < count; ++i) {
        const uint64_t key = slot_key(from, slots[i]);
        const uint32_t number = fates[slots[i]];
        c->items[i] = (successor){key, home_line(&s->shards[number].cells, key),
                                  slot_words(from, SLOT_RANK)[slots[i]], number, slots[i]};
        fetch_early(c->items[i].home);
        c->kept[i] = (uint16_t)i;
    }
    c->count = c->left = count;
    return slot;
}

static void thin_out(chunk *c) {
    int left = 0;
    for (int i = 0; i < c->left; ++i) {
        c->kept[left] = c->kept[i];
        left += c->keeps[i];
    }
    c->left = left;
}

/* Most successors find a better node in the first line that they look at. */
static void drop_beaten(chunk *c) {
    for (int i = 0; i < c->count; ++i) {
        const successor *next = c->items + i;
        const uint32_t match = match_in(next->home, next->key);
        const uint32_t old = next->home->merit[match - (match > 0)];
        c->keeps[i] = !match | beats(merit_of(next->rank), old);
        fetch_early(next->home + (!match & (next->home->count == LINE_CELLS)));
    }
    thin_out(c);
}

static void claim_cells(const search *s, plan_worker *w, chunk *c) {
    uint32_t reopened = 0;
    for (int i = 0; i < c->left; ++i) {
        const successor *next = c->items + c->kept[i];
        uint32_t wins;
        const uint32_t old = claim_cell(&s->shards[next->shard].cells, next->home, next->key,
                                        merit_of(next->rank), &wins);
        reopened += old >> 31 & wins;
        c->keeps[i] = wins;
    }
    thin_out(c);
    w->counts.reopened += reopened;
    w->counts.pruned += (uint64_t)(c->count - c->left);
}

static throng_status make_nodes(search *s, const plan_worker *from, const chunk *c) {
    const size_t stride = (size_t)from->params.slot_stride, words = (size_t)s->settings->node_words;
    const float *rows = slot_floats(from, SLOT_NODE), *estimates = slot_floats(from, SLOT_ESTIMATE);
    for (int i = 0; i < c->left; ++i) {
        const successor *next = c->items + c->kept[i];
        shard *owner = s->shards + next->shard;
        if (owner->last_page_count == s->page_nodes) THRONG_TRY(add_node_page(s, owner));
        const uint32_t local = end_of_nodes(owner);
        float *node = node_in(s, owner, local);
        owner->last_page_count += 1;
        fetch_early((char *)node + 256);
        for (size_t j = 0; j < words; ++j) node[j] = rows[j * stride + (size_t)next->slot];
        THRONG_TRY(file_node(s, (int)next->shard, node, local, next->rank, estimates[next->slot]));
    }
    return THRONG_OK;
}

throng_status throng_merge_batch(search *s, plan_worker *w, const plan_worker *from, int first,
                                 int end) {
    for (int slot = 0; slot < slot_count(from);) {
        chunk c;
        slot = pick(s, from, slot, first, end, &c);
        drop_beaten(&c);
        claim_cells(s, w, &c);
        THRONG_TRY(make_nodes(s, from, &c));
        for (shard *owner = s->shards + first; owner < s->shards + end; ++owner)
            if (owner->cells.count > owner->cells.most)
                THRONG_TRY(throng_grow_cells(&owner->cells, &s->pool));
    }
    return THRONG_OK;
}
