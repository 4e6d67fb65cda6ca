/* The threads that make one process's runs of an outcome study. The main thread is not among them,
 * and so is always free to answer other ranks and to show progress. */
#ifndef THRONG_BENCH_SWEEP_CREW_H
#define THRONG_BENCH_SWEEP_CREW_H

#include "bench/sweep/sweep.h"

/* Places in the list of pending runs. */
typedef struct {
    size_t first, end;
} run_span;

typedef struct {
    sweep *sweep;
    pthread_t thread;
    bool running;
    int side_by_side;

    pthread_mutex_t lock; /* of all that follows */
    pthread_cond_t supplied, wanting;
    run_span stock;
    int idle;    /* threads that wait for more */
    bool closed; /* no more will come */
    bool ended;
} crew;

/* If it cannot, it stops the sweep and the crew has ended. */
void start_crew(sweep *s, run_span stock, bool closed, crew *started);

/* Only when it has none left. An empty span is the last. */
void supply_crew(crew *to, run_span stock);

/* Takes at most so many runs that have not begun, for another rank. */
run_span take_from_crew(crew *from, size_t most);

/* Sleeps for that long at most, but wakes when the crew has ended or wants more.
 * Returns the number of idle threads, or -1 if it has ended, which is the last call. */
int await_crew(crew *of, double seconds);

#endif
