#include "bench/sweep/crew.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "bench/command/progress.h"
#include "bench/compare/side_by_side.h"

/* Gives the place of the next run, unless that is at `end` or beyond. */
static bool take_run(crew *from, size_t end, size_t *place) {
    pthread_mutex_lock(&from->lock);
    while (from->stock.first == from->stock.end && !from->closed) {
        from->idle += 1;
        pthread_cond_signal(&from->wanting);
        pthread_cond_wait(&from->supplied, &from->lock);
    }
    *place = from->stock.first;
    const bool taken = *place < from->stock.end && *place < end && !interrupted();
    from->stock.first += taken;
    pthread_mutex_unlock(&from->lock);
    return taken;
}

/* The threads of a run that has the process to itself. The library chooses best for a small one. */
static int threads_for(const sweep *s, size_t run) {
    const bool all =
        s->request.common.backend.threads || is_large(point_of(s, run)->survey.agents, s->threads);
    return all ? s->threads : 0;
}

static void work_beside_others(void *context) {
    crew *self = context;
    sweep *s = self->sweep;
    for (size_t place; take_run(self, s->side_by_side_count, &place);)
        make_run(s, s->pending[place], 1);
}

static void *work(void *context) {
    crew *self = context;
    sweep *s = self->sweep;
    /* A new thread knows nothing of this rank's share of the machine. */
    omp_set_num_threads(s->threads);
    if (self->side_by_side > 1) work_side_by_side(self->side_by_side, work_beside_others, self);
    for (size_t place; take_run(self, s->pending_count, &place);)
        make_run(s, s->pending[place], threads_for(s, s->pending[place]));
    pthread_mutex_lock(&self->lock);
    self->ended = true;
    pthread_cond_signal(&self->wanting);
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

static int count_workers(const sweep *s) {
    double bytes = 1;
    for (size_t i = 0; i < s->side_by_side_count; ++i)
        bytes = fmax(bytes, point_of(s, s->pending[i])->survey.bytes);
    if (!s->study.plans) return count_side_by_side(s->threads, s->side_by_side_count, bytes);
    /* Of a search, only the limit of its memory is known beforehand. */
    const double memory = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    return (int)fmax(fmin(fmin(s->threads, (double)s->side_by_side_count), memory / bytes), 1);
}

void start_crew(sweep *s, run_span stock, bool closed, crew *started) {
    *started = (crew){.sweep = s,
                      .side_by_side = count_workers(s),
                      .lock = PTHREAD_MUTEX_INITIALIZER,
                      .supplied = PTHREAD_COND_INITIALIZER,
                      .wanting = PTHREAD_COND_INITIALIZER,
                      .stock = stock,
                      .closed = closed};
    const int error = pthread_create(&started->thread, NULL, work, started);
    started->running = !error;
    if (!error) return;
    stop_sweep(s, EXIT_BROKE_DOWN, "cannot start a thread: %s", strerror(error));
    started->ended = true;
}

void supply_crew(crew *to, run_span stock) {
    pthread_mutex_lock(&to->lock);
    to->stock = stock;
    to->closed = stock.first == stock.end;
    to->idle = 0;
    pthread_cond_broadcast(&to->supplied);
    pthread_mutex_unlock(&to->lock);
}

run_span take_from_crew(crew *from, size_t most) {
    pthread_mutex_lock(&from->lock);
    const size_t left = from->stock.end - from->stock.first;
    const run_span taken = {from->stock.first, from->stock.first + (most < left ? most : left)};
    from->stock.first = taken.end;
    pthread_mutex_unlock(&from->lock);
    return taken;
}

int await_crew(crew *of, double seconds) {
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    const long nanoseconds = until.tv_nsec + (long)(seconds * 1e9);
    until = (struct timespec){until.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
    pthread_mutex_lock(&of->lock);
    if (!of->ended && !of->idle)
        pthread_cond_clockwait(&of->wanting, &of->lock, CLOCK_MONOTONIC, &until);
    const int idle = of->ended ? -1 : of->idle;
    pthread_mutex_unlock(&of->lock);
    if (idle < 0 && of->running) pthread_join(of->thread, NULL);
    return idle;
}
