/* What an agent believes of the world. See docs/sensing.md. */
#ifndef THRONG_SENSING_H
#define THRONG_SENSING_H

#include <throng/bodies.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A body as the agent believes it to be now. */
typedef struct {
    throng_body body;
    double position[3], velocity[3]; /* relative to the agent, and in its frame */
    double radius;
    double range, heading, elevation;
    double width;     /* 2 asin(radius / (range + radius)) */
    double time;      /* of the last sample */
    uint64_t samples; /* since it was last forgotten; 0 for a waypoint, or if no agent has a
                         memory_depth */
    double priority;  /* of a waypoint */
    bool achieved, is_target;
    bool missed; /* for a sensor callback to set */
} throng_observation;

/* All that the agent remembers, and its waypoints, nearest first. Writes at most `capacity`, and
 * gives their whole number in `count`. Agents keep a memory only in a world with an imperfect
 * sensor, an object, a flock, a formation or a callback. */
throng_status throng_world_get_observations(throng_world *world, throng_agent_id agent,
                                            throng_observation *observations, size_t capacity,
                                            size_t *count);

/* In the world's frame. */
typedef struct {
    double time, position[3], velocity[3], radius;
} throng_sample;

/* What the agent has kept of one body, newest first. */
throng_status throng_world_get_samples(throng_world *world, throng_agent_id agent, throng_body body,
                                       throng_sample *samples, size_t capacity, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
