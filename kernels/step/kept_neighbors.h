/* An agent has the same neighbours in all slices of a step, so the first keeps them for the rest.
 */
#ifndef THRONG_KERNELS_STEP_KEPT_NEIGHBORS_H
#define THRONG_KERNELS_STEP_KEPT_NEIGHBORS_H

#include "kernels/hash/nearest.h"
#include "kernels/step/frame.h"

/* Row 0 has the number of ranks, or -1 in a lane for which none were kept. Their slots follow. */
KERNEL GLOBAL int *kept_row(const frame *f, int first, int row) {
    const uint32_t line = (uint32_t)first / LINE_WORDS * KEPT_ROWS + (uint32_t)row;
    return ints_at(f->work, f->params->kept_neighbors + line) + first % LINE_WORDS;
}

KERNEL void keep_neighbors(const frame *f, int first, maskw lanes, const nearest_search *search,
                           int ranks) {
    const bool fit = ranks < KEPT_ROWS;
    storei(kept_row(f, first, 0), choosei(lanes, splati(fit ? ranks : -1), splati(-1)));
    for (int rank = 0; fit && rank < ranks; ++rank)
        storei(kept_row(f, first, 1 + rank), search->found[rank]);
}

/* Fills `search->found` and returns its number of ranks, or -1 if a lane has none kept. */
KERNEL int restore_neighbors(const frame *f, int first, maskw lanes, const nearest_search *search) {
    if (!anyw(lanes)) return 0;
    const int ranks = (int)lowest_of(lanes, to_floatw(loadi(kept_row(f, first, 0))));
    for (int rank = 0; rank < ranks; ++rank)
        search->found[rank] = loadi(kept_row(f, first, 1 + rank));
    return ranks;
}

#endif
