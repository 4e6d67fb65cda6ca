/* Running max-plus, and keeping each component's best joint action. */
#include <stdlib.h>

#include "engine/coordination/messenger.h"
#include "engine/support/threads.h"

static int *choices_of(const messenger *m, int32_t agent) {
    return m->launch.words + m->launch.shape.choices + m->agents.at[agent].place;
}

static void add_values(const messenger *m, const factor *f, int first, int end, int64_t *values) {
    const throng_coordinator *c = m->c;
    const size_t stride = (size_t)m->launch.shape.agents;
    const int64_t table = m->factors.at[f - c->factors.at].table;
    if (table >= 0 && f->members == 2) {
        const int *one = choices_of(m, member_of(c, f, 0)),
                  *other = choices_of(m, member_of(c, f, 1));
        const int actions = c->action_counts.at[member_of(c, f, 1)];
        const int64_t *entries = m->tables.at + table;
        for (size_t row = (size_t)first, at = row * stride; row < (size_t)end; ++row, at += stride)
            values[row] += entries[one[at] * actions + other[at]];
        return;
    }
    for (int row = first; row < end; ++row) {
        uint32_t entry = 0;
        for (int nth = 0; nth < f->members; ++nth) {
            const int32_t agent = member_of(c, f, nth);
            m->trial.at[agent] = choices_of(m, agent)[(size_t)row * stride];
            entry = entry * (uint32_t)c->action_counts.at[agent] + (uint32_t)m->trial.at[agent];
        }
        values[row] +=
            table >= 0 ? m->tables.at[table + entry] : throng_factor_value(c, f, m->trial.at);
    }
}

/* Each of these rows of choices replaces the best joint action so far if it pays more. */
static void try_rows(const messenger *m, component *part, int first, int end) {
    int64_t values[ROUNDS_A_LAUNCH + 1] = {0};
    for (int nth = 0; nth < part->factors; ++nth)
        add_values(m, factor_of(m->c, part, nth), first, end, values);
    const int32_t *agents = agents_of(m->c, part);
    const int *best = NULL;
    for (int row = first; row < end; ++row)
        if (values[row] > part->value)
            part->value = values[row],
            best = choices_of(m, *agents) + (size_t)row * (size_t)m->launch.shape.agents;
    for (int32_t place = 0; best && place < part->agents; ++place)
        m->c->actions.at[agents[place]] = best[place];
}

static int word_of(const messenger *m, int first_quad, int stride, int32_t action) {
    return m->launch
        .words[4 * (size_t)(first_quad + (action >> 2) * stride) + (size_t)(action & 3)];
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
    for (int nth = 0, message = m->factors.at[number].message; nth < f->members; ++nth) {
        const int32_t agent = member_of(c, f, nth), actions = c->action_counts.at[agent];
        entry = entry * actions + GREATER(m->trial.at[agent], 0);
        for (int i = 0; i < open; ++i) strides[i] *= actions;
        if (m->trial.at[agent] < 0)
            top[open] = agent, strides[open] = 1, messages[open] = message, at[open++] = 0;
        message += quads_for(actions) * LINE_WORDS;
    }
    if (!open) return top;
    const int64_t *table = m->tables.at + m->factors.at[number].table + entry;
    const int last = open - 1, actions = c->action_counts.at[top[last]];
    int64_t highest = INT64_MIN;
    for (int moved = 0; moved >= 0;) {
        int64_t others = 0, own = 0, row_highest = INT64_MIN;
        for (int i = 0; i < last; ++i) {
            others += belief_of(m, top[i], at[i]) - word_of(m, messages[i], LINE_WORDS, at[i]);
            own += (int64_t)at[i] * strides[i];
        }
        for (int32_t action = 0; action < actions; ++action, own += strides[last]) {
            const int64_t sum = (table[own] >> shift) + others + belief_of(m, top[last], action) -
                                word_of(m, messages[last], LINE_WORDS, action);
            at[last] = sum > row_highest ? action : at[last];
            row_highest = GREATER(row_highest, sum);
        }
        for (int i = 0; row_highest > highest && i < open; ++i) m->trial.at[top[i]] = at[i];
        highest = GREATER(highest, row_highest);
        for (moved = last - 1; moved >= 0 && ++at[moved] == c->action_counts.at[top[moved]];
             --moved)
            at[moved] = 0;
    }
    return top + open;
}

static bool has_open_member(const messenger *m, const factor *f) {
    int32_t signs = 0;
    for (int nth = 0; nth < f->members; ++nth) signs |= m->trial.at[member_of(m->c, f, nth)];
    return signs < 0;
}

/* Agents that choose alone can each take a different one of two optima. So they are also fixed one
 * after another, outward from the first. */
static void choose_in_turn(const messenger *m, const component *part, int row) {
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
            for (const int32_t *number = m->incidence.at + agent->first_factor,
                               *end = number + agent->degree;
                 number < end; ++number)
                if (has_open_member(m, m->c->factors.at + *number))
                    top = fix_members(m, *number, m->shifts.at[part - m->c->components.at], top);
        }
    }
    int *choices = choices_of(m, *agents) + (size_t)row * (size_t)m->launch.shape.agents;
    for (int32_t place = 0; place < part->agents; ++place)
        choices[place] = m->trial.at[agents[place]];
}

typedef struct {
    const messenger *m;
    int rounds;
    bool last;
} judging;

static void judge(void *context, int index, int) {
    const judging *j = context;
    component *part = j->m->parts.at[index];
    if (j->last) choose_in_turn(j->m, part, j->rounds);
    if (j->last || !part->acyclic)
        try_rows(j->m, part, part->acyclic ? j->rounds : 0, j->rounds + j->last);
}

/* Without cycles, the messages settle within as many rounds as there are agents. */
static throng_status run_batch(messenger *m, int most_rounds, int *rounds) {
    message_launch *work = &m->launch;
    THRONG_TRY(throng_lay_out_batch(m, LESSER(most_rounds, ROUNDS_A_LAUNCH) + 1));
    int done = 0;
    for (bool last = false; !last;) {
        int *changes = memset(work->words + work->shape.changes, 0, ROUNDS_A_LAUNCH * sizeof(int));
        work->rounds = LESSER(most_rounds - done, ROUNDS_A_LAUNCH);
        THRONG_TRY(m->c->backend->ops->pass_messages(m->c->backend, work));
        int ran = 1;
        while (ran < work->rounds && changes[ran - 1]) ++ran;
        done += ran;
        last = done == most_rounds || !changes[ran - 1];
        throng_visit_all(work->threads, (int)m->part_count, judge, &(judging){m, ran, last});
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
                            m->words.at,
                            m};
    for (size_t i = 0; i < COUNT_OF(arrays); ++i) free(arrays[i]);
}
