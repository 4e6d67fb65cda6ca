/* What throng bench and the planning peers' drivers say to each other, in native binary form. */
#ifndef THRONG_BENCH_PEERS_PLAN_WORKLOAD_H
#define THRONG_BENCH_PEERS_PLAN_WORKLOAD_H

#include <stdint.h>

/* SBMPO's driver gets the path of a config, without an end mark. */
typedef struct {
    double seconds; /* of its search alone */
    double cost;    /* NaN if it found no path */
    uint64_t expansions;
} sbmpo_result;

/* OMPL's gets this, and for each polygon a uint64_t count and that many (x, y) doubles. A circle is
 * a count of 0, and then its x, y and radius. */
typedef struct {
    double start[3], goal[3], low[2], high[2];
    double turn_radius, length, width, offset;
    double goal_threshold;
    double cost_to_match;
    double seconds; /* for each planner */
    uint64_t obstacles;
    uint32_t reverses, seed;
} car_workload;

typedef struct {
    /* RRT-Connect's first path, with one pass of simplification. NaN if it found none. */
    double first_seconds, first_cost;
    /* The soonest that any planner had a path as cheap as asked; infinite if none had. */
    double match_seconds;
    double best_cost; /* of any, in its time */
} car_result;

#endif
