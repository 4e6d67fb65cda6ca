/* Range queries for a tile: the slots of all points in one box round a group of lanes. */
#ifndef THRONG_KERNELS_HASH_QUERY_H
#define THRONG_KERNELS_HASH_QUERY_H

#include "kernels/hash/layout.h"

/* Slots that one call of collect() can return. */
#define BATCH_CAPACITY (LANES == 1 ? 128 : 1024)
/* Widens a distance by more than the rounding of any float expression that gave it. */
#define ROUNDING_MARGIN 1.00001f

typedef struct {
    float low_x, low_y, high_x, high_y;
} box;

typedef struct {
    box wanted;                  /* in blocks */
    box clipped;                 /* its part in the current block; the high sides are outside */
    int first_x, last_x, last_y; /* the blocks to visit */
    int block_x, block_y;
    block plan;
    int first_column, last_column; /* the cells to visit in the current block */
    int row, last_row;
    int slot, end; /* the rest of the current run */
    bool finished;
} query;

/* Takes from `left` some lanes that lie in one block. A tile can straddle any distance, so each
 * such group gets a box of its own. */
KERNEL maskw take_group(const point_hash *hash, vecw position, maskw *left) {
    const vecw grid = grid_position(hash, position);
    const intw x = floorw(grid.x), y = floorw(grid.y);
    const int leader = some_lane(*left);
    const maskw group =
        *left & equali(x, splati(lanei(x, leader))) & equali(y, splati(lanei(y, leader)));
    *left &= notw(group);
    return group;
}

KERNEL box box_around(maskw group, vecw position, floatw reach) {
    const floatw wide = reach * ROUNDING_MARGIN;
    const box around = {lowest_of(group, position.x - wide), lowest_of(group, position.y - wide),
                        highest_of(group, position.x + wide), highest_of(group, position.y + wide)};
    return around;
}

/* A distance within which the box certainly holds every point. */
KERNEL floatw depth_in_box(box around, vecw position) {
    return minw(minw(position.x - around.low_x, around.high_x - position.x),
                minw(position.y - around.low_y, around.high_y - position.y)) *
           (2.0f - ROUNDING_MARGIN);
}

KERNEL int block_of(float grid) {
    const int whole = (int)grid;
    return whole - (grid < (float)whole);
}

/* The margin makes the high sides exclusive. */
KERNEL float just_above(float grid) { return grid + (GREATER(grid, -grid) + 1.0f) * 0x1p-22f; }

KERNEL query start_query(const point_hash *hash, box metres) {
    query q = {0};
    q.wanted.low_x = lanef(grid_coordinate(hash, splat(metres.low_x)), 0);
    q.wanted.low_y = lanef(grid_coordinate(hash, splat(metres.low_y)), 0);
    q.wanted.high_x = just_above(lanef(grid_coordinate(hash, splat(metres.high_x)), 0));
    q.wanted.high_y = just_above(lanef(grid_coordinate(hash, splat(metres.high_y)), 0));
    q.first_x = block_of(q.wanted.low_x);
    q.last_x = block_of(q.wanted.high_x);
    q.block_y = block_of(q.wanted.low_y);
    q.last_y = block_of(q.wanted.high_y);
    q.block_x = q.first_x - 1;
    q.last_row = -1;

    /* With few points or a vast box, reading every point beats visiting every block. */
    const float blocks = (float)(q.last_x - q.block_x) * (float)(q.last_y - q.block_y + 1);
    if (blocks * (4 * LANES) > (float)hash->count) {
        q.clipped = q.wanted;
        q.end = hash->count - hash->sizes[hash->buckets];
        q.block_x = q.last_x;
        q.block_y = q.last_y;
    }
    return q;
}

/* Clipping to the block drops the points of other blocks that share its bucket. */
KERNEL void enter_block(query *q, block plan) {
    const float x = (float)q->block_x, y = (float)q->block_y;
    const box clipped = {GREATER(q->wanted.low_x, x), GREATER(q->wanted.low_y, y),
                         LESSER(q->wanted.high_x, x + 1.0f), LESSER(q->wanted.high_y, y + 1.0f)};
    q->clipped = clipped;
    q->plan = plan;
    q->first_column = (int)CELL_ALONG(clipped.low_x - x, (float)plan.columns);
    q->last_column = (int)CELL_ALONG(clipped.high_x - x, (float)plan.columns);
    q->row = (int)CELL_ALONG(clipped.low_y - y, (float)plan.rows);
    q->last_row = (int)CELL_ALONG(clipped.high_y - y, (float)plan.rows);
}

KERNEL bool next_run(const point_hash *hash, query *q) {
    while (q->row > q->last_row) {
        if (q->block_x < q->last_x) {
            q->block_x += 1;
        } else {
            if (q->block_y == q->last_y) return false;
            q->block_x = q->first_x;
            q->block_y += 1;
        }
        const uint32_t bucket = BUCKET_OF(hash, (uint32_t)q->block_x, (uint32_t)q->block_y);
        if (hash->sizes[bucket]) enter_block(q, hash->blocks[bucket]);
    }
    const int first = q->plan.start + q->row * q->plan.columns +
                      (q->row & 1 ? q->plan.columns - 1 - q->last_column : q->first_column);
    q->slot = hash->cell_ends[first - 1];
    q->end = hash->cell_ends[first + q->last_column - q->first_column];
    q->row += 1;
    return true;
}

/* Writes the next slots of the query and returns how many. Each point comes once. */
KERNEL int collect(const point_hash *hash, query *q, int *slots) {
    int count = 0;
    do {
        for (; q->slot < q->end; q->slot += LANES) {
            if (count > BATCH_CAPACITY - LANES) return count;
            const vecw grid = grid_position(hash, hash_points(hash, q->slot));
            const maskw inside =
                lessi(lane_numbers(), splati(q->end - q->slot)) &
                at_most(splat(q->clipped.low_x), grid.x) & less(grid.x, splat(q->clipped.high_x)) &
                at_most(splat(q->clipped.low_y), grid.y) & less(grid.y, splat(q->clipped.high_y));
            count += append_lanes(slots + count, q->slot, inside);
        }
    } while (next_run(hash, q));
    q->finished = true;
    return count;
}

#endif
