/* Puts the pieces of obstacles into a spatial hash, with the agents' own sort. */
#define DIMENSIONS 2
#include "kernels/lanes/single.h"

#include "engine/obstacles/obstacles.h"
#include "engine/world/store.h"
#include "kernels/hash/build.h"

/* Sizes the rows of the hash; queries come from tiles of any width. */
enum { USUAL_TILE_WIDTH = 4 };

#define BLOCK_PIECES 24.0f

uint32_t throng_lay_out_pieces(obstacle_shape *shape, size_t count, double piece_length,
                               size_t record_bytes, uint32_t line) {
    shape->x = line;
    shape->y = shape->x + throng_lines_for(count);
    shape->piece_records = shape->y + throng_lines_for(count);
    const uint32_t hash_line =
        shape->piece_records + throng_lines_for(count * record_bytes / sizeof(word));
    const uint32_t end = throng_lay_out_hash(&shape->pieces, count, hash_line);
    shape->pieces.count = (int)count;
    shape->pieces.buckets = throng_buckets_for(count);
    shape->pieces.blocks_per_metre = 1 / (BLOCK_PIECES * (float)piece_length);
    return end;
}

void throng_sort_pieces(const obstacle_shape *shape, float *buffer, const float *x, const float *y,
                        const void *records, size_t record_bytes) {
    const hash_shape *hash = &shape->pieces;
    point_hash unsorted = open_hash(hash, buffer);
    unsorted.axes[0] = x, unsorted.axes[1] = y;
    const hash_sort sort = open_sort(hash, buffer, unsorted, false);
    for (int i = 0; i < hash->count; ++i) tally_buckets(&sort, i, no_lanes());
    for (int i = 0; i <= hash->buckets; ++i) plan_blocks(&sort, i, USUAL_TILE_WIDTH);
    for (int i = 0; i < hash->count; ++i) tally_cells(&sort, i, no_lanes());
    for (int i = 0; i < sort.totals[TOTAL_OCCUPIED]; ++i) sum_cells(&sort, i);
    for (int i = 0; i < hash->count; ++i) place_points(&sort, i);

    char *sorted = (char *)floats_at(buffer, shape->piece_records);
    for (size_t slot = 0; slot < (size_t)hash->count; ++slot) {
        const size_t piece = (size_t)sort.order[slot];
        floats_at(buffer, shape->x)[slot] = x[piece];
        floats_at(buffer, shape->y)[slot] = y[piece];
        memcpy(sorted + slot * record_bytes, (const char *)records + piece * record_bytes,
               record_bytes);
    }
}
