/* A part of the plane, as a hashed set of squares. It may hold more than was put in. In space it
 * has one range of heights. */
#ifndef THRONG_ENGINE_PLANNING_ZONE_H
#define THRONG_ENGINE_PLANNING_ZONE_H

#include "kernels/lanes/dialect.h"

enum { ZONE_SIDE = 512 };

/* The plane wraps round it. */
typedef struct {
    double per_metre;
    bool in_space;
    double low[3], high[3]; /* of all that was put in */
    bool squares[ZONE_SIDE][ZONE_SIDE];
} zone;

static inline void open_zone(zone *z, int axes, double square) {
    z->in_space = axes == 3;
    z->per_metre = 1 / square;
    for (int axis = 0; axis < 3; ++axis) z->low[axis] = INFINITY, z->high[axis] = -INFINITY;
}

static inline int64_t square_at(const zone *z, double coordinate) {
    /* The offset makes truncation round down. */
    return (int64_t)(LESSER(GREATER(coordinate * z->per_metre, -0x1p40), 0x1p40) + 0x1p41);
}

static inline void add_to_zone(zone *z, const double *low, const double *high, double margin) {
    int64_t first[3], last[3];
    for (int axis = 0; axis < 3; ++axis) {
        z->low[axis] = LESSER(z->low[axis], low[axis] - margin);
        z->high[axis] = GREATER(z->high[axis], high[axis] + margin);
        first[axis] = square_at(z, low[axis] - margin);
        last[axis] = LESSER(square_at(z, high[axis] + margin), first[axis] + ZONE_SIDE - 1);
    }
    for (int64_t y = first[1]; y <= last[1]; ++y)
        for (int64_t x = first[0]; x <= last[0]; ++x)
            z->squares[y % ZONE_SIDE][x % ZONE_SIDE] = true;
}

static inline bool in_zone(const zone *z, const float *at) {
    if ((at[0] < z->low[0]) | (at[0] > z->high[0]) | (at[1] < z->low[1]) | (at[1] > z->high[1]))
        return false;
    if (z->in_space && (at[2] < z->low[2] || at[2] > z->high[2])) return false;
    return z->squares[square_at(z, at[1]) % ZONE_SIDE][square_at(z, at[0]) % ZONE_SIDE];
}

#endif
