/* Coordination in a swarm: agents in conflict agree on who goes and who yields. See
 * docs/yielding.md. */
#ifndef THRONG_ENGINE_YIELDING_YIELDING_H
#define THRONG_ENGINE_YIELDING_YIELDING_H

#include <throng/coordination.h>

/* What an agent keeps from round to round. */
typedef struct {
    uint32_t generation; /* of its id */
    float best_distance; /* when it last made progress */
    int32_t waited;      /* rounds for which it has yielded since then */
    int32_t first_wait;  /* the step of the first of those */
    int32_t went_until;  /* the step until which its last going counts; 0 once it has yielded */
} wait_record;

/* An agent's place in one round. Both of the first two are links of a disjoint-set forest. */
typedef struct {
    int32_t file;    /* a slot of those who follow one another, and so decide as one */
    int32_t crowd;   /* a slot of the files that alliances and conflicts join */
    int32_t number;  /* of a file's root: its agent in the coordinator, or NO_SLOT */
    int32_t size;    /* of a file's root: how many it speaks for */
    bool in_dispute; /* its crowd has a conflict */
} member;

typedef struct {
    throng_coordinator *coordinator; /* NULL in a world without coordination */
    wait_record *records;            /* by the index of an id */
    member *members;                 /* by slot */
    int32_t *action_counts;          /* by file */
    size_t record_count, member_capacity, file_capacity;
} yielding_state;

/* `method` is the def's `coordination`. */
throng_status throng_set_up_yielding(yielding_state *state, const char *method);
void throng_free_yielding(yielding_state *state);
size_t throng_yielding_bytes(const yielding_state *state);

throng_status throng_prepare_yielding(throng_world *world);

/* Between the route and avoid stages. On the steps of a round, it gives the agents their roles. */
throng_status throng_agree_on_roles(throng_world *world);

#endif
