/* Finding agents that stand inside an obstacle. The points are sorted along one axis, which is
 * called x here, and each edge of a polygon flips the parity of the points that lie below it. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "engine/obstacles/obstacles.h"
#include "engine/support/error.h"

enum { ODD = 1, ON_OUTLINE = 2 };

typedef struct {
    indexed_point *points;
    unsigned char *marks;
    size_t count;
    bool along_y;
} sweep;

static size_t first_from(const sweep *s, double x) {
    size_t low = 0, high = s->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (s->points[middle].at.x < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void mark_below(const sweep *s, point a, point b) {
    a = swept(a, s->along_y), b = swept(b, s->along_y);
    const point left = a.x < b.x ? a : b, right = a.x < b.x ? b : a;
    for (size_t i = first_from(s, left.x); i < s->count && s->points[i].at.x <= right.x; ++i) {
        const point p = s->points[i].at;
        const double turn = turn_of(left, right, p);
        if (turn == 0 && p.y >= fmin(a.y, b.y) && p.y <= fmax(a.y, b.y)) s->marks[i] |= ON_OUTLINE;
        if (turn < 0 && p.x < right.x) s->marks[i] ^= ODD;
    }
}

static bool in_box(point p, point low, point high) {
    return p.x >= low.x && p.x <= high.x && p.y >= low.y && p.y <= high.y;
}

static const double *point_at(point_array points, size_t index) {
    return (const double *)((const char *)points.first + index * points.stride);
}

/* The lowest index of a point in the obstacle, or SIZE_MAX. `near` is scratch. */
static size_t first_inside(point_array points, const sweep *all, sweep near, const obstacle *o) {
    const point low = swept(o->low, all->along_y), high = swept(o->high, all->along_y);
    for (size_t i = first_from(all, low.x); i < all->count && all->points[i].at.x <= high.x; ++i) {
        if (!in_box(all->points[i].at, low, high)) continue;
        near.marks[near.count] =
            !o->vertices && throng_solid_holds(&o->solid, point_at(points, all->points[i].index));
        near.points[near.count++] = all->points[i];
    }
    for (size_t i = 0; near.count && i < o->count; ++i)
        mark_below(&near, o->vertices[i], o->vertices[(i + 1) % o->count]);

    size_t first = SIZE_MAX;
    for (size_t i = 0; i < near.count; ++i)
        if (near.marks[i] && near.points[i].index < first) first = near.points[i].index;
    return first;
}

/* How many obstacles' boxes meet each cell of a square grid over all of them. */
typedef struct {
    point low, cells_a_metre;
    size_t side;
    int *counts; /* zeros at first, with a row and a column to spare */
} cover;

/* Rounding keeps the order of coordinates, so a point's cell lies among those of its box. */
static size_t cell_along(const cover *c, double offset, double cells_a_metre) {
    const double place = offset * cells_a_metre;
    return place < (double)c->side ? (size_t)place : c->side - 1;
}

static size_t column_of(const cover *c, point p) {
    return cell_along(c, p.x - c->low.x, c->cells_a_metre.x);
}

static int *row_of(const cover *c, point p) {
    return c->counts + cell_along(c, p.y - c->low.y, c->cells_a_metre.y) * (c->side + 1);
}

/* Each box marks its corners, and sums along both axes fill it in. */
static void count_boxes(const cover *c, const obstacle *obstacles, size_t count) {
    const size_t width = c->side + 1;
    for (const obstacle *o = obstacles; o < obstacles + count; ++o) {
        if (o->count == 2) continue;
        const size_t left = column_of(c, o->low), right = column_of(c, o->high) + 1;
        int *bottom = row_of(c, o->low), *top = row_of(c, o->high) + width;
        ++bottom[left], --bottom[right], --top[left], ++top[right];
    }
    /* A row sums to zero, so the first sum can run on into the next. */
    for (size_t i = 1; i < width * width; ++i) c->counts[i] += c->counts[i - 1];
    for (size_t i = width; i < width * width; ++i) c->counts[i] += c->counts[i - width];
}

/* Only the points in or near some obstacle's box are worth sorting. */
static void gather_points(const obstacle *obstacles, size_t count, point_array points, cover near,
                          sweep *all) {
    point low = obstacles->low, high = obstacles->high, extents = {0, 0};
    for (const obstacle *o = obstacles; o < obstacles + count; ++o) {
        low = (point){fmin(low.x, o->low.x), fmin(low.y, o->low.y)};
        high = (point){fmax(high.x, o->high.x), fmax(high.y, o->high.y)};
        extents = (point){extents.x + o->high.x - o->low.x, extents.y + o->high.y - o->low.y};
    }
    all->along_y = sweeps_along_y(extents, low, high);
    near.low = low;
    near.cells_a_metre =
        (point){(double)near.side / (high.x - low.x), (double)near.side / (high.y - low.y)};
    count_boxes(&near, obstacles, count);
    for (size_t i = 0; i < points.count; ++i) {
        const double *xy = point_at(points, i);
        const point p = {xy[0], xy[1]};
        if (in_box(p, low, high) && row_of(&near, p)[column_of(&near, p)])
            all->points[all->count++] = (indexed_point){swept(p, all->along_y), i};
    }
    throng_sort_by_x(all->points, all->count);
}

throng_status throng_find_enclosed(const obstacle *obstacles, size_t count, point_array points,
                                   size_t *index, const obstacle **holder) {
    *holder = NULL;
    *index = SIZE_MAX;
    if (!count || !points.count) return THRONG_OK;
    sweep all = {calloc(2 * points.count, sizeof *all.points), malloc(points.count), 0, false};
    cover near = {.side = 2 * (size_t)sqrt((double)points.count)};
    near.counts = calloc((near.side + 1) * (near.side + 1), sizeof *near.counts);
    const bool allocated = all.points && all.marks && near.counts;
    if (allocated) gather_points(obstacles, count, points, near, &all);
    free(near.counts);

    for (const obstacle *o = obstacles; all.count && o < obstacles + count; ++o) {
        if (o->count == 2) continue;
        const size_t first = first_inside(
            points, &all, (sweep){all.points + all.count, all.marks, 0, all.along_y}, o);
        if (first >= *index) continue;
        *index = first;
        *holder = o;
    }
    free(all.points);
    free(all.marks);
    return allocated ? THRONG_OK : OUT_OF_MEMORY();
}

throng_status throng_fail_enclosed(uint64_t agent, const double *position, const obstacle *holder) {
    if (!holder->vertices)
        return INVALID("agent %" PRIu64 " at (%.9g, %.9g, %.9g) is inside obstacle %" PRIu64 "%s",
                       agent, position[0], position[1], position[2], holder->id,
                       holder->solid.radius > 0
                           ? ""
                           : "; a box is solid, so build a room from one for each wall");
    return INVALID("agent %" PRIu64 " at (%.9g, %.9g) is inside obstacle %" PRIu64
                   "; a polygon is solid, so build a room from walls of two vertices",
                   agent, position[0], position[1], holder->id);
}
