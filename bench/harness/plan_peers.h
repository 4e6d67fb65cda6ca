/* The planning peers: DIRECTLab/SBMPO for its own configs, and OMPL for the car. */
#ifndef THRONG_BENCH_HARNESS_PLAN_PEERS_H
#define THRONG_BENCH_HARNESS_PLAN_PEERS_H

#include <throng/throng.h>

#include "bench/peers/plan_workload.h"

#define SBMPO_KEY "sbmpo"
#define OMPL_KEY "ompl"

/* Seconds that each of OMPL's planners gets. */
#define OMPL_SECONDS 10.0

/* Each returns false if its driver is missing, or cannot do the same work. */
bool run_sbmpo(const char *config_path, sbmpo_result *result);
bool run_ompl(const throng_planner *planner, const throng_plan *ours, car_result *result);

#endif
