/* Repairs a search after its obstacles have changed, as Lifelong Planning A* does (Koenig,
 * Likhachev and Furcy, 2004), for a tree whose nodes cannot move to another parent.
 *
 * An edge that now collides takes its subtree with it, and their cells are free again: these are
 * the cells whose cost has risen. Expanded nodes within an edge of such a cell, or of an obstacle
 * that has gone, return to the queue. Their successors then fill the free cells and reopen those
 * that have become cheaper. All else stays as it was. */
#include <stdlib.h>

#include "engine/planning/car.h"
#include "engine/planning/planner.h"
#include "engine/planning/zone.h"
#include "engine/support/system.h"
#include "kernels/search/merge.h"

/* A change can raise the least cost a little everywhere, and to prove a path the cheapest would
 * then take much of a new search. With this on the estimates, it is enough to be within 1%. */
#define REPAIR_WEIGHT 1.009f

enum { BATCH_SLOTS = 1 << 13 };
/* Cells are fetched this many ahead of their use. */
enum { LOOK_AHEAD = 32 };
/* A fate of 0 is not yet known. */
enum { KEPT = 1, CUT };

typedef struct {
    search *s;
    zone threatened;  /* edges that begin or end here may meet a new obstacle */
    zone hopeful;     /* nodes here may have a successor that they lacked */
    uint64_t *broken; /* edges that collide: their parent, and a hash of their end */
    size_t broken_count, broken_capacity;
    uint32_t *fates[MOST_SHARDS]; /* by node; at last its new place */
    float cheapest_cut;
} repairer;

static uint32_t *fate_of(const repairer *r, node_id id) {
    return r->fates[id & (uint32_t)r->s->params.shard_mask] + (id >> r->s->tree.shard_bits);
}

static uint64_t edge_name(const search *s, const float *words, size_t stride) {
    uint32_t hash = 0;
    for (int i = NODE_STATE; i < s->settings->node_words; ++i)
        hash = (hash ^ hash >> 15 ^ (uint32_t)float_bits(words[(size_t)i * stride])) * 0x9e3779b1U;
    return (uint64_t)((uint32_t)float_bits(words[NODE_LINK * stride]) >> LINK_SHIFT) << 32 | hash;
}

static int compare_names(const void *a, const void *b) {
    const uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

static void mark_changes(repairer *r) {
    const search *s = r->s;
    const plan_params *p = &s->params;
    const double reach =
        (s->longest_travel + p->body.swing + p->body.radius) * 1.05 + 4 * p->margin;
    open_zone(&r->threatened, p->axes, reach / 4);
    open_zone(&r->hopeful, p->axes, fmax(s->longest_travel / 4, reach / 16));
    for (size_t i = 0; i < s->planner->change_count; ++i) {
        const obstacle_change *c = s->planner->changes + i;
        double low[3] = {0}, high[3] = {0}, far = 0;
        for (int axis = 0; axis < p->axes; ++axis) {
            low[axis] = c->low[axis] - s->origin[axis],
            high[axis] = c->high[axis] - s->origin[axis];
            far += fmax(fabs(low[axis]), fabs(high[axis]));
        }
        add_to_zone(c->added ? &r->threatened : &r->hopeful, low, high,
                    reach + 2 * far * p->margin_per_metre);
    }
}

/* Also begins the next batch. */
static throng_status recheck_batch(repairer *r) {
    search *s = r->s;
    plan_worker *w = s->workers;
    THRONG_TRY(throng_run_stages(s, w, PLAN_PROPAGATE, PLAN_COLLIDE));
    THRONG_TRY(throng_grow(&r->broken, &r->broken_capacity,
                           r->broken_count + (size_t)slot_count(&w->batch) + 1, sizeof *r->broken));
    for (int slot = 0; slot < slot_count(&w->batch); ++slot)
        if (slot_words(&w->batch, SLOT_FATE)[slot] == FATE_COLLIDED)
            r->broken[r->broken_count++] = edge_name(s, slot_floats(&w->batch, SLOT_NODE) + slot,
                                                     (size_t)w->batch.params.slot_stride);
    s->profile.rechecked += (uint64_t)w->batch.params.parents;
    w->batch.params.parents = 0;
    return THRONG_OK;
}

static throng_status find_broken_edges(repairer *r) {
    search *s = r->s;
    const int most = BATCH_SLOTS / s->params.samples;
    THRONG_TRY(throng_begin_batch(s, s->workers, most));
    for (int number = 0; number < shard_count(&s->tree); ++number)
        FOR_EACH_NODE (&s->tree, s->tree.shards + number, seat) {
            const float *node = node_in(&s->tree, s->tree.shards + number, seat);
            if (!in_zone(&r->threatened, node + NODE_STATE) || !(link_of(node) & NODE_EXPANDED))
                continue;
            throng_add_parent(s, s->workers, node, id_of(&s->tree, number, seat));
            if (s->workers->batch.params.parents == most) THRONG_TRY(recheck_batch(r));
        }
    THRONG_TRY(recheck_batch(r));
    qsort(r->broken, r->broken_count, sizeof *r->broken, compare_names);
    s->profile.expansions = s->profile.rechecked;
    return THRONG_OK;
}

static throng_status cut_broken_edges(repairer *r) {
    const search *s = r->s;
    r->cheapest_cut = INFINITY;
    for (int number = 0; number < shard_count(&s->tree); ++number) {
        r->fates[number] = calloc(end_of_nodes(s->tree.shards + number) + 1, sizeof(uint32_t));
        if (!r->fates[number]) return OUT_OF_MEMORY();
        FOR_EACH_NODE (&s->tree, s->tree.shards + number, seat) {
            const float *node = node_in(&s->tree, s->tree.shards + number, seat);
            if (!in_zone(&r->threatened, node + NODE_STATE)) continue;
            const uint64_t name = edge_name(s, node, 1);
            if (!bsearch(&name, r->broken, r->broken_count, sizeof name, compare_names)) continue;
            r->fates[number][seat] = CUT;
            r->cheapest_cut = LESSER(r->cheapest_cut, node[NODE_COST]);
        }
    }
    return THRONG_OK;
}

/* A node shares the fate of its ancestors. None that is cheaper than every cut can be below one. */
static bool is_cut(const repairer *r, node_id id) {
    node_id top = id;
    while (top != NO_NODE && node_at(&r->s->tree, top)[NODE_COST] >= r->cheapest_cut &&
           !*fate_of(r, top))
        top = parent_of(node_at(&r->s->tree, top));
    const uint32_t fate = top != NO_NODE && *fate_of(r, top) == CUT ? CUT : KEPT;
    for (; id != top; id = parent_of(node_at(&r->s->tree, id))) *fate_of(r, id) = fate;
    return fate == CUT;
}

static void mark_freed_cell(repairer *r, const float *node) {
    const search *s = r->s;
    double low[3] = {0}, high[3] = {0};
    for (int axis = 0; axis < s->params.axes; ++axis) {
        const double cell =
            s->settings->resolution[axis] > 0 ? s->settings->resolution[axis] : INFINITY;
        low[axis] = node[NODE_STATE + axis] - cell, high[axis] = node[NODE_STATE + axis] + cell;
    }
    add_to_zone(&r->hopeful, low, high, s->longest_travel * 1.01);
}

static void cut_subtrees(repairer *r) {
    const search *s = r->s;
    for (int number = 0; number < shard_count(&s->tree); ++number)
        FOR_EACH_NODE (&s->tree, s->tree.shards + number, seat) {
            const float *node = node_in(&s->tree, s->tree.shards + number, seat);
            if (node[NODE_COST] >= r->cheapest_cut && is_cut(r, id_of(&s->tree, number, seat)))
                mark_freed_cell(r, node);
        }
}

static node_id renumbered(const repairer *r, node_id id) {
    if (id == NO_NODE || *fate_of(r, id) == NO_NODE) return NO_NODE;
    return id_of(&r->s->tree, (int)id & r->s->params.shard_mask, *fate_of(r, id));
}

/* Closes the gaps, so that memory stays flat however often obstacles change. */
static void compact(repairer *r) {
    search *s = r->s;
    for (int number = 0; number < shard_count(&s->tree); ++number) {
        shard *owner = s->tree.shards + number;
        uint32_t next = 0;
        FOR_EACH_NODE (&s->tree, owner, seat) {
            const bool cut = r->fates[number][seat] == CUT;
            r->fates[number][seat] = cut ? NO_NODE : next;
            if (cut) continue;
            if (next != seat)
                memcpy(node_in(&s->tree, owner, next), node_in(&s->tree, owner, seat),
                       (size_t)s->settings->node_words * sizeof(float));
            next = next_seat(&s->tree, next);
        }
        const uint32_t place = next & ((1U << PLACE_BITS) - 1);
        drop_pages(&s->pool, &owner->nodes, (next >> PLACE_BITS) + (place > 0));
        owner->last_page_count = place ? place : s->tree.page_nodes;
    }
    for (int number = 0; number < shard_count(&s->tree); ++number)
        FOR_EACH_NODE (&s->tree, s->tree.shards + number, seat) {
            float *node = node_in(&s->tree, s->tree.shards + number, seat);
            set_link(node, renumbered(r, parent_of(node)) << LINK_SHIFT |
                               (link_of(node) & (NODE_EXPANDED | NODE_DONE)));
        }
    s->best.node = renumbered(r, s->best.node);
}

static throng_status file_batch(search *s, plan_worker *w, int number, int count) {
    end_slots(&w->batch, count);
    THRONG_TRY(throng_run_stages(s, w, PLAN_ASSESS, PLAN_ASSESS));
    shard *owner = s->tree.shards + number;
    for (int slot = 0; slot < count; ++slot) {
        const uint32_t seat = slot_words(&w->batch, SLOT_NODE + NODE_LINK)[slot];
        const uint32_t rank = slot_words(&w->batch, SLOT_RANK)[slot];
        const uint32_t closed =
            link_of(node_in(&s->tree, owner, seat)) & NODE_EXPANDED ? CELL_CLOSED : 0;
        uint32_t wins;
        const uint64_t key = slot_key(&w->batch, slot);
        if (slot + LOOK_AHEAD < count)
            fetch_early(home_line(&owner->cells, slot_key(&w->batch, slot + LOOK_AHEAD)));
        claim_cell(&owner->cells, home_line(&owner->cells, key), key, merit_of(rank) | closed,
                   &wins);
        if (wins)
            THRONG_TRY(if_it_fits(file_node(&s->tree, number, node_in(&s->tree, owner, seat), seat,
                                            rank, slot_floats(&w->batch, SLOT_ESTIMATE)[slot])));
    }
    return THRONG_OK;
}

/* The nodes that are left claim their cells again, in their old order, and by new estimates if a
 * guide has changed. */
static throng_status refill_shard(search *s, plan_worker *w, int number, void *context) {
    const repairer *r = context;
    shard *owner = s->tree.shards + number;
    const int most = BATCH_SLOTS / s->params.samples;
    clear_queue(&owner->queue);
    empty_cells(&owner->cells);
    owner->arrival = owner->closest = no_mark();
    THRONG_TRY(throng_begin_batch(s, w, most));
    int count = 0;
    FOR_EACH_NODE (&s->tree, owner, seat) {
        float *node = node_in(&s->tree, owner, seat);
        if (in_zone(&r->hopeful, node + NODE_STATE))
            set_link(node, link_of(node) & ~(uint32_t)NODE_DONE);
        put_slot(&s->tree, &w->batch, count++, node, seat);
        if (count < most * s->params.samples) continue;
        THRONG_TRY(file_batch(s, w, number, count));
        count = 0;
    }
    return file_batch(s, w, number, count);
}

static throng_status repair(repairer *r) {
    search *s = r->s;
    s->params.weight = s->settings->params.weight * REPAIR_WEIGHT;
    mark_changes(r);
    THRONG_TRY(find_broken_edges(r));
    THRONG_TRY(cut_broken_edges(r));
    if (isfinite(r->cheapest_cut)) {
        cut_subtrees(r);
        compact(r);
    }
    THRONG_TRY(throng_for_each_shard(s, refill_shard, r));
    const node_id shooter = s->best_is_shot ? s->best.node : NO_NODE;
    s->best = no_mark();
    if (shooter != NO_NODE) throng_try_shot(s, shooter);
    return THRONG_OK;
}

throng_status throng_repair_search(search *s) {
    const double start = throng_seconds();
    repairer *r = calloc(1, sizeof *r);
    if (!r) return OUT_OF_MEMORY();
    r->s = s;
    const throng_status status = repair(r);
    s->whole = status == THRONG_OK;
    for (int number = 0; number < MOST_SHARDS; ++number) free(r->fates[number]);
    free(r->broken);
    free(r);
    for (int i = 0; i < s->worker_count; ++i) throng_clear_counts(s->workers + i);
    if (s->settings->profile)
        s->profile.stage_seconds[THRONG_STAGE_REPAIR] = throng_seconds() - start;
    return status;
}
