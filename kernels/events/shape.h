/* What the events stage is told, and how it reports. Shared with the host. */
#ifndef THRONG_KERNELS_EVENTS_SHAPE_H
#define THRONG_KERNELS_EVENTS_SHAPE_H

/* A bit for each. An event's code is one more than its bit, and its ending's is CONDITIONS more. */
enum { DETECTION_BIT = 1, WARNING_BIT = 2, COLLISION_BIT = 4, WAYPOINT_BIT = 8, CONDITIONS = 4 };

/* The buffer starts with the number of these that the kernel wanted to write, in the room of one.
 */
typedef struct {
    int agent, other; /* as in a memory's entries */
    int changes; /* the bits of the conditions that began, and above them of those that ended */
    float distance;
} pair_record;

/* The count stops a little past this. */
enum { MOST_PAIR_RECORDS = 1 << 29 };

typedef struct {
    float warning_distance;
    float least_distance; /* two centres are known to be this close, or to have been */
    int capacity;
    int detections, swept;
    int turnover;        /* an agent may be new or leaving */
    int watched_objects; /* the others are new */
} event_shape;

#endif
