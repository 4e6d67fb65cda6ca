/* Which rank has which part of space: recursive coordinate bisection (Berger and Bokhari, 1987).
 * The ranks from `low` to `high` are halved by the cut of the middle one, so rank 0 has none. */
#ifndef THRONG_ENGINE_SPLIT_REGIONS_H
#define THRONG_ENGINE_SPLIT_REGIONS_H

#include <throng/status.h>

typedef struct {
    float at[3];
} location;

typedef struct {
    int axis;
    float at; /* what lies below it is the earlier ranks' */
} region_cut;

typedef struct {
    location low, high;
} region;

/* Gives each rank an equal share of the points, which it reorders. A cut keeps its axis unless
 * another is much better, since a new one moves half of the agents. */
throng_status throng_choose_cuts(region_cut *cuts, int ranks, int dimensions, location *points,
                                 size_t count);

region throng_region_of(const region_cut *cuts, int ranks, int rank);

/* Lists the ranks whose regions come within `reach` of the point along every axis, and returns how
 * many. With a reach of 0 there is one. */
int throng_ranks_near(const region_cut *cuts, int ranks, location point, float reach, int *found);

#endif
