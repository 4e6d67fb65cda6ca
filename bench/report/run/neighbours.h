/* Each agent's nearest body in one frame, surface to surface, by a k-d tree. */
#ifndef THRONG_BENCH_REPORT_RUN_NEIGHBOURS_H
#define THRONG_BENCH_REPORT_RUN_NEIGHBOURS_H

#include "bench/report/run/footage.h"

typedef struct {
    /* Gets each pair whose gap is below `within`, with a < b, and may lower that. */
    void (*meet)(void *context, size_t a, size_t b, double gap);
    void *context;
    double within;
} pair_watch;

/* Among the first `bodies` of the loaded frame. Gives a gap for each agent that is there and not
 * alone, in no order, and returns how many. */
size_t find_gaps(const footage *run, size_t bodies, const pair_watch *watch, double *gaps);

#endif
