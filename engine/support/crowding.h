/* Notices when other programs have the cores. A thread that is not running holds up the end of
 * every region, and half as many threads are then much faster. It reads no clock. */
#ifndef THRONG_ENGINE_SUPPORT_CROWDING_H
#define THRONG_ENGINE_SUPPORT_CROWDING_H

#include <math.h>

/* In seconds. A stall is longer than waking a thread, and shorter than a time slice. */
#define LEAST_STALL 0.0005
#define CROWDING_WINDOW 0.006
#define LONGEST_PAUSE 2.0
#define PAUSE_HALF_LIFE 0.01
#define WATCH_AFTER_STALL 0.02

typedef struct {
    int threads;
    double start, end;
    double worked, longest; /* CPU seconds: of all its threads, and of the busiest; if watched */
} region_times;

/* All zeros at first. */
typedef struct {
    double passed, worked, stalled; /* in the regions of this window */
    double pause, until;            /* for which there are at most so many threads: */
    int most;
    double last_long; /* the end of the last region that may have stalled */
} crowding;

static inline int threads_with_cores(const crowding *c, int wanted, double now) {
    return now < c->until && c->most < wanted ? c->most : wanted;
}

/* Reading CPU times is a system call, which would slow short regions. */
static inline bool is_watched(const crowding *c, double start) {
    return start < fmax(c->last_long, c->until) + WATCH_AFTER_STALL;
}

static inline void note_region(crowding *c, region_times region) {
    const double passed = region.end - region.start;
    const bool watched = is_watched(c, region.start);
    if (passed > LEAST_STALL) c->last_long = region.end;
    if (!watched) {
        c->pause = 0;
        return;
    }
    c->passed += passed;
    c->worked += region.worked;
    if (passed - region.longest > LEAST_STALL) c->stalled += passed - region.longest;
    if (c->passed < CROWDING_WINDOW) return;

    /* Threads that are slow without stalling are what a study of scaling wants to see. */
    const int half = (region.threads + 1) / 2;
    if (c->stalled > c->passed / 8 && c->worked < 1.1 * half * c->passed) {
        /* A single stall must cost little, and so must trying again: idle threads spin. */
        c->pause = fmin(fmax(16 * c->pause, CROWDING_WINDOW), LONGEST_PAUSE);
        c->until = region.end + c->pause;
        c->most = half;
    } else if (region.start >= c->until) {
        c->pause *= exp2(-c->passed / PAUSE_HALF_LIFE);
    }
    c->passed = c->worked = c->stalled = 0;
}

#endif
