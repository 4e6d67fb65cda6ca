/* The host's side of max-plus. Components run together as one batch. */
#ifndef THRONG_ENGINE_COORDINATION_MESSENGER_H
#define THRONG_ENGINE_COORDINATION_MESSENGER_H

#include "engine/coordination/coordinator.h"

enum { ROUNDS_A_LAUNCH = 32 };

/* One of a batch's, by its place in the coordinator's list. */
typedef struct {
    int64_t table;   /* in `tables`, or -1 if it is too large for one */
    int32_t message; /* the first quad that it sends, or 0 */
} batch_factor;

typedef struct {
    int64_t weight; /* the most that its factors can pay or cost */
    int32_t place;  /* in the batch */
    int32_t degree, first_factor;
} batch_agent;

struct messenger {
    throng_coordinator *c;
    ARRAY(component *) parts;
    size_t part_count;
    ARRAY(int32_t)
    shifts; /* by component: the bits that its values lose to fit a lane, or -1 if it is not in the
               batch */
    ARRAY(batch_factor) factors;
    ARRAY(batch_agent) agents;
    ARRAY(int32_t) senders;      /* the factors that send messages, by shape */
    ARRAY(int32_t) incidence;    /* those of each agent */
    ARRAY(int32_t) stack, trial; /* agents; an action or -1 for each */
    ARRAY(int64_t) tables;
    size_t sender_count, agent_count;

    message_launch launch;
    ARRAY(int) words;
};

static inline int32_t quads_for(int32_t actions) { return (actions + 3) >> 2; }

/* Of the components in `parts`, with that many rows of choices. */
throng_status throng_lay_out_batch(messenger *m, int choice_rows);

#endif
