/* Obstacles in the plane: finding the edges near a tile. */
#ifndef THRONG_KERNELS_OBSTACLES_EDGES_H
#define THRONG_KERNELS_OBSTACLES_EDGES_H

#include "kernels/hash/walk.h"
#include "kernels/obstacles/nearby.h"

typedef struct {
    point_hash hash;
    GLOBAL const edge_piece *pieces; /* by slot */
    GLOBAL const edge_record *records;
    float piece_radius;
    int most_in_range;
} obstacle_index;

KERNEL obstacle_index open_obstacles(const obstacle_shape *shape, GLOBAL float *buffer) {
    obstacle_index grid = {open_hash(&shape->pieces, buffer),
                           (GLOBAL const edge_piece *)floats_at(buffer, shape->piece_records),
                           (GLOBAL const edge_record *)floats_at(buffer, shape->records),
                           shape->piece_radius, shape->most_in_range};
    grid.hash.axes[0] = floats_at(buffer, shape->x);
    grid.hash.axes[1] = floats_at(buffer, shape->y);
    return grid;
}

KERNEL vecw edge_start(GLOBAL const edge_record *edge) {
    return vec(splat(edge->ax), splat(edge->ay));
}

KERNEL vecw edge_end(GLOBAL const edge_record *edge) {
    return vec(splat(edge->bx), splat(edge->by));
}

/* Whether the edge from a to b has its open side toward zero. */
KERNEL maskw faces(vecw a, vecw b) { return at_most(vec_cross(a, b), splat(0.0f)); }

KERNEL maskw opposite_signs(floatw a, floatw b) {
    return less(minw(a, b), splat(0.0f)) & less(splat(0.0f), maxw(a, b));
}

/* The least squared distance from a moving point to an edge, whose ends are given relative to the
 * point before and after. Two segments cross, or else are nearest at an end of one of them. */
KERNEL floatw swept_square(vecw a, vecw b, vecw a_after, vecw b_after) {
    const vecw move = vec_sub(a, a_after);
    const maskw crosses = opposite_signs(vec_cross(a, b), vec_cross(a_after, b_after)) &
                          opposite_signs(vec_cross(move, a), vec_cross(move, b));
    return choose(crosses, splat(0.0f),
                  minw(minw(segment_square(a, b), segment_square(a_after, b_after)),
                       minw(segment_square(a, a_after), segment_square(b, b_after))));
}

/* How far to look for the midpoints of all pieces that come within `reach`. */
KERNEL floatw piece_reach(const obstacle_index *grid, vecw position, floatw reach) {
    return reach + grid->piece_radius + (absw(position.x) + absw(position.y)) * PIECE_SLACK;
}

KERNEL hash_walk walk_pieces(const obstacle_index *grid, maskw lanes, vecw position, floatw reach) {
    return start_walk(&grid->hash, lanes, position, piece_reach(grid, position, reach), 0);
}

/* Keeps in `slots` the pieces that face a lane within its reach, and returns how many. Whether a
 * piece does is hard to predict, so this takes no branch. */
KERNEL int keep_facing(const obstacle_index *grid, const hash_walk *walk, int *slots, int count) {
    const floatw reach = walk->reach * ROUNDING_MARGIN;
    int kept = 0;
    for (int i = 0; i < count; ++i) {
        const int slot = slots[i];
        GLOBAL const edge_record *edge = grid->records + grid->pieces[slot].edge;
        const vecw midpoint = vec_sub(hash_point(&grid->hash, slot), walk->position);
        slots[kept] = slot;
        kept += anyw(walk->group & at_most(vec_square(midpoint), reach * reach) &
                     faces(vec_sub(edge_start(edge), walk->position),
                           vec_sub(edge_end(edge), walk->position)));
    }
    return kept;
}

/* The edges that are nearer than `range` and do not have the lane on their solid side. */
KERNEL nearby_obstacles find_obstacles(const obstacle_index *grid, maskw lanes, vecw position,
                                       floatw range, SCRATCH rankedw *ranked) {
    ranking list = {ranked, 0, grid->most_in_range};
    int slots[BATCH_CAPACITY];
    hash_walk walk = walk_pieces(grid, lanes, position, range);
    for (int count; (count = next_batch(&grid->hash, &walk, slots)) >= 0;) {
        count = keep_facing(grid, &walk, slots, count);
        for (int i = 0; i < count; ++i) {
            const edge_piece piece = grid->pieces[slots[i]];
            const vecw a = vec_sub(edge_start(grid->records + piece.edge), position);
            const vecw b = vec_sub(edge_end(grid->records + piece.edge), position);
            const floatw share = nearest_share(a, b);
            const rankedw entry = {segment_square(a, b), splati(piece.edge), splati(piece.edge)};
            const maskw wanted = walk.group & faces(a, b) & at_most(splat(piece.from), share) &
                                 less(share, splat(piece.to)) & less(entry.square, range * range);
            rank_entry(&list, wanted, entry);
        }
    }
    const nearby_obstacles found = {list.length, ranked, (GLOBAL const float *)grid->records};
    return found;
}

/* An edge with its ends relative to the agent. */
typedef struct {
    vecw a, b;
    vecw direction, before, after;
    maskw convex_a, convex_b;
} edgew;

/* Fills a and b only: most edges are hidden by nearer ones, and need no more. */
KERNEL void load_edge_ends(const nearby_obstacles *edges, intw slot, vecw position, edgew *edge) {
    const quadw ends = gather_quads(edges->quads, slot * 3);
    edge->a = vec_sub(vec(ends.a, ends.b), position);
    edge->b = vec_sub(vec(ends.c, ends.d), position);
}

KERNEL void load_edge_corners(const nearby_obstacles *edges, intw slot, edgew *edge) {
    const quadw second = gather_quads(edges->quads + 4, slot * 3);
    const quadw third = gather_quads(edges->quads + 8, slot * 3);
    edge->direction = vec(second.a, second.b);
    edge->before = vec(second.c, second.d);
    edge->after = vec(third.a, third.b);
    edge->convex_a = has_flag(as_intw(third.c), EDGE_CONVEX_A);
    edge->convex_b = has_flag(as_intw(third.c), EDGE_CONVEX_B);
}

/* To the nearest point of an edge, from where the agent is after it has `moved`. */
KERNEL vecw obstacle_offset(const nearby_obstacles *edges, int rank, vecw position, vecw moved) {
    edgew edge;
    load_edge_ends(edges, edges->ranked[rank].slot, position, &edge);
    return nearest_on_segment(vec_sub(edge.a, moved), vec_sub(edge.b, moved));
}

#endif
