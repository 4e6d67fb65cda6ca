/* Cuts outlines into short capsules, and puts them into the engine's spatial hash. A body that
 * starts outside an obstacle can only get in through its outline. */
#include "engine/planning/field.h"

#include <stdlib.h>

#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/world/world.h"

throng_status throng_choose_origin(const obstacle_set *set, double *origin) {
    double *values = calloc(set->count, sizeof *values);
    if (!values) return OUT_OF_MEMORY();
    for (int axis = 0; axis < 3; ++axis) {
        for (size_t i = 0; i < set->count; ++i) {
            const obstacle *o = set->items + i;
            values[i] = axis == 0   ? (o->low.x + o->high.x) / 2
                        : axis == 1 ? (o->low.y + o->high.y) / 2
                                    : (o->solid.min[2] + o->solid.max[2]) / 2;
        }
        origin[axis] = throng_origin_among(values, set->count);
    }
    free(values);
    return THRONG_OK;
}

/* Without `pieces`, it only counts. */
typedef struct {
    const double *origin;
    double length; /* of a piece, at most */
    size_t count;
    double radius; /* no point of a piece is further from the place that it is filed under */
    float *x, *y;
    capsule *pieces;
} cutter;

static void add_piece(cutter *c, point place, point a, point b, double radius, size_t number) {
    const double x = c->origin[0], y = c->origin[1];
    c->x[c->count] = (float)(place.x - x), c->y[c->count] = (float)(place.y - y);
    /* A vast circle must not shrink by rounding. */
    c->pieces[c->count++] = (capsule){{(float)(a.x - x), (float)(a.y - y)},
                                      {(float)(b.x - x), (float)(b.y - y)},
                                      (float)(radius * (1 + 4e-7)),
                                      (int)number};
}

static point between(point a, point b, double share) {
    return (point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

static void cut_edge(cutter *c, point a, point b, size_t number) {
    const double length = hypot(b.x - a.x, b.y - a.y), parts = floor(length / c->length) + 1;
    c->radius = fmax(c->radius, length / parts / 2);
    if (!c->pieces) c->count += (size_t)fmin(parts, 0x1p32);
    for (size_t i = 0; c->pieces && i < (size_t)parts; ++i) {
        const point from = between(a, b, (double)i / parts);
        const point to = between(a, b, (double)(i + 1) / parts);
        add_piece(c, between(from, to, 0.5), from, to, 0, number);
    }
}

/* A large circle is filed under several places on its outline. */
static void cut_circle(cutter *c, point centre, double radius, size_t number) {
    const double parts = radius <= c->length / 2 ? 1 : ceil(2 * M_PI * radius / c->length);
    const double out = parts == 1 ? 0 : radius;
    c->radius = fmax(c->radius, parts == 1 ? radius : M_PI * radius / parts);
    if (!c->pieces) c->count += (size_t)fmin(parts, 0x1p32);
    for (size_t i = 0; c->pieces && i < (size_t)parts; ++i) {
        const double angle = 2 * M_PI * (double)i / parts;
        add_piece(c, (point){centre.x + out * cos(angle), centre.y + out * sin(angle)}, centre,
                  centre, radius, number);
    }
}

static void cut_outlines(const obstacle_set *set, cutter *c) {
    c->count = 0, c->radius = 0;
    for (size_t number = 0; number < set->count; ++number) {
        const obstacle *o = set->items + number;
        if (!o->vertices)
            cut_circle(c, (point){o->solid.min[0], o->solid.min[1]}, o->solid.radius, number);
        for (size_t i = 0; i < edges_of(o); ++i)
            cut_edge(c, o->vertices[i], o->vertices[(i + 1) % o->count], number);
    }
}

static throng_status size_pieces(const obstacle_set *set, const plan_settings *settings,
                                 cutter *c) {
    size_t outlines = 0;
    for (size_t i = 0; i < set->count; ++i) outlines += GREATER(edges_of(set->items + i), 1U);
    if (outlines > MOST_OBSTACLE_PARTS)
        return INVALID("the obstacles have more than %d edges and circles", MOST_OBSTACLE_PARTS);
    for (c->length = 3 * edge_extent(settings);; c->length *= 2) {
        cut_outlines(set, c);
        if (c->count <= outlines + SPARE_PIECES) return THRONG_OK;
    }
}

static throng_status build_plane(const obstacle_set *set, const plan_settings *settings,
                                 plan_field *field) {
    cutter c = {.origin = field->origin};
    THRONG_TRY(size_pieces(set, settings, &c));
    throng_shape_raster(set, settings, field);
    obstacle_shape *shape = &field->shape;
    const uint32_t unsorted = throng_lay_out_pieces(shape, c.count, c.length, sizeof(capsule),
                                                    throng_lines_for(raster_cells(&field->raster)));
    field->bytes = shape->pieces.tallies * LINE_BYTES;
    shape->count = (int)c.count;
    shape->piece_radius = (float)(c.radius + c.length / 64);

    void *buffer;
    THRONG_TRY(throng_allocate(
        unsorted * LINE_BYTES + c.count * (sizeof(capsule) + 2 * sizeof(float)), &buffer));
    field->buffer = buffer;
    c.x = field->buffer + (size_t)unsorted * LINE_WORDS;
    c.y = c.x + c.count;
    c.pieces = (capsule *)(c.y + c.count);
    cut_outlines(set, &c);
    throng_sort_pieces(shape, field->buffer, c.x, c.y, c.pieces, sizeof(capsule));
    return throng_fill_clearances(set, settings, field);
}

throng_status throng_build_field(const obstacle_set *set, const plan_settings *settings,
                                 plan_field *field) {
    if (!set->count) return THRONG_OK;
    if (settings->entry.dimensions == 2) return build_plane(set, settings, field);
    void *buffer = NULL;
    const throng_status status =
        throng_pack_solids(set, field->origin, &field->shape, &buffer, &field->bytes);
    field->buffer = buffer;
    return status;
}
