/* A world's waypoints, and the tours that the kernels get from them. */
#ifndef THRONG_ENGINE_TOURS_TOURS_H
#define THRONG_ENGINE_TOURS_TOURS_H

#include <throng/bodies.h>

#include "kernels/tours/shape.h"

enum { MOST_WAYPOINTS = 1 << 28 };

typedef struct {
    double position[3], radius;
    throng_owner *owners; /* by id */
    size_t owner_count;
    bool removed;
} waypoint;

typedef struct {
    waypoint *items;
    size_t count, capacity;
    bool stale; /* after an edit of waypoints, agents or goals */

    uint64_t issued; /* stops, since the world was last cleared */

    /* Of the kernels' buffer. */
    size_t ids;
    bool has_dropped; /* stops whose conditions are yet to end */
    double longest;   /* s that the longest tour may take in straight lines */
} tour_set;

/* Makes the buffer anew, keeping what agents have achieved, and starts those that have a new stop.
 */
throng_status throng_prepare_tours(throng_world *world);

/* Before a waypoint gets these owners, or with `removed` none at all. */
throng_status throng_drop_stops(throng_world *world, size_t number, const waypoint *after);

/* NULL if the agent is not among the waypoint's own. */
const throng_owner *throng_find_owner(const waypoint *mark, throng_agent_id agent);

void throng_free_tours(tour_set *set);

#endif
