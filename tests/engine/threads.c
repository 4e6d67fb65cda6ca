/* Sharing work out, and taking fewer threads on crowded cores. */
#include "engine/support/threads.h"

#include <stdatomic.h>

#include "engine/support/crowding.h"
#include "tests/support/support.h"

SUITE(threads);

enum { MOST_SHARES = 9 };

static void count_share(void *counts, int share, int shares) { ((int *)counts)[share] += shares; }

static bool runs_each_once(int shares) {
    int counts[MOST_SHARES] = {0};
    throng_share_out(shares, count_share, counts);
    for (int share = 0; share < MOST_SHARES; ++share)
        if (counts[share] != (share < shares ? shares : 0)) return false;
    return true;
}

Test(threads, run_each_share_once) {
    int wrong = 0;
    for (int turn = 0; turn < 500; ++turn) wrong += !runs_each_once(1 + turn * 5 % MOST_SHARES);
    cr_expect_eq(wrong, 0);
}

static void share_again(void *right, int share, int shares) {
    *(atomic_int *)right += runs_each_once(shares + share);
}

Test(threads, can_share_within_a_share) {
    atomic_int right = 0;
    throng_share_out(3, share_again, &right);
    cr_expect_eq(right, 3);
}

typedef struct {
    int threads, free_cores;
    double work, overhead; /* s: of a region on one thread, and what several add */
    int hiccup;            /* every so many regions stall in any case */
} machine;

/* The mean time of a region, over that on as many threads as have cores. */
static double slowness_on(machine m) {
    enum { REGIONS = 100000 };
    crowding load = {0};
    double now = 1;
    for (int nth = 1; nth <= REGIONS; ++nth) {
        const int team = threads_with_cores(&load, m.threads, now);
        const bool stalls = team > m.free_cores || (m.hiccup && nth % m.hiccup == 0);
        const double start = now;
        now += m.work / team + (team > 1 ? m.overhead + (stalls ? 0.004 : 0) : 0);
        if (team > 1) note_region(&load, (region_times){team, start, now, m.work, m.work / team});
    }
    return (now - 1) / REGIONS / (m.work / m.free_cores + m.overhead);
}

Test(threads, give_way_to_other_programs) {
    cr_expect_lt(slowness_on((machine){2, 1, 200e-6, 0, 0}), 1.02);
    cr_expect_lt(slowness_on((machine){16, 8, 1e-3, 0, 0}), 1.02);
    cr_expect_lt(slowness_on((machine){16, 4, 1e-3, 0, 0}), 1.02);
}

Test(threads, all_run_on_idle_cores_even_if_fewer_would_be_faster) {
    cr_expect_float_eq(slowness_on((machine){2, 2, 1e-6, 10e-6, 0}), 1, 1e-6);
}

Test(threads, come_back_soon_after_a_single_stall) {
    cr_expect_lt(slowness_on((machine){2, 2, 200e-6, 0, 2000}), 1.05);
}

static void count_visit(void *counts, int index, int share) {
    ((int *)counts)[index] += share < 3 ? 1 : 100;
}

Test(threads, visit_each_index_once) {
    static const int sizes[] = {0, 1, 2, 47, 48, 1001};
    for (size_t i = 0; i < COUNT(sizes); ++i) {
        int counts[1100] = {0}, wrong = 0;
        throng_visit_all(3, sizes[i], count_visit, counts);
        for (int index = 0; index < 1100; ++index) wrong += counts[index] != (index < sizes[i]);
        cr_expect_eq(wrong, 0, "of %d", sizes[i]);
    }
}
