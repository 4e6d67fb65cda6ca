/* The outcome of a run so far. docs/metrics.md defines each value. */
#ifndef THRONG_METRICS_H
#define THRONG_METRICS_H

#include <throng/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A double that does not exist is NaN. */
typedef struct {
    uint64_t state_hash;
    size_t arrived, stuck;
    double makespan, flowtime;

    bool measured; /* metrics are on; if not, the counts below mean nothing */
    uint64_t collisions, obstacle_collisions;
    uint64_t initial_overlaps, initial_obstacle_overlaps;
    size_t collided_agents;
    double success_rate;
    double max_penetration, min_separation;
    double extra_time, extra_distance;
    double energy, mean_acceleration;
} throng_metrics;

throng_status throng_world_get_metrics(throng_world *world, throng_metrics *metrics);

#ifdef __cplusplus
}
#endif

#endif
