/* Conditioning the rules on a state, and the components of the graph that is left. */
#include "engine/coordination/coordinator.h"
#include "engine/support/disjoint_sets.h"

static bool all_hold(const throng_literal *literals, int count, const int32_t *values) {
    while (count && values[literals->variable] == literals->value) ++literals, --count;
    return !count;
}

static void condition(throng_coordinator *c, factor *f, const int32_t *state) {
    f->live_end = f->first;
    for (int32_t at = f->first; at < f->end; ++at) {
        const rule *each = c->rules.at + c->sorted.at[at];
        c->live.at[f->live_end] = c->sorted.at[at];
        c->payoffs.at[f->live_end] = each->pays;
        f->live_end += all_hold(c->literals.at + each->literals + each->action_count,
                                each->state_count, state);
    }
}

static int32_t root_of(int32_t *parents, int32_t agent) {
    return find_root(parents, sizeof *parents, 0, agent);
}

/* Every agent's parent is itself, or one of a lower id. */
static void join_members(const throng_coordinator *c, const factor *f, int32_t *parents) {
    int32_t root = root_of(parents, member_of(c, f, 0));
    for (int nth = 1; nth < f->members; ++nth) {
        const int32_t other = root_of(parents, member_of(c, f, nth));
        if (other != root) parents[GREATER(root, other)] = LESSER(root, other);
        root = LESSER(root, other);
    }
}

static component *component_with(const throng_coordinator *c, const factor *f) {
    return f->members && f->live_end > f->first
               ? c->components.at + c->component_of.at[member_of(c, f, 0)]
               : NULL;
}

/* One component needs no sorting. */
static void list_whole_graph(throng_coordinator *c) {
    int32_t factors = 0;
    for (int32_t number = 0; (size_t)number < c->factor_count; ++number) {
        const factor *f = c->factors.at + number;
        if (f->members && f->live_end > f->first) c->factors_by_component.at[factors++] = number;
    }
    for (int32_t agent = 0; (size_t)agent < c->agent_count; ++agent) {
        c->component_of.at[agent] = 0;
        c->place_of.at[agent] = c->agents_by_component.at[agent] = agent;
    }
    *c->components.at = (component){.agents = (int32_t)c->agent_count, .factors = factors};
    c->component_count = 1;
}

static void list_components(throng_coordinator *c) {
    int32_t *numbers = c->component_of.at;
    c->component_count = 0;
    for (int32_t agent = 0; (size_t)agent < c->agent_count; ++agent) {
        if (numbers[agent] == agent) {
            c->components.at[c->component_count] = (component){0};
            numbers[agent] = (int32_t)c->component_count++;
        } else {
            numbers[agent] = numbers[numbers[agent]];
        }
        c->place_of.at[agent] = c->components.at[numbers[agent]].agents++;
    }
    for (const factor *f = c->factors.at; f < c->factors.at + c->factor_count; ++f) {
        component *part = component_with(c, f);
        if (part) part->factors += 1;
    }
    int32_t agents = 0, factors = 0;
    for (component *part = c->components.at; part < c->components.at + c->component_count; ++part) {
        part->first_agent = agents, agents += part->agents;
        part->first_factor = factors, factors += part->factors;
        part->factors = 0;
    }
    for (int32_t agent = 0; (size_t)agent < c->agent_count; ++agent)
        c->agents_by_component
            .at[c->components.at[numbers[agent]].first_agent + c->place_of.at[agent]] = agent;
    for (int32_t number = 0; (size_t)number < c->factor_count; ++number) {
        component *part = component_with(c, c->factors.at + number);
        if (part) c->factors_by_component.at[part->first_factor + part->factors++] = number;
    }
}

throng_status throng_build_graph(throng_coordinator *c, const int32_t *state) {
    RESERVE(c->components, c->agent_count + 1);
    RESERVE(c->component_of, c->agent_count);
    RESERVE(c->place_of, c->agent_count);
    RESERVE(c->actions, c->agent_count);
    RESERVE(c->agents_by_component, c->agent_count);
    RESERVE(c->factors_by_component, c->factor_count);
    for (int32_t agent = 0; (size_t)agent < c->agent_count; ++agent)
        c->component_of.at[agent] = agent;
    c->active_rules = 0;
    c->constant = 0;
    for (factor *f = c->factors.at; f < c->factors.at + c->factor_count; ++f) {
        if (f->conditional) condition(c, f, state);
        c->active_rules += (size_t)(f->live_end - f->first);
        if (!f->members)
            c->constant = throng_factor_value(c, f, c->actions.at);
        else if (f->live_end > f->first)
            join_members(c, f, c->component_of.at);
    }
    size_t roots = 0;
    for (int32_t agent = 0; (size_t)agent < c->agent_count; ++agent)
        roots += c->component_of.at[agent] == agent;
    if (roots == 1)
        list_whole_graph(c);
    else
        list_components(c);
    return THRONG_OK;
}

int64_t throng_fill_table(const throng_coordinator *c, const factor *f, int64_t *table) {
    memset(table, 0, (size_t)f->entries * sizeof *table);
    int64_t bits = 0;
#pragma GCC unroll 4
    for (const payoff *each = c->payoffs.at + f->first, *end = c->payoffs.at + f->live_end;
         each < end; ++each) {
        const int64_t sum = table[each->entry] += each->value;
        bits |= sum ^ sum >> 63;
    }
    return bits;
}

int64_t throng_factor_value(const throng_coordinator *c, const factor *f, const int32_t *actions) {
    int64_t sum = 0;
    for (int32_t at = f->first; at < f->live_end; ++at) {
        const rule *each = c->rules.at + c->live.at[at];
        if (all_hold(c->literals.at + each->literals, each->action_count, actions))
            sum += each->pays.value;
    }
    return sum;
}
