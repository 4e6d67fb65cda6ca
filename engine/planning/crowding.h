/* Notices when threads mostly wait, because other programs have the cores. A thread that is not
 * running holds up every barrier, and one thread alone is then many times faster. */
#ifndef THRONG_ENGINE_PLANNING_CROWDING_H
#define THRONG_ENGINE_PLANNING_CROWDING_H

#include <math.h>

/* In seconds. */
#define CROWDING_WINDOW 0.004
#define FIRST_PAUSE 0.03
#define LONGEST_PAUSE 2.0

typedef struct {
    double passed, worked; /* in the parallel rounds of this window; the second over all threads */
    double pause, alone_until;
} crowding;

static inline void note_parallel_round(crowding *c, double start, double end, double worked) {
    c->passed += end - start;
    c->worked += worked;
    if (c->passed < CROWDING_WINDOW) return;
    c->pause =
        c->worked > 0.7 * c->passed ? 0 : fmin(fmax(3 * c->pause, FIRST_PAUSE), LONGEST_PAUSE);
    c->alone_until = end + c->pause;
    c->passed = c->worked = 0;
}

#endif
