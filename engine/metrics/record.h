/* What the host keeps of a run's metrics. All sums are integers, so that neither the order of the
 * agents nor the batching of steps can change them. */
#ifndef THRONG_ENGINE_METRICS_RECORD_H
#define THRONG_ENGINE_METRICS_RECORD_H

#include <throng/world.h>

#include "kernels/metrics/tally.h"

__extension__ typedef __int128 wide_sum;

typedef struct {
    size_t with_goal, arrived, collided, succeeded, stuck;
    int last_arrival_step;
    uint64_t arrival_steps;
    wide_sum extra_time, extra_distance; /* in units of 1 / FRACTION_UNITS */
} trip_sums;

typedef struct {
    size_t agents; /* ever added */
    wide_sum sums[FIRST_CENSUS_TALLY];
    uint64_t closeness;
    trip_sums removed;
} metric_record;

/* Takes in what the kernels of all ranks have reported, and hands it on in `reported`. */
throng_status throng_collect_tallies(throng_world *world, tally *reported);

/* Looks for the initial overlaps of agents and obstacles that were just placed. */
throng_status throng_survey(throng_world *world);

/* Needs TRIP_COLUMNS open. */
void throng_count_trip(const throng_world *world, size_t slot, trip_sums *sums);

#endif
