/* Every path replays, and is the same everywhere. */
#include "tests/support/replay.h"

SUITE(replays);

static const char *const examples[] = {
    "skid-steer", "skid-steer-energy", "integrator", "air-conditioner", "unicycle",
    "unicycle2",  "ackermann",         "car",        "parking",         "drone"};

Test(replays, every_example_is_found_within_64_bytes_a_node) {
    for (size_t i = 0; i < COUNT(examples); ++i) {
        const throng_plan plan = solve(examples[i], NULL);
        cr_expect_eq(plan.outcome, THRONG_FOUND, "%s", examples[i]);
        const throng_plan_profile *p = &plan.profile;
        cr_expect(p->nodes < 50000 || p->bytes <= 64 * p->nodes || !strcmp(examples[i], "drone"),
                  "%s", examples[i]);
        cr_expect_eq(p->successors, p->invalid + p->collided + p->pruned + p->nodes - 1, "%s",
                     examples[i]);
    }
}

static throng_plan plan_on(const char *source, target on, int threads,
                           const char *const *settings) {
    throng_planner *planner;
    on.backend.threads = threads;
    OK(build_planner(source, &on, settings, &planner));
    const throng_plan plan = plan_of(planner);
    throng_planner_destroy(planner);
    return plan;
}

Test(replays, every_back_end_gives_the_same_plan) {
    for (size_t i = 1; i < COUNT(examples); ++i) {
        const char *const *settings = SETTINGS("max iterations", "12000", "round size", "200");
        throng_plan first = plan_on(examples[i], *all_targets(), 1, settings);
        FOR_EACH_TARGET (t) {
            throng_plan plan = plan_on(examples[i], *t, 2, settings);
            cr_expect(same_plans(&first, &plan), "%s on %s", examples[i], t->name);
            throng_plan_free(&plan);
        }
        throng_plan_free(&first);
    }
}

Test(replays, every_thread_count_gives_the_same_plan) {
    static const char *const sizes[] = {"auto", "333", "5000"};
    for (size_t i = 0; i < 2 * COUNT(sizes); ++i) {
        const char *const *settings =
            SETTINGS("round size", sizes[i / 2], "max iterations", "60001");
        const char *example = i % 2 ? "car" : "skid-steer";
        throng_plan first = plan_on(example, *all_targets(), 1, settings);
        for (int threads = 2; threads <= 7; threads += threads == 3 ? 4 : 1) {
            throng_plan plan = plan_on(example, *all_targets(), threads, settings);
            cr_expect(same_plans(&first, &plan), "%s on %d threads", example, threads);
            throng_plan_free(&plan);
        }
        throng_plan_free(&first);
    }
}

static void scatter(throng_planner *planner, uint64_t *seed, double x, double y, double scale) {
    for (int i = 0; i < 36; ++i) {
        double v[6] = {x + scale * uniform(seed, 2.5, 9.5), y + scale * uniform(seed, 0, 12)};
        for (int j = 2; j < 6; ++j) v[j] = v[j % 2] + scale * uniform(seed, -0.7, 0.7);
        const double circle[] = {v[0], v[1], i % 2 ? 0 : scale * uniform(seed, 0, 0.6)};
        const throng_obstacle_def polygon = {v, 2 + (size_t)i % 2};
        OK(i % 3 ? throng_planner_add_polygons(planner, &polygon, 1, NULL)
                 : throng_planner_add_circles(planner, circle, 1, NULL));
    }
}

/* Among walls, triangles, circles and points; every other one far from the origin. */
Test(replays, random_worlds) {
    static const char *const models[] = {
        "{'model': {'type': 'skid steer', 'bounding box': {'length': 0.6, 'width': 0.3}}}",
        ("{'model': {'type': 'skid steer', 'model type': 2, 'slip y': [0, 0.1, 0.2], 'slip z': [0, "
         "0.7, 0], 'radius': 0},"
         " 'samples': {'type': 'cubic', 'branchout': 9, 'constraints': [[-2, 2], [0.5, 1.5]]}}"),
        "{'model': {'type': 'unicycle', 'cost': 'distance', 'bounding box': {'length': 0.7, "
        "'width': 0.2, 'offset': 0.2}}}",
        "{'model': {'type': 'unicycle2', 'radius': 0.05, 'bounding box': {'length': 0.4, 'width': "
        "0.2}}}",
        "{'model': {'type': 'ackermann', 'radius': 0.2}, 'samples': {'type': 'random', "
        "'branchout': 12}}",
        "{'model': {'type': 'car'}}",
        "{'model': {'type': 'car', 'reverse': false}}"};
    uint64_t seed = 5;
    int found = 0;
    for (size_t i = 0; i < 4 * COUNT(models); ++i) {
        const double x = i % 2 ? 500300 : 0, y = i % 2 ? 5e6 : 0, scale = i / 4 < 5 ? 1 : 6;
        const double start[6] = {x, y + scale * uniform(&seed, 0, 12), uniform(&seed, -7, 7)};
        const double goal[6] = {x + 12 * scale, y + scale * uniform(&seed, 0, 12),
                                uniform(&seed, -1, 1)};
        throng_planner *planner = make_planner(
            models[i / 4], SETTINGS("max iterations", "40000", "heuristic weight", "1.5"));
        scatter(planner, &seed, x, y, scale);
        throng_plan plan;
        OK(throng_planner_plan(planner, &(throng_query){start, goal, 0}, &plan));
        expect_replay(planner, &plan, goal);
        found += plan.outcome == THRONG_FOUND;
        throng_plan_free(&plan);
        throng_planner_destroy(planner);
    }
    cr_expect_geq(found, 20, "%d", found);
}

Test(replays, a_path_of_thousands_of_steps_does_not_drift) {
    const throng_plan plan =
        solve("{'model': {'type': 'skid steer'}, 'start': [-480, -300, 0.5], 'goal': [490, 400],"
              " 'heuristic weight': 1.5, 'round size': 4}",
              NULL);
    cr_expect(plan.outcome == THRONG_FOUND && plan.count > 3900);
}

Test(replays, maps_and_point_clouds) {
    cr_expect_eq(
        solve("{'model': {'type': 'unicycle'}, 'start': [1.5, 1.5, 0], 'goal': [17.5, 12.5]}",
              SETTINGS("map", THRONG_SCENARIO_DIR "/depot.map"))
            .outcome,
        THRONG_FOUND);
    enum { POINTS = 20000 };
    static double cloud[POINTS][3];
    uint64_t seed = 1;
    for (int i = 0; i < POINTS; ++i) {
        const double angle = uniform(&seed, 0.5, 2 * M_PI), radius = uniform(&seed, 3, 3.3);
        cloud[i][0] = radius * cos(angle), cloud[i][1] = radius * sin(angle);
    }
    throng_planner *planner =
        make_planner("{'model': {'type': 'skid steer'}, 'goal': [-5, 0], 'guide': true}", NULL);
    OK(throng_planner_add_circles(planner, cloud[0], POINTS, NULL));
    throng_plan plan = plan_of(planner);
    cr_expect(plan.outcome == THRONG_FOUND && plan.cost > 12, "%g", plan.cost);
    expect_replay(planner, &plan, NULL);
    throng_plan_free(&plan);
    throng_planner_destroy(planner);
}

Test(replays, the_air_conditioner_reaches_its_optimum) {
    /* The coolest room for each number of steps on, which is all that matters. */
    double coolest[98] = {25};
    for (int step = 0; step < 96; ++step) {
        coolest[step + 1] = INFINITY;
        for (int on = step + 1; on >= 0; --on) {
            const double best =
                fmin(coolest[on] * 0.875, on ? coolest[on - 1] * 0.875 - 1.5 : INFINITY) +
                39 * 0.125;
            coolest[on] = best <= 30 ? best : INFINITY;
        }
    }
    int least = 0;
    while (isinf(coolest[least])) ++least;
    cr_expect_eq(least, 76);
    cr_expect_float_eq(solve("air-conditioner", NULL).cost, least * 0.875 * 0.17, 1e-5);
}

/* With a grid too fine to merge different states, a search without a heuristic is exact. */
Test(replays, no_heuristic_overestimates) {
    static const char *const problems[] = {
        "{'model': {'type': 'double integrator', 'heuristic': 'time optimal'}, 'start': [0, -1], "
        "'goal': [3, 0.5]}",
        "{'model': {'type': 'double integrator', 'heuristic': 'velocity aware'}, 'start': [0, 2], "
        "'goal': [1, 0]}",
        "{'model': {'type': 'double integrator', 'heuristic': 'distance optimal'}, 'goal': [-2, "
        "0]}",
        "{'model': {'type': 'double integrator 3d'}, 'start': [0, 0, 0, 1, 0, 0], 'goal': [1, 1, "
        "0, 0, 0, 0],"
        " 'grid resolution': [0.1, 0.1, 0.1, 0.1, 0.1, 0.1]}",
        "{'model': {'type': 'unicycle2'}, 'goal': [1.2, 0.3, 0.5, 0, 0], 'grid resolution': "
        "[0.001, 0.001, 0.01, 0.1, 0.1]}",
        "{'model': {'type': 'ackermann'}, 'goal': [5, 1, 0.4, 0], 'grid resolution': [0.001, "
        "0.001, 0.001, 0.1, 0.1]}"};
    for (size_t i = 0; i < COUNT(problems); ++i) {
        const char *const *fine =
            SETTINGS("heuristic weight", "0", "samples.counts", "[3]", "sampling time", "0.25",
                     "grid resolution", "[0.01, 0.01, 0]");
        const throng_plan exact =
            solve(problems[i], i < 3 ? fine : SETTINGS("heuristic weight", "0"));
        const throng_plan guided = solve(problems[i], i < 3 ? fine + 2 : NULL);
        cr_expect(exact.outcome == THRONG_FOUND &&
                      guided.profile.expansions < exact.profile.expansions,
                  "%zu", i);
        cr_expect_float_eq(guided.cost, exact.cost, 1e-4, "%zu: %g for %g", i, guided.cost,
                           exact.cost);
    }
}
