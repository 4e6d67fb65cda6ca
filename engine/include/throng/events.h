/* Events, and their statistics. docs/events.md defines them. */
#ifndef THRONG_EVENTS_H
#define THRONG_EVENTS_H

#include <throng/bodies.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    THRONG_DETECTION = 1,
    THRONG_WARNING,
    THRONG_COLLISION,
    THRONG_WAYPOINT_REACHED,
    THRONG_DETECTION_END,
    THRONG_WARNING_END,
    THRONG_COLLISION_END,
    THRONG_WAYPOINT_END,
    THRONG_EVENT_TYPES /* one past the last */
} throng_event_type;

/* Such as "detection" and "detection_end". */
const char *throng_event_name(throng_event_type type);

typedef struct {
    uint64_t number; /* from 0 */
    double time;
    throng_event_type type;
    throng_agent_id agent;
    throng_body other;
    double distance; /* between their centres */
} throng_event;

typedef struct {
    double warning_distance; /* between surfaces */
    bool swept;              /* also find collisions that begin and end within a step */
    /* 1 or 0. THRONG_AUTO is 1, unless there are over 1,000 agents at the first step and one of
     * them has no limit to its detection radius. */
    int detections;
} throng_events_def;

throng_events_def throng_default_events_def(void);

/* Turns events on. Once one of their steps is taken, the def can no longer change. */
throng_status throng_world_watch_events(throng_world *world, const throng_events_def *def);

/* Gets a step's events in one or more calls, ordered by agent, other body and type. The world is as
 * it was at their time, and throng_world_get_poses and throng_world_get_label give the rest of each
 * record. The callback may read the world, but not change or step it. */
typedef void throng_event_callback(void *context, throng_world *world, const throng_event *events,
                                   size_t count);

/* Turns events on with the default def if they are off. `callback` may be NULL. */
throng_status throng_world_set_event_callback(throng_world *world, throng_event_callback *callback,
                                              void *context);

/* A double that does not exist is NaN. */
typedef struct {
    bool watched;    /* events are on; if not, the rest means nothing */
    bool detections; /* are among them */
    uint64_t total, counts[THRONG_EVENT_TYPES];
    uint64_t unique_collisions;
    size_t collided_agents;
    double collided_share;
    size_t waypoints_achieved;
    double waypoint_share;
    double min_separation, max_separation;                     /* between centres */
    double mean_computation, min_computation, max_computation; /* s for one agent's step */
} throng_event_stats;

throng_event_stats throng_world_get_event_stats(const throng_world *world);

#ifdef __cplusplus
}
#endif

#endif
