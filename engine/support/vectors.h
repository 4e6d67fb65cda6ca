/* Lengths of vectors of three doubles, as the public structs have them. */
#ifndef THRONG_ENGINE_SUPPORT_VECTORS_H
#define THRONG_ENGINE_SUPPORT_VECTORS_H

#include <math.h>

static inline double length_of(const double *v) { return hypot(hypot(v[0], v[1]), v[2]); }

static inline double distance_between(const double *a, const double *b) {
    return length_of((const double[]){b[0] - a[0], b[1] - a[1], b[2] - a[2]});
}

#endif
