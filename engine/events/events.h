/* What the host keeps of events. The kernel finds them, and the host orders, counts and delivers
 * them after each step. */
#ifndef THRONG_ENGINE_EVENTS_EVENTS_H
#define THRONG_ENGINE_EVENTS_EVENTS_H

#include <throng/events.h>

#include "engine/split/post.h"
#include "kernels/events/shape.h"

/* A larger swarm with an unlimited detection radius has too many detections to list. */
enum { MOST_WHO_SEE_ALL = 1000 };

typedef struct {
    pair_record *records, *scratch;
    size_t capacity;
    uint32_t *counts;
    size_t count_capacity;
} pair_list;

/* The greatest distance between two bodies so far. */
typedef struct {
    double square;
    int quiet_until; /* the step before which it cannot be beaten */
    void *leaves;
    size_t capacity;
} spread_record;

typedef struct {
    bool on;
    bool started;    /* a step has had them */
    bool newcomers;  /* some agent is not yet watched */
    bool delivering; /* the callback is running */
    int watched_objects;
    throng_events_def def;
    throng_event_callback *callback;
    void *context;
    pair_list pairs;

    throng_event_stats stats;
    parcel meetings; /* the step's records of collisions and waypoints that began */
    /* The next three are only of the agents whose index, modulo the ranks, is this rank. */
    uint32_t *collided; /* for each: one more than the generation that did */
    size_t collided_count;
    void *reached; /* a search tree of (agent, waypoint) */
    uint64_t closeness;
    spread_record spread;
    double avoid_seconds, computation_sum;
    int timed_steps;
} event_log;

/* Whether detections are, or will be, among the events. */
bool throng_has_detections(const throng_world *world);
throng_status throng_prepare_events(throng_world *world);

/* The stage of a step, while the spare bank has the new motion. */
throng_status throng_find_events(throng_world *world, size_t *count);
/* Once the step is complete. */
throng_status throng_deliver_events(throng_world *world, size_t count);

/* Ends the conditions of the agents with FLAG_LEAVING, and of the stops that are dropped. */
throng_status throng_survey_events(throng_world *world);

/* Whether the nth of an edit's values leaves that agent's conditions as they are. */
typedef bool edit_test(const throng_world *world, size_t slot, const double *values, size_t nth);

/* Before an edit removes, moves or turns these agents. `keeps` may be NULL. It may sort them. */
throng_status throng_end_conditions(throng_world *world, const throng_agent_id *ids, size_t count,
                                    edit_test *keeps, const double *values);

/* Forgets all that has happened, and keeps the settings. */
void throng_reset_events(event_log *log);

/* By agent, and then by other body. The second is faster for many. */
void throng_sort_pairs(pair_record *records, size_t count);
throng_status throng_order_pairs(const throng_world *world, pair_list *list, size_t count);

throng_status throng_count_events(throng_world *world, const pair_record *records, size_t count);
throng_status throng_time_avoidance(throng_world *world);
throng_status throng_measure_spread(throng_world *world);

#endif
