/* A scenario's "planner": each agent with a goal gets a plan, and follows its path. */
#ifndef THRONG_ENGINE_SCENARIO_PLANNED_PATHS_H
#define THRONG_ENGINE_SCENARIO_PLANNED_PATHS_H

#include "engine/scenario/scenario.h"
#include "engine/split/post.h"

/* For a world that has its agents and obstacles. `slowest` is the time of the longest path. */
throng_status throng_plan_paths(const throng_scenario *scenario, const throng_backend_def *where,
                                throng_world *world, post_office *post, double *slowest);

#endif
