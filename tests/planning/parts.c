/* The planner's parts, each against a plain counterpart. */
#define DIMENSIONS 2
#include "kernels/lanes/single.h"

#include "kernels/planning/slide.h"
#include "kernels/search/queue.h"
#include "tests/support/replay.h"

SUITE(plan_parts);

Test(plan_parts, trigonometry_is_as_good_as_stated) {
    uint64_t seed = 1;
    double worst_bearing = 0, worst_angle = 0, worst_sinc = 0;
    for (int i = 0; i < 200000; ++i) {
        const int heading =
            i < 16 ? (i - 8) * (1 << 28) : (int)uniform(&seed, INT32_MIN, INT32_MAX);
        const double radians = heading * (2 * M_PI / 0x1p32), scale = exp(uniform(&seed, -9, 9));
        const bearingw bearing = bearing_of(heading);
        worst_bearing = fmax(worst_bearing, fmax(fabs(bearing.cos - cos(radians)),
                                                 fabs(bearing.sin - sin(radians))));
        const float x = (float)(cos(radians) * scale), y = (float)(sin(radians) * scale),
                    half = (float)(radians / 2);
        worst_angle = fmax(worst_angle,
                           fabs(remainder(atan2w(y, x) - atan2((double)y, (double)x), 2 * M_PI)));
        if (heading) worst_sinc = fmax(worst_sinc, fabs(sincw(half) - sin((double)half) / half));
    }
    cr_expect(worst_bearing < 2e-7 && worst_angle < 5e-7 && worst_sinc < 2e-7, "%g %g %g",
              worst_bearing, worst_angle, worst_sinc);
}

/* Zero now and then, since parallel and missing sides are the hard cases. */
static double sometimes(uint64_t *seed, double low, double high) {
    return uniform(seed, 0, 1) < 0.3 ? 0 : uniform(seed, low, high);
}

Test(plan_parts, a_slide_touches_what_its_poses_touch) {
    enum { POSES = 400 };
    uint64_t seed = 2;
    int touched = 0;
    for (int trial = 0; trial < 6000; ++trial) {
        const test_body body = {sometimes(&seed, 0, 2), sometimes(&seed, 0, 1),
                                sometimes(&seed, -1, 1), sometimes(&seed, 0, 0.5)};
        const double heading = sometimes(&seed, -4, 4),
                     to[] = {sometimes(&seed, -2, 2), sometimes(&seed, -2, 2)};
        const double a[] = {uniform(&seed, -2, 2), sometimes(&seed, -2, 2)};
        const double b[] = {a[0] + sometimes(&seed, -2, 2), a[1] + sometimes(&seed, -2, 2)};
        double gap = INFINITY;
        for (int i = 0; i <= POSES; ++i)
            gap = fmin(
                gap, gap_to_segment(body, (double[]){to[0] * i / POSES, to[1] * i / POSES, heading},
                                    a, b));
        const body_shape shape = {
            (float)body.length / 2, (float)body.width / 2, (float)body.offset, 0, 0, 0};
        const slidew slide = slide_between(&shape, vec(0, 0), vec((float)to[0], (float)to[1]),
                                           heading_from((float)heading), 1e-5f);
        const bool touches = slide_touches(
            &shape, &slide, true, vec((float)(a[0] + b[0]) / 2, (float)(a[1] + b[1]) / 2),
            vec((float)(b[0] - a[0]) / 2, (float)(b[1] - a[1]) / 2), (float)body.radius);
        if (touches ? gap > 0.004 : gap <= 0)
            cr_assert_fail("trial %d has a gap of %g", trial, gap);
        touched += touches;
    }
    cr_expect(touched > 1000 && touched < 5000);
}

static int compare_keys(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

Test(plan_parts, the_queue_gives_exactly_the_least) {
    enum { ROUNDS = 600, MOST = 24 };
    static uint64_t all[ROUNDS * MOST], taken[MOST];
    uint64_t seed = 3, number = 0;
    for (int drift = -1; drift <= 1; ++drift) {
        open_queue queue = {0};
        size_t count = 0;
        for (int round = 0; round < ROUNDS; ++round) {
            for (int i = (int)uniform(&seed, 0, MOST); i > 0; --i) {
                all[count] =
                    (uint64_t)(1e6 + 30 * drift * round + uniform(&seed, 0, 100)) << 32 | number++;
                cr_assert(push_key(&queue, NULL, all[count++]));
            }
            const size_t wanted = (size_t)uniform(&seed, 1, round % 50 ? 12 : MOST),
                         got = take_least(&queue, wanted, taken);
            qsort(all, count, sizeof *all, compare_keys);
            qsort(taken, got, sizeof *taken, compare_keys);
            cr_assert(got == LESSER(wanted, count) && !memcmp(all, taken, got * sizeof *all));
            memmove(all, all + got, (count -= got) * sizeof *all);
        }
        free(queue.keys);
    }
}

static void expect_samples(const char *recipe, const double *expected, int count) {
    throng_planner *planner = make_planner("integrator", SETTINGS("samples", recipe));
    const throng_planner_info info = throng_planner_get_info(planner);
    cr_assert_eq(info.sample_count, count);
    for (int i = 0; i < count; ++i)
        cr_expect_float_eq(info.samples[i], expected[i], 1e-12, "%s", recipe);
    throng_planner_destroy(planner);
}

Test(plan_parts, samples_are_drawn_as_documented) {
    expect_samples("{\"type\": \"halton\", \"branchout\": 6}",
                   (double[]){-1, 0, -0.5, 0.5, -0.75, 0.25}, 6);
    expect_samples("{\"type\": \"cubic\", \"branchout\": 4, \"constraints\": [[-3, 3]]}",
                   (double[]){-3, 0, -0.375, 0.375}, 4);
    expect_samples("{\"type\": \"lattice\", \"counts\": [3], \"constraints\": [[0, 1]]}",
                   (double[]){0, 0.5, 1}, 3);
    throng_planner *planner = make_planner(
        "unicycle", SETTINGS("samples", "{\"type\": \"random\", \"branchout\": 4000}"));
    const double *samples = throng_planner_get_info(planner).samples;
    int quadrants[4] = {0};
    for (const double *s = samples; s < samples + 8000; s += 2)
        quadrants[(s[0] > 0) + 2 * (s[1] > 0)] += fabs(s[0]) <= 1;
    for (int i = 0; i < 4; ++i) cr_expect(abs(quadrants[i] - 1000) < 100);
    throng_planner_destroy(planner);
}
