/* The per-agent fields. This one list drives allocation, sorting and transfer to a device.
 * Every column has one 32-bit word an agent. A column in which all agents agree is one constant:
 * it takes no memory, and the sort does not move it. Shared with the host. */
#ifndef THRONG_KERNELS_STEP_COLUMNS_H
#define THRONG_KERNELS_STEP_COLUMNS_H

#include "kernels/lanes/dialect.h"

/* A vector takes this many columns. In the plane, the last is the constant 0. */
#define AXES 3
/* What a vehicle's controller may keep from step to step. */
#define CONTROLLER_WORDS 6

enum {
    /* Kept for every agent. */
    COLUMN_POSITION,                          /* m from the world's origin */
    COLUMN_VELOCITY = COLUMN_POSITION + AXES, /* m/s */
    COLUMN_TARGET = COLUMN_VELOCITY + AXES,   /* the goal, or the preferred velocity */
    COLUMN_CARRY = COLUMN_TARGET + AXES,      /* what rounding left out of the position */
    COLUMN_ID = COLUMN_CARRY + AXES,
    COLUMN_FLAGS,
    COLUMN_REACH,         /* m to the furthest neighbour of the last step; 0 if unknown */
    COLUMN_HINDRANCE,     /* 0 to 1: how much neighbours have lately held the agent back */
    COLUMN_BEST_DISTANCE, /* m left to go when it last made progress, or when it arrived */
    COLUMN_PROGRESS_STEP, /* the number of steps done at that time */

    /* Kept while metrics are on. */
    COLUMN_TOUCHED, /* 1 once the agent has had a contact */
    COLUMN_DETOUR,  /* m travelled that did not bring the goal nearer */

    /* Kept in a split swarm, where it stands for the id as the index of tours and notes. The
     * ghosts, and the agents that are ghosts elsewhere, have the first: their rows of the border
     * buffer. */
    COLUMN_SEAT,

    /* Kept once an agent's algorithm has inertia. */
    COLUMN_SURGE, /* m/s: the velocity at the end of the last step, less the mean over it */

    /* Kept once there is a roadmap. */
    COLUMN_WAYPOINT = COLUMN_SURGE + AXES, /* the node that it steers for; 0 for its target */
    COLUMN_NEXT,                           /* the node after that, or 0 */
    COLUMN_GATE,                           /* the last node of its route; see routing/plan.h */
    COLUMN_LEVEL,                          /* of the landmark that it heads for */
    COLUMN_REST,                           /* m along the route from the waypoint to the goal */
    COLUMN_HIDES_GOAL,                     /* the barrier that last did so */
    COLUMN_HIDES_NEXT,

    /* Kept once agents have been given paths. */
    COLUMN_PATH, /* the point that it steers for; negative while that is hidden, and 0 for none */

    /* Kept once an agent is a vehicle, or faces some way. See vehicles/vehicle.h. */
    COLUMN_ATTITUDE, /* a quaternion: w, x, y, z */
    COLUMN_RATES = COLUMN_ATTITUDE + 4,
    COLUMN_END_VELOCITY = COLUMN_RATES + AXES,
    COLUMN_CONTROL = COLUMN_END_VELOCITY + AXES,

    /* Kept once there are waypoints. */
    COLUMN_STOP =
        COLUMN_CONTROL + CONTROLLER_WORDS, /* that it heads for, or 0; see tours/shape.h */
    COLUMN_STOP_RADIUS,                    /* m within which it achieves that */
    COLUMN_LEGS,                           /* m of its tour so far, in straight lines */

    COLUMN_MEMORY,   /* once agents sense: one more than the slot in which it last remembered */
    COLUMN_LYAPUNOV, /* once agents flock or keep formation */

    /* Kept once two agents differ. */
    COLUMN_ALGORITHM,
    COLUMN_KIT, /* its row of the equipment table */
    COLUMN_RADIUS,
    COLUMN_PREF_SPEED,
    COLUMN_MAX_SPEED,
    COLUMN_GOAL_RADIUS,
    COLUMN_NEIGHBOR_DIST, /* negative for the default, which follows the largest radius */
    COLUMN_MAX_NEIGHBORS,
    COLUMN_TIME_HORIZON,
    COLUMN_TIME_HORIZON_OBSTACLES,
    COLUMN_RESPONSIBILITY,

    COLUMN_COUNT,
    FIRST_METRIC_COLUMN = COLUMN_TOUCHED,
    END_OF_METRIC_COLUMNS = COLUMN_SEAT,
    END_OF_USUAL_COLUMNS = COLUMN_SURGE,
    FIRST_PARAMETER_COLUMN = COLUMN_RADIUS,
    /* Others read these during a step, so their new values go to the spare bank. */
    MOTION_COLUMNS = COLUMN_TARGET
};

enum {
    FLAG_HAS_GOAL = 1,
    FLAG_ARRIVED = 2,
    FLAG_GONE = 4,      /* arrived and left: it keeps its slot, but no query finds it */
    FLAG_FRESH = 8,     /* placed since the metrics last looked for initial overlaps */
    FLAG_PARTING = 16,  /* has stood on the very point of another agent, and is not yet clear */
    FLAG_PLANNED = 32,  /* its route columns are for its present goal and place */
    FLAG_HAS_PATH = 64, /* and so is its path */
    FLAG_TOURING = 128, /* its goal is a waypoint */
    FLAG_IDLE = 256,
    FLAG_RESTLESS = 512, /* it flocks or keeps formation, and so goes on when it has arrived */
    FLAG_UNDER_POWER =
        1024,            /* its vehicle columns follow from its last step, and not from an edit */
    FLAG_DRIVEN = 2048,  /* a callback has done the drive stage's work in this step */
    FLAG_WATCHED = 4096, /* its conditions have been tested; see events/conditions.h */
    FLAG_LEAVING = 8192, /* and are to end now */

    /* Its role in a conflict; see yielding/shape.h. */
    FLAG_GOING = 16384,
    FLAG_YIELDING = 32768,
    FLAG_IN_THE_WAY = 65536, /* of one that goes, and yielding */
    FLAGS_OF_ROLES = FLAG_GOING | FLAG_YIELDING | FLAG_IN_THE_WAY,

    FLAG_GHOST = 131072 /* a copy of another rank's agent: others see it, and it does nothing */
};

/* A bit a column. */
typedef uint64_t column_set;
#define COLUMN_BIT(column) ((column_set)1 << (column))
#define ROUTE_COLUMNS (COLUMN_BIT(COLUMN_HIDES_NEXT + 1) - COLUMN_BIT(COLUMN_WAYPOINT))

/* Whether every world of that dimension gives the column memory. */
KERNEL bool is_always_kept(int column, int dimensions) {
    return column < COLUMN_ID ? column % AXES < dimensions : column < FIRST_METRIC_COLUMN;
}

#endif
