/* What throng bench and AI-Toolbox's driver say to each other, in native binary form. */
#ifndef THRONG_BENCH_PEERS_GRAPH_WORKLOAD_H
#define THRONG_BENCH_PEERS_GRAPH_WORKLOAD_H

#include <stdint.h>

/* The rules follow it. */
typedef struct {
    uint64_t agents, actions, rules;
    uint64_t rounds; /* of max-plus, or 0 for elimination */
    double seconds;  /* for which to go on solving */
} graph_workload;

typedef struct {
    int32_t literals[2][2]; /* an agent and its action, by agent */
    double value;
} pair_rule;

typedef struct {
    double seconds; /* the mean of a solution */
    double value;
} graph_result;

#endif
