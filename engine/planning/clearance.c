/* The raster of clearances, which spares most edges the exact test, and which the guide walks. */
#include <stdlib.h>

#define DIMENSIONS 2
#include "kernels/lanes/single.h"

#include "engine/planning/field.h"
#include "engine/support/error.h"
#include "kernels/lanes/vec.h"

/* Cells grow until the raster, and the writes that fill it, are within these. */
#define MOST_CELLS 4.3e6
#define MOST_STAMPS 2e8

/* Further than this from every outline, no usual edge can touch one. */
static double cap_of(const plan_settings *settings, double cell) {
    return edge_extent(settings) * 1.05 + cell * HALF_DIAGONAL;
}

static double stamps_for(const obstacle_set *set, double cap, double cell, double cells) {
    double stamps = 0;
    for (const obstacle *o = set->items; o < set->items + set->count; ++o) {
        const double across = 2 * (cap + o->solid.radius) / cell + 1;
        if (!o->vertices) stamps += fmin(across * across, cells);
        for (size_t i = 0; i < edges_of(o); ++i) {
            const point a = o->vertices[i], b = o->vertices[(i + 1) % o->count];
            const double along = (fabs(b.x - a.x) + fabs(b.y - a.y)) / cell + across;
            stamps += fmin(along * across, cells);
        }
    }
    return stamps;
}

void throng_shape_raster(const obstacle_set *set, const plan_settings *settings,
                         plan_field *field) {
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    for (const obstacle *o = set->items; o < set->items + set->count; ++o) {
        low[0] = LESSER(low[0], o->low.x), low[1] = LESSER(low[1], o->low.y);
        high[0] = GREATER(high[0], o->high.x), high[1] = GREATER(high[1], o->high.y);
    }
    for (int axis = 0; axis < 2; ++axis) {
        low[axis] = fmin(fmax(low[axis], settings->setup.low[axis]), settings->setup.high[axis]);
        high[axis] = fmin(fmax(high[axis], settings->setup.low[axis]), settings->setup.high[axis]);
    }
    /* With cells of 0.7 times the body's inner radius, even a wall blocks an unbroken band. */
    double cell = fmax(0.7 * settings->params.body.inner, edge_extent(settings) / 8);
    for (cell = fmax(cell, settings->raster_cell);; cell *= 1.25) {
        const double cap = cap_of(settings, cell), rim = ceil(cap / cell) + RASTER_FRAME + 1;
        const double columns = ceil((high[0] - low[0]) / cell) + 2 * rim;
        const double rows = ceil((high[1] - low[1]) / cell) + 2 * rim;
        if (columns * rows > MOST_CELLS) continue;
        if (cell < cap && stamps_for(set, cap, cell, columns * rows) > MOST_STAMPS) continue;
        field->raster = (raster_shape){{(float)(low[0] - field->origin[0] - rim * cell),
                                        (float)(low[1] - field->origin[1] - rim * cell)},
                                       (float)cell,
                                       (float)(1 / cell),
                                       (int)columns,
                                       (int)rows,
                                       0};
        return;
    }
}

typedef struct {
    const plan_field *field;
    double cap;    /* in cells */
    int *windings; /* by cell, how many more polygons hold it than the one before */
} stamper;

/* In cells from the first one's middle. */
static point place_of(const plan_field *field, point at) {
    const raster_shape *r = &field->raster;
    return (point){(at.x - field->origin[0] - r->low[0]) * r->per_metre - 0.5,
                   (at.y - field->origin[1] - r->low[1]) * r->per_metre - 0.5};
}

/* The first whole number from `at` on, within 0 and `count`. */
static int first_from(double at, int count) {
    const double within = LESSER(GREATER(at, 0), count);
    return (int)within + ((int)within < within);
}

static void stamp(const stamper *s, point a, point b, double radius) {
    const raster_shape *r = &s->field->raster;
    const double reach = radius + s->cap, rise = b.y - a.y;
    const int end_row = first_from(GREATER(a.y, b.y) + reach, r->rows);
    for (int row = first_from(LESSER(a.y, b.y) - reach, r->rows); row < end_row; ++row) {
        /* The stretch of the segment that can be in reach of this row. */
        const double down = rise == 0 ? 0 : LESSER(GREATER((row - reach - a.y) / rise, 0), 1);
        const double up = rise == 0 ? 1 : LESSER(GREATER((row + reach - a.y) / rise, 0), 1);
        const double from = a.x + (b.x - a.x) * down, to = a.x + (b.x - a.x) * up;
        const int first = first_from(LESSER(from, to) - reach, r->columns);
        const int end = first_from(GREATER(from, to) + reach, r->columns);
        const vecw p = vec((float)(from - first), (float)(a.y + rise * down - row));
        const vecw q = vec((float)(to - first), (float)(a.y + rise * up - row));
        float *cells = clearances_of(s->field) + (size_t)row * (size_t)r->columns + first;
        const float cell = r->cell, round = (float)(radius * (1 + 4e-7));
        for (int i = 0; i < end - first; ++i) {
            const vecw here = vec_along_x((float)i);
            const float gap = vec_length(nearest_on_segment(vec_sub(p, here), vec_sub(q, here)));
            cells[i] = minw(cells[i], (gap - round) * cell);
        }
    }
}

/* For an edge of a counter-clockwise polygon. */
static void wind(const stamper *s, point a, point b) {
    const raster_shape *r = &s->field->raster;
    const int end = first_from(GREATER(a.y, b.y), r->rows);
    for (int row = first_from(LESSER(a.y, b.y), r->rows); row < end; ++row) {
        const int column = first_from(a.x + (b.x - a.x) * (row - a.y) / (b.y - a.y), r->columns);
        if (column < r->columns) s->windings[row * r->columns + column] += b.y < a.y ? 1 : -1;
    }
}

throng_status throng_fill_clearances(const obstacle_set *set, const plan_settings *settings,
                                     const plan_field *field) {
    const raster_shape *r = &field->raster;
    const double cap = cap_of(settings, r->cell);
    const stamper s = {field, cap / r->cell, calloc(raster_cells(r), sizeof(int))};
    if (!s.windings) return OUT_OF_MEMORY();
    float *cells = clearances_of(field);
    for (size_t i = 0; i < raster_cells(r); ++i) cells[i] = (float)cap;

    bool any_solid = false;
    for (const obstacle *o = set->items; o < set->items + set->count; ++o) {
        const point centre = place_of(field, (point){o->solid.min[0], o->solid.min[1]});
        if (!o->vertices) stamp(&s, centre, centre, o->solid.radius * r->per_metre);
        for (size_t i = 0; i < edges_of(o); ++i) {
            const point a = place_of(field, o->vertices[i]);
            const point b = place_of(field, o->vertices[(i + 1) % o->count]);
            stamp(&s, a, b, 0);
            if (o->count > 2) wind(&s, a, b), any_solid = true;
        }
    }
    for (int row = 0; any_solid && row < r->rows; ++row)
        for (int cell = row * r->columns, inside = 0; cell < (row + 1) * r->columns; ++cell)
            if ((inside += s.windings[cell]) > 0) cells[cell] = -fabsf(cells[cell]);
    free(s.windings);
    return THRONG_OK;
}
