/* The buffer of conflicts: rows of one word a slot. Shared with the host.
 *
 * An agent's rivals are those whose way is against or across its own, and its allies go its way.
 * The host makes roles of these lists: one that is FLAG_GOING has the right of way, one that is
 * FLAG_YIELDING waits, and if it is FLAG_IN_THE_WAY too it backs off. */
#ifndef THRONG_KERNELS_YIELDING_SHAPE_H
#define THRONG_KERNELS_YIELDING_SHAPE_H

#include "kernels/hash/shape.h"

enum { MOST_RIVALS = 2, MOST_ALLIES = 2, NO_SLOT = -1, WHOLE_LEAD = 1000 };

/* The lists hold slots, nearest first, and then NO_SLOT. */
enum {
    ROW_LEADER, /* the nearest ally that is ahead of it */
    ROW_ALLIES, /* others than that */
    ROW_RIVALS = ROW_ALLIES + MOST_ALLIES,
    /* How much nearer than each rival it is to where their ways cross, within +-WHOLE_LEAD. */
    ROW_LEADS = ROW_RIVALS + MOST_RIVALS,
    CONFLICT_ROWS = ROW_LEADS + MOST_RIVALS
};

/* In words. Rows are whole lines, so that the last tile fits. */
KERNEL size_t conflict_row_start(int agent_count, int row) {
    return (size_t)row * (size_t)(agent_count / LINE_WORDS + 1) * LINE_WORDS;
}

#endif
