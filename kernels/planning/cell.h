/* The implicit grid, and the order of the queue. */
#ifndef THRONG_KERNELS_PLANNING_CELL_H
#define THRONG_KERNELS_PLANNING_CELL_H

#include "kernels/lanes/random.h"
#include "kernels/planning/state.h"

/* States often lie on the very border of a cell, where rounding would pick a side at random. */
#define CELL_BIAS 0x1p-9f

/* 63 bits of hash, and never 0. */
typedef struct {
    uintw first, second;
} cell_keyw;

KERNEL intw cell_along(const plan_params *p, int component, floatw value) {
    const float cells = p->cells_per_unit[component];
    if (!p->has_heading || component != HEADING)
        return floorw(clampw(value * cells + CELL_BIAS, -0x1p30f, 0x1p30f));
    const floatw turns = to_floatw(as_signed(as_unsigned(as_intw(value)) >> 8)) * 0x1p-24f;
    const intw cell = to_intw(turns * cells + CELL_BIAS);
    return choosei(lessi(cell, splati((int)cells)), cell, splati(0));
}

/* The state's components lie `stride` words apart. */
KERNEL cell_keyw cell_key(const plan_params *p, GLOBAL const float *state, int stride) {
    cell_keyw key = {as_unsigned(splati(0)), as_unsigned(splati(0))};
    for (int i = 0; i < p->kept; ++i) {
        if (p->cells_per_unit[i] == 0) continue;
        const intw cell = cell_along(p, i, loadf(state + (size_t)i * (size_t)stride));
        key.first = (key.first + as_unsigned(cell)) * 0x9e3779b1U;
        key.second += key.first;
        key.second = (key.second ^ key.second >> 15) * 0x85ebca6bU;
    }
    key.first |= 1U;
    key.second = scramble(key.second);
    return key;
}

/* Sorts as an unsigned number by cost + estimate, and where rounding is all that tells those apart,
 * by the estimate. */
KERNEL uintw rank_of(floatw cost, floatw estimate) {
    const floatw total = cost + estimate;
    const floatw share = estimate / maxw(total, splat(TINY)) * (float)(IN_GOAL - 1);
    /* Rounding to the nearest keeps round numbers away from the borders. */
    const uintw level = (as_unsigned(as_intw(total)) + (1U << (RANK_SHIFT - 1))) >> RANK_SHIFT;
    return level << SHARE_BITS | as_unsigned(to_intw(share));
}

#endif
