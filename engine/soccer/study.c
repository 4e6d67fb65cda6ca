/* Many matches side by side, one on each thread. */
#include <omp.h>
#include <stdio.h>

#include "engine/soccer/pitch.h"
#include "engine/soccer/settings.h"
#include "engine/support/error.h"

enum { CYCLES_PER_REPORT = 250 };

typedef struct {
    const throng_soccer_def *def;
    throng_soccer_watch *watch;
    void *context;
    throng_soccer_result *results;

    /* For one thread at a time. */
    omp_lock_t lock;
    int next;
    double done;
    bool stopped;
    throng_status status;
    char error[512]; /* a thread's message is its own */
} study;

/* Returns the next match, or -1. */
static int take_match(study *all) {
    omp_set_lock(&all->lock);
    const int match = all->stopped || all->next == all->def->matches ? -1 : all->next++;
    omp_unset_lock(&all->lock);
    return match;
}

/* Returns whether to go on. */
static bool report_progress(study *all, int cycles) {
    omp_set_lock(&all->lock);
    all->done += (double)cycles / all->def->cycles;
    if (all->watch && !all->stopped) all->stopped = !all->watch(all->context, all->done);
    const bool goes_on = !all->stopped;
    omp_unset_lock(&all->lock);
    return goes_on;
}

static throng_status play_match(study *all, throng_soccer *soccer, int match) {
    THRONG_TRY(throng_soccer_begin(soccer, match));
    for (int left = all->def->cycles; left > 0;) {
        const int cycles = mini(left, CYCLES_PER_REPORT);
        for (int i = 0; i < cycles; ++i) THRONG_TRY(throng_soccer_step(soccer));
        left -= cycles;
        if (!report_progress(all, cycles) && left) return THRONG_OK;
    }
    throng_soccer_state state;
    THRONG_TRY(throng_soccer_get_state(soccer, &state));
    all->results[match] = state.result;
    return THRONG_OK;
}

static void work_through(study *all) {
    throng_soccer *soccer;
    omp_set_lock(&all->lock);
    throng_status status = throng_soccer_create(all->def, &soccer);
    omp_unset_lock(&all->lock);
    for (int match; status == THRONG_OK && (match = take_match(all)) >= 0;)
        status = play_match(all, soccer, match);
    if (status != THRONG_OK) {
        omp_set_lock(&all->lock);
        snprintf(all->error, sizeof all->error, "%s", throng_last_error());
        all->status = status;
        all->stopped = true;
        omp_unset_lock(&all->lock);
    }
    throng_soccer_destroy(soccer);
}

throng_status throng_soccer_play(const throng_soccer_def *def, throng_soccer_watch *watch,
                                 void *context, throng_soccer_result *results) {
    REQUIRE(def);
    REQUIRE(results);
    THRONG_TRY(throng_soccer_check(def));
    for (int i = 0; i < def->matches; ++i) results[i] = (throng_soccer_result){.cycles = -1};
    study all = {.def = def, .watch = watch, .context = context, .results = results};
    omp_init_lock(&all.lock);
#pragma omp parallel num_threads(throng_soccer_threads(def))
    work_through(&all);
    omp_destroy_lock(&all.lock);
    return all.status == THRONG_OK ? THRONG_OK : FAIL(all.status, "%s", all.error);
}

int throng_soccer_threads(const throng_soccer_def *def) {
    if (!def) return 0;
    return mini(def->backend.threads ? def->backend.threads : omp_get_max_threads(), def->matches);
}
