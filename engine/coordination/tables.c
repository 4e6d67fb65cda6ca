/* Elimination with full tables. No best response is stored: the way back finds each from the terms
 * of its turn. */
#include "engine/coordination/eliminator.h"

/* Of all tables of a component: 1 GiB. */
enum { MOST_ENTRIES = 1 << 27, MOST_SCOPE = 64 };

/* Gives the term room, and to its member that goes first. */
static void file_term(eliminator *e, int32_t number) {
    term *own = e->terms.at + number;
    own->table = (int32_t)e->table_entries;
    e->table_entries += (size_t)own->entries;
    node *first = NULL;
    for (const int32_t *at = e->scopes.at + own->scope, *end = at + own->members; at < end; ++at)
        if (!first || e->nodes.at[*at].turn < first->turn) first = e->nodes.at + *at;
    if (!first) return;
    own->next = first->first;
    first->first = number;
}

/* What the agent leaves behind, over all its neighbours. Its entries are 0 if they are too many. */
static term term_after(eliminator *e, int32_t agent, int32_t scope, int64_t most) {
    node *nodes = e->nodes.at;
    term made = {.scope = scope, .entries = 1};
    nodes[agent].mark = agent;
    for (int32_t number = nodes[agent].first; number >= 0; number = e->terms.at[number].next) {
        const term *each = e->terms.at + number;
        for (const int32_t *at = e->scopes.at + each->scope, *end = at + each->members; at < end;
             ++at) {
            if (nodes[*at].mark == agent) continue;
            if (made.members == MOST_SCOPE ||
                (int64_t)made.entries * nodes[*at].actions * nodes[agent].actions > most)
                return (term){0};
            nodes[*at].mark = agent;
            made.entries *= nodes[*at].actions;
            e->scopes.at[scope + made.members++] = *at;
        }
    }
    return made;
}

throng_status throng_plan_tables(eliminator *e, int64_t most, int64_t *cost) {
    const component *part = e->part;
    *cost = 0;
    e->table_entries = e->largest = 0;
    RESERVE(e->terms, (size_t)part->factors + (size_t)part->agents);
    for (int32_t turn = 0; turn < part->agents; ++turn) {
        node *own = e->nodes.at + e->order.at[turn];
        *own = (node){own->actions, turn, -1, -1, 0};
    }
    int32_t scope = 0;
    for (int nth = 0; nth < part->factors; ++nth) {
        const factor *f = factor_of(e->c, part, nth);
        if (f->entries > most || e->table_entries > MOST_ENTRIES) return THRONG_OK;
        RESERVE(e->scopes, scope + f->members);
        e->terms.at[nth] = (term){.scope = scope, .members = f->members, .entries = f->entries};
        for (int i = 0; i < f->members; ++i)
            e->scopes.at[scope++] = e->c->place_of.at[member_of(e->c, f, i)];
        file_term(e, nth);
    }
    int64_t visits = 0;
    for (int32_t turn = 0; turn < part->agents; ++turn) {
        RESERVE(e->scopes, scope + MOST_SCOPE);
        const term made = e->terms.at[part->factors + turn] =
            term_after(e, e->order.at[turn], scope, most);
        if (!made.entries || e->table_entries > MOST_ENTRIES) return THRONG_OK;
        scope += made.members;
        file_term(e, part->factors + turn);
        const size_t entries =
            (size_t)made.entries * (size_t)e->nodes.at[e->order.at[turn]].actions;
        e->largest = GREATER(e->largest, entries);
        visits += (int64_t)entries;
    }
    *cost = visits;
    return THRONG_OK;
}

static void set_strides(eliminator *e, const term *own, bool clear) {
    int32_t stride = !clear;
    for (int nth = own->members; nth-- > 0;) {
        node *member = e->nodes.at + e->scopes.at[own->scope + nth];
        member->stride = stride;
        stride *= member->actions;
    }
}

/* Adds a term to the sums, which have a row of the result's entries for each of the agent's
 * actions. */
static void add_term(eliminator *e, const term *each, const node *agent, const term *result) {
    set_strides(e, each, false);
    int32_t *restrict offsets = e->offsets.at, count = 1;
    offsets[0] = 0;
    for (int nth = result->members; nth-- > 0;) {
        const node *member = e->nodes.at + e->scopes.at[result->scope + nth];
        const int32_t actions = member->actions, stride = member->stride;
        for (int32_t at = 0; at < count; ++at)
            for (int32_t action = 1, offset = offsets[at]; action < actions; ++action)
                offsets[action * count + at] = offset += stride;
        count *= actions;
    }
    int64_t *restrict sums = e->sums.at;
    const int64_t *table = e->tables.at + each->table;
    const ptrdiff_t stride = agent->stride;
    int32_t left = agent->actions;
    /* Two actions share each offset's load. */
    for (; left > 1; left -= 2, sums += 2 * (ptrdiff_t)count, table += 2 * stride)
        for (int32_t at = 0; at < count; ++at)
            sums[at] += table[offsets[at]], sums[count + at] += table[offsets[at] + stride];
    for (int32_t at = 0; left && at < count; ++at) sums[at] += table[offsets[at]];
    set_strides(e, each, true);
}

static void eliminate_agent(eliminator *e, const node *agent, const term *result) {
    const size_t entries = (size_t)result->entries;
    const int64_t *sums = memset(e->sums.at, 0, entries * (size_t)agent->actions * sizeof *sums);
    for (int32_t number = agent->first; number >= 0; number = e->terms.at[number].next)
        add_term(e, e->terms.at + number, agent, result);
    int64_t *restrict highest = e->tables.at + result->table;
    for (size_t at = 0; at < entries; ++at) {
        int64_t best = sums[at];
        for (int32_t action = 1; action < agent->actions; ++action)
            best = GREATER(best, sums[at + (size_t)action * entries]);
        highest[at] = best;
    }
}

/* All its neighbours have chosen. */
static void choose_action(eliminator *e, int32_t place, bool *tied) {
    const node *agent = e->nodes.at + place;
    int64_t *sums = memset(e->sums.at, 0, (size_t)agent->actions * sizeof *sums);
    for (int32_t number = agent->first; number >= 0; number = e->terms.at[number].next) {
        const term *each = e->terms.at + number;
        size_t entry = 0, stride = 0;
        for (const int32_t *at = e->scopes.at + each->scope, *end = at + each->members; at < end;
             ++at) {
            const size_t actions = (size_t)e->nodes.at[*at].actions;
            entry = entry * actions + (*at == place ? 0 : (size_t)*action_at(e, *at));
            stride = *at == place ? 1 : stride * actions;
        }
        for (int32_t action = 0; action < agent->actions; ++action, entry += stride)
            sums[action] += e->tables.at[(size_t)each->table + entry];
    }
    *action_at(e, place) = first_highest(sums, agent->actions, tied);
}

throng_status throng_run_tables(eliminator *e, bool *tied) {
    component *part = e->part;
    RESERVE(e->tables, e->table_entries);
    RESERVE(e->sums, e->largest);
    RESERVE(e->offsets, e->largest);
    for (int nth = 0; nth < part->factors; ++nth)
        throng_fill_table(e->c, factor_of(e->c, part, nth), e->tables.at + e->terms.at[nth].table);
    const term *results = e->terms.at + part->factors;
    part->width = 0;
    for (int32_t turn = 0; turn < part->agents; ++turn) {
        eliminate_agent(e, e->nodes.at + e->order.at[turn], results + turn);
        part->width = GREATER(part->width, results[turn].members);
    }
    *tied = false;
    for (int32_t turn = part->agents; turn-- > 0;) choose_action(e, e->order.at[turn], tied);
    part->value = e->tables.at[results[part->agents - 1].table];
    part->solved_by = METHOD_TABLES;
    return THRONG_OK;
}
