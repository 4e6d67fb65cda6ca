/* Reading the two rasters: each cell's clearance, and its way to the goal round obstacles. */
#ifndef THRONG_KERNELS_PLANNING_RASTER_H
#define THRONG_KERNELS_PLANNING_RASTER_H

#include "kernels/planning/state.h"

/* In cells from the first one's middle, and clamped to those inside the frame. */
KERNEL vecw raster_place(const raster_shape *raster, vecw at) {
    return vec(clampw((at.x - raster->low[0]) * raster->per_metre - 0.5f, RASTER_FRAME,
                      (float)(raster->columns - 1 - RASTER_FRAME)),
               clampw((at.y - raster->low[1]) * raster->per_metre - 0.5f, RASTER_FRAME,
                      (float)(raster->rows - 1 - RASTER_FRAME)));
}

KERNEL intw raster_cell(const raster_shape *raster, vecw at) {
    const vecw place = raster_place(raster, at);
    return to_intw(place.y + 0.5f) * raster->columns + to_intw(place.x + 0.5f);
}

/* At most the distance to the nearest obstacle. */
KERNEL floatw least_clearance(const raster_shape *raster, GLOBAL const float *field, vecw at) {
    GLOBAL const float *clearances = field + (size_t)raster->clearances * LINE_WORDS;
    return gatherf(clearances, raster_cell(raster, at)) - raster->cell * HALF_DIAGONAL;
}

/* FAR where there is no way. */
KERNEL floatw guided_distance(const raster_shape *raster, GLOBAL const float *guide, vecw at) {
    const vecw place = raster_place(raster, at);
    const intw column = to_intw(place.x), row = to_intw(place.y);
    const intw below = row * raster->columns + column, above = below + raster->columns;
    floatw a = gatherf(guide, below), b = gatherf(guide + 1, below);
    floatw c = gatherf(guide, above), d = gatherf(guide + 1, above);
    /* A blocked corner must not spoil the blend. */
    const floatw most = minw(minw(a, b), minw(c, d)) + raster->cell * (2 * HALF_DIAGONAL);
    a = minw(a, most), b = minw(b, most), c = minw(c, most), d = minw(d, most);
    const floatw right = place.x - to_floatw(column), up = place.y - to_floatw(row);
    const floatw low = a + (b - a) * right, high = c + (d - c) * right;
    return low + (high - low) * up - raster->cell;
}

#endif
