/* How waypoints lie in their buffer. Shared with the host.
 *
 * A *stop* is a waypoint as one of its owners has it, and an agent's *tour* is all of its stops, in
 * the order of their waypoints. The buffer has a tour for each id (in a split swarm, each seat),
 * and then the stops. Both are two quads, and a stop is known by its first quad. */
#ifndef THRONG_KERNELS_TOURS_SHAPE_H
#define THRONG_KERNELS_TOURS_SHAPE_H

typedef struct {
    int first, end; /* its stops */
    int has_goal;   /* to go to afterwards */
    unsigned generation;
    float goal[3];
    int unused;
} tour_record;

/* A stop that is dropped is no longer the agent's, and waits for the buffer to be made anew. */
enum { STOP_OPEN, STOP_ACHIEVED, STOP_DROPPED };

typedef struct {
    float at[3], radius;
    float priority;
    int waypoint;
    int state;
    int since; /* the first step at whose end it was tested for events */
} stop_record;

enum { STOP_QUADS = 2 };

#endif
