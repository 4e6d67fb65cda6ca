/* Laying out components for the kernels. kernels/coordination/shape.h has the layout. */
#include "engine/coordination/messenger.h"

enum { MOST_WORDS = 1 << 30 };

static size_t whole_lines(size_t count) {
    return (count + LINE_WORDS - 1) / LINE_WORDS * LINE_WORDS;
}
static int32_t actions_of(const messenger *m, const factor *f, int nth) {
    return m->c->action_counts.at[member_of(m->c, f, nth)];
}
static batch_agent *agent_of(const messenger *m, const factor *f, int nth) {
    return m->agents.at + member_of(m->c, f, nth);
}

static int32_t *shift_of(const messenger *m, const factor *f) {
    return m->shifts.at + m->c->component_of.at[member_of(m->c, f, 0)];
}

static bool is_in_batch(const messenger *m, const factor *f) {
    return f->members && f->live_end > f->first && *shift_of(m, f) >= 0;
}

static bool has_table(const messenger *m, const factor *f) {
    int32_t quads = 0;
    for (int nth = 0; nth < f->members; ++nth) quads += quads_for(actions_of(m, f, nth));
    return f->entries <= MOST_TABLE_ENTRIES && f->members <= MOST_MEMBERS &&
           4 * quads <= MOST_MEMBER_ACTIONS;
}

static throng_status make_tables(messenger *m) {
    const throng_coordinator *c = m->c;
    int64_t entries = 0;
    int32_t shape = -1;
    bool tabled = false;
    m->sender_count = 0;
    for (int32_t number = 0; (size_t)number < c->factor_count; ++number) {
        const factor *f = c->factors.at + number;
        if (!is_in_batch(m, f)) continue;
        if (f->shape != shape) shape = f->shape, tabled = has_table(m, f);
        m->factors.at[number] = (batch_factor){tabled ? entries : -1, 0};
        if (!tabled) {
            c->components.at[c->component_of.at[member_of(c, f, 0)]].optimal = false;
            continue;
        }
        if (entries + f->entries > MOST_WORDS / 2)
            return FAIL(THRONG_ERROR_OUT_OF_MEMORY, "the rules' tables are too large for max-plus");
        RESERVE(m->tables, entries + f->entries);
        int64_t *table = m->tables.at + entries;
        const int64_t weight = (throng_fill_table(c, f, table) + 1) * (f->members + 1);
        for (int nth = 0; nth < f->members; ++nth) {
            agent_of(m, f, nth)->weight += weight;
            agent_of(m, f, nth)->degree += f->members > 1;
        }
        if (f->members > 1) m->senders.at[m->sender_count++] = number;
        entries += f->entries;
    }
    return THRONG_OK;
}

/* A message is within twice its factor's largest value, and a sum has each member's messages. */
static void choose_shift(const messenger *m, component *part) {
    int64_t weight = 0;
    int members = 1, shift = 0;
    for (int32_t place = 0; place < part->agents; ++place)
        weight = GREATER(weight, m->agents.at[agents_of(m->c, part)[place]].weight);
    if (part->factors)
        members = LESSER(factor_of(m->c, part, part->factors - 1)->members, MOST_MEMBERS);
    while ((weight >> shift) * (members + 1) >= -NO_VALUE / 2) ++shift;
    m->shifts.at[part - m->c->components.at] = shift;
    part->optimal &= !shift;
}

static size_t quads_sent(const messenger *m, const factor *f) {
    size_t quads = 0;
    for (int nth = 0; nth < f->members; ++nth) quads += (size_t)quads_for(actions_of(m, f, nth));
    return quads;
}

/* The senders from `first` on that share a line. */
static size_t line_end(const messenger *m, size_t first) {
    const factor *factors = m->c->factors.at;
    size_t end = first + 1;
    while (end < LESSER(m->sender_count, first + LINE_WORDS) &&
           factors[m->senders.at[end]].shape == factors[m->senders.at[first]].shape)
        ++end;
    return end;
}

/* Where the next of each kind goes, in words. */
typedef struct {
    size_t messages, rows;
} cursor;

/* Without `words`, each of these two only moves the cursor. */
static int lay_out_factors(messenger *m, int *words, cursor *next) {
    int lines = 0;
    for (size_t first = 0, end; first < m->sender_count; first = end, ++lines) {
        end = line_end(m, first);
        const factor *f = m->c->factors.at + m->senders.at[first];
        const factor_line line = {f->members, (int)next->rows, (int)next->rows + LINE_WORDS,
                                  (int)(next->messages / 4)};
        next->rows += (size_t)(1 + f->members + f->entries) * LINE_WORDS;
        next->messages += 4 * quads_sent(m, f) * LINE_WORDS;
        if (!words) continue;
        ((factor_line *)(words + m->launch.shape.factor_lines))[lines] = line;
        for (int nth = 0; nth < f->members; ++nth)
            words[line.actions + nth] = actions_of(m, f, nth);
        for (int lane = 0; lane < LINE_WORDS; ++lane) {
            /* Spare lanes have an empty table and an agent that hears nothing, so they never
             * change. */
            const bool spare = first + (size_t)lane >= end;
            const int32_t number = m->senders.at[LESSER(first + (size_t)lane, end - 1)];
            f = m->c->factors.at + number;
            int *row = words + line.rows + lane;
            for (int nth = 0; nth < f->members; ++nth, row += LINE_WORDS)
                *row = spare ? (int)m->agent_count : agent_of(m, f, nth)->place;
            if (spare) continue;
            const int64_t *table = m->tables.at + m->factors.at[number].table;
            const int shift = *shift_of(m, f);
#pragma GCC unroll 4
            for (const int64_t *end_of_table = table + f->entries; table < end_of_table;
                 ++table, row += LINE_WORDS)
                *row = (int)(*table >> shift);
            m->factors.at[number].message = line.messages + lane;
        }
    }
    return lines;
}

static void lay_out_agents(messenger *m, int *words, cursor *next, int *most_quads) {
    const throng_coordinator *c = m->c;
    for (size_t first = 0; first < (size_t)m->launch.shape.agents; first += LINE_WORDS) {
        agent_line line = {.rows = (int)next->rows};
        for (size_t place = first; place < LESSER(first + LINE_WORDS, m->agent_count); ++place) {
            const int32_t agent = m->stack.at[place];
            line.quads = GREATER(line.quads, quads_for(c->action_counts.at[agent]));
            line.degree = GREATER(line.degree, m->agents.at[agent].degree);
            if (words) words[next->rows + place - first] = c->action_counts.at[agent];
        }
        *most_quads = GREATER(*most_quads, line.quads);
        next->rows += (size_t)(1 + line.degree) * LINE_WORDS;
        if (words) ((agent_line *)(words + m->launch.shape.agent_lines))[first / LINE_WORDS] = line;
    }
}

/* Tells each agent of its messages and its own values. */
static void connect(messenger *m, int *words) {
    const message_shape *shape = &m->launch.shape;
    int32_t start = 0;
    for (size_t place = 0; place < m->agent_count; ++place) {
        batch_agent *agent = m->agents.at + m->stack.at[place];
        agent->first_factor = start, start += agent->degree, agent->degree = 0;
    }
    for (int32_t number = 0; (size_t)number < m->c->factor_count; ++number) {
        const factor *f = m->c->factors.at + number;
        if (f->members > 1) break;
        for (int32_t action = 0; is_in_batch(m, f) && action < f->entries; ++action)
            words[4 * (size_t)(shape->own_values + action / 4 * shape->agents +
                               agent_of(m, f, 0)->place) +
                  (size_t)(action % 4)] =
                (int)(m->tables.at[m->factors.at[number].table + action] >> *shift_of(m, f));
    }
    for (const int32_t *sender = m->senders.at; sender < m->senders.at + m->sender_count;
         ++sender) {
        const int32_t number = *sender;
        const factor *f = m->c->factors.at + number;
        for (int nth = 0, message = m->factors.at[number].message; nth < f->members; ++nth) {
            batch_agent *agent = agent_of(m, f, nth);
            const agent_line *line =
                (const agent_line *)(words + shape->agent_lines) + agent->place / LINE_WORDS;
            int *const own = words + line->rows + agent->place % LINE_WORDS +
                             (size_t)++agent->degree * LINE_WORDS;
            const int32_t sent = quads_for(actions_of(m, f, nth)) * LINE_WORDS;
            m->incidence.at[agent->first_factor + agent->degree - 1] = number;
            *own = message;
            message += sent;
        }
    }
}

static throng_status take_words(messenger *m, size_t count) {
    if (count > MOST_WORDS)
        return FAIL(THRONG_ERROR_OUT_OF_MEMORY,
                    "the graph is too large for max-plus: it needs %zu words, and has %d", count,
                    MOST_WORDS);
    RESERVE(m->words, count + LINE_WORDS);
    /* Rows are to lie on cache lines. */
    int *const first = m->words.at + (0 - (uintptr_t)m->words.at / sizeof(int)) % LINE_WORDS;
    m->launch.words = memset(first, 0, count * sizeof(int));
    m->launch.count = count;
    return THRONG_OK;
}

throng_status throng_lay_out_batch(messenger *m, int choice_rows) {
    THRONG_TRY(make_tables(m));
    for (size_t i = 0; i < m->part_count; ++i) choose_shift(m, m->parts.at[i]);
    message_shape *shape = &m->launch.shape;
    /* With one that no real factor has, for the spare lanes. */
    const size_t agents = whole_lines(m->agent_count + 1);
    shape->agents = (int)agents;
    cursor size = {0};
    int quads = 1;
    const size_t lines = (size_t)lay_out_factors(m, NULL, &size);
    lay_out_agents(m, NULL, &size, &quads);

    const size_t changes = LINE_WORDS, choices = changes + ROUNDS_A_LAUNCH,
                 beliefs = choices + (size_t)choice_rows * agents,
                 messages = beliefs + 4 * (size_t)quads * agents,
                 own_values = messages + size.messages,
                 agent_lines = own_values + 4 * (size_t)quads * agents,
                 factor_lines = agent_lines + whole_lines(3 * agents / LINE_WORDS),
                 rows = factor_lines + whole_lines(4 * lines);
    THRONG_TRY(take_words(m, rows + size.rows));
    RESERVE(m->incidence, size.rows);
    *shape = (message_shape){
        (int)agents,         (int)lines * LINE_WORDS, (int)agent_lines, (int)factor_lines,
        (int)own_values / 4, (int)beliefs / 4,        (int)choices,     (int)changes,
        shape->damping};
    m->launch.written = own_values;
    cursor next = {messages, rows};
    lay_out_factors(m, m->launch.words, &next);
    lay_out_agents(m, m->launch.words, &next, &quads);
    connect(m, m->launch.words);
    memcpy(m->launch.words + beliefs, m->launch.words + own_values,
           (messages - beliefs) * sizeof(int));
    return THRONG_OK;
}
