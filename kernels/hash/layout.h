/* A uniform spatial hash whose buckets are subdivided by their own population.
 *
 * The world is cut into equal square or cubic blocks, hashed into a table that follows the number
 * of points and not the extent of the world. Each bucket is then a small dense grid with about one
 * cell a point, so a jam and a sparse field both get cells of the right size. Points are stored
 * cell by cell, and every other row and layer runs backwards: consecutive points are close together
 * even where a row ends, and a stretch of a row is one run of slots.
 *
 * Queries are exact because every map from a coordinate to a block or a cell is monotonic. */
#ifndef THRONG_KERNELS_HASH_LAYOUT_H
#define THRONG_KERNELS_HASH_LAYOUT_H

#include "kernels/hash/shape.h"
#include "kernels/lanes/vec.h"

typedef struct {
    int count, buckets;
    float blocks_per_metre;
    GLOBAL const float *axes[DIMENSIONS];
    GLOBAL int *sizes;     /* by bucket */
    GLOBAL block *blocks;  /* by bucket, valid where the size is not 0 */
    GLOBAL int *cell_ends; /* by cell; entry -1 is 0 */
} point_hash;

KERNEL GLOBAL int *ints_at(GLOBAL float *buffer, uint32_t line) {
    return (GLOBAL int *)(buffer + (size_t)line * LINE_WORDS);
}

KERNEL GLOBAL float *floats_at(GLOBAL float *buffer, uint32_t line) {
    return buffer + (size_t)line * LINE_WORDS;
}

/* The caller fills in the axes. */
KERNEL point_hash open_hash(const hash_shape *shape, GLOBAL float *buffer) {
    const point_hash hash = {shape->count,
                             shape->buckets,
                             shape->blocks_per_metre,
                             {buffer},
                             ints_at(buffer, shape->sizes),
                             (GLOBAL block *)ints_at(buffer, shape->blocks),
                             ints_at(buffer, shape->cell_ends)};
    return hash;
}

KERNEL vecw hash_points(const point_hash *hash, int first) {
    return VEC(loadf(hash->axes[0] + first), loadf(hash->axes[1] + first),
               loadf(hash->axes[2] + first));
}

KERNEL vecw hash_point(const point_hash *hash, int slot) {
    return VEC(splat(hash->axes[0][slot]), splat(hash->axes[1][slot]), splat(hash->axes[2][slot]));
}

KERNEL vecw gather_points(const point_hash *hash, intw slots) {
    return VEC(gatherf(hash->axes[0], slots), gatherf(hash->axes[1], slots),
               gatherf(hash->axes[2], slots));
}

/* In blocks, with the origin in the middle of one so that a small scene is not cut in four. The
 * limit keeps block numbers exact in a float. */
#define GRID_COORDINATE(hash, metres) ((metres) * (hash)->blocks_per_metre + 0.5f)
#define GRID_LIMIT 0x1p22f

KERNEL vecw grid_position(const point_hash *hash, vecw metres) {
    return VEC(clampw(GRID_COORDINATE(hash, metres.x), -GRID_LIMIT, GRID_LIMIT),
               clampw(GRID_COORDINATE(hash, metres.y), -GRID_LIMIT, GRID_LIMIT),
               clampw(GRID_COORDINATE(hash, metres.z), -GRID_LIMIT, GRID_LIMIT));
}

KERNEL float grid_number(const point_hash *hash, float metres) {
    const float grid = GRID_COORDINATE(hash, metres);
    return LESSER(GREATER(grid, -GRID_LIMIT), GRID_LIMIT);
}

/* The next two serve lanes and plain numbers alike, so that sort and query cannot disagree. */

/* Rows of blocks lie a golden section of the table apart, where they overlap last, and layers
 * another irrational share. */
#define BUCKET_STRIDE(hash, share) ((uint32_t)((float)(hash)->buckets * (share)) | 1U)
#define BUCKET_OF(hash, x, y, z)                                                                   \
    (((x) + (y) * BUCKET_STRIDE(hash, 0.618034f)                                                   \
                      IN_SPACE(+(z) * BUCKET_STRIDE(hash, 0.414214f))) &                           \
     (uint32_t)((hash)->buckets - 1))

/* Truncates to a cell number below `cells`, for a position from 0 to 1 within the block. */
#define CELL_ALONG(within, cells) ((within) * ((cells) * 0.99999f))

#endif
