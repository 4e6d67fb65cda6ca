/* The default duration: long enough for the longest trip, with its detours and queues. */
#ifndef THRONG_ENGINE_SCENARIO_DURATION_H
#define THRONG_ENGINE_SCENARIO_DURATION_H

#include <throng/agents.h>

#include "engine/scenario/map.h"
#include "engine/split/post.h"

/* Of the agents that have somewhere to go. It starts as zeros. */
typedef struct {
    double longest;     /* seconds */
    double single_file; /* seconds for all to pass one point */
    double slowest;     /* seconds a metre */
} trip_survey;

/* `map` may be NULL. */
void throng_note_trip(trip_survey *trips, const throng_agent_def *agent, const grid_map *map);
throng_status throng_pool_trips(post_office *post, trip_survey *trips);

/* A route may have to go round each of the world's first `in_the_way` obstacles. */
double throng_default_duration(const trip_survey *trips, const throng_world *world,
                               size_t in_the_way);

#endif
