/* A disc that moves in a straight line over one step. */
#ifndef THRONG_KERNELS_METRICS_SWEEP_H
#define THRONG_KERNELS_METRICS_SWEEP_H

#include "kernels/step/frame.h"

/* A contact is a penetration beyond 1% of the summed radii. */
#define CONTACT_SHARE 0.99f

typedef struct {
    vecw from, to;
    floatw radius;
    intw slot;
} sweepw;

KERNEL sweepw tile_sweep(const frame *f, int first) {
    const sweepw sweep = {column_vec(f, COLUMN_POSITION, first),
                          spare_vec(f, COLUMN_POSITION, first), column_at(f, COLUMN_RADIUS, first),
                          lane_numbers() + first};
    return sweep;
}

/* No point of the disc gets further than this from where its centre began. */
KERNEL floatw sweep_extent(const sweepw *sweep) {
    return sweep->radius + vec_length(vec_sub(sweep->to, sweep->from));
}

/* Atomic, because another tile may mark the same agent. */
KERNEL void mark_touched(const frame *f, intw slots, maskw lanes) {
    FOR_EACH_LANE (lane, lanes) shared_or(column_ints(f, COLUMN_TOUCHED) + lanei(slots, lane), 1);
}

#endif
