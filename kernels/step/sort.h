/* The sort stage: builds the spatial hash, and moves the agents into its order. */
#ifndef THRONG_KERNELS_STEP_SORT_H
#define THRONG_KERNELS_STEP_SORT_H

#include "kernels/step/schedule.h"

KERNEL hash_sort agent_sort(const frame *f) {
    return open_sort(&f->params->agents, f->work, agent_hash(f), f->workers > 1);
}

KERNEL void run_tally_buckets(const frame *f) {
    const hash_sort sort = agent_sort(f);
    const span tiles = own_tiles(f);
    reset_claims(f);
    FOR_EACH (first, tiles) tally_buckets(&sort, first, gone_lanes(f, first));
}

KERNEL void run_plan_blocks(const frame *f) {
    const hash_sort sort = agent_sort(f);
    const span buckets = share_of(f, f->worker, sort.hash.buckets + 1, LANES);
    FOR_EACH (first, buckets) plan_blocks(&sort, first, LANES);
}

KERNEL void run_tally_cells(const frame *f) {
    const hash_sort sort = agent_sort(f);
    const span tiles = own_tiles(f);
    FOR_EACH (first, tiles) tally_cells(&sort, first, gone_lanes(f, first));
}

KERNEL void run_sum_cells(const frame *f) {
    const hash_sort sort = agent_sort(f);
    const span occupied = share_of(f, f->worker, sort.totals[TOTAL_OCCUPIED], 1);
    FOR_EACH (nth, occupied) sum_cells(&sort, nth);
}

KERNEL void run_place_points(const frame *f) {
    const hash_sort sort = agent_sort(f);
    const span tiles = own_tiles(f);
    FOR_EACH (first, tiles) place_points(&sort, first);
}

/* Agents barely move in a step, so most of a tile comes from one short window of the old order.
 * That is a permute for each column; the few strays are copied one by one. */
KERNEL void reorder_tile(const frame *f, GLOBAL const int *order, int first, int columns) {
    const int ahead = order[LESSER(first + OWN_LEAD, f->params->agents.count - 1)];
    UNROLL
    for (int column = 0; column < END_OF_USUAL_COLUMNS; ++column)
        if (varies(f, column)) fetch_early(column_floats(f, column) + ahead);

    const maskw filled = filled_lanes(f, first);
    const int_lanes from = {choosei(filled, loadi(order + first), splati(order[first]))};
    const int window = LANES == 1 ? from.lane[0] : GREATER(from.lane[LANES / 2] - LANES, 0);
    const intw offset = from.wide - window;

    UNROLL
    for (int column = 0; column < COLUMN_COUNT; ++column)
        if (column < columns && varies(f, column))
            storef(spare_floats(f, column) + first,
                   pick_near(column_floats(f, column) + window, offset));

    uint32_t strays = mask_bits(lessi(offset, splati(0)) | lessi(splati(2 * LANES - 1), offset));
    while (strays) {
        const int lane = highest_bit(strays);
        strays ^= 1U << lane;
        UNROLL
        for (int column = 0; column < COLUMN_COUNT; ++column)
            if (column < columns && varies(f, column))
                spare_floats(f, column)[first + lane] = column_floats(f, column)[from.lane[lane]];
    }

    const vecw velocity = spare_vec(f, COLUMN_VELOCITY, first);
    store_motion(f, BANK_START, first, spare_vec(f, COLUMN_POSITION, first), velocity);
    if (world_traits(f) & INERTIAL)
        store_motion(f, BANK_GLIDE, first, vec_zero(),
                     vec_add(velocity, spare_vec(f, COLUMN_SURGE, first)));
}

/* Fills the spare bank. The host then swaps the banks. */
KERNEL void run_reorder(const frame *f) {
    GLOBAL const int *order = ints_at(f->work, f->params->agents.order);
    const span tiles = own_tiles(f);
    /* Most worlds have none of the later columns, and are spared a test for each. */
    if (IN_SCOPE(COLUMNS, f->params->varying) >> END_OF_USUAL_COLUMNS) {
        FOR_EACH (first, tiles) reorder_tile(f, order, first, COLUMN_COUNT);
    } else {
        FOR_EACH (first, tiles) reorder_tile(f, order, first, END_OF_USUAL_COLUMNS);
    }
}

/* For a single worker, which needs no barrier between the passes. */
KERNEL void run_sort_alone(const frame *f) {
    run_tally_buckets(f);
    run_plan_blocks(f);
    run_tally_cells(f);
    run_sum_cells(f);
    run_place_points(f);
    run_reorder(f);
}

#endif
