/* How obstacle edges lie in their buffer. Shared with the host, which builds it.
 *
 * Each edge is cut into short pieces, and the pieces' midpoints fill a spatial hash. A query takes
 * an edge from the one piece that holds the edge's nearest point, so it sees no edge twice. */
#ifndef THRONG_KERNELS_OBSTACLES_SHAPE_H
#define THRONG_KERNELS_OBSTACLES_SHAPE_H

#include "kernels/hash/shape.h"

/* From a to b, with the solid on its left. Three quads. */
typedef struct {
    float ax, ay, bx, by;
    float direction_x, direction_y, before_x, before_y; /* unit vectors of it and the one before */
    float after_x, after_y;
    int flags, obstacle;
} edge_record;

enum {
    EDGE_CONVEX_A = 1,
    EDGE_CONVEX_B = 2,
    EDGE_STRAIGHT_A = 4, /* no corner: a long edge was divided there */
    EDGE_STRAIGHT_B = 8,
    EDGE_SOLID = 16 /* of a polygon, not of a wall */
};

/* Far from the origin, pieces may be longer by this share of their distance, and agents there
 * search that much further. So a wall of any length has few pieces, and slows nobody near the
 * origin. */
#define PIECE_SLACK 0x1p-14f

/* The shares of its edge from `from` up to, and without, `to`. */
typedef struct {
    float from, to;
    int edge;
} edge_piece;

typedef struct {
    hash_shape pieces;
    uint32_t x, y, piece_records, edge_records; /* offsets */
    float piece_radius; /* no point of a piece is further from its midpoint, but for the slack */
    int most_in_range;  /* a bound on the edges that any agent can have in range */
} edge_shape;

/* How far an agent looks for edges, for lanes and plain numbers alike. */
#define EDGE_RANGE(radius, max_speed, horizon) ((horizon) * (max_speed) + (radius))

#endif
