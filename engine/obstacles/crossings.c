/* Whether a polygon's outline crosses itself. Touching, as round a keyhole, is allowed. */
#include <math.h>
#include <stdlib.h>

#include "engine/obstacles/obstacles.h"
#include "engine/support/error.h"

typedef struct {
    point a, b;
} segment;

static segment edge_of(const obstacle *polygon, size_t i) {
    return (segment){polygon->vertices[i], polygon->vertices[(i + 1) % polygon->count]};
}

static int winding_round(const obstacle *polygon, point p) {
    int winding = 0;
    for (size_t i = 0; i < polygon->count; ++i) {
        const segment e = edge_of(polygon, i);
        if ((e.a.y <= p.y) != (e.b.y <= p.y) && (turn_of(e.a, e.b, p) > 0) == (e.a.y <= p.y))
            winding += e.a.y <= p.y ? 1 : -1;
    }
    return winding;
}

/* Where outlines only touch, the ground on both sides is covered once or not at all. */
static bool has_sound_sides(const obstacle *polygon, segment e) {
    /* Off the middle, where a symmetric shape may have another vertex. */
    const point on = {e.a.x + 0.4137 * (e.b.x - e.a.x), e.a.y + 0.4137 * (e.b.y - e.a.y)};
    for (int side = -1; side <= 1; side += 2) {
        const double aside = side * 1e-6;
        const int winding = winding_round(
            polygon, (point){on.x - aside * (e.b.y - e.a.y), on.y + aside * (e.b.x - e.a.x)});
        if (winding < 0 || winding > 1) return false;
    }
    return true;
}

static bool boxes_meet(segment e, segment f) {
    return fmin(e.a.x, e.b.x) <= fmax(f.a.x, f.b.x) && fmin(f.a.x, f.b.x) <= fmax(e.a.x, e.b.x) &&
           fmin(e.a.y, e.b.y) <= fmax(f.a.y, f.b.y) && fmin(f.a.y, f.b.y) <= fmax(e.a.y, e.b.y);
}

static throng_status check_pair(const obstacle *polygon, size_t i, size_t j) {
    const segment e = edge_of(polygon, i), f = edge_of(polygon, j);
    if ((i + 1) % polygon->count == j || (j + 1) % polygon->count == i || !boxes_meet(e, f))
        return THRONG_OK;
    const double across_e = turn_of(e.a, e.b, f.a) * turn_of(e.a, e.b, f.b);
    const double across_f = turn_of(f.a, f.b, e.a) * turn_of(f.a, f.b, e.b);
    if (across_e > 0 || across_f > 0) return THRONG_OK;
    if ((across_e == 0 || across_f == 0) && has_sound_sides(polygon, e) &&
        has_sound_sides(polygon, f))
        return THRONG_OK;
    return INVALID(
        "its outline crosses itself at the edges (%g, %g)-(%g, %g) and (%g, %g)-(%g, %g); "
        "list the vertices once, in order round it",
        e.a.x, e.a.y, e.b.x, e.b.y, f.a.x, f.a.y, f.b.x, f.b.y);
}

/* Sweeps along the axis on which the edges overlap less, and compares only those that do. */
throng_status throng_check_crossings(const obstacle *polygon) {
    const size_t n = polygon->count;
    if (n < 4) return THRONG_OK;
    point extents = {0, 0};
    for (size_t i = 0; i < n; ++i) {
        const segment e = edge_of(polygon, i);
        extents = (point){extents.x + fabs(e.b.x - e.a.x), extents.y + fabs(e.b.y - e.a.y)};
    }
    const bool along_y = sweeps_along_y(extents, polygon->low, polygon->high);

    /* Each holds where its edge begins and ends along that axis. */
    indexed_point *spans = calloc(n, sizeof *spans);
    if (!spans) return OUT_OF_MEMORY();
    for (size_t i = 0; i < n; ++i) {
        const segment e = edge_of(polygon, i);
        const double a = swept(e.a, along_y).x, b = swept(e.b, along_y).x;
        spans[i] = (indexed_point){{fmin(a, b), fmax(a, b)}, i};
    }
    throng_sort_by_x(spans, n);

    throng_status status = THRONG_OK;
    for (size_t i = 0; i < n; ++i)
        for (size_t j = i + 1; j < n && status == THRONG_OK && spans[j].at.x <= spans[i].at.y; ++j)
            status = check_pair(polygon, spans[i].index, spans[j].index);
    free(spans);
    return status;
}
