/* Obstacles and bodies, for runs and plans. */
#ifndef THRONG_BENCH_REPORT_SHAPES_H
#define THRONG_BENCH_REPORT_SHAPES_H

#include <throng/throng.h>

#include "bench/report/plot/chart.h"

/* `centre` plus the offset, turned by a quaternion. */
point turned(const double centre[3], const double offset[3], const double q[4]);

/* A box at `centre`, turned by a quaternion, for which all zeros is no turn. From above it is its
 * outline, and in space all its faces. */
void add_box(layer *shapes, view seen, const double centre[3], const double half[3],
             const double attitude[4]);

/* These draw no more than a figure can hold, and say so in the caption. */
void add_polygons(chart *figure, panel *plot, const throng_obstacle_def *polygons, size_t count);
void add_solids(chart *figure, panel *plot, const throng_solid_def *solids, size_t count);

#endif
