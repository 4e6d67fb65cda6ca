/* The counting sort that fills a spatial hash, as passes over tiles. The passes run in the order
 * of this file, and each must have ended everywhere before the next begins. The order within a
 * cell depends on timing; no result may depend on it. */
#ifndef THRONG_KERNELS_HASH_BUILD_H
#define THRONG_KERNELS_HASH_BUILD_H

#include "kernels/hash/layout.h"

enum { TOTAL_POINTS, TOTAL_OCCUPIED };

typedef struct {
    point_hash hash;      /* its axes are the points before sorting */
    bool shared;          /* other workers run the same pass */
    GLOBAL int *tallies;  /* by bucket; 0 between sorts */
    GLOBAL int *occupied; /* the buckets in use */
    GLOBAL int *totals;
    GLOBAL int *cells; /* by point */
    GLOBAL int *ranks; /* by point: its place in its cell */
    GLOBAL int *order; /* the result: by slot, the point that belongs there */
} hash_sort;

KERNEL hash_sort open_sort(const hash_shape *shape, GLOBAL float *buffer, point_hash hash,
                           bool shared) {
    const hash_sort sort = {hash,
                            shared,
                            ints_at(buffer, shape->tallies),
                            ints_at(buffer, shape->occupied),
                            ints_at(buffer, shape->totals),
                            ints_at(buffer, shape->cells),
                            ints_at(buffer, shape->ranks),
                            ints_at(buffer, shape->order)};
    return sort;
}

/* Returns the count before the addition. */
KERNEL int count_up(const hash_sort *sort, GLOBAL int *counter, int amount) {
    if (sort->shared) return shared_add(counter, amount);
    const int before = *counter;
    *counter = before + amount;
    return before;
}

KERNEL maskw lanes_below(int first, int end) { return lessi(lane_numbers(), splati(end - first)); }

KERNEL intw buckets_of(const point_hash *hash, vecw grid, maskw hidden) {
    const uintw bucket = BUCKET_OF(hash, as_unsigned(floorw(grid.x)), as_unsigned(floorw(grid.y)),
                                   as_unsigned(floorw(grid.z)));
    return choosei(hidden, splati(hash->buckets), as_signed(bucket));
}

KERNEL void tally_buckets(const hash_sort *sort, int first, maskw hidden) {
    const point_hash *hash = &sort->hash;
    if (first == 0) sort->totals[TOTAL_POINTS] = sort->totals[TOTAL_OCCUPIED] = 0;
    storei(hash->cell_ends + first, splati(0));

    const intw buckets = buckets_of(hash, grid_position(hash, hash_points(hash, first)), hidden);
    for (maskw left = lanes_below(first, hash->count); anyw(left);) {
        const int bucket = lanei(buckets, some_lane(left));
        const maskw same = left & equali(buckets, splati(bucket));
        count_up(sort, sort->tallies + bucket, count_lanes(same));
        left &= notw(same);
    }
}

/* Rows are as high as makes a tile about square, which gives it the fewest candidates. */
KERNEL int rows_for(int count, int tile_width) {
    const float tiles = (float)count / (float)GREATER(tile_width, 2);
    if (DIMENSIONS == 2) return (int)(square_root(tiles) + 0.75f);
    for (int rows = 1;; ++rows) {
        const float side = (float)rows + 0.5f;
        if (side * side * side >= tiles) return rows;
    }
}

/* Gives slots and a grid to each bucket from `first` on. */
KERNEL void plan_blocks(const hash_sort *sort, int first, int tile_width) {
    const point_hash *hash = &sort->hash;
    const intw sizes = loadi(sort->tallies + first);
    storei(hash->sizes + first, sizes);
    uint32_t used = mask_bits(lessi(splati(0), sizes));
    if (used) storei(sort->tallies + first, splati(0));

    for (int bucket = first; used; ++bucket, used >>= 1) {
        if (!(used & 1U)) continue;
        block plan;
        plan.count = lanei(sizes, bucket - first);
        plan.start = bucket == hash->buckets
                         ? hash->count - plan.count
                         : count_up(sort, sort->totals + TOTAL_POINTS, plan.count);
        plan.rows = rows_for(plan.count, tile_width);
        plan.columns = plan.count / (plan.rows IN_SPACE(*plan.rows));
        hash->blocks[bucket] = plan;
        sort->occupied[count_up(sort, sort->totals + TOTAL_OCCUPIED, 1)] = bucket;
    }
}

KERNEL intw cells_of(block plan, vecw within) {
    intw row = to_intw(CELL_ALONG(within.y, (float)plan.rows));
#if DIMENSIONS == 3
    const intw layer = to_intw(CELL_ALONG(within.z, (float)plan.rows));
    row = layer * plan.rows + choosei(has_flag(layer, 1), plan.rows - 1 - row, row);
#endif
    const intw column = to_intw(CELL_ALONG(within.x, (float)plan.columns));
    return plan.start + row * plan.columns +
           choosei(has_flag(row, 1), plan.columns - 1 - column, column);
}

KERNEL void tally_cells(const hash_sort *sort, int first, maskw hidden) {
    const point_hash *hash = &sort->hash;
    const vecw grid = grid_position(hash, hash_points(hash, first));
    const vecw within = vec_sub(
        grid, VEC(to_floatw(floorw(grid.x)), to_floatw(floorw(grid.y)), to_floatw(floorw(grid.z))));
    const intw buckets = buckets_of(hash, grid, hidden);

    int_lanes cells = {splati(0)};
    for (maskw left = lanes_below(first, hash->count); anyw(left);) {
        const int bucket = lanei(buckets, some_lane(left));
        const maskw same = equali(buckets, splati(bucket));
        cells.wide = choosei(same, cells_of(hash->blocks[bucket], within), cells.wide);
        left &= notw(same);
    }
    storei(sort->cells + first, cells.wide);

    const int lanes = LESSER(LANES, hash->count - first);
    for (int lane = 0; lane < lanes; ++lane)
        sort->ranks[first + lane] = count_up(sort, hash->cell_ends + cells.lane[lane], 1);
}

KERNEL void accumulate_cells(GLOBAL int *values, int count, int sum) {
    for (int i = 0; i < count; ++i) {
        sum += values[i];
        values[i] = sum;
    }
}

/* Turns the tallies of one occupied bucket's cells into the slots at which they end. */
KERNEL void sum_cells(const hash_sort *sort, int nth_occupied) {
    const block plan = sort->hash.blocks[sort->occupied[nth_occupied]];
    accumulate_cells(sort->hash.cell_ends + plan.start, plan.count, plan.start);
}

KERNEL void place_points(const hash_sort *sort, int first) {
    const int end = LESSER(first + LANES, sort->hash.count);
    for (int i = first; i < end; ++i)
        sort->order[sort->hash.cell_ends[sort->cells[i] - 1] + sort->ranks[i]] = i;
}

#endif
