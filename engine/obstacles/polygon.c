/* The normal form of a polygon. */
#include <stdlib.h>

#include "engine/obstacles/obstacles.h"
#include "engine/support/error.h"
#include "engine/world/parameters.h"

static bool same_point(point a, point b) { return a.x == b.x && a.y == b.y; }
static bool precedes(point a, point b) { return a.x < b.x || (a.x == b.x && a.y < b.y); }

static int compare_points(const void *a, const void *b) {
    const point p = ((const indexed_point *)a)->at, q = ((const indexed_point *)b)->at;
    return (int)precedes(q, p) - (int)precedes(p, q);
}

void throng_sort_by_x(indexed_point *points, size_t count) {
    qsort(points, count, sizeof *points, compare_points);
}

/* Whether b adds nothing to the way from a to c. */
static bool lies_between(point a, point b, point c) {
    return turn_of(a, b, c) == 0 && (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) > 0;
}

static point vertex_of(const throng_obstacle_def *def, size_t i) {
    i %= def->vertex_count;
    return (point){def->vertices[2 * i], def->vertices[2 * i + 1]};
}

/* Starts at the lowest vertex, which is always a true corner. */
static size_t copy_corners(const throng_obstacle_def *def, point *corners) {
    size_t first = 0, count = 0;
    for (size_t i = 1; i < def->vertex_count; ++i)
        if (precedes(vertex_of(def, i), vertex_of(def, first))) first = i;
    for (size_t i = 0; i <= def->vertex_count; ++i) {
        const point next = vertex_of(def, first + i);
        if (count && same_point(next, corners[count - 1])) continue;
        if (count > 1 && lies_between(corners[count - 2], corners[count - 1], next)) --count;
        corners[count++] = next;
    }
    /* The walk ended on the first vertex again. */
    return count > 1 ? count - 1 : count;
}

static bool separates(point a, point b, point c, point d) {
    return turn_of(a, b, c) * turn_of(a, b, d) < 0;
}

/* Sweeps along x, so that only edges that overlap in x are compared. */
static throng_status check_crossings(const obstacle *polygon) {
    const point *v = polygon->vertices;
    const size_t n = polygon->count;
    if (n < 4) return THRONG_OK;
    indexed_point *starts = calloc(n, sizeof *starts);
    if (!starts) return OUT_OF_MEMORY();
    for (size_t i = 0; i < n; ++i)
        starts[i] = (indexed_point){precedes(v[i], v[(i + 1) % n]) ? v[i] : v[(i + 1) % n], i};
    throng_sort_by_x(starts, n);

    throng_status status = THRONG_OK;
    for (size_t i = 0; i < n && status == THRONG_OK; ++i) {
        const point a = v[starts[i].index], b = v[(starts[i].index + 1) % n];
        for (size_t j = i + 1; j < n && starts[j].at.x <= fmax(a.x, b.x); ++j) {
            const point c = v[starts[j].index], d = v[(starts[j].index + 1) % n];
            if (!separates(a, b, c, d) || !separates(c, d, a, b)) continue;
            status = INVALID("its edges (%g, %g)-(%g, %g) and (%g, %g)-(%g, %g) cross; list the "
                             "vertices in order round the outline",
                             a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y);
            break;
        }
    }
    free(starts);
    return status;
}

static throng_status normalize(obstacle *polygon) {
    point *v = polygon->vertices;
    if (polygon->count < 2) return INVALID("its vertices are all one point");
    THRONG_TRY(check_crossings(polygon));

    point last = v[0];
    double area = 0;
    bool flat = true;
    polygon->low = polygon->high = v[0];
    for (size_t i = 1; i < polygon->count; ++i) {
        const double turn = turn_of(v[0], v[i - 1], v[i]);
        area += turn;
        flat = flat && turn_of(v[0], v[1], v[i]) == 0;
        if (precedes(last, v[i])) last = v[i];
        polygon->low.y = fmin(polygon->low.y, v[i].y);
        polygon->high = (point){last.x, fmax(polygon->high.y, v[i].y)};
    }
    if (flat) {
        v[1] = last;
        polygon->count = 2;
    }
    for (size_t i = 1, j = polygon->count - 1; area < 0 && i < j; ++i, --j) {
        const point swapped = v[i];
        v[i] = v[j];
        v[j] = swapped;
    }
    return THRONG_OK;
}

throng_status throng_make_obstacle(const throng_obstacle_def *def, obstacle *made) {
    if (def->vertex_count < 2)
        return INVALID("it needs 2 vertices for a wall, or more for a polygon; not %zu",
                       def->vertex_count);
    REQUIRE(def->vertices);
    for (size_t i = 0; i < def->vertex_count; ++i)
        if (throng_check_vector("coordinate", def->vertices + 2 * i, MOST_COORDINATE) != THRONG_OK)
            return INVALID("vertex %zu: a %s", i, throng_last_error());

    *made = (obstacle){.vertices = calloc(def->vertex_count + 1, sizeof(point))};
    if (!made->vertices) return OUT_OF_MEMORY();
    made->count = copy_corners(def, made->vertices);
    const throng_status status = normalize(made);
    if (status != THRONG_OK) free(made->vertices);
    return status;
}
