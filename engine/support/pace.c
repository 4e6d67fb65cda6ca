#include "engine/support/pace.h"

#include <math.h>

#include "kernels/lanes/dialect.h"

/* On n threads a turn takes about work / n + n * overhead, which is least at the square root of
 * their ratio. The first guess is 100 ns of work an item, and 5 us of overhead. */
#define FIRST_WORTH 0.02
/* Several times what it takes to wake a thread. */
#define WINDOW_SECONDS 250e-6
/* For each thread, a shorter turn cannot gain by more, and a longer one cannot gain by fewer. */
#define SHORT_TURN_SECONDS 2.5e-6
#define LONG_TURN_SECONDS 50e-6
/* The regions of a turn cost about half of this, however few their threads. */
#define LEAST_SHARED_SECONDS 16e-6
/* More threads must be faster by this factor. */
#define LEAST_GAIN 1.03

/* Patience is the number of windows between two trials. */
enum { WINDOW_TURNS = 3, FIRST_PATIENCE = 8, MOST_PATIENCE = 256 };

int throng_best_threads(const pace *p, double items, int most) {
    return (int)fmax(fmin(sqrt(items * (p->worth > 0 ? p->worth : FIRST_WORTH)), most), 1);
}

int throng_turn_threads(const pace *p, double items, int most) {
    const int best = throng_best_threads(p, items, most);
    if (p->to_beat == 0) return best;
    return p->fewer ? (best + 1) / 2 : LESSER(2 * best, most);
}

static void consider_trial(pace *p, double items, int most) {
    if (p->windows_left > 0 && --p->windows_left > 0) return;
    const int best = throng_best_threads(p, items, most);
    const double turn = p->window.item_seconds * items;
    const bool more = best < most && turn > fmax(best * SHORT_TURN_SECONDS, LEAST_SHARED_SECONDS);
    const bool fewer = best > 1 && turn < best * LONG_TURN_SECONDS;
    if (more != fewer) p->fewer = fewer;
    if (more || fewer) p->to_beat = p->window.item_seconds;
}

static void judge_trial(pace *p, double items, int most) {
    const double gain = p->to_beat / p->window.item_seconds;
    if (p->fewer ? gain * LEAST_GAIN > 1 : gain > LEAST_GAIN) {
        /* The half keeps the choice when a few items come or go. */
        const double threads = throng_turn_threads(p, items, most) + 0.5;
        p->worth = threads * threads / items;
        p->windows_left = p->patience = 0;
    } else {
        /* At first the other way is tried at once. */
        p->fewer = !p->fewer;
        p->windows_left = p->patience;
        p->patience = p->patience ? LESSER(2 * p->patience, MOST_PATIENCE) : FIRST_PATIENCE;
    }
    p->to_beat = 0;
}

void throng_note_turn(pace *p, double items, int most, double seconds) {
    if (items <= 0 || seconds <= 0) return;
    pace_window *w = &p->window;
    w->item_seconds = w->turns ? fmin(w->item_seconds, seconds / items) : seconds / items;
    w->turns += 1;
    if (w->turns < WINDOW_TURNS || w->turns * w->item_seconds * items < WINDOW_SECONDS) return;
    if (p->to_beat > 0)
        judge_trial(p, items, most);
    else
        consider_trial(p, items, most);
    *w = (pace_window){0};
}
