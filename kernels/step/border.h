/* For a swarm that is split among ranks: copies what a step has changed from the agents near
 * another rank's part into the border buffer, and from there into this rank's ghosts. */
#ifndef THRONG_KERNELS_STEP_BORDER_H
#define THRONG_KERNELS_STEP_BORDER_H

#include "kernels/step/glide.h"
#include "kernels/step/schedule.h"

/* One word of each lane's row. `stride` is from one slot's value to the next's. */
KERNEL void copy_border_word(const frame *f, int first, maskw lanes, bool outward, int nth,
                             GLOBAL float *values, int stride) {
    FOR_EACH_LANE (lane, lanes) {
        const size_t row = (size_t)column_ints(f, COLUMN_SEAT)[first + lane];
        GLOBAL int *shared = (GLOBAL int *)f->border + row * f->params->border.words + nth,
                   *own = (GLOBAL int *)values + (size_t)(first + lane) * stride;
        *(outward ? shared : own) = *(outward ? own : shared);
    }
}

KERNEL void copy_border_tile(const frame *f, int first, maskw lanes, bool outward) {
    const border_shape *shape = &f->params->border;
    if (!shape->columns) {
        for (int nth = 0; nth < GLIDE_WORDS(DIMENSIONS); ++nth)
            copy_border_word(f, first, lanes, outward, nth,
                             motion_quads(f, next_glide_bank(f), nth / 4) + nth % 4, 4);
        return;
    }
    for (int column = 0, nth = 0; column < COLUMN_ALGORITHM; ++column) {
        if (!(shape->columns & COLUMN_BIT(column))) continue;
        const bool is_spare = column < MOTION_COLUMNS || column >= COLUMN_ATTITUDE;
        copy_border_word(f, first, lanes, outward, nth++,
                         is_spare ? spare_floats(f, column) : column_floats(f, column), 1);
    }
    const intw flags = column_ints_at(f, COLUMN_FLAGS, first);
    if (!outward)
        storei(column_ints(f, COLUMN_FLAGS) + first, choosei(lanes, flags | FLAG_GHOST, flags));
}

KERNEL void copy_border(const frame *f, bool outward) {
    const span tiles = own_tiles(f);
    FOR_EACH (first, tiles) {
        const maskw listed = border_lanes(f, first);
        if (!anyw(listed)) continue;
        const maskw ghosts = ghost_lanes(f, first),
                    lanes = listed & (outward ? notw(ghosts) : ghosts);
        if (anyw(lanes)) copy_border_tile(f, first, lanes, outward);
    }
}

KERNEL void run_pack_border(const frame *f) { copy_border(f, true); }
KERNEL void run_unpack_border(const frame *f) { copy_border(f, false); }

#endif
