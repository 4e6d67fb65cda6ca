/* How a batch of max-plus lies in its one buffer of ints. Shared with the host.
 *
 * Agents and factors come in lines of LINE_WORDS, and the factors of a line have one shape. A *row*
 * has a word for each of a line. Beliefs and messages are quads of four actions, since each is
 * gathered by the other side. */
#ifndef THRONG_KERNELS_COORDINATION_SHAPE_H
#define THRONG_KERNELS_COORDINATION_SHAPE_H

#include "kernels/hash/shape.h"

enum {
    MOST_TABLE_ENTRIES = 1 << 16,
    /* Of a factor, each rounded up to a quad. Two members with 256 actions have the most. */
    MOST_MEMBER_ACTIONS = 512,
    MOST_MEMBERS = 16,
    /* Below every sum of values and messages. */
    NO_VALUE = -(1 << 30)
};

typedef struct {
    int quads;  /* of the most actions in the line */
    int degree; /* the most factors */
    int rows;   /* its agents' numbers of actions, and then the first quad of each message, or 0 */
} agent_line;

typedef struct {
    int members;
    int actions;  /* each member's number of them */
    int rows;     /* the members, and then the table, in which the last of them counts fastest */
    int messages; /* the first quad: for each member and each quad of its actions, a line of them */
} factor_line;

/* Places are in words, but for the quads. The first quad is zeros. */
typedef struct {
    int agents, factors; /* padded to whole lines */
    int agent_lines, factor_lines;
    int own_values, beliefs; /* for each quad of actions, one an agent */
    int choices;             /* for each round of the launch, each agent's best action */
    int changes;             /* for each round, whether any message changed */
    int damping;
} message_shape;

#endif
