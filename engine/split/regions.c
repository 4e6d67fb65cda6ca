#include "engine/split/regions.h"

#include <math.h>
#include <stdlib.h>

#include "engine/support/error.h"
#include "engine/support/selection.h"

#define MUCH_WIDER 1.5

/* The mean distance from the mean, which one outlier barely moves. */
static double width_along(const location *points, size_t count, int axis) {
    double mean = 0, width = 0;
    for (size_t i = 0; i < count; ++i) mean += points[i].at[axis] / (double)count;
    for (size_t i = 0; i < count; ++i) width += fabs(points[i].at[axis] - mean) / (double)count;
    return width;
}

static void bisect(region_cut *cuts, int low, int high, int dimensions, location *points,
                   size_t count, double *scratch) {
    if (high - low < 2 || !count) return;
    const int middle = (low + high) / 2;
    region_cut *own = cuts + middle;
    double widest = MUCH_WIDER * width_along(points, count, own->axis);
    for (int axis = 0; axis < dimensions; ++axis) {
        const double width = width_along(points, count, axis);
        if (width > widest) widest = width, own->axis = axis;
    }
    for (size_t i = 0; i < count; ++i) scratch[i] = points[i].at[own->axis];
    own->at = (float)throng_nth_least(scratch, count,
                                      count * (size_t)(middle - low) / (size_t)(high - low));
    size_t below = 0;
    for (size_t i = 0; i < count; ++i) {
        const location point = points[i];
        if (point.at[own->axis] >= own->at) continue;
        points[i] = points[below];
        points[below++] = point;
    }
    bisect(cuts, low, middle, dimensions, points, below, scratch);
    bisect(cuts, middle, high, dimensions, points + below, count - below, scratch);
}

throng_status throng_choose_cuts(region_cut *cuts, int ranks, int dimensions, location *points,
                                 size_t count) {
    double *scratch = calloc(count + 1, sizeof *scratch);
    if (!scratch) return OUT_OF_MEMORY();
    bisect(cuts, 0, ranks, dimensions, points, count, scratch);
    free(scratch);
    return THRONG_OK;
}

region throng_region_of(const region_cut *cuts, int ranks, int rank) {
    region own = {{{-INFINITY, -INFINITY, -INFINITY}}, {{INFINITY, INFINITY, INFINITY}}};
    for (int low = 0, high = ranks; high - low > 1;) {
        const int middle = (low + high) / 2, axis = cuts[middle].axis;
        if (rank < middle) {
            own.high.at[axis] = fminf(own.high.at[axis], cuts[middle].at);
            high = middle;
        } else {
            own.low.at[axis] = fmaxf(own.low.at[axis], cuts[middle].at);
            low = middle;
        }
    }
    return own;
}

static int *list_near(const region_cut *cuts, int low, int high, const location *point, float reach,
                      int *found) {
    if (high - low == 1) {
        *found = low;
        return found + 1;
    }
    const int middle = (low + high) / 2;
    const float along = point->at[cuts[middle].axis];
    const bool below = along - reach < cuts[middle].at;
    if (below) found = list_near(cuts, low, middle, point, reach, found);
    return below && along + reach < cuts[middle].at
               ? found
               : list_near(cuts, middle, high, point, reach, found);
}

int throng_ranks_near(const region_cut *cuts, int ranks, location point, float reach, int *found) {
    return (int)(list_near(cuts, 0, ranks, &point, reach, found) - found);
}
