/* The car: its shortest curves, smoothing, and following. */
#define DIMENSIONS 2
#include "kernels/lanes/single.h"

#include "kernels/planning/car_paths.h"
#include "tests/support/replay.h"

SUITE(car);

static car_pathw path_to(const double *pose, bool reverses, bool priced) {
    return find_car_path((car_rules){.reverses = reverses, .priced = priced}, vec(0, 0), 0,
                         vec((float)pose[0], (float)pose[1]), heading_from((float)pose[2]), 1);
}

static void drive(double *pose, double steering, double length) {
    const double after = pose[2] + steering * length;
    pose[0] += steering == 0 ? length * cos(after) : (sin(after) - sin(pose[2])) / steering;
    pose[1] += steering == 0 ? length * sin(after) : (cos(pose[2]) - cos(after)) / steering;
    pose[2] = after;
}

/* So its length is that of a real path, and no path that was driven at random is shorter. */
Test(car, a_shortest_curve_arrives_and_is_never_beaten) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 200000; ++trial) {
        const bool reverses = trial % 4;
        double goal[3] = {0}, end[3] = {0}, driven = 0;
        for (int part = trial % 5, side = (int)uniform(&seed, 0, 3); part >= 0; --part) {
            const double length = uniform(&seed, reverses ? -1.7 : 0.2, 1.7);
            side = (side + (int)uniform(&seed, 1, 3)) % 3;
            drive(goal, side - 1, length);
            driven += fabs(length);
        }
        const car_pathw path = path_to(goal, reverses, true);
        for (int i = 0; i < PATH_PARTS; ++i) drive(end, path.steering[i], path.length[i]);
        const double miss =
            hypot(end[0] - goal[0], end[1] - goal[1]) + fabs(remainder(end[2] - goal[2], 2 * M_PI));
        if (miss > 1e-4 || path.price > driven + 5e-3 ||
            fabsf(path.price - path_to(goal, reverses, false).price) > 1e-4f)
            cr_assert_fail("trial %d misses by %g, with %g for %g", trial, miss, path.price,
                           driven);
    }
}

#define OPEN_ROAD "{'model': {'type': 'car'}}"

Test(car, in_the_open_it_takes_the_shortest_curve) {
    cr_expect_float_eq(solve(OPEN_ROAD, SETTINGS("goal", "[0, 10, 3.14159265]")).cost, 5 * M_PI,
                       0.01);
    cr_expect_float_eq(solve(OPEN_ROAD, SETTINGS("goal", "[-4, 0, 0]")).cost, 4 * 1.5, 0.01);
    cr_expect_float_eq(
        solve(OPEN_ROAD, SETTINGS("goal", "[-4, 0, 0]", "model.reverse", "false")).cost,
        4 + 10 * M_PI, 0.5);
    cr_expect_gt(
        solve(OPEN_ROAD, SETTINGS("goal", "[-4, 0, 0]", "model.reverse penalty", "100")).cost, 30);
}

Test(car, a_goal_without_a_heading_is_never_dearer_than_one_with) {
    uint64_t seed = 4;
    for (int i = 0; i < 24; ++i) {
        char point[64], pose[64];
        const double x = i < 2 ? 1.5 : uniform(&seed, -20, 20),
                     y = i < 2 ? 0 : uniform(&seed, -20, 20);
        snprintf(point, sizeof point, "[%.3f, %.3f]", x, y);
        snprintf(pose, sizeof pose, "[%.3f, %.3f, %.3f]", x, y, atan2(y, x));
        const char *reverse = i % 2 ? "true" : "false";
        const throng_plan free =
            solve(OPEN_ROAD, SETTINGS("goal", point, "model.reverse", reverse));
        const throng_plan bound =
            solve(OPEN_ROAD, SETTINGS("goal", pose, "model.reverse", reverse));
        cr_expect(free.outcome == THRONG_FOUND && free.cost <= bound.cost + 0.5, "%s: %g for %g",
                  pose, free.cost, bound.cost);
    }
}

Test(car, curves_ask_no_more_than_the_samples) {
    throng_planner *planner =
        make_planner(OPEN_ROAD, SETTINGS("goal", "[30, 30, 1]", "samples",
                                         "[[0.3, 1, 1], [0, 1, 1], [-0.3, 1, 1]]"));
    throng_plan plan = plan_of(planner);
    expect_replay(planner, &plan, NULL);
    for (size_t i = 1; i < plan.count; ++i)
        cr_expect(fabs(plan.controls[3 * i]) <= 0.3 && plan.controls[3 * i + 1] == 1);
    throng_plan_free(&plan);
    throng_planner_destroy(planner);
}

static double turning(const throng_plan *plan) {
    double radians = 0;
    for (size_t i = 1; i < plan->count; ++i)
        radians += fabs(plan->states[3 * i + 2] - plan->states[3 * i - 1]);
    return radians;
}

Test(car, smoothing_saves_length_and_turning_and_stays_clear) {
    double turned[2] = {0};
    for (char seed[] = "1"; *seed <= '6'; ++*seed) {
        throng_plan plans[2];
        for (int smooth = 0; smooth < 2; ++smooth) {
            throng_planner *planner =
                make_planner("car", SETTINGS("seed", seed, "heuristic weight", "1.5",
                                             "model.smooth", smooth ? "true" : "false"));
            plans[smooth] = plan_of(planner);
            expect_replay(planner, plans + smooth, NULL);
            turned[smooth] += turning(plans + smooth);
            throng_planner_destroy(planner);
        }
        cr_expect(plans[1].cost <= plans[0].cost && plans[1].lattice_cost == plans[0].cost);
        throng_plan_free(plans), throng_plan_free(plans + 1);
    }
    cr_expect_lt(turned[1], 0.7 * turned[0], "%g of %g", turned[1], turned[0]);
}

Test(car, the_controller_follows_forward_and_back) {
    for (int parks = 0; parks < 2; ++parks) {
        throng_planner *planner = make_planner(parks ? "parking" : "car", NULL);
        throng_plan plan = plan_of(planner);
        throng_drive result;
        OK(throng_planner_follow(planner, &plan, plan.states, 0.02, &result));
        cr_expect(result.finished && !result.touched && result.largest_offset < 0.005 &&
                  result.miss < 0.005);
        throng_plan_free(&plan);
        throng_planner_destroy(planner);
    }
}

/* With a plant of the test's own, which starts beside the path. */
Test(car, the_controller_removes_an_offset) {
    for (int back = 0; back < 2; ++back) {
        throng_planner *planner =
            make_planner(OPEN_ROAD, SETTINGS("goal", back ? "[-20, 0, 0]" : "[20, 0, 0]",
                                             "model.reverse penalty", "0"));
        throng_plan plan = plan_of(planner);
        double pose[3] = {0, 0.8, 0.2}, steering, speed = 1;
        size_t progress = 0;
        for (int step = 0; step < 1000 && speed != 0; ++step) {
            OK(throng_planner_steer(planner, &plan, pose, 0.05, &progress, &steering, &speed));
            cr_assert_leq(fabs(steering), 1);
            drive(pose, fabs(steering) < 1e-6 ? 0 : steering / 5, speed * 0.05);
        }
        cr_expect(progress == plan.count && hypot(fabs(pose[0]) - 20, pose[1]) < 0.01 &&
                  fabs(pose[2]) < 0.01);
        throng_plan_free(&plan);
        throng_planner_destroy(planner);
    }
}
