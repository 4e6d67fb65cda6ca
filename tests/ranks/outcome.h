/* All that a run gives, to compare between numbers of ranks. */
#ifndef THRONG_TESTS_RANKS_OUTCOME_H
#define THRONG_TESTS_RANKS_OUTCOME_H

#include "tests/ranks/threads.h"

typedef struct {
    const char *source;
    const char *const *settings; /* as for build_scenario */
    int most_steps;
    const target *on; /* may be NULL */
    bool hears_events;
} trial;

typedef struct {
    throng_status status;
    char error[512];
    char text[4096]; /* every figure that must not depend on the ranks, a line each */
    throng_metrics metrics;
    throng_event_stats events;
    throng_split_info split;
} outcome;

/* Rank 0's, once the others have been seen to agree with it. */
outcome outcome_on(int ranks, trial what);

/* It must run, and give on each of 2, 3 and 4 ranks what it does in one process. Returns the last.
 */
outcome expect_same_on_ranks(trial what);

#define SETTINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

#endif
