/* Elimination on the rules themselves, for graphs whose tables would be almost empty. An agent's
 * rules split its neighbours' actions into a tree of cases, and each case becomes a new rule. */
#include "engine/coordination/eliminator.h"

enum { SET_SIZE = 64, DEEPEST_CASE = 256 };

typedef struct {
    eliminator *e;
    int32_t actions; /* of the agent that goes */
    int64_t budget;
    int width, mark;
    set_literal path[DEEPEST_CASE];
} splitter;

/* A case that is not `settled` has been split, and has made its rules. */
typedef struct {
    bool settled;
    int64_t value;
} outcome;

/* Room for the literals has been made, and they follow the last rule's. */
static throng_status keep_rule(eliminator *e, int64_t value, int count) {
    RESERVE(e->rules, e->rule_count + 1);
    node *first = e->nodes.at + e->literals.at[e->literal_count].agent;
    e->rules.at[e->rule_count] = (sparse_rule){value, (int32_t)e->literal_count,
                                               (int32_t)e->literal_count + count, first->first};
    first->first = (int32_t)e->rule_count++;
    e->literal_count += (size_t)count;
    return THRONG_OK;
}

static throng_status emit_case(splitter *s, int depth, int64_t value) {
    if (!value) return THRONG_OK;
    RESERVE(s->e->literals, s->e->literal_count + (size_t)depth);
    memcpy(s->e->literals.at + s->e->literal_count, s->path, (size_t)depth * sizeof *s->path);
    s->budget -= depth;
    return keep_rule(s->e, value, depth);
}

static uint64_t all_of(int32_t actions) { return UINT64_MAX >> (SET_SIZE - actions); }

static void pay(int64_t *sums, uint64_t actions, int64_t value) {
    for (; actions; actions &= actions - 1) sums[__builtin_ctzll(actions)] += value;
}

/* A pending rule has in `first` its next literal, and in `next` that of the agent that goes. This
 * appends those that hold in a case of one neighbour, or pays them if nothing more is open. */
static size_t narrow(splitter *s, size_t first, size_t end, set_literal choice, int64_t *sums) {
    const set_literal *literals = s->e->literals.at;
    size_t kept = end;
    for (size_t at = first; at < end; ++at) {
        sparse_rule each = s->e->pending.at[at];
        if (literals[each.first].agent == choice.agent &&
            !(literals[each.first++].actions & choice.actions))
            continue;
        if (each.first == each.end)
            pay(sums, literals[each.next].actions, each.value);
        else
            s->e->pending.at[kept++] = each;
    }
    s->budget -= (int64_t)(end - first) + s->actions;
    return kept;
}

/* The first of the neighbour's actions that are left, with all that no rule tells from it. */
static uint64_t next_class(const eliminator *e, size_t first, size_t end, int32_t agent,
                           uint64_t left) {
    const uint64_t one = left & (~left + 1);
    for (size_t at = first; at < end; ++at) {
        const set_literal *literal = e->literals.at + e->pending.at[at].first;
        if (literal->agent == agent)
            left &= literal->actions & one ? literal->actions : ~literal->actions;
    }
    return left;
}

static throng_status split(splitter *s, size_t first, size_t end, const int64_t *sums, int depth,
                           outcome *result) {
    eliminator *e = s->e;
    bool tied = false;
    *result =
        (outcome){first == end, first == end ? sums[first_highest(sums, s->actions, &tied)] : 0};
    if (depth == DEEPEST_CASE) s->budget = -1;
    if (first == end || s->budget < 0) return THRONG_OK;
    int32_t agent = 0;
    for (size_t at = first; at < end; ++at)
        agent = GREATER(agent, e->literals.at[e->pending.at[at].first].agent);
    s->width += e->nodes.at[agent].mark != s->mark;
    e->nodes.at[agent].mark = s->mark;

    /* Sibling cases of one value are merged. */
    uint64_t sets[SET_SIZE];
    int64_t values[SET_SIZE], own[SET_SIZE];
    int count = 0;
    RESERVE(e->pending, 2 * end - first);
    for (uint64_t left = all_of(e->nodes.at[agent].actions), set; left; left &= ~set) {
        set = next_class(e, first, end, agent, left);
        s->path[depth] = (set_literal){set, agent};
        memcpy(own, sums, (size_t)s->actions * sizeof *own);
        outcome below;
        THRONG_TRY(
            split(s, end, narrow(s, first, end, s->path[depth], own), own, depth + 1, &below));
        if (!below.settled) continue;
        int same = 0;
        while (same < count && values[same] != below.value) ++same;
        if (same == count) sets[count] = 0, values[count++] = below.value;
        sets[same] |= set;
    }
    if (count == 1 && sets[0] == all_of(e->nodes.at[agent].actions))
        *result = (outcome){true, values[0]};
    for (int nth = 0; !result->settled && nth < count; ++nth) {
        s->path[depth].actions = sets[nth];
        THRONG_TRY(emit_case(s, depth + 1, values[nth]));
    }
    return THRONG_OK;
}

static throng_status eliminate_agent(splitter *s, int32_t place) {
    eliminator *e = s->e;
    int64_t sums[SET_SIZE] = {0};
    size_t count = 0;
    for (int32_t number = e->nodes.at[place].first; number >= 0;
         number = e->rules.at[number].next) {
        const sparse_rule each = e->rules.at[number];
        RESERVE(e->pending, count + 1);
        if (each.first + 1 == each.end)
            pay(sums, e->literals.at[each.first].actions, each.value);
        else
            e->pending.at[count++] =
                (sparse_rule){each.value, each.first + 1, each.end, each.first};
    }
    s->actions = e->nodes.at[place].actions, s->mark = place, s->width = 0;
    outcome whole;
    THRONG_TRY(split(s, 0, count, sums, 0, &whole));
    e->part->width = GREATER(e->part->width, s->width);
    e->part->value += whole.value;
    return THRONG_OK;
}

static void choose_action(const eliminator *e, int32_t place) {
    int64_t sums[SET_SIZE] = {0};
    for (int32_t number = e->nodes.at[place].first; number >= 0;
         number = e->rules.at[number].next) {
        const sparse_rule *each = e->rules.at + number;
        const set_literal *own = e->literals.at + each->first, *other = own + 1,
                          *end = e->literals.at + each->end;
        while (other < end && other->actions >> *action_at(e, other->agent) & 1U) ++other;
        if (other == end) pay(sums, own->actions, each->value);
    }
    bool tied = false;
    *action_at(e, place) = first_highest(sums, e->nodes.at[place].actions, &tied);
}

static throng_status take_rules(eliminator *e, const factor *f) {
    const throng_coordinator *c = e->c;
    for (int32_t at = f->first; at < f->live_end; ++at) {
        const rule *each = c->rules.at + c->live.at[at];
        RESERVE(e->literals, e->literal_count + (size_t)f->members);
        for (int nth = 0; nth < f->members; ++nth) {
            const throng_literal action = c->literals.at[each->literals + f->members - 1 - nth];
            e->literals.at[e->literal_count + (size_t)nth] =
                (set_literal){(uint64_t)1 << action.value, c->place_of.at[action.variable]};
        }
        THRONG_TRY(keep_rule(e, each->pays.value, f->members));
    }
    return THRONG_OK;
}

throng_status throng_run_rules(eliminator *e, int64_t budget, bool *solved) {
    component *part = e->part;
    *solved = false;
    for (node *each = e->nodes.at; each < e->nodes.at + part->agents; ++each) {
        if (each->actions > SET_SIZE) return THRONG_OK;
        each->first = each->mark = -1;
    }
    e->rule_count = e->literal_count = 0;
    for (int nth = 0; nth < part->factors; ++nth)
        THRONG_TRY(take_rules(e, factor_of(e->c, part, nth)));
    splitter s;
    s.e = e, s.budget = budget;
    part->value = part->width = 0;
    for (int32_t place = part->agents; place-- > 0;) {
        THRONG_TRY(eliminate_agent(&s, place));
        if (s.budget < 0) return THRONG_OK;
    }
    for (int32_t place = 0; place < part->agents; ++place) choose_action(e, place);
    part->solved_by = METHOD_RULES;
    *solved = true;
    return THRONG_OK;
}
