/* A round of max-plus on a factor graph (Kok and Vlassis, 2005), in whole numbers. A lane is a
 * factor in the first half of the round, and an agent in the second. */
#ifndef THRONG_KERNELS_COORDINATION_MESSAGES_H
#define THRONG_KERNELS_COORDINATION_MESSAGES_H

#include "kernels/coordination/shape.h"
#include "kernels/lanes/lanes.h"

KERNEL void fetch_quads(GLOBAL const int *words, intw places, intw *values) {
    const quadw quads = gather_quads((GLOBAL const float *)words, places);
    values[0] = as_intw(quads.a), values[1] = as_intw(quads.b);
    values[2] = as_intw(quads.c), values[3] = as_intw(quads.d);
}

KERNEL void get_quads(GLOBAL const int *words, int first_quad, intw *values) {
    fetch_quads(words + 4 * (size_t)first_quad, lane_numbers(), values);
}

KERNEL void put_quads(GLOBAL int *words, int first_quad, const intw *values) {
    const quadw all = {as_floatw(values[0]), as_floatw(values[1]), as_floatw(values[2]),
                       as_floatw(values[3])};
    store_quads((GLOBAL float *)words + 4 * (size_t)first_quad, all);
}

/* Each agent's own values and all that it was sent, and the first action for which that is highest.
 */
KERNEL void update_beliefs(const message_shape *shape, GLOBAL int *words, int round, int first) {
    const agent_line line =
        ((GLOBAL const agent_line *)(words + shape->agent_lines))[first / LINE_WORDS];
    GLOBAL const int *rows = words + line.rows + first % LINE_WORDS;
    const intw actions = loadi(rows);
    intw highest = splati(NO_VALUE), choice = splati(0);
    for (int quad = 0; quad < line.quads; ++quad) {
        intw belief[4], sent[4];
        get_quads(words, shape->own_values + quad * shape->agents + first, belief);
        const maskw has_quad = lessi(splati(4 * quad), actions);
        for (int nth = 1; nth <= line.degree; ++nth) {
            intw message = loadi(rows + (size_t)nth * LINE_WORDS);
            if (quad)
                message = choosei(has_quad & lessi(splati(0), message), message + quad * LINE_WORDS,
                                  splati(0));
            fetch_quads(words, message, sent);
            UNROLL
            for (int part = 0; part < 4; ++part) belief[part] += sent[part];
        }
        put_quads(words, shape->beliefs + quad * shape->agents + first, belief);
        UNROLL
        for (int part = 0; part < 4; ++part) {
            const maskw better =
                lessi(splati(4 * quad + part), actions) & lessi(highest, belief[part]);
            choice = choosei(better, splati(4 * quad + part), choice);
            highest = choosei(better, belief[part], highest);
        }
    }
    storei(words + shape->choices + (size_t)round * (size_t)shape->agents + first, choice);
}

/* By action, with each member's starting at a quad. */
typedef struct {
    int actions[MOST_MEMBERS], starts[MOST_MEMBERS];
    intw old[MOST_MEMBER_ACTIONS];   /* what the factor last sent */
    intw heard[MOST_MEMBER_ACTIONS]; /* the member's belief without that */
    intw best[MOST_MEMBER_ACTIONS]; /* the highest entry with that action, and all that was heard */
} factorw;

/* In the usual shapes, `each` member has so many actions, up to 4, and otherwise it is 0. That and
 * the number of members are constants at each call, so that the loops unroll. */
KERNEL int actions_of(const factorw *f, int each, int member) {
    return each ? each : f->actions[member];
}
KERNEL int start_of(const factorw *f, int each, int member) {
    return each ? 4 * member : f->starts[member];
}

KERNEL void hear_member(const message_shape *shape, GLOBAL const int *words, factor_line line,
                        int lane, int member, int each, factorw *f) {
    const intw agents = loadi(words + line.rows + (size_t)member * LINE_WORDS + lane);
    for (int quad = 0, at = start_of(f, each, member); 4 * quad < actions_of(f, each, member);
         ++quad, at += 4) {
        get_quads(words, line.messages + at / 4 * LINE_WORDS + lane, f->old + at);
        fetch_quads(words + 4 * (size_t)(shape->beliefs + quad * shape->agents), agents,
                    f->heard + at);
        UNROLL
        for (int part = 0; part < 4; ++part) {
            f->heard[at + part] -= f->old[at + part];
            f->best[at + part] = splati(NO_VALUE);
        }
    }
}

/* One pass over the table serves all members. */
KERNEL void scan_table(GLOBAL const int *table, int members, int each, factorw *f) {
    const int last = members - 1;
    int at[MOST_MEMBERS], rows = 1;
    for (int member = 0; member < last; ++member)
        at[member] = start_of(f, each, member), rows *= actions_of(f, each, member);
    for (int row = 0; row < rows; ++row) {
        intw others = splati(0), highest = splati(NO_VALUE);
        for (int member = 0; member < last; ++member) others += f->heard[at[member]];
        for (int action = 0; action < actions_of(f, each, last); ++action, table += LINE_WORDS) {
            const int own = start_of(f, each, last) + action;
            const intw sum = loadi(table) + f->heard[own] + others;
            f->best[own] = maxi(f->best[own], sum);
            highest = maxi(highest, sum);
        }
        for (int member = 0; member < last; ++member)
            f->best[at[member]] = maxi(f->best[at[member]], highest);
        for (int moved = last - 1;
             ++at[moved] == start_of(f, each, moved) + actions_of(f, each, moved) && moved; --moved)
            at[moved] = start_of(f, each, moved);
    }
}

/* A message has 0 for its highest value, or it would grow round every cycle. Returns the bits that
 * changed. */
KERNEL intw tell_member(const message_shape *shape, GLOBAL int *words, int first_quad, int member,
                        int each, factorw *f) {
    intw *old = f->old + start_of(f, each, member), *best = f->best + start_of(f, each, member);
    intw highest = splati(NO_VALUE), changes = splati(0);
    for (int action = 0; action < actions_of(f, each, member); ++action) {
        best[action] -= f->heard[start_of(f, each, member) + action];
        highest = maxi(highest, best[action]);
    }
    for (int action = 0; action < actions_of(f, each, member); ++action) {
        const intw message =
            (best[action] - highest + (old[action] & -shape->damping)) >> shape->damping;
        changes |= message ^ old[action];
        old[action] = message;
    }
    for (int at = 0; at < actions_of(f, each, member); at += 4)
        put_quads(words, first_quad + (start_of(f, each, member) + at) / 4 * LINE_WORDS, old + at);
    return changes;
}

KERNEL intw update_shape(const message_shape *shape, GLOBAL int *words, factor_line line, int lane,
                         int members, int each, factorw *f) {
    for (int member = 0, at = 0; !each && member < members; at += (f->actions[member++] + 3) & -4) {
        f->actions[member] = words[line.actions + member];
        f->starts[member] = at;
    }
    hear_member(shape, words, line, lane, 0, each, f);
    for (int member = 1; member < members; ++member)
        hear_member(shape, words, line, lane, member, each, f);
    scan_table(words + line.rows + (size_t)members * LINE_WORDS + lane, members, each, f);
    intw changes = tell_member(shape, words, line.messages + lane, 0, each, f);
    for (int member = 1; member < members; ++member)
        changes |= tell_member(shape, words, line.messages + lane, member, each, f);
    return changes;
}

/* Returns whether any changed. */
KERNEL bool update_messages(const message_shape *shape, GLOBAL int *words, int first) {
    const factor_line line =
        ((GLOBAL const factor_line *)(words + shape->factor_lines))[first / LINE_WORDS];
    const int lane = first & (LINE_WORDS - 1),
              each = words[line.actions] == words[line.actions + 1] ? words[line.actions] : 0;
    factorw f;
    const intw changes = line.members > 2
                             ? update_shape(shape, words, line, lane, line.members, 0, &f)
                         : each == 2 ? update_shape(shape, words, line, lane, 2, 2, &f)
                         : each == 3 ? update_shape(shape, words, line, lane, 2, 3, &f)
                         : each == 4 ? update_shape(shape, words, line, lane, 2, 4, &f)
                                     : update_shape(shape, words, line, lane, 2, 0, &f);
    return anyw(notw(equali(changes, splati(0))));
}

/* Once a round has changed nothing, neither will any after it. */
KERNEL bool has_settled(const message_shape *shape, GLOBAL const int *words, int round) {
    return round > 0 && !words[shape->changes + round - 1];
}

/* Each takes the tiles from `first` to `end`. */
KERNEL void run_messages(const message_shape *shape, GLOBAL int *words, int round, int first,
                         int end) {
    if (has_settled(shape, words, round)) return;
    bool changed = false;
    for (; first < end; first += LANES) changed |= update_messages(shape, words, first);
    if (changed) shared_or(words + shape->changes + round, 1);
}

KERNEL void run_beliefs(const message_shape *shape, GLOBAL int *words, int round, int first,
                        int end) {
    if (has_settled(shape, words, round)) return;
    for (; first < end; first += LANES) update_beliefs(shape, words, round, first);
}

#endif
