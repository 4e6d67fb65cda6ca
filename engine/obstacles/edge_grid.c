/* Builds the edge buffer of kernels/obstacles/shape.h. */
#include <stdlib.h>

#define DIMENSIONS 2
#include "kernels/lanes/single.h"

#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/world/world.h"
#include "kernels/obstacles/edges.h"

typedef struct {
    const throng_world *world;
    obstacle_shape shape;
    size_t edge_count;
    double piece_length;
    size_t kept_bytes; /* what follows is only needed while building */
    float *buffer;
    float *x, *y; /* by piece, before sorting */
    edge_piece *pieces;
} builder;

static double length_of(const edge_record *edge) {
    return hypot((double)edge->bx - edge->ax, (double)edge->by - edge->ay);
}

/* How long a piece may be before kernels need to be told. */
static double length_within_slack(const edge_record *edge) {
    return PIECE_SLACK *
           throng_distance_from_origin((point){edge->ax, edge->ay}, (point){edge->bx, edge->by});
}

static size_t pieces_in(const builder *b, const edge_record *edge) {
    return (size_t)(length_of(edge) / fmax(b->piece_length, length_within_slack(edge))) + 1;
}

static size_t choose_piece_length(builder *b, const edge_record *records) {
    for (b->piece_length = b->world->obstacles.range / 2;; b->piece_length *= 2) {
        size_t count = 0;
        for (size_t i = 0; i < b->edge_count; ++i) count += pieces_in(b, records + i);
        if (count <= b->edge_count + SPARE_PIECES) return count;
    }
}

static edge_record *records_of(const builder *b) {
    return (edge_record *)floats_at(b->buffer, b->shape.records);
}

/* Sizes the pieces, and lays out and allocates the buffer. */
static throng_status plan(builder *b, const edge_record *records) {
    const size_t count = choose_piece_length(b, records);

    obstacle_shape *shape = &b->shape;
    const uint32_t unsorted =
        throng_lay_out_pieces(shape, count, b->piece_length, sizeof(edge_piece),
                              throng_lines_for(b->edge_count * sizeof(edge_record) / sizeof(word)));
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
        const double length = length_of(edge) / (double)count;
        if (length > length_within_slack(edge)) radius = fmax(radius, length / 2);
    }
    /* The slack is taken at the agent, which may be nearer the origin than the piece. It also has
     * to cover the rounding of midpoints and shares. */
    b->shape.piece_radius =
        (float)(radius + (b->world->obstacles.range + SHORT_EDGE) * PIECE_SLACK);
}

/* The pieces that one agent can have in range are all within twice that range of each other. */
static int bound_edges_in_range(const builder *b) {
    const obstacle_index grid = open_obstacles(&b->shape, b->buffer);
    size_t most = 0;
    for (int slot = 0; slot < grid.hash.count && most < b->edge_count; ++slot) {
        const vecw midpoint = hash_point(&grid.hash, slot);
        const float reach = 2.01f * piece_reach(&grid, midpoint, b->world->obstacles.range);
        query q = start_query(&grid.hash, box_around(1, midpoint, reach), 0);
        size_t near = (size_t)q.end;
        while (next_run(&grid.hash, &q)) near += (size_t)(q.end - q.slot);
        most = GREATER(most, near);
    }
    return (int)LESSER(most, b->edge_count);
}

static throng_status build(throng_world *world, builder *b) {
    edge_list edges = {0};
    throng_status status = throng_list_edges(world, &edges);
    b->edge_count = edges.count;
    if (status == THRONG_OK) status = plan(b, edges.records);
    free(edges.records);
    THRONG_TRY(status);

    cut_edges(b);
    throng_sort_pieces(&b->shape, b->buffer, b->x, b->y, b->pieces, sizeof(edge_piece));
    b->shape.most_in_range = bound_edges_in_range(b);
    b->shape.count = (int)b->edge_count;
    return throng_store_upload(world, BUFFER_OBSTACLES, b->buffer, b->kept_bytes);
}

throng_status throng_index_edges(throng_world *world, obstacle_shape *shape) {
    builder b = {.world = world};
    const throng_status status = build(world, &b);
    free(b.buffer);
    *shape = b.shape;
    return status;
}
