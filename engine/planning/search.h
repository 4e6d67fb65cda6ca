/* One query's search, as the host runs it. Its tree and the parts of a round are in
 * kernels/search/. */
#ifndef THRONG_ENGINE_PLANNING_SEARCH_H
#define THRONG_ENGINE_PLANNING_SEARCH_H

#include "engine/backend/planning.h"
#include "engine/planning/guide.h"
#include "engine/planning/pages.h"
#include "engine/support/error.h"
#include "engine/support/pace.h"
#include "kernels/search/batch.h"
#include "kernels/search/rounds.h"

typedef struct {
    alignas(64) slot_batch batch;
    size_t parent_capacity, slot_capacity; /* in words */
    int device_worker;

    uint64_t expansions;
    slot_counts counts;
    double stage_seconds[THRONG_STAGE_MERGE + 1];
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
    search_tree tree;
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

static inline uint32_t next_seat(const search_tree *t, uint32_t seat) {
    const uint32_t last_place = (1U << PLACE_BITS) - 1;
    return (seat & last_place) + 1 < t->page_nodes ? seat + 1 : (seat | last_place) + 1;
}

#define FOR_EACH_NODE(t, owner, seat)                                                              \
    for (uint32_t seat = 0, end = end_of_nodes(owner); (seat) < end; (seat) = next_seat(t, seat))

static inline throng_status if_it_fits(bool fits) { return fits ? THRONG_OK : OUT_OF_MEMORY(); }

/* search.c. A search's workers take the back end's from `first_worker` on. */
throng_status throng_open_search(throng_planner *planner, int first_worker, int workers, search *s);
void throng_close_search(search *s); /* accepts one that is all zeros */
throng_status throng_clear_search(search *s);
/* Begins the counts and times of a call. */
void throng_start_clock(search *s);
void throng_clear_counts(plan_worker *w);
void throng_add_to_profile(throng_plan_profile *total, slot_counts counts);
/* Of a search that is not within its limits. */
throng_limit throng_limit_of(const search *s);
/* Runs rounds until the best way is known, the queue is empty, or there is a limit. */
throng_status throng_run_rounds(search *s, throng_limit *limit);

/* Shares the shards among the workers. */
typedef throng_status shard_visitor(search *s, plan_worker *w, int number, void *context);
throng_status throng_for_each_shard(search *s, shard_visitor *visit, void *context);

/* batch.c. */
throng_status throng_begin_batch(const search *s, plan_worker *w, int most_parents);
void throng_add_parent(const search *s, plan_worker *w, const float *node, node_id id);
throng_status throng_run_stages(const search *s, plan_worker *w, plan_stage first, plan_stage last);

/* own_model.c. */
throng_status throng_propagate_own(const search *s, plan_worker *w);
void throng_estimate_own(const search *s, plan_worker *w);

/* expand.c. */
uint64_t throng_key_of(const search *s, const float *node);
/* Takes the successors in `from` that belong to those shards. */
throng_status throng_merge_batch(search *s, plan_worker *w, const plan_worker *from, int first,
                                 int end);
throng_status throng_expand_shards(search *s, plan_worker *w, int first, int end, int round_size);

/* query.c. Checks the query, and sets the parameters and the root. */
throng_status throng_aim_search(search *s, const throng_query *query);
/* Aims it, meets the obstacles, and plants its root. */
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
/* From the words of the path's nodes, the last of which is `last`. */
throng_status throng_make_plan(search *s, throng_limit limit, marked_node last, const float *nodes,
                               size_t length, throng_plan *plan);
/* The same from the search's own tree. */
throng_status throng_trace_plan(search *s, throng_limit limit, throng_plan *plan);

#endif
