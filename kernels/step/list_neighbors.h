/* Reports the neighbours that the avoid stage would see. */
#ifndef THRONG_KERNELS_STEP_LIST_NEIGHBORS_H
#define THRONG_KERNELS_STEP_LIST_NEIGHBORS_H

#include "kernels/step/schedule.h"
#include "kernels/step/sense.h"

/* The zeroed output gets most_neighbors words a slot: each neighbour's id plus one. */
KERNEL void list_tile(const frame *f, int first) {
    const selfw self = sense_self(f, first);
    const nearest_search search = open_search(f, first, &self);
    const int ranks = find_neighbors(f, first, present_lanes(f, first), &search);

    GLOBAL int *lists = (GLOBAL int *)f->output;
    for (int rank = 0; rank < ranks; ++rank) {
        const maskw present = sense_neighbor(f, first, &self, &search, rank).present;
        FOR_EACH_LANE (lane, present)
            lists[(size_t)(first + lane) * (size_t)f->params->most_neighbors + (size_t)rank] =
                search.ids[lanei(search.found[rank], lane)] + 1;
    }
}

KERNEL void run_list_neighbors(const frame *f) {
    const span tiles = own_tiles(f);
    FOR_EACH (first, tiles) list_tile(f, first);
}

#endif
