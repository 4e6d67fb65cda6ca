/* Variable elimination on one component. Agents go by their places in it, which keep their order.
 */
#ifndef THRONG_ENGINE_COORDINATION_ELIMINATOR_H
#define THRONG_ENGINE_COORDINATION_ELIMINATOR_H

#include "engine/coordination/coordinator.h"

/* A factor's table, or what is left of an eliminated agent's. */
typedef struct {
    int32_t scope, members; /* in `scopes` */
    int32_t entries, table;
    int32_t next; /* in the list of its member that goes first, or -1 */
} term;

typedef struct {
    int32_t actions;
    int32_t turn;  /* at which it is eliminated */
    int32_t first; /* of its terms, rules or links; or -1 */
    int32_t mark, stride;
} node;

typedef struct {
    int32_t other, next;
} link_node;

/* The agent takes one of a set of actions. */
typedef struct {
    uint64_t actions;
    int32_t agent;
} set_literal;

typedef struct {
    int64_t value;
    int32_t first, end; /* its literals, by descending agent */
    int32_t next;
} sparse_rule;

struct eliminator {
    throng_coordinator *c;
    component *part;
    ARRAY(node) nodes;
    ARRAY(int32_t) order;

    ARRAY(term) terms; /* the factors, and then one for each turn */
    ARRAY(int32_t) scopes, offsets;
    ARRAY(int64_t) tables, sums;
    size_t table_entries, largest;

    ARRAY(link_node) links;
    ARRAY(uint64_t) queue;

    ARRAY(sparse_rule) rules, pending;
    ARRAY(set_literal) literals;
    size_t rule_count, literal_count;
};

static inline int32_t *action_at(const eliminator *e, int32_t place) {
    return e->c->actions.at + agents_of(e->c, e->part)[place];
}

/* The first of the highest. Sets `tied` if there is another. */
static inline int32_t first_highest(const int64_t *values, int32_t count, bool *tied) {
    int32_t best = 0, equals = 0;
    for (int32_t at = 1; at < count; ++at) best = values[at] > values[best] ? at : best;
    for (int32_t at = 0; at < count; ++at) equals += values[at] == values[best];
    *tied |= equals > 1;
    return best;
}

/* Each fills `order`. The second gives up where the next table would have over `most` entries. */
void throng_order_descending(eliminator *e);
throng_status throng_order_greedily(eliminator *e, int64_t most, bool *found);

/* Lays out the terms for `order`. `cost` is the entries to visit, or 0 if a table is over `most`.
 */
throng_status throng_plan_tables(eliminator *e, int64_t most, int64_t *cost);
/* By the last plan. `tied` says whether another joint action is as good. */
throng_status throng_run_tables(eliminator *e, bool *tied);

/* In descending order, within about that many steps. */
throng_status throng_run_rules(eliminator *e, int64_t budget, bool *solved);

#endif
