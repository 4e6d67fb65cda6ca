/* The order of elimination. */
#include "engine/coordination/eliminator.h"
#include "engine/routing/heap.h"

/* Since each doubles a table, more would not fit one. */
enum { MOST_NEIGHBORS = 24 };

void throng_order_descending(eliminator *e) {
    for (int32_t turn = 0; turn < e->part->agents; ++turn)
        e->order.at[turn] = e->part->agents - 1 - turn;
}

typedef struct {
    eliminator *e;
    int32_t link_count, mark;
    heap waiting;
} greedy_search;

static throng_status link_all(greedy_search *s, const int32_t *agents, int count) {
    eliminator *e = s->e;
    RESERVE(e->links, (size_t)s->link_count + (size_t)count * (size_t)count);
    for (int i = 0; i < count; ++i) {
        for (int j = 0; j < count; ++j) {
            if (i == j) continue;
            e->links.at[s->link_count] = (link_node){agents[j], e->nodes.at[agents[i]].first};
            e->nodes.at[agents[i]].first = s->link_count++;
        }
    }
    return THRONG_OK;
}

/* Stops at one too many, and drops the links that are spent, so that a hub costs little. */
static int list_neighbors(greedy_search *s, int32_t agent, int32_t *found) {
    node *nodes = s->e->nodes.at;
    int count = 0;
    s->mark += 1;
    for (int32_t *at = &nodes[agent].first; *at >= 0 && count <= MOST_NEIGHBORS;) {
        link_node *each = s->e->links.at + *at;
        if (nodes[each->other].turn >= 0 || nodes[each->other].mark == s->mark) {
            *at = each->next;
            continue;
        }
        nodes[each->other].mark = s->mark;
        found[count++] = each->other;
        at = &each->next;
    }
    return count;
}

/* `stride` holds its number of neighbours, which tells the queue's stale entries apart. */
static throng_status queue_agent(greedy_search *s, int32_t agent) {
    int32_t neighbors[MOST_NEIGHBORS + 1];
    const int count = list_neighbors(s, agent, neighbors);
    if (count == s->e->nodes.at[agent].stride) return THRONG_OK;
    s->e->nodes.at[agent].stride = count;
    RESERVE(s->e->queue, s->waiting.count + 2);
    s->waiting.keys = s->e->queue.at;
    heap_push(&s->waiting, (float)count, agent);
    return THRONG_OK;
}

/* Fewest neighbours first, and then the lowest id. */
throng_status throng_order_greedily(eliminator *e, int64_t most, bool *found) {
    greedy_search s = {.e = e};
    node *nodes = e->nodes.at;
    int32_t agents[MOST_NEIGHBORS + 1];
    *found = false;
    RESERVE(e->queue, e->part->agents);
    s.waiting.keys = e->queue.at;
    for (int32_t agent = 0; agent < e->part->agents; ++agent)
        nodes[agent] = (node){nodes[agent].actions, -1, -1, 0, -1};
    for (int nth = 0; nth < e->part->factors; ++nth) {
        const factor *f = factor_of(e->c, e->part, nth);
        if (f->members > MOST_NEIGHBORS) return THRONG_OK;
        for (int i = 0; i < f->members; ++i) agents[i] = e->c->place_of.at[member_of(e->c, f, i)];
        THRONG_TRY(link_all(&s, agents, f->members));
    }
    for (int32_t agent = 0; agent < e->part->agents; ++agent) THRONG_TRY(queue_agent(&s, agent));

    for (int32_t turn = 0; turn < e->part->agents;) {
        float queued;
        const int32_t agent = heap_pop(&s.waiting, &queued);
        if (nodes[agent].turn >= 0 || nodes[agent].stride != (int32_t)queued) continue;
        const int count = list_neighbors(&s, agent, agents);
        int64_t entries = nodes[agent].actions;
        for (int i = 0; i < count && entries <= most; ++i) entries *= nodes[agents[i]].actions;
        if (entries > most || count > MOST_NEIGHBORS) return THRONG_OK;
        nodes[agent].turn = turn;
        e->order.at[turn++] = agent;
        THRONG_TRY(link_all(&s, agents, count));
        for (int i = 0; i < count; ++i) THRONG_TRY(queue_agent(&s, agents[i]));
    }
    *found = true;
    return THRONG_OK;
}
