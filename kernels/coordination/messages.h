/* A round of max-plus on a factor graph (Kok and Vlassis, 2005), in whole numbers. A lane is a
 * factor in the first half of the round, and an agent in the second. */
#ifndef THRONG_KERNELS_COORDINATION_MESSAGES_H
#define THRONG_KERNELS_COORDINATION_MESSAGES_H

#include "kernels/coordination/shape.h"
#include "kernels/lanes/lanes.h"

KERNEL void add_quads(GLOBAL const int *words, intw quads, intw *sums) {
    const quadw found = gather_quads((GLOBAL const float *)words, quads);
    sums[0] += as_intw(found.a), sums[1] += as_intw(found.b);
    sums[2] += as_intw(found.c), sums[3] += as_intw(found.d);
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
        intw belief[4] = {splati(0), splati(0), splati(0), splati(0)};
        add_quads(words, lane_numbers() + (shape->own_values + quad * shape->agents + first),
                  belief);
        const maskw has_quad = lessi(splati(4 * quad), actions);
        for (int nth = 1; nth <= line.degree; ++nth) {
            const intw message = loadi(rows + (size_t)nth * LINE_WORDS);
            add_quads(words,
                      choosei(has_quad & lessi(splati(0), message), message + quad * LINE_WORDS,
                              splati(0)),
                      belief);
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
    if (round >= 0)
        storei(words + shape->choices + (size_t)round * (size_t)shape->agents + first, choice);
}

/* By action, with each member's starting at a quad. */
typedef struct {
    int members, actions[MOST_MEMBERS], starts[MOST_MEMBERS + 1];
    intw old[MOST_MEMBER_ACTIONS];   /* what the factor last sent */
    intw heard[MOST_MEMBER_ACTIONS]; /* the member's belief without that */
    intw best[MOST_MEMBER_ACTIONS]; /* the highest entry with that action, and all that was heard */
} factorw;

KERNEL void hear_members(const message_shape *shape, GLOBAL const int *words, factor_line line,
                         int lane, factorw *f) {
    f->members = line.members;
    int at = 0;
    for (int member = 0; member < line.members; ++member) {
        const intw agents = loadi(words + line.rows + (size_t)member * LINE_WORDS + lane);
        f->actions[member] = words[line.actions + member];
        f->starts[member] = at;
        for (int quad = 0; 4 * quad < f->actions[member]; ++quad, at += 4) {
            intw old[4] = {splati(0), splati(0), splati(0), splati(0)},
                 belief[4] = {splati(0), splati(0), splati(0), splati(0)};
            add_quads(words, lane_numbers() + (line.messages + at / 4 * LINE_WORDS + lane), old);
            add_quads(words, agents + (shape->beliefs + quad * shape->agents), belief);
            UNROLL
            for (int part = 0; part < 4; ++part) {
                f->old[at + part] = old[part];
                f->heard[at + part] = belief[part] - old[part];
                f->best[at + part] = splati(NO_VALUE);
            }
        }
    }
    f->starts[line.members] = at;
}

/* One pass over the table serves all members. */
KERNEL void scan_table(GLOBAL const int *table, factorw *f) {
    const int last = f->members - 1;
    int at[MOST_MEMBERS];
    for (int member = 0; member < last; ++member) at[member] = f->starts[member];
    for (int moved = 0; moved >= 0;) {
        intw others = splati(0), highest = splati(NO_VALUE);
        for (int member = 0; member < last; ++member) others += f->heard[at[member]];
        for (int own = f->starts[last], end = own + f->actions[last]; own < end;
             ++own, table += LINE_WORDS) {
            const intw sum = loadi(table) + f->heard[own] + others;
            f->best[own] = maxi(f->best[own], sum);
            highest = maxi(highest, sum);
        }
        for (int member = 0; member < last; ++member)
            f->best[at[member]] = maxi(f->best[at[member]], highest);
        for (moved = last - 1; moved >= 0 && ++at[moved] == f->starts[moved] + f->actions[moved];
             --moved)
            at[moved] = f->starts[moved];
    }
}

/* A message has 0 for its highest value, or it would grow round every cycle. Returns whether any
 * changed. */
KERNEL bool update_messages(const message_shape *shape, GLOBAL int *words, int first) {
    const factor_line line =
        ((GLOBAL const factor_line *)(words + shape->factor_lines))[first / LINE_WORDS];
    const int lane = first % LINE_WORDS;
    factorw f;
    hear_members(shape, words, line, lane, &f);
    scan_table(words + line.rows + (size_t)line.members * LINE_WORDS + lane, &f);

    intw changes = splati(0);
    for (int member = 0; member < line.members; ++member) {
        const int start = f.starts[member], end = start + f.actions[member];
        intw highest = splati(NO_VALUE);
        for (int at = start; at < end; ++at) highest = maxi(highest, f.best[at] - f.heard[at]);
        for (int at = start; at < end; ++at) {
            intw message = f.best[at] - f.heard[at] - highest;
            if (shape->damping) message = (message + f.old[at]) >> 1;
            changes |= message ^ f.old[at];
            f.old[at] = message;
        }
    }
    for (int at = 0; at < f.starts[line.members]; at += 4)
        put_quads(words, line.messages + at / 4 * LINE_WORDS + lane, f.old + at);
    return anyw(notw(equali(changes, splati(0))));
}

/* Once a round has changed nothing, neither will any after it. */
KERNEL bool has_settled(const message_shape *shape, GLOBAL const int *words, int round) {
    return round > 0 && !words[shape->changes + round - 1];
}

/* Each takes the tiles from `first` to `end`. A round of -1 only sets up the beliefs. */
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
