/* Builds the edge buffer of kernels/obstacles/shape.h, with the sort that also serves the agents.
 */
#include <stdlib.h>

#include "kernels/lanes/single.h"

#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/world/world.h"
#include "kernels/hash/build.h"
#include "kernels/obstacles/edges.h"

enum {
    MOST_EDGES = 1 << 26,
    /* Long edges get longer pieces rather than more than this many extra ones. */
    SPARE_PIECES = 1 << 20,
    /* Sizes the rows of the hash; queries come from tiles of any width. */
    USUAL_TILE_WIDTH = 4
};

#define BLOCK_RANGES 12.0f

typedef struct {
    const throng_world *world;
    edge_shape shape;
    size_t edge_count;
    double piece_length;
    size_t kept_bytes; /* what follows is only needed while building */
    float *buffer;
    float *x, *y; /* by piece, before sorting */
    edge_piece *pieces;
} builder;

static point direction_of(point from, point to) {
    const double length = hypot(to.x - from.x, to.y - from.y);
    return (point){(to.x - from.x) / length, (to.y - from.y) / length};
}

static edge_record describe_edge(const throng_world *world, size_t number, size_t i) {
    const obstacle *o = world->obstacles.items + number;
    const size_t n = o->count;
    const point before = o->vertices[(i + n - 1) % n], a = o->vertices[i];
    const point b = o->vertices[(i + 1) % n], after = o->vertices[(i + 2) % n];
    const point in = direction_of(before, a), along = direction_of(a, b),
                out = direction_of(b, after);
    const int flags = (turn_of(before, a, b) >= 0 ? EDGE_CONVEX_A : 0) |
                      (turn_of(a, b, after) >= 0 ? EDGE_CONVEX_B : 0) | (n > 2 ? EDGE_SOLID : 0);
    return (edge_record){to_local(world, 0, a.x),
                         to_local(world, 1, a.y),
                         to_local(world, 0, b.x),
                         to_local(world, 1, b.y),
                         (float)along.x,
                         (float)along.y,
                         (float)in.x,
                         (float)in.y,
                         (float)out.x,
                         (float)out.y,
                         flags,
                         (int)number};
}

static double length_of(const edge_record *edge) {
    return hypot((double)edge->bx - edge->ax, (double)edge->by - edge->ay);
}

static size_t pieces_in(const builder *b, const edge_record *edge) {
    return (size_t)(length_of(edge) / b->piece_length) + 1;
}

static edge_record *records_of(const builder *b) {
    return (edge_record *)floats_at(b->buffer, b->shape.edge_records);
}

/* Sizes the pieces, and lays out and allocates the buffer. */
static throng_status plan(builder *b, const edge_record *records) {
    double total_length = 0;
    for (size_t i = 0; i < b->edge_count; ++i) total_length += length_of(records + i);
    b->piece_length = fmax(b->world->obstacles.range / 2, total_length / SPARE_PIECES);
    size_t count = 0;
    for (size_t i = 0; i < b->edge_count; ++i) count += pieces_in(b, records + i);

    edge_shape *shape = &b->shape;
    shape->x = throng_lines_for(b->edge_count * sizeof(edge_record) / sizeof(word));
    shape->y = shape->x + throng_lines_for(count);
    shape->piece_records = shape->y + throng_lines_for(count);
    const uint32_t hash_line =
        shape->piece_records + throng_lines_for(count * sizeof(edge_piece) / sizeof(word));
    const uint32_t unsorted = throng_lay_out_hash(&shape->pieces, count, hash_line);
    shape->pieces.count = (int)count;
    shape->pieces.buckets = throng_buckets_for(count);
    shape->pieces.blocks_per_metre = 1 / (BLOCK_RANGES * 2 * (float)b->piece_length);
    b->kept_bytes = shape->pieces.tallies * LINE_BYTES;

    void *buffer;
    THRONG_TRY(throng_allocate(
        unsorted * LINE_BYTES + count * (sizeof(edge_piece) + 2 * sizeof(float)), &buffer));
    b->buffer = buffer;
    b->x = floats_at(b->buffer, unsorted);
    b->y = b->x + count;
    b->pieces = (edge_piece *)(b->y + count);
    memcpy(records_of(b), records, b->edge_count * sizeof *records);
    return THRONG_OK;
}

static void cut_edges(builder *b) {
    size_t piece = 0;
    double radius = 0;
    for (size_t e = 0; e < b->edge_count; ++e) {
        const edge_record *edge = records_of(b) + e;
        const size_t count = pieces_in(b, edge);
        for (size_t i = 0; i < count; ++i, ++piece) {
            const double middle = ((double)i + 0.5) / (double)count;
            b->x[piece] = (float)(edge->ax + middle * ((double)edge->bx - edge->ax));
            b->y[piece] = (float)(edge->ay + middle * ((double)edge->by - edge->ay));
            const float to = i + 1 == count ? 2 : (float)(i + 1) / (float)count;
            b->pieces[piece] = (edge_piece){(float)i / (float)count, to, (int)e};
        }
        /* The second term covers the rounding of the midpoint, and of a kernel's share. */
        const double size = length_of(edge) + fabsf(edge->ax) + fabsf(edge->ay);
        radius = fmax(radius, length_of(edge) / (double)count / 2 + size * 0x1p-20);
    }
    b->shape.piece_radius = (float)radius;
}

static void sort_pieces(builder *b) {
    const hash_shape *shape = &b->shape.pieces;
    const hash_sort sort =
        open_sort(shape, b->buffer, open_hash(shape, b->buffer, b->x, b->y), false);
    for (int i = 0; i < shape->count; ++i) tally_buckets(&sort, i, no_lanes());
    for (int i = 0; i <= shape->buckets; ++i) plan_blocks(&sort, i, USUAL_TILE_WIDTH);
    for (int i = 0; i < shape->count; ++i) tally_cells(&sort, i, no_lanes());
    for (int i = 0; i < sort.totals[TOTAL_OCCUPIED]; ++i) sum_cells(&sort, i);
    for (int i = 0; i < shape->count; ++i) place_points(&sort, i);

    edge_piece *pieces = (edge_piece *)floats_at(b->buffer, b->shape.piece_records);
    for (int slot = 0; slot < shape->count; ++slot) {
        floats_at(b->buffer, b->shape.x)[slot] = b->x[sort.order[slot]];
        floats_at(b->buffer, b->shape.y)[slot] = b->y[sort.order[slot]];
        pieces[slot] = b->pieces[sort.order[slot]];
    }
}

/* The pieces that one agent can have in range are all within twice that range of each other. */
static int bound_edges_in_range(const builder *b) {
    const edge_grid grid = open_edge_grid(&b->shape, b->buffer);
    const float reach = 2 * (b->world->obstacles.range + b->shape.piece_radius);
    size_t most = 0;
    for (int slot = 0; slot < grid.hash.count && most < b->edge_count; ++slot) {
        query q = start_query(&grid.hash, box_around(1, hash_point(&grid.hash, slot), reach), 0);
        size_t near = (size_t)q.end;
        while (next_run(&grid.hash, &q)) near += (size_t)(q.end - q.slot);
        most = GREATER(most, near);
    }
    return (int)LESSER(most, b->edge_count);
}

static throng_status upload(throng_world *world, const builder *b) {
    backend *device = world->backend;
    void *buffer, *host;
    THRONG_TRY(device->ops->allocate(device, b->kept_bytes, &buffer));
    const throng_status status = device->ops->map(device, buffer, 0, b->kept_bytes, true, &host);
    device->ops->release(device, status == THRONG_OK ? world->buffers[BUFFER_EDGES] : buffer);
    THRONG_TRY(status);
    memcpy(host, b->buffer, b->kept_bytes);
    device->ops->unmap(device, buffer, host);
    world->buffers[BUFFER_EDGES] = buffer;
    return THRONG_OK;
}

static throng_status build(throng_world *world, builder *b) {
    if (b->edge_count > MOST_EDGES)
        return INVALID("the obstacles have %zu edges, and the limit is %d", b->edge_count,
                       MOST_EDGES);
    edge_record *records = calloc(b->edge_count, sizeof *records);
    if (!records) return OUT_OF_MEMORY();
    edge_record *record = records;
    for (size_t number = 0; number < world->obstacles.count; ++number)
        for (size_t i = 0; i < world->obstacles.items[number].count; ++i)
            *record++ = describe_edge(world, number, i);
    const throng_status status = plan(b, records);
    free(records);
    THRONG_TRY(status);

    cut_edges(b);
    sort_pieces(b);
    b->shape.most_in_range = bound_edges_in_range(b);
    return upload(world, b);
}

throng_status throng_build_edge_grid(throng_world *world) {
    builder b = {.world = world};
    for (size_t i = 0; i < world->obstacles.count; ++i)
        b.edge_count += world->obstacles.items[i].count;
    const throng_status status = b.edge_count ? build(world, &b) : THRONG_OK;
    free(b.buffer);
    THRONG_TRY(status);
    world->params.edges = b.shape;
    world->obstacles.stale = false;
    return THRONG_OK;
}
