/* Lists the rivals and allies of each agent that is held up or has a role, from among its nearest
 * neighbours. See yielding/shape.h. */
#ifndef THRONG_KERNELS_STEP_LIST_CONFLICTS_H
#define THRONG_KERNELS_STEP_LIST_CONFLICTS_H

#include "kernels/step/move.h"
#include "kernels/step/sense.h"
#include "kernels/yielding/relations.h"

KERNEL walkerw gather_walker(const frame *f, intw slots) {
    const tripw trip = {.flags = column_gather_ints(f, COLUMN_FLAGS, slots),
                        .target = column_gather_vec(f, COLUMN_TARGET, slots),
                        .pref_speed = column_gather(f, COLUMN_PREF_SPEED, slots),
                        .max_speed = column_gather(f, COLUMN_MAX_SPEED, slots)};
    vecw position, velocity;
    gather_motion(f, BANK_START, slots, &position, &velocity);
    return walker_of(&trip, position, velocity, gather_aim(f, slots),
                     column_gather(f, COLUMN_RADIUS, slots));
}

/* Writes to `list` at each lane's first place that is free in `slots`, if there is one. */
KERNEL void append_beside(const intw *slots, intw *list, int length, maskw lanes, intw value) {
    for (int nth = 0; nth < length; ++nth) {
        const maskw here = lanes & equali(slots[nth], splati(NO_SLOT));
        list[nth] = choosei(here, value, list[nth]);
        lanes &= notw(here);
    }
}

KERNEL void fill_lists(const frame *f, int first, maskw lanes, const walkerw *own, intw *rows) {
    const selfw self = sense_self(f, first);
    const nearest_search search = open_search(f, first, &self);
    const int ranks = find_neighbors(f, first, lanes, &search);
    intw *allies = rows + ROW_ALLIES, *rivals = rows + ROW_RIVALS;
    for (int rank = 0; rank < ranks; ++rank) {
        const neighborw seen = sense_neighbor(f, first, &self, &search, rank);
        const maskw near = lanes & seen.present & is_within_call(own, seen.offset, seen.radius);
        if (!anyw(near)) continue;
        const intw slot = choosei(near, search.found[rank], search.slot);
        const walkerw other = gather_walker(f, slot);
        const relationw is = relation_of(own, &other, near, seen.offset);
        const maskw leads = is.ally & is.ahead & equali(rows[ROW_LEADER], splati(NO_SLOT));
        rows[ROW_LEADER] = choosei(leads, slot, rows[ROW_LEADER]);
        append_beside(allies, allies, MOST_ALLIES, is.ally & notw(leads), slot);
        append_beside(rivals, rows + ROW_LEADS, MOST_RIVALS, is.rival, is.lead);
        append_beside(rivals, rivals, MOST_RIVALS, is.rival, slot);
    }
}

KERNEL void run_list_conflicts(const frame *f) {
    const span tiles = own_tiles(f);
    FOR_EACH (first, tiles) {
        const tripw trip = load_trip(f, first);
        const walkerw own = walker_of(
            &trip, column_vec(f, COLUMN_POSITION, first), column_vec(f, COLUMN_VELOCITY, first),
            tile_aim(f, first, trip.target), column_at(f, COLUMN_RADIUS, first));
        const maskw lanes = present_lanes(f, first) & own.under_way &
                            (own.held | has_flag(trip.flags, FLAGS_OF_ROLES));
        intw rows[CONFLICT_ROWS];
        for (int row = 0; row < CONFLICT_ROWS; ++row) rows[row] = splati(NO_SLOT);
        if (anyw(lanes)) fill_lists(f, first, lanes, &own, rows);
        GLOBAL int *lists = (GLOBAL int *)f->conflicts + first;
        for (int row = 0; row < CONFLICT_ROWS; ++row)
            storei(lists + conflict_row_start(f->params->agents.count, row), rows[row]);
    }
}

#endif
