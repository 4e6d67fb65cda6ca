/* Range queries for a tile: the slots of all points in one box round a group of lanes. */
#ifndef THRONG_KERNELS_HASH_QUERY_H
#define THRONG_KERNELS_HASH_QUERY_H

#include "kernels/hash/layout.h"

/* Slots that one call of collect() can return. */
#define BATCH_CAPACITY (LANES == 1 ? 128 : 1024)
/* Widens a distance by more than the rounding of any float expression that gave it. */
#define ROUNDING_MARGIN 1.00001f

typedef struct {
    float low[DIMENSIONS], high[DIMENSIONS];
} box;

typedef struct {
    box wanted;                                                 /* in blocks */
    box clipped;                                                /* its part in the current block */
    int first[DIMENSIONS], last[DIMENSIONS], block[DIMENSIONS]; /* the blocks to visit */
    block plan;
    int first_cell[DIMENSIONS], last_cell[DIMENSIONS]; /* the cells to visit in the current block */
    int row;
    IN_SPACE(int layer;)
    int slot, end; /* the rest of the current run */
    int first_slot;
    bool finished;
} query;

KERNEL box box_around(maskw group, vecw position, floatw reach) {
    const floatw wide = reach * ROUNDING_MARGIN;
    box around;
    FOR_EACH_AXIS (axis) {
        around.low[axis] = lowest_of(group, vec_axis(position, axis) - wide);
        around.high[axis] = highest_of(group, vec_axis(position, axis) + wide);
    }
    return around;
}

KERNEL float longest_side(box b) {
    float longest = 0;
    FOR_EACH_AXIS (axis) longest = GREATER(longest, b.high[axis] - b.low[axis]);
    return longest;
}

/* Takes from `left` some lanes that lie close together, and gives their box. That is usually all of
 * them, but a tile can straddle any distance; it is then taken block by block. */
KERNEL maskw take_group(const point_hash *hash, vecw position, floatw reach, maskw *left,
                        box *around) {
    maskw group = *left;
    *around = box_around(group, position, reach);
    if (LANES > 1 && longest_side(*around) * hash->blocks_per_metre > 0.5f) {
        const vecw grid = grid_position(hash, position);
        const int leader = some_lane(group);
        FOR_EACH_AXIS (axis) {
            const intw number = floorw(vec_axis(grid, axis));
            group &= equali(number, splati(lanei(number, leader)));
        }
        *around = box_around(group, position, reach);
    }
    *left &= notw(group);
    return group;
}

/* The distance to the nearest side; negative outside. */
KERNEL floatw depth_in_box(box around, vecw position) {
    floatw depth = minw(position.x - around.low[0], around.high[0] - position.x);
    UNROLL
    for (int axis = 1; axis < DIMENSIONS; ++axis) {
        const floatw at = vec_axis(position, axis);
        depth = minw(depth, minw(at - around.low[axis], around.high[axis] - at));
    }
    return depth;
}

/* The outermost blocks also hold all points beyond them. */
KERNEL box open_at_limits(box b) {
    FOR_EACH_AXIS (axis) {
        if (b.low[axis] == -GRID_LIMIT) b.low[axis] = -INFINITY;
        if (b.high[axis] == GRID_LIMIT) b.high[axis] = INFINITY;
    }
    return b;
}

/* The query leaves out the slots below `first_slot`. */
KERNEL query start_query(const point_hash *hash, box metres, int first_slot) {
    query q = {.first_slot = first_slot, .row = 1};
    float blocks = 1;
    FOR_EACH_AXIS (axis) {
        q.wanted.low[axis] = grid_number(hash, metres.low[axis]);
        q.wanted.high[axis] = grid_number(hash, metres.high[axis]);
        q.block[axis] = q.first[axis] = (int)round_down(q.wanted.low[axis]);
        q.last[axis] = (int)round_down(q.wanted.high[axis]);
        blocks *= (float)(q.last[axis] - q.first[axis] + 1);
    }
    q.block[0] -= 1;

    /* With few points or a vast box, reading every point beats visiting every block. */
    if (blocks * (4 * LANES) > (float)hash->count) {
        q.clipped = open_at_limits(q.wanted);
        q.slot = first_slot;
        q.end = hash->count - hash->sizes[hash->buckets];
        FOR_EACH_AXIS (axis) q.block[axis] = q.last[axis];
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
    q->plan = plan;
    FOR_EACH_AXIS (axis) {
        const float corner = (float)q->block[axis],
                    cells = (float)(axis ? plan.rows : plan.columns);
        q->clipped.low[axis] = GREATER(q->wanted.low[axis], corner);
        q->clipped.high[axis] = LESSER(q->wanted.high[axis], last_in_block(q->block[axis]));
        q->first_cell[axis] = (int)CELL_ALONG(q->clipped.low[axis] - corner, cells);
        q->last_cell[axis] = (int)CELL_ALONG(q->clipped.high[axis] - corner, cells);
    }
    q->clipped = open_at_limits(q->clipped);
    q->row = q->first_cell[1];
    IN_SPACE(q->layer = q->first_cell[2];)
}

KERNEL bool next_block(query *q) {
    FOR_EACH_AXIS (axis) {
        if (q->block[axis] == q->last[axis]) continue;
        q->block[axis] += 1;
        FOR_EACH_AXIS (lower)
            if (lower < axis) q->block[lower] = q->first[lower];
        return true;
    }
    return false;
}

KERNEL bool next_run(const point_hash *hash, query *q) {
#if DIMENSIONS == 3
    if (q->row > q->last_cell[1] && q->layer < q->last_cell[2]) {
        q->layer += 1;
        q->row = q->first_cell[1];
    }
#endif
    while (q->row > q->last_cell[1]) {
        if (!next_block(q)) return false;
        const uint32_t bucket =
            BUCKET_OF(hash, (uint32_t)q->block[0], (uint32_t)q->block[1], (uint32_t)q->block[2]);
        if (!hash->sizes[bucket]) continue;
        const block plan = hash->blocks[bucket];
        if (plan.start + plan.count > q->first_slot) enter_block(q, plan);
    }
    int row = q->row++;
    IN_SPACE(row = q->layer * q->plan.rows + (q->layer & 1 ? q->plan.rows - 1 - row : row);)
    const int first = q->plan.start + row * q->plan.columns +
                      (row & 1 ? q->plan.columns - 1 - q->last_cell[0] : q->first_cell[0]);
    q->slot = GREATER(hash->cell_ends[first - 1], q->first_slot);
    q->end = hash->cell_ends[first + q->last_cell[0] - q->first_cell[0]];
    return true;
}

KERNEL int take_slots(const point_hash *hash, query *q, int *slots) {
    const vecw points = hash_points(hash, q->slot);
    maskw inside = lessi(lane_numbers(), splati(q->end - q->slot));
    FOR_EACH_AXIS (axis) {
        const floatw at = GRID_COORDINATE(hash, vec_axis(points, axis));
        inside &=
            at_most(splat(q->clipped.low[axis]), at) & at_most(at, splat(q->clipped.high[axis]));
    }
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
