/* The choice of threads, on machines that are only formulas. */
#include "engine/support/pace.h"
#include "tests/support/support.h"

SUITE(pace);

typedef struct {
    int cores, free_cores;
    double item_seconds, thread_seconds;
} machine;

static double turn_seconds(machine m, double items, int threads) {
    const double regions = threads > 1 ? 6e-6 + (threads - 1) * m.thread_seconds : 0;
    return items * m.item_seconds / fmin(threads, m.free_cores) + regions;
}

/* The time of so many turns, over that on the best number of threads. Some turns are held up. */
static double loss_of(pace *p, machine m, double items, int turns) {
    double best = INFINITY, total = 0;
    for (int threads = 1; threads <= m.cores; ++threads)
        best = fmin(best, turn_seconds(m, items, threads));
    uint64_t seed = 1;
    for (int turn = 0; turn < turns; ++turn) {
        const int threads = throng_turn_threads(p, items, m.cores);
        if (threads < 1 || threads > m.cores) return INFINITY;
        const double seconds = turn_seconds(m, items, threads);
        total += seconds;
        throng_note_turn(p, items, m.cores, seconds + (uniform(&seed, 0, 1) < 0.01 ? 4e-3 : 0));
    }
    return total / (best * turns);
}

Test(pace, comes_close_to_the_best_on_few_cores_and_on_many) {
    static const int cores[] = {1, 2, 3, 8, 64, 200};
    static const double item_seconds[] = {30e-9, 130e-9, 2e-6}, thread_seconds[] = {2e-6, 10e-6};
    for (size_t c = 0; c < COUNT(cores); ++c)
        for (size_t i = 0; i < COUNT(item_seconds); ++i)
            for (size_t t = 0; t < COUNT(thread_seconds); ++t)
                for (int items = 10; items <= 1000000; items *= 3) {
                    const machine m = {cores[c], cores[c], item_seconds[i], thread_seconds[t]};
                    const double loss = loss_of(&(pace){0}, m, items, 10000);
                    cr_expect_lt(loss, 1.1, "%g times the best for %d items of %g s on %d cores",
                                 loss, items, m.item_seconds, m.cores);
                }
}

Test(pace, sheds_threads_while_cores_are_busy_and_takes_them_back) {
    const machine idle = {16, 16, 100e-9, 2e-6}, busy = {16, 2, 100e-9, 2e-6};
    pace p = {0};
    loss_of(&p, idle, 5000, 5000);
    cr_expect_geq(throng_best_threads(&p, 5000, 16), 8);
    loss_of(&p, busy, 5000, 5000);
    cr_expect_leq(throng_best_threads(&p, 5000, 16), 4);
    loss_of(&p, idle, 5000, 5000);
    cr_expect_geq(throng_best_threads(&p, 5000, 16), 8);
}

Test(pace, spends_no_trial_on_tiny_or_on_long_turns) {
    const machine m = {8, 8, 100e-9, 2e-6};
    cr_expect_float_eq(loss_of(&(pace){0}, m, 10, 5000), 1, 1e-9);
    cr_expect_float_eq(loss_of(&(pace){0}, m, 1e6, 5000), 1, 1e-9);
}

Test(pace, follows_the_size_at_once) {
    pace p = {0};
    loss_of(&p, (machine){8, 8, 30e-9, 10e-6}, 200, 5000);
    cr_expect_eq(throng_best_threads(&p, 200, 8), 1);
    cr_expect_eq(throng_best_threads(&p, 100000, 8), 8);
    cr_expect_eq(throng_best_threads(&p, 0, 8), 1);
}
