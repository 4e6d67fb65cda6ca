/* Refusing an edit that would leave an agent inside an obstacle. */
#ifndef THRONG_ENGINE_WORLD_PLACEMENT_H
#define THRONG_ENGINE_WORLD_PLACEMENT_H

#include "engine/world/world.h"

/* Each of these may be NULL. */
typedef struct {
    const double *positions; /* where the agents are to be put */
    /* What they are to be given, which brings back those that have left. Only those are checked. */
    const double *targets;
    bool targets_are_goals;
} agent_edit;

throng_status throng_check_placement(throng_world *world, const obstacle *obstacles,
                                     size_t obstacle_count, selection chosen, size_t count,
                                     agent_edit edit);

#endif
