#include "engine/support/threads.h"

#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

#include "engine/support/crowding.h"
#include "engine/support/system.h"
#include "kernels/lanes/dialect.h"

/* Each caller has its own OpenMP threads. */
static thread_local crowding load;

static double cpu_seconds(void) {
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

int throng_threads_at_hand(int shares) {
    return shares > 1 ? threads_with_cores(&load, shares, throng_seconds()) : 1;
}

int throng_share_out(int shares, share_job *job, void *context) {
    const int wanted = throng_threads_at_hand(shares);
    if (wanted == 1) {
        for (int share = 0; share < shares; ++share) job(context, share, shares);
        return shares;
    }
    const double start = throng_seconds();
    const bool watched = is_watched(&load, start);
    double worked = 0, longest = 0;
    int team = 1;
#pragma omp parallel num_threads(wanted) reduction(+ : worked) reduction(max : longest)
    {
        const int thread = omp_get_thread_num(), threads = omp_get_num_threads();
        const double before = watched ? cpu_seconds() : 0;
        for (int share = thread; share < shares; share += threads) job(context, share, shares);
        if (watched) worked = longest = cpu_seconds() - before;
        if (thread == 0) team = threads;
    }
    if (team > 1)
        note_region(&load, (region_times){team, start, throng_seconds(), worked, longest});
    return team < wanted ? team : shares;
}

static void end_threads(void) { omp_pause_resource_all(omp_pause_soft); }

static void watch_forks(void) { pthread_atfork(end_threads, NULL, NULL); }

void throng_expect_forks(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_forks);
}

typedef struct {
    index_job *visit;
    void *context;
    int count;
    atomic_llong next;
} tour;

static void visit_runs(void *context, int share, int shares) {
    enum { RUNS_PER_SHARE = 16 };
    tour *t = context;
    const int run = t->count / (RUNS_PER_SHARE * shares) + 1;
    for (long long first; (first = atomic_fetch_add(&t->next, run)) < t->count;)
        for (int i = (int)first, end = (int)LESSER(first + run, t->count); i < end; ++i)
            t->visit(t->context, i, share);
}

void throng_visit_all(int shares, int count, index_job *visit, void *context) {
    tour t = {visit, context, count, 0};
    if (count) throng_share_out(LESSER(shares, count), visit_runs, &t);
}
