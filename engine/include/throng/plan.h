/* What a planner returns. */
#ifndef THRONG_PLAN_H
#define THRONG_PLAN_H

#include <throng/status.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Unless it is THRONG_FOUND, the path is partial: it ends at the state with the least heuristic. */
typedef enum {
    THRONG_NO_PLAN, /* the query failed */
    THRONG_FOUND,
    THRONG_EXHAUSTED, /* no path of these samples, on this grid, reaches the goal */
    THRONG_LIMIT
} throng_outcome;

typedef enum {
    THRONG_NO_LIMIT,
    THRONG_EXPANSION_LIMIT,
    THRONG_TIME_LIMIT,
    THRONG_MEMORY_LIMIT
} throng_limit;

enum {
    THRONG_STAGE_POP,
    THRONG_STAGE_PROPAGATE,
    THRONG_STAGE_COLLIDE,
    THRONG_STAGE_ASSESS, /* the heuristic, the goal test and the cell */
    THRONG_STAGE_MERGE,
    THRONG_STAGE_SERIAL, /* between rounds, on one thread */
    THRONG_STAGE_GUIDE,
    THRONG_STAGE_REPAIR,
    THRONG_STAGE_PATH, /* tracing and smoothing it */
    THRONG_PLAN_STAGES
};

typedef struct {
    uint64_t round, expansions;
    uint64_t frontier; /* entries in the queue after it */
    double seconds;    /* from the start of the call to its end */
} throng_round;

/* Of one call. All but the times are the same on every back end and thread count. */
typedef struct {
    uint64_t rounds, expansions, successors;
    uint64_t rechecked; /* of the expansions, those that a repair took to check edges */
    uint64_t invalid, collided, pruned; /* successors that became no node */
    uint64_t reopened;                  /* successors that took a cell from an expanded node */
    uint64_t nodes;
    size_t bytes;   /* of the nodes, the cell table and the queue */
    double seconds; /* with the guide and the path, and without indexing the obstacles */

    /* Only if the problem sets "profile". The stages of a round are means over the threads. */
    double stage_seconds[THRONG_PLAN_STAGES];
    /* Then too, or after throng_planner_keep_history(). */
    throng_round *history; /* evenly thinned to at most 1,024 */
    size_t history_count;
} throng_plan_profile;

typedef struct {
    throng_status status; /* of this query */
    throng_outcome outcome;
    throng_limit limit; /* that ended the search; a path may have been found before it */
    char *note;         /* NULL, or the cause of a failure, or of a search that got nowhere */

    /* Control k, held for `step_time` or for its own duration, leads from state k - 1 to state k.
     * Control 0 is zero. Headings run on without wrapping. */
    size_t count;
    int state_size, control_size;
    double *states, *controls;
    double step_time; /* 0 for the car, whose controls end in a duration */
    double cost;
    double lattice_cost; /* before smoothing */

    throng_plan_profile profile;
} throng_plan;

/* Also for one that failed. Leaves it empty. */
void throng_plan_free(throng_plan *plan);

const char *throng_outcome_string(throng_outcome outcome);

#ifdef __cplusplus
}
#endif

#endif
