/* The host's side of an agent's trip. The columns in TRIP_COLUMNS must be open. */
#ifndef THRONG_ENGINE_WORLD_TRIPS_H
#define THRONG_ENGINE_WORLD_TRIPS_H

#include "engine/world/world.h"

#define TRIP_COLUMNS                                                                               \
    (VECTOR_BITS(COLUMN_POSITION) | VECTOR_BITS(COLUMN_TARGET) | COLUMN_BIT(COLUMN_FLAGS) |        \
     COLUMN_BIT(COLUMN_HINDRANCE) | COLUMN_BIT(COLUMN_BEST_DISTANCE) |                             \
     COLUMN_BIT(COLUMN_PROGRESS_STEP) | COLUMN_BIT(COLUMN_TOUCHED) | COLUMN_BIT(COLUMN_DETOUR) |   \
     COLUMN_BIT(COLUMN_ID) | COLUMN_BIT(COLUMN_PREF_SPEED) | COLUMN_BIT(COLUMN_LEGS))

bool throng_has_goal(const throng_world *world, size_t slot, const double *goal);

/* Gives the agent a goal, or else a preferred velocity. */
void throng_set_target(throng_world *world, size_t slot, bool is_goal, const double *target);

/* For the target that its columns have. */
void throng_start_trip(throng_world *world, size_t slot, bool is_goal);

bool throng_stands_at(const throng_world *world, size_t slot, const double *position);

/* Puts the agent elsewhere. The jump counts neither for nor against its trip. */
void throng_place_agent(throng_world *world, size_t slot, const double *position);

/* In place: a struct of bytes that is returned would stall the load that follows. */
void throng_read_status(const throng_world *world, size_t slot, throng_agent_status *status);

/* For an agent that has arrived: seconds beyond a straight line at its preferred speed. */
double throng_extra_time(const throng_world *world, size_t slot);

#endif
