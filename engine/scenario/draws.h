/* A scenario's random numbers. */
#ifndef THRONG_ENGINE_SCENARIO_DRAWS_H
#define THRONG_ENGINE_SCENARIO_DRAWS_H

#include <throng/status.h>

/* Layouts count their draws from 0, and other uses from these. */
enum {
    JITTER_DRAWS = 64,
    GROUP_DRAWS = 128,
    OBJECT_DRAWS = 256,
    WAYPOINT_DRAWS = 320,
    GOAL_DRAWS = 384
};
/* Within those of a layout, an object, a waypoint or a goal. */
enum { SCATTER_DRAWS = 32 };
/* A planning problem's. */
enum { SAMPLE_DRAWS = 0, OBSTACLE_DRAWS = 64, QUERY_DRAWS = 1024 };

/* Uniform in [0, 1), for the agent's nth draw. */
double throng_draw(uint64_t seed, size_t index, int nth);

/* Its first so many, for less than one at a time. */
void throng_draw_several(uint64_t seed, size_t index, int count, double *values);

double throng_draw_normal(uint64_t seed, size_t index, int nth);

/* How many of the ascending `ends` a value has reached that is uniform in [0, 1) too, but spread
 * evenly: in each aligned run of 2^k indices, one value falls in each 2^k-th of the range. Which
 * index gets which is random. */
size_t throng_draw_evenly(uint64_t seed, size_t index, int first_draw, const double *ends,
                          size_t count);

#endif
