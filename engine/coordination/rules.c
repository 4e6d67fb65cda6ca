/* Taking in rules, and gathering them into factors. */
#include <math.h>
#include <stdlib.h>

#include "engine/coordination/coordinator.h"

enum { MOST_AGENTS = 1 << 26, MOST_RULES = 1 << 28, MOST_LITERALS = 1 << 30, FEW_LITERALS = 8 };

throng_status throng_coordinator_reset(throng_coordinator *coordinator,
                                       const int32_t *action_counts, size_t agent_count,
                                       size_t state_count) {
    REQUIRE(coordinator);
    if (agent_count) REQUIRE(action_counts);
    if (agent_count > MOST_AGENTS || state_count > MOST_LITERALS)
        return INVALID("a problem has at most %d agents and %d state variables", MOST_AGENTS,
                       MOST_LITERALS);
    for (size_t agent = 0; agent < agent_count; ++agent)
        if (action_counts[agent] < 1 || action_counts[agent] > THRONG_MAX_ACTIONS)
            return INVALID("agent %zu must have 1 to %d actions, not %d", agent, THRONG_MAX_ACTIONS,
                           action_counts[agent]);
    RESERVE(coordinator->action_counts, agent_count + 1);
    if (agent_count)
        memcpy(coordinator->action_counts.at, action_counts, agent_count * sizeof *action_counts);
    coordinator->agent_count = agent_count;
    coordinator->state_count = state_count;
    coordinator->rule_count = coordinator->literal_count = 0;
    coordinator->indexed = false;
    return THRONG_OK;
}

static int compare_literals(const void *a, const void *b) {
    return ((const throng_literal *)a)->variable - ((const throng_literal *)b)->variable;
}

static throng_status copy_actions(const throng_coordinator *c, const throng_rule *given,
                                  throng_literal *kept) {
    const bool few = given->action_count <= FEW_LITERALS;
    for (size_t i = 0; i < given->action_count; ++i) {
        const throng_literal action = given->actions[i];
        if (action.variable < 0 || (size_t)action.variable >= c->agent_count)
            return INVALID("there is no agent %d", action.variable);
        if (action.value < 0 || action.value >= c->action_counts.at[action.variable])
            return INVALID("agent %d has no action %d", action.variable, action.value);
        size_t at = i;
        for (; few && at && kept[at - 1].variable > action.variable; --at) kept[at] = kept[at - 1];
        kept[at] = action;
    }
    if (!few) qsort(kept, given->action_count, sizeof *kept, compare_literals);
    return THRONG_OK;
}

static throng_status add_rule(throng_coordinator *c, const throng_rule *given) {
    if (!(fabs(given->value) <= MOST_VALUE))
        return INVALID("its value must be a number within %g either way, not %g", MOST_VALUE,
                       given->value);
    if (given->action_count) REQUIRE(given->actions);
    if (given->state_count) REQUIRE(given->state);
    if (given->action_count > MOST_LITERALS || given->state_count > MOST_LITERALS ||
        c->literal_count + given->action_count + given->state_count > MOST_LITERALS)
        return INVALID("the rules may have at most %d literals", MOST_LITERALS);
    RESERVE(c->literals, c->literal_count + given->action_count + given->state_count + 1);
    throng_literal *kept = c->literals.at + c->literal_count;
    THRONG_TRY(copy_actions(c, given, kept));
    uint32_t entry = 0;
    for (size_t i = 0; i < given->action_count; ++i) {
        if (i && kept[i].variable == kept[i - 1].variable)
            return INVALID("it names agent %d twice", kept[i].variable);
        entry = entry * (uint32_t)c->action_counts.at[kept[i].variable] + (uint32_t)kept[i].value;
    }
    for (size_t i = 0; i < given->state_count; ++i) {
        if (given->state[i].variable < 0 || (size_t)given->state[i].variable >= c->state_count)
            return INVALID("there is no state variable %d", given->state[i].variable);
        kept[given->action_count + i] = given->state[i];
    }
    c->rules.at[c->rule_count++] =
        (rule){{(int32_t)lrint(given->value * VALUE_UNITS), (int32_t)(entry % COUNTLESS)},
               (int32_t)c->literal_count,
               (int32_t)given->action_count,
               (int32_t)given->state_count};
    c->literal_count += given->action_count + given->state_count;
    return THRONG_OK;
}

throng_status throng_coordinator_add_rules(throng_coordinator *coordinator,
                                           const throng_rule *rules, size_t count) {
    REQUIRE(coordinator);
    if (count) REQUIRE(rules);
    const size_t first = coordinator->rule_count, literals = coordinator->literal_count;
    if (count > MOST_RULES - first) return INVALID("a problem has at most %d rules", MOST_RULES);
    RESERVE(coordinator->rules, first + count);
    for (size_t i = 0; i < count; ++i) {
        const throng_status status = add_rule(coordinator, rules + i);
        if (status == THRONG_OK) continue;
        coordinator->rule_count = first;
        coordinator->literal_count = literals;
        return FAIL(status, "rule %zu: %s", first + i, throng_last_error());
    }
    coordinator->indexed = false;
    return THRONG_OK;
}

static int compare_shapes(const throng_coordinator *c, const factor *a, const factor *b) {
    int order = a->members - b->members;
    for (int nth = 0; !order && nth < a->members; ++nth)
        order =
            c->action_counts.at[member_of(c, a, nth)] - c->action_counts.at[member_of(c, b, nth)];
    return order;
}

static int compare_members(const throng_coordinator *c, const factor *a, const factor *b) {
    int order = a->members - b->members;
    for (int nth = 0; !order && nth < a->members; ++nth)
        order = member_of(c, a, nth) - member_of(c, b, nth);
    return order;
}

static int compare_factors(const void *a, const void *b, void *c) {
    const int order = compare_shapes(c, a, b);
    return order ? order : compare_members(c, a, b);
}

/* Of rules that follow each other and have the same members. Only these need sorting. */
static throng_status find_runs(throng_coordinator *c, size_t *count) {
    *count = 0;
    int32_t used = 0;
    for (int32_t number = 0; (size_t)number < c->rule_count; ++number) {
        const rule *each = c->rules.at + number;
        const factor own = {.first = number, .first_member = used, .members = each->action_count};
        RESERVE(c->members, used + own.members);
        for (int nth = 0; nth < own.members; ++nth)
            c->members.at[used + nth] = c->literals.at[each->literals + nth].variable;
        if (!*count || compare_members(c, &own, c->runs.at + *count - 1)) {
            RESERVE(c->runs, *count + 1);
            c->runs.at[(*count)++] = own;
            used += own.members;
        }
        c->runs.at[*count - 1].end = number + 1;
    }
    if (*count) qsort_r(c->runs.at, *count, sizeof(factor), compare_factors, c);
    return THRONG_OK;
}

static factor start_factor(const throng_coordinator *c, const factor *run, int32_t first) {
    factor made = {
        .first = first, .first_member = run->first_member, .members = run->members, .entries = 1};
    for (int nth = 0; nth < made.members; ++nth)
        made.entries = (int32_t)LESSER(
            (int64_t)made.entries * c->action_counts.at[member_of(c, run, nth)], COUNTLESS);
    const factor *before = c->factors.at + c->factor_count;
    if (c->factor_count) made.shape = before[-1].shape + (compare_shapes(c, before - 1, run) != 0);
    return made;
}

throng_status throng_index_rules(throng_coordinator *c) {
    if (c->indexed) return THRONG_OK;
    size_t runs;
    THRONG_TRY(find_runs(c, &runs));
    RESERVE(c->factors, runs + 1);
    RESERVE(c->sorted, c->rule_count);
    RESERVE(c->live, c->rule_count);
    RESERVE(c->payoffs, c->rule_count);
    c->factor_count = 0;
    int32_t at = 0;
    for (size_t nth = 0; nth < runs; ++nth) {
        const factor *run = c->runs.at + nth;
        if (!nth || compare_members(c, run, run - 1)) {
            c->factors.at[c->factor_count] = start_factor(c, run, at);
            c->factor_count += 1;
        }
        factor *f = c->factors.at + c->factor_count - 1;
        for (int32_t number = run->first; number < run->end; ++number, ++at) {
            c->sorted.at[at] = c->live.at[at] = number;
            c->payoffs.at[at] = c->rules.at[number].pays;
            f->conditional |= c->rules.at[number].state_count > 0;
        }
        f->end = f->live_end = at;
    }
    c->indexed = true;
    return THRONG_OK;
}
