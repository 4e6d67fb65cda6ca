/* Keeping the list of outliers up with the sort, and reading it. */
#ifndef THRONG_KERNELS_STEP_OUTLIERS_H
#define THRONG_KERNELS_STEP_OUTLIERS_H

#include "kernels/hash/query.h"
#include "kernels/step/schedule.h"

KERNEL void run_list_outliers(const frame *f) {
    GLOBAL int *list = (GLOBAL int *)f->outliers;
    const span tiles = own_tiles(f);
    FOR_EACH (first, tiles) {
        const floatw extent = column_at(f, COLUMN_RADIUS, first) +
                              column_at(f, COLUMN_MAX_SPEED, first) * f->params->dt;
        FOR_EACH_LANE (lane, filled_lanes(f, first) &
                                 less(splat(f->params->outliers.least_extent * 0.999f), extent)) {
            const int id = column_ints(f, COLUMN_ID)[first + lane];
            size_t low = 0;
            for (size_t high = (size_t)f->params->outliers.count; high - low > 1;) {
                const size_t middle = (low + high) / 2;
                if (list[2 * middle] <= id)
                    low = middle;
                else
                    high = middle;
            }
            if (list[2 * low] == id) list[2 * low + 1] = first + lane;
        }
    }
}

/* Writes the slots of up to a batch of outliers, from the `next` on, and returns how many. */
KERNEL int next_outliers(const frame *f, int *next, int *slots) {
    const point_hash hash = agent_hash(f);
    int count = 0;
    for (; *next < f->params->outliers.count && count < BATCH_CAPACITY; ++*next) {
        const int slot = ((GLOBAL const int *)f->outliers)[2 * (size_t)*next + 1];
        if (slot < hash.count - hash.sizes[hash.buckets]) slots[count++] = slot;
    }
    return count;
}

#endif
