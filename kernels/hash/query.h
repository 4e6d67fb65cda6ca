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
    box clipped;                 /* its part in the current block */
    int first_x, last_x, last_y; /* the blocks to visit */
    int block_x, block_y;
    block plan;
    int first_column, last_column; /* the cells to visit in the current block */
    int row, last_row;
    int slot, end; /* the rest of the current run */
    int first_slot;
    bool finished;
} query;

KERNEL box box_around(maskw group, vecw position, floatw reach) {
    const floatw wide = reach * ROUNDING_MARGIN;
    const box around = {lowest_of(group, position.x - wide), lowest_of(group, position.y - wide),
                        highest_of(group, position.x + wide), highest_of(group, position.y + wide)};
    return around;
}

KERNEL float longer_side(box b) { return GREATER(b.high_x - b.low_x, b.high_y - b.low_y); }

/* Takes from `left` some lanes that lie close together, and gives their box. That is usually all of
 * them, but a tile can straddle any distance; it is then taken block by block. */
KERNEL maskw take_group(const point_hash *hash, vecw position, floatw reach, maskw *left,
                        box *around) {
    maskw group = *left;
    *around = box_around(group, position, reach);
    if (LANES > 1 && longer_side(*around) * hash->blocks_per_metre > 0.5f) {
        const vecw grid = grid_position(hash, position);
        const intw x = floorw(grid.x), y = floorw(grid.y);
        const int leader = some_lane(group);
        group &= equali(x, splati(lanei(x, leader))) & equali(y, splati(lanei(y, leader)));
        *around = box_around(group, position, reach);
    }
    *left &= notw(group);
    return group;
}

/* The distance to the nearest side; negative outside. */
KERNEL floatw depth_in_box(box around, vecw position) {
    return minw(minw(position.x - around.low_x, around.high_x - position.x),
                minw(position.y - around.low_y, around.high_y - position.y));
}

/* The query leaves out the slots below `first_slot`. */
KERNEL query start_query(const point_hash *hash, box metres, int first_slot) {
    query q = {.first_slot = first_slot};
    q.wanted.low_x = grid_number(hash, metres.low_x);
    q.wanted.low_y = grid_number(hash, metres.low_y);
    q.wanted.high_x = grid_number(hash, metres.high_x);
    q.wanted.high_y = grid_number(hash, metres.high_y);
    q.first_x = (int)round_down(q.wanted.low_x);
    q.last_x = (int)round_down(q.wanted.high_x);
    q.block_y = (int)round_down(q.wanted.low_y);
    q.last_y = (int)round_down(q.wanted.high_y);
    q.block_x = q.first_x - 1;
    q.last_row = -1;

    /* With few points or a vast box, reading every point beats visiting every block. */
    const float blocks = (float)(q.last_x - q.block_x) * (float)(q.last_y - q.block_y + 1);
    if (blocks * (4 * LANES) > (float)hash->count) {
        q.clipped = q.wanted;
        q.slot = first_slot;
        q.end = hash->count - hash->sizes[hash->buckets];
        q.block_x = q.last_x;
        q.block_y = q.last_y;
    }
    return q;
}

/* The largest float below the next block. */
KERNEL float last_in_block(int number) {
    const int next = float_bits((float)(number + 1));
    return number == -1 ? -TINY : bits_float(number < 0 ? next + 1 : next - 1);
}

/* Clipping to the block drops the points of other blocks that share its bucket. */
KERNEL void enter_block(query *q, block plan) {
    const float x = (float)q->block_x, y = (float)q->block_y;
    const box clipped = {GREATER(q->wanted.low_x, x), GREATER(q->wanted.low_y, y),
                         LESSER(q->wanted.high_x, last_in_block(q->block_x)),
                         LESSER(q->wanted.high_y, last_in_block(q->block_y))};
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
        if (!hash->sizes[bucket]) continue;
        const block plan = hash->blocks[bucket];
        if (plan.start + plan.count > q->first_slot) enter_block(q, plan);
    }
    const int first = q->plan.start + q->row * q->plan.columns +
                      (q->row & 1 ? q->plan.columns - 1 - q->last_column : q->first_column);
    q->slot = GREATER(hash->cell_ends[first - 1], q->first_slot);
    q->end = hash->cell_ends[first + q->last_column - q->first_column];
    q->row += 1;
    return true;
}

KERNEL int take_slots(const point_hash *hash, query *q, int *slots) {
    const vecw grid = grid_position(hash, hash_points(hash, q->slot));
    const maskw inside = lessi(lane_numbers(), splati(q->end - q->slot)) &
                         at_most(splat(0.0f), depth_in_box(q->clipped, grid));
    const int count = append_lanes(slots, q->slot, inside);
    q->slot += LANES;
    return count;
}

/* Writes the next slots of the query and returns how many. Each point comes once. */
KERNEL int collect(const point_hash *hash, query *q, int *slots) {
    int count = 0;
    while (q->slot < q->end || next_run(hash, q)) {
        if (count > BATCH_CAPACITY - 2 * LANES) return count;
        /* Reading past the end of a run costs less than a mispredicted branch. */
        count += take_slots(hash, q, slots + count);
        count += take_slots(hash, q, slots + count);
    }
    q->finished = true;
    return count;
}

#endif
