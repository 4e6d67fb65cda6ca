/* Running max-plus, and keeping each component's best joint action. */
#include <stdlib.h>

#include "engine/coordination/messenger.h"

/* The agents' `trial` actions replace the best so far if they pay more. */
static void try_actions(const messenger *m, component *part) {
    throng_coordinator *c = m->c;
    const int32_t *agents = agents_of(c, part);
    int64_t value = 0;
    for (int nth = 0; nth < part->factors; ++nth) {
        const factor *f = factor_of(c, part, nth);
        const int64_t table = m->factors.at[f - c->factors.at].table;
        int32_t entry = 0;
        for (int i = 0; table >= 0 && i < f->members; ++i)
            entry =
                entry * c->action_counts.at[member_of(c, f, i)] + m->trial.at[member_of(c, f, i)];
        value += table >= 0 ? m->tables.at[table + entry] : throng_factor_value(c, f, m->trial.at);
    }
    if (value <= part->value) return;
    part->value = value;
    for (int32_t place = 0; place < part->agents; ++place)
        c->actions.at[agents[place]] = m->trial.at[agents[place]];
}

static void try_rounds(const messenger *m, component *part, int rounds) {
    const int32_t *agents = agents_of(m->c, part);
    const int *choices = m->launch.words + m->launch.shape.choices + m->agents.at[*agents].place;
    for (int round = 0; round < rounds; ++round, choices += m->launch.shape.agents) {
        if (round && !memcmp(choices, choices - m->launch.shape.agents,
                             (size_t)part->agents * sizeof *choices))
            continue;
        for (int32_t place = 0; place < part->agents; ++place)
            m->trial.at[agents[place]] = choices[place];
        try_actions(m, part);
    }
}

static int word_of(const messenger *m, int first_quad, int stride, int32_t action) {
    return m->launch.words[4 * (size_t)(first_quad + action / 4 * stride) + (size_t)(action % 4)];
}

static int belief_of(const messenger *m, int32_t agent, int32_t action) {
    return word_of(m, m->launch.shape.beliefs + m->agents.at[agent].place, m->launch.shape.agents,
                   action);
}

/* Gives the factor's open members their best actions beside those that are fixed, and stacks them.
 */
static int32_t *fix_members(const messenger *m, int32_t number, int shift, int32_t *top) {
    const throng_coordinator *c = m->c;
    const factor *f = c->factors.at + number;
    int32_t strides[MOST_MEMBERS], messages[MOST_MEMBERS], at[MOST_MEMBERS], entry = 0, open = 0;
    for (int nth = 0, message = m->factors.at[number].message, stride = f->entries;
         nth < f->members; ++nth) {
        const int32_t agent = member_of(c, f, nth), actions = c->action_counts.at[agent];
        stride /= actions;
        if (m->trial.at[agent] < 0)
            top[open] = agent, strides[open] = stride, messages[open] = message, at[open++] = 0;
        else
            entry += m->trial.at[agent] * stride;
        message += quads_for(actions) * LINE_WORDS;
    }
    int64_t highest = INT64_MIN;
    for (int moved = open - 1; moved >= 0;) {
        int64_t sum = 0, own = entry;
        for (int i = 0; i < open; ++i) {
            sum += belief_of(m, top[i], at[i]) - word_of(m, messages[i], LINE_WORDS, at[i]);
            own += (int64_t)at[i] * strides[i];
        }
        sum += m->tables.at[m->factors.at[number].table + own] >> shift;
        for (int i = 0; sum > highest && i < open; ++i) m->trial.at[top[i]] = at[i];
        highest = GREATER(highest, sum);
        for (moved = open - 1; moved >= 0 && ++at[moved] == c->action_counts.at[top[moved]];
             --moved)
            at[moved] = 0;
    }
    return top + open;
}

/* Agents that choose alone can each take a different one of two optima. So they are also fixed one
 * after another, outward from the first. */
static void try_in_turn(const messenger *m, component *part) {
    const int32_t *agents = agents_of(m->c, part);
    int32_t *const bottom = m->stack.at + m->agents.at[*agents].place;
    for (int32_t place = 0; place < part->agents; ++place) m->trial.at[agents[place]] = -1;
    for (const int32_t *root = agents; root < agents + part->agents; ++root) {
        if (m->trial.at[*root] >= 0) continue;
        int32_t best = 0, *top = bottom;
        for (int32_t action = 1; action < m->c->action_counts.at[*root]; ++action)
            if (belief_of(m, *root, action) > belief_of(m, *root, best)) best = action;
        m->trial.at[*root] = best;
        for (*top++ = *root; top > bottom;) {
            const batch_agent *agent = m->agents.at + *--top;
            for (int32_t nth = 0; nth < agent->degree; ++nth)
                top = fix_members(m, m->incidence.at[agent->first_factor + nth],
                                  m->shifts.at[part - m->c->components.at], top);
        }
    }
    try_actions(m, part);
}

static void judge(const messenger *m, component *part, int rounds, bool last) {
    if (!part->acyclic) try_rounds(m, part, rounds);
    if (last) try_in_turn(m, part);
}

/* Without cycles, the messages settle within as many rounds as there are agents. */
static throng_status run_batch(messenger *m, int most_rounds, int *rounds) {
    message_launch *work = &m->launch;
    THRONG_TRY(throng_lay_out_batch(m, LESSER(most_rounds, ROUNDS_A_LAUNCH)));
    int done = 0;
    for (bool last = false; !last;) {
        int *changes = memset(work->words + work->shape.changes, 0, ROUNDS_A_LAUNCH * sizeof(int));
        work->rounds = LESSER(most_rounds - done, ROUNDS_A_LAUNCH);
        THRONG_TRY(m->c->backend->ops->pass_messages(m->c->backend, work));
        int ran = 1;
        while (ran < work->rounds && changes[ran - 1]) ++ran;
        done += ran;
        last = done == most_rounds || !changes[ran - 1];
        if (work->threads == 1 || m->part_count == 1) {
            for (size_t i = 0; i < m->part_count; ++i) judge(m, m->parts.at[i], ran, last);
        } else {
#pragma omp parallel for num_threads(work->threads) schedule(guided)
            for (size_t i = 0; i < m->part_count; ++i) judge(m, m->parts.at[i], ran, last);
        }
    }
    *rounds = GREATER(*rounds, done);
    return THRONG_OK;
}

static bool is_acyclic(const throng_coordinator *c, const component *part) {
    int64_t links = 0;
    for (int nth = 0; nth < part->factors; ++nth) links += factor_of(c, part, nth)->members - 1;
    return links == part->agents - 1;
}

/* Lists the batch's agents on the stack, for the layout. */
static void gather_batch(messenger *m, bool acyclic) {
    const throng_coordinator *c = m->c;
    m->part_count = m->agent_count = 0;
    for (size_t i = 0; i < c->component_count; ++i) {
        component *part = c->components.at + i;
        m->shifts.at[i] =
            part->solved_by == METHOD_MAX_PLUS && is_acyclic(c, part) == acyclic ? 0 : -1;
        if (m->shifts.at[i]) continue;
        part->acyclic = part->optimal = acyclic;
        part->value = INT64_MIN;
        m->parts.at[m->part_count++] = part;
        for (const int32_t *agent = agents_of(c, part), *end = agent + part->agents; agent < end;
             ++agent) {
            m->agents.at[*agent] = (batch_agent){.place = (int32_t)m->agent_count};
            m->stack.at[m->agent_count++] = *agent;
        }
    }
}

throng_status throng_run_max_plus(throng_coordinator *c, int threads, int *rounds) {
    if (!c->messenger && !(c->messenger = calloc(1, sizeof *c->messenger))) return OUT_OF_MEMORY();
    messenger *m = c->messenger;
    m->c = c, m->launch.threads = threads;
    THRONG_TRY(
        throng_grow(&m->parts.at, &m->parts.capacity, c->component_count, sizeof(component *)));
    RESERVE(m->shifts, c->component_count);
    RESERVE(m->factors, c->factor_count);
    RESERVE(m->senders, c->factor_count);
    RESERVE(m->agents, c->agent_count);
    RESERVE(m->trial, c->agent_count);
    RESERVE(m->stack, c->agent_count);
    for (int acyclic = 0; acyclic < 2; ++acyclic) {
        gather_batch(m, acyclic);
        m->launch.shape.damping = c->damping && !acyclic;
        if (m->part_count)
            THRONG_TRY(run_batch(m, acyclic ? (int)m->agent_count + 1 : c->rounds, rounds));
    }
    return THRONG_OK;
}

void throng_free_messenger(messenger *m) {
    if (!m) return;
    void *const arrays[] = {m->parts.at,
                            m->shifts.at,
                            m->factors.at,
                            m->agents.at,
                            m->senders.at,
                            m->incidence.at,
                            m->stack.at,
                            m->trial.at,
                            m->tables.at,
                            m->launch.words,
                            m};
    for (size_t i = 0; i < COUNT_OF(arrays); ++i) free(arrays[i]);
}
