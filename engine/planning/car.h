/* What the car adds to the search, on the host and with the kernels' own code: a direct curve to
 * the goal pose, and smoothing. */
#ifndef THRONG_ENGINE_PLANNING_CAR_H
#define THRONG_ENGINE_PLANNING_CAR_H

#include "engine/planning/search.h"

/* Takes the shortest curve from the node to the goal as the best way, if it is clear and cheaper.
 */
void throng_try_shot(search *s, node_id from);

/* For a plan that has the best way's edges: adds its curve, and smooths it. */
throng_status throng_finish_car_path(search *s, throng_plan *plan);

#endif
