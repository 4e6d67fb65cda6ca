/* One query's search. docs/architecture.md tells how a round works.
 *
 * The cells are split into shards by their keys. A shard has its own nodes, cell table and queue,
 * and one thread works on it at a time. The number of shards depends on the round size alone, and
 * successors reach a shard in the order of their parents' shards, so threads change no result. */
#ifndef THRONG_ENGINE_PLANNING_SEARCH_H
#define THRONG_ENGINE_PLANNING_SEARCH_H

#include "engine/backend/planning.h"
#include "engine/planning/cells.h"
#include "engine/planning/guide.h"
#include "engine/planning/queue.h"
#include "engine/support/pace.h"

enum { MOST_SHARDS = 64, PLACE_BITS = 10, MOST_NODE_WORDS = NODE_STATE + 2 * MOST_COMPONENTS };

/* Cells are fetched this many ahead of their use. */
enum { LOOK_AHEAD = 32 };

/* (page << PLACE_BITS | place in it) within the shard, and then the shard. */
typedef uint32_t node_id;

/* A node's link is its parent's id and then these. A repair leaves a node expanded but not done, if
 * it must be expanded again. Nothing else in a node ever changes. */
enum { NODE_EXPANDED = 1, NODE_DONE = 2, LINK_SHIFT = 2, NO_NODE = (1 << 30) - 1 };

typedef struct {
    node_id node;
    float value;
} marked_node;

typedef struct {
    alignas(64) cell_table cells;
    page_list nodes;
    uint32_t last_page_count;
    marked_node arrival; /* the cheapest in the goal */
    marked_node closest; /* by its estimate */
    open_queue queue;
} shard;

typedef struct {
    alignas(64) plan_params params; /* the search's, with this batch's sizes */
    float *parents, *slots;
    size_t parent_capacity, slot_capacity; /* in words */
    int device_worker;

    throng_plan_profile counts;
    float longest_travel;
    marked_node nearest; /* in this round: the parent of the successor with the least estimate */
    throng_status status;
    char *failure;
} plan_worker;

typedef struct {
    throng_planner *planner;
    const plan_settings *settings;
    plan_params params;
    double origin[3], start[MOST_COMPONENTS], goal[MOST_COMPONENTS];
    int goal_size;
    float root[MOST_NODE_WORDS];
    void *tables[TABLE_COUNT];
    plan_guide guide;

    page_pool pool;
    uint32_t page_nodes;
    int shard_bits;
    shard *shards;
    plan_worker *workers;
    int worker_count;
    pace pace;

    bool whole;        /* it has begun, and no failure has left it half changed */
    marked_node best;  /* the cheapest way to the goal so far */
    bool best_is_shot; /* a car's curve leads on from that node */
    float longest_travel;
    double started;
    throng_plan_profile profile;
    size_t history_stride;
} search;

static inline int shard_count(const search *s) { return 1 << s->shard_bits; }

static inline node_id id_of(const search *s, int shard_number, uint32_t local) {
    return local << s->shard_bits | (uint32_t)shard_number;
}

static inline float *node_in(const search *s, const shard *owner, uint32_t local) {
    return (float *)owner->nodes.items[local >> PLACE_BITS] +
           (size_t)(local & ((1U << PLACE_BITS) - 1)) * (size_t)s->settings->node_words;
}

static inline float *node_at(const search *s, node_id id) {
    return node_in(s, s->shards + (id & (uint32_t)(shard_count(s) - 1)), id >> s->shard_bits);
}

static inline uint32_t link_of(const float *node) { return (uint32_t)float_bits(node[NODE_LINK]); }
static inline node_id parent_of(const float *node) { return link_of(node) >> LINK_SHIFT; }
static inline void set_link(float *node, uint32_t link) { node[NODE_LINK] = bits_float((int)link); }

/* Past the shard's last node. */
static inline uint32_t end_of_nodes(const shard *owner) {
    if (!owner->nodes.count) return 0;
    return (uint32_t)((owner->nodes.count - 1) << PLACE_BITS) + owner->last_page_count;
}

static inline uint32_t next_local(const search *s, uint32_t local) {
    const uint32_t last_place = (1U << PLACE_BITS) - 1;
    return (local & last_place) + 1 < s->page_nodes ? local + 1 : (local | last_place) + 1;
}

#define FOR_EACH_NODE(s, owner, local)                                                             \
    for (uint32_t local = 0, end = end_of_nodes(owner); (local) < end;                             \
         (local) = next_local(s, local))

static inline float *slot_floats(const plan_worker *w, int row) {
    return w->slots + (size_t)row * (size_t)w->params.slot_stride;
}

/* Kernels write these rows as floats. */
typedef uint32_t __attribute__((may_alias)) slot_word;

static inline slot_word *slot_words(const plan_worker *w, int row) {
    return (slot_word *)slot_floats(w, row);
}

static inline uint64_t slot_key(const plan_worker *w, int slot) {
    return (uint64_t)slot_words(w, SLOT_KEY + 1)[slot] << 32 | slot_words(w, SLOT_KEY)[slot];
}

static inline int slot_count(const plan_worker *w) { return w->params.parents * w->params.samples; }

/* search.c. A search's workers take the back end's from `first_worker` on. */
throng_status throng_open_search(throng_planner *planner, int first_worker, int workers, search *s);
void throng_close_search(search *s); /* accepts one that is all zeros */
throng_status throng_clear_search(search *s);
/* Begins the counts and times of a call. */
void throng_start_clock(search *s);
/* Runs rounds until the best way is known, the queue is empty, or there is a limit. */
throng_status throng_run_rounds(search *s, throng_limit *limit);

/* Shares the shards among the workers. */
typedef throng_status shard_visitor(search *s, plan_worker *w, int number, void *context);
throng_status throng_for_each_shard(search *s, shard_visitor *visit, void *context);

/* batch.c. */
throng_status throng_begin_batch(const search *s, plan_worker *w, int most_parents);
void throng_add_parent(const search *s, plan_worker *w, const float *node, node_id id);
/* For stages after the first: makes a valid slot of a node, with `link` for its own. */
void throng_put_slot(const search *s, plan_worker *w, int slot, const float *node, uint32_t link);
/* Ends such a batch after so many slots. */
void throng_end_slots(plan_worker *w, int count);
throng_status throng_run_stages(const search *s, plan_worker *w, plan_stage first, plan_stage last);

/* own_model.c. */
throng_status throng_propagate_own(const search *s, plan_worker *w);
void throng_estimate_own(const search *s, plan_worker *w);

/* expand.c. */
uint64_t throng_key_of(const search *s, const float *node);
throng_status throng_expand_shards(search *s, plan_worker *w, int first, int end, int round_size);

/* merge.c. Takes the successors in `from` that belong to those shards. */
throng_status throng_merge_batch(search *s, plan_worker *w, const plan_worker *from, int first,
                                 int end);
/* Notes an assessed node as an arrival or the closest, and queues it unless it is done.
 */
throng_status throng_file_node(search *s, int shard_number, uint32_t local, uint32_t rank,
                               float estimate);

/* query.c. */
throng_status throng_start_search(search *s, const throng_query *query);
/* Fits a search that has a query to the planner's obstacles, and checks its start against them. */
throng_status throng_meet_obstacles(search *s);
/* An obstacle that holds a position, or NULL. */
throng_status throng_find_holder(const search *s, const double *state, const obstacle **holder);

/* repair.c. */
throng_status throng_repair_search(search *s);

/* path.c. */
/* Gives the plan room for so many states, of which it sets the first. */
throng_status throng_size_plan(const search *s, size_t count, throng_plan *plan);
throng_status throng_trace_plan(search *s, throng_limit limit, throng_plan *plan);

#endif
