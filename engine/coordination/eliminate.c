/* Choosing how to eliminate a component. In descending order, the lowest of equal actions gives the
 * lexicographically first of the best joint actions. Another order gives the same unless there are
 * several, which shows as a tie on the way back. */
#include <stdlib.h>

#include "engine/coordination/eliminator.h"

enum {
    /* Entries an agent up to which looking for a better way costs more than it can save. */
    CHEAP_ENTRIES = 512,
    /* Of a table where elimination was asked for, and of all where only a tie is left to break. */
    MOST_IF_NEEDED = 1 << 24,
    /* Rules are sparse with so many entries each, and a step on them costs as much as so many. */
    SPARSE_ENTRIES = 4,
    STEP_ENTRIES = 16,
    /* Steps on rules where no tables fit: for each, and in all where that was asked for. */
    STEPS_A_RULE = 4096,
    MOST_STEPS = 1 << 27
};

static throng_status try_rules(eliminator *e, int64_t table_cost, bool *solved) {
    int64_t rules = 0, entries = 0;
    for (int nth = 0; nth < e->part->factors; ++nth) {
        const factor *f = factor_of(e->c, e->part, nth);
        rules += f->live_end - f->first;
        entries += f->entries;
    }
    *solved = false;
    if (entries < SPARSE_ENTRIES * rules) return THRONG_OK;
    const int64_t usual = LESSER(rules * STEPS_A_RULE, (rules + MOST_TABLE_ENTRIES) * STEP_ENTRIES);
    const int64_t budget = table_cost                    ? table_cost / STEP_ENTRIES
                           : e->c->method == METHOD_AUTO ? usual
                                                         : MOST_STEPS;
    return throng_run_rules(e, LESSER(budget, MOST_STEPS), solved);
}

static throng_status plan_descending(eliminator *e, int64_t most, int64_t *cost) {
    throng_order_descending(e);
    return throng_plan_tables(e, most, cost);
}

static throng_status eliminate_somehow(eliminator *e) {
    const int64_t most = e->c->method == METHOD_AUTO ? MOST_TABLE_ENTRIES : MOST_IF_NEEDED;
    int64_t descending, greedy = 0;
    bool tied = true, found;
    THRONG_TRY(plan_descending(e, most, &descending));
    if (descending && descending <= (int64_t)e->part->agents * CHEAP_ENTRIES)
        return throng_run_tables(e, &tied);

    THRONG_TRY(throng_order_greedily(e, most, &found));
    if (found) THRONG_TRY(throng_plan_tables(e, most, &greedy));
    const bool is_cheaper = greedy && (!descending || 2 * greedy < descending);
    const bool is_cheap = is_cheaper && greedy <= (int64_t)e->part->agents * CHEAP_ENTRIES;
    if (is_cheap) THRONG_TRY(throng_run_tables(e, &tied));
    if (!tied) return THRONG_OK;

    const component before = *e->part;
    if (e->c->method != METHOD_TABLES) {
        THRONG_TRY(try_rules(e, is_cheaper && !is_cheap ? greedy : descending, &found));
        if (found) return THRONG_OK;
        *e->part = before;
    }
    if (is_cheaper && !is_cheap) {
        THRONG_TRY(throng_plan_tables(e, most, &greedy));
        THRONG_TRY(throng_run_tables(e, &tied));
    }
    if (!tied || !(descending || greedy)) return THRONG_OK;
    THRONG_TRY(plan_descending(e, MOST_IF_NEEDED, &descending));
    const bool affordable =
        descending && (!is_cheaper || descending <= GREATER(8 * greedy, MOST_IF_NEEDED));
    return affordable ? throng_run_tables(e, &tied) : THRONG_OK;
}

throng_status throng_eliminate(throng_coordinator *c, eliminator **own, component *part) {
    if (!*own && !(*own = calloc(1, sizeof **own))) return OUT_OF_MEMORY();
    eliminator *e = *own;
    e->c = c, e->part = part;
    RESERVE(e->nodes, part->agents);
    RESERVE(e->order, part->agents);
    for (int32_t place = 0; place < part->agents; ++place)
        e->nodes.at[place].actions = c->action_counts.at[agents_of(c, part)[place]];
    part->solved_by = METHOD_MAX_PLUS;
    bool solved;
    return c->method == METHOD_RULES ? throng_run_rules(e, MOST_STEPS, &solved)
                                     : eliminate_somehow(e);
}

void throng_free_eliminator(eliminator *e) {
    if (!e) return;
    void *const arrays[] = {e->nodes.at,
                            e->order.at,
                            e->terms.at,
                            e->scopes.at,
                            e->offsets.at,
                            e->tables.at,
                            e->sums.at,
                            e->links.at,
                            e->queue.at,
                            e->rules.at,
                            e->pending.at,
                            e->literals.at,
                            e};
    for (size_t i = 0; i < COUNT_OF(arrays); ++i) free(arrays[i]);
}
