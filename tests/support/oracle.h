/* Geometry and linear programs in double precision and by brute force. Nothing here shares code or
 * method with the kernels. */
#ifndef THRONG_TESTS_SUPPORT_ORACLE_H
#define THRONG_TESTS_SUPPORT_ORACLE_H

#include <complex.h>
#include <stddef.h>
#include <stdint.h>

/* A point in the plane. */
typedef double complex xy;

static inline xy xy_at(const double *pair) { return pair[0] + pair[1] * I; }
static inline double dot(xy a, xy b) { return creal(conj(a) * b); }
static inline double cross(xy a, xy b) { return cimag(conj(a) * b); }

double distance_to_segment(xy p, xy a, xy b);
double distance_between_segments(xy a, xy b, xy c, xy d);
bool is_inside(xy p, const double *vertices, size_t count);

/* Allows dot(normal, v) >= offset. */
typedef struct {
    xy normal;
    double offset;
    bool hard;
} constraint;

typedef struct {
    const constraint *constraints;
    size_t count;
    double limit;
    xy preferred;
} problem;

/* How far v is from being an answer: the worst of breaking a hard constraint or the limit, of
 * violating soft ones more than needed, and, if all can be kept, of being further from the
 * preferred velocity than needed. */
double shortfall(const problem *p, xy v, bool *feasible);

/* A star-shaped polygon with 3 to `most` vertices, or a wall. Returns the number of vertices. */
size_t random_polygon(uint64_t *seed, xy centre, double size, size_t most, double *vertices);

#endif
