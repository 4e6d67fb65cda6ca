/* Small inputs on which planners go wrong, and limits. */
#include "tests/support/replay.h"

SUITE(hard_plans);

#define METRE_STEPS "{'model': {'type': 'skid steer'}, 'samples': [[0, 2]], 'goal': [5.4, 0]}"
#define OPEN_FIELD "{'model': {'type': 'skid steer'}, 'goal': [6, 2]}"

Test(hard_plans, a_start_in_the_goal_is_one_state) {
    static const char *const types[] = {"skid steer", "unicycle", "unicycle2", "ackermann", "car"};
    for (size_t i = 0; i < COUNT(types); ++i) {
        const throng_plan plan = solve("{'goal': [0.1, 0.1]}", SETTINGS("model.type", types[i]));
        cr_expect(plan.outcome == THRONG_FOUND && plan.count == 1 && plan.cost == 0 &&
                  !plan.profile.expansions);
    }
}

Test(hard_plans, a_goal_between_steps_gives_the_best_partial_path) {
    throng_plan plan =
        solve(METRE_STEPS, SETTINGS("goal threshold", "0.01", "max iterations", "50"));
    cr_expect(plan.outcome == THRONG_LIMIT && plan.limit == THRONG_EXPANSION_LIMIT &&
              plan.count == 6);
    cr_expect_eq(plan.profile.expansions, 50);
    plan = solve(METRE_STEPS, SETTINGS("goal threshold", "0.01", "bounds",
                                       "{\"min\": [0, -1], \"max\": [9, 1]}"));
    cr_expect(plan.outcome == THRONG_EXHAUSTED && plan.count == 6 && plan.cost == 5);
}

static void expect_note(const char *const *settings, const char *text) {
    throng_planner *planner = make_planner(OPEN_FIELD, settings);
    throng_plan plan = plan_of(planner);
    cr_expect(plan.outcome == THRONG_EXHAUSTED && plan.note && strstr(plan.note, text), "%s: %s",
              text, plan.note);
    throng_plan_free(&plan);
    throng_planner_destroy(planner);
}

Test(hard_plans, a_search_that_cannot_leave_its_cell_says_why) {
    expect_note(SETTINGS("grid resolution", "[1, 1, 0, 0, 0, 0]", "start", "[0.1, 0.5]"),
                "shorter than a cell");
    expect_note(SETTINGS("grid resolution", "[1, 1, 0, 0, 0, 0]", "start", "[0.9, 0.5]"),
                "shorter than a cell");
    expect_note(SETTINGS("samples", "[[0, 0]]"), "no sample moves");
    expect_note(SETTINGS("obstacles", "[{\"polygon\": [[0.4, -5], [0.4, 5]]}]"),
                "into an obstacle");
    expect_note(SETTINGS("guide", "true", "obstacles",
                         "[{\"circle\": {\"center\": [6, 2], \"radius\": 2}}]"),
                "the goal is inside obstacle 0");
    cr_expect_eq(solve(OPEN_FIELD, SETTINGS("samples", "[[0, 0], [0.5, 1], [0, 1]]")).outcome,
                 THRONG_FOUND);
}

Test(hard_plans, a_thin_wall_is_never_jumped) {
    static const char *const walls[] = {
        "[{\"polygon\": [[2.5, -3], [2.5, 3]]}]",
        "[{\"box\": {\"min\": [2.5, -3], \"max\": [2.501, 3]}}]",
        "[{\"circle\": {\"center\": [2.5, 0], \"radius\": 0.001}}]"};
    FOR_EACH_TARGET (t)
        for (size_t i = 0; i < COUNT(walls); ++i) {
            throng_planner *planner;
            OK(build_planner(METRE_STEPS, t, SETTINGS("model.radius", "0", "obstacles", walls[i]),
                             &planner));
            throng_plan plan = plan_of(planner);
            cr_expect(plan.outcome == THRONG_EXHAUSTED && plan.count == 3, "%s", t->name);
            throng_plan_free(&plan);
            throng_planner_destroy(planner);
        }
}

Test(hard_plans, a_colliding_sample_does_not_hide_the_next) {
    const throng_plan plan =
        solve(OPEN_FIELD, SETTINGS("samples", "[[0, -1], [0, 1], [1, 1]]", "obstacles",
                                   "[{\"polygon\": [[-0.4, -5], [-0.4, 5]]}]"));
    cr_expect_eq(plan.outcome, THRONG_FOUND);
}

Test(hard_plans, a_split_map_is_exhausted) {
    const char *map = write_file(
        "split.map", "type octile\nheight 4\nwidth 7\nmap\n...@...\n...@...\n...@...\n...@...\n");
    static const char *const types[] = {"skid steer", "unicycle", "unicycle2"};
    for (size_t i = 0; i < 2 * COUNT(types); ++i) {
        const throng_plan plan = solve(
            "{'start': [1, 1], 'goal': [6, 2]}",
            SETTINGS("model.type", types[i / 2], "map", map, "guide", i % 2 ? "true" : "false"));
        cr_expect(plan.outcome == THRONG_EXHAUSTED &&
                      (plan.profile.expansions == 0) == (i % 2 == 1),
                  "%zu", i);
    }
}

Test(hard_plans, a_start_in_an_obstacle_is_refused) {
    static const char *const obstacles[] = {
        "[{\"circle\": {\"center\": [0, 0], \"radius\": 90}}]",
        "[{\"box\": {\"min\": [-50, -50], \"max\": [50, 50]}}]",
        "[{\"circle\": {\"center\": [0.3, 0.3], \"radius\": 0.08}}]",
        "[{\"polygon\": [[0.2, -9], [0.2, 9]]}]"};
    for (size_t i = 0; i < COUNT(obstacles); ++i) {
        throng_planner *planner = make_planner(OPEN_FIELD, SETTINGS("obstacles", obstacles[i]));
        throng_plan plan;
        REFUSED(throng_planner_plan(planner, NULL, &plan), "inside obstacle 0");
        cr_expect(plan.outcome == THRONG_NO_PLAN && !plan.count && strstr(plan.note, "the start"));
        throng_plan_free(&plan);
        throng_planner_destroy(planner);
    }
}

static bool always(void) { return true; }

Test(hard_plans, each_limit_ends_with_a_labelled_partial_path) {
    throng_plan plan = solve("skid-steer", SETTINGS("memory limit", "1"));
    cr_expect(plan.outcome == THRONG_LIMIT && plan.limit == THRONG_MEMORY_LIMIT && plan.count > 1);
    cr_expect(plan.profile.bytes > 1000000 && plan.profile.bytes < 1500000);
    plan = solve("skid-steer", SETTINGS("time limit", "1e-9"));
    cr_expect(plan.outcome == THRONG_LIMIT && plan.limit == THRONG_TIME_LIMIT);

    throng_planner *planner = make_planner(OPEN_FIELD, NULL);
    throng_planner_watch(planner, always);
    plan = plan_of(planner);
    cr_expect(plan.outcome == THRONG_LIMIT && plan.count == 1);
    throng_plan_free(&plan);
    throng_planner_watch(planner, NULL);
    OK(throng_planner_replan(planner, &plan));
    cr_expect_eq(plan.outcome, THRONG_FOUND);
    throng_plan_free(&plan);
    throng_planner_destroy(planner);
}

Test(hard_plans, a_full_turn_opens_no_new_cells) {
    const throng_plan plan = solve(OPEN_FIELD, SETTINGS("samples", "[[1, 0]]"));
    cr_expect(plan.outcome == THRONG_EXHAUSTED && plan.profile.expansions <= 63);
}

Test(hard_plans, default_samples_and_grids_follow_the_model_s_limits) {
    static const char *const cases[][3] = {
        {"ackermann", "model.max speed", "1"},  {"ackermann", "model.max steering", "0.25"},
        {"unicycle", "model.max speed", "0.1"}, {"unicycle2", "model.max speed", "0.4"},
        {"car", "model.speed", "0.5"},          {"skid steer", "sampling time", "0.1"}};
    for (size_t i = 0; i < COUNT(cases); ++i)
        cr_expect_eq(solve("{'goal': [6, 1], 'heuristic weight': 1.5, 'obstacles': [{'circle': "
                           "{'center': [9, 9], 'radius': 1}}]}",
                           SETTINGS("model.type", cases[i][0], cases[i][1], cases[i][2]))
                         .outcome,
                     THRONG_FOUND, "%zu", i);
    cr_expect_eq(
        solve("{'model': {'type': 'double integrator 3d', 'max speed': 0.4}, 'goal': [2, 1, 1]}",
              NULL)
            .outcome,
        THRONG_FOUND);
    cr_expect_eq(
        solve("{'model': {'type': 'double integrator', 'max acceleration': 0.1}, 'goal': [2, 0]}",
              NULL)
            .outcome,
        THRONG_FOUND);
}

Test(hard_plans, turns_of_over_half_a_circle) {
    throng_planner *planner;
    REFUSED(build_planner("unicycle", NULL, SETTINGS("model.substeps", "1", "sampling time", "4"),
                          &planner),
            "\"substeps\"");
    /* It turns at once, so only its heading has to come out right. */
    cr_expect_gt(solve(OPEN_FIELD, SETTINGS("samples", "[[15, 1], [0, 1]]")).count, 10);
}

Test(hard_plans, a_body_ahead_of_its_position_cannot_start_inside) {
    throng_planner *planner;
    REFUSED(build_planner(OPEN_FIELD, NULL, SETTINGS("model.bounding box.offset", "1.5"), &planner),
            "within the body");
    planner =
        make_planner("{'model': {'type': 'unicycle', 'bounding box': {'length': 0.4, 'width': 0.4, "
                     "'offset': 1.5}}, 'goal': [3, 0]}",
                     SETTINGS("obstacles", "[{\"box\": {\"min\": [0.9, -9], \"max\": [9, 9]}}]"));
    throng_plan plan;
    REFUSED(throng_planner_plan(planner, NULL, &plan), "inside obstacle 0");
    throng_plan_free(&plan);
    throng_planner_destroy(planner);
}

Test(hard_plans, a_query_s_own_heading_binds) {
    const char *const sources[] = {
        "[{\"goal\": [2, 2, 3]}, {\"goal\": [2, 2]}, {\"goal\": [1e30, 2]}]",
        write_file("trips.csv", "goal_x,goal_y,goal_heading\n2,2,3\n2,2,\nNaN,2,0\n")};
    for (size_t i = 0; i < COUNT(sources); ++i) {
        throng_planner *planner = make_planner("{'model': {'type': 'unicycle'}, 'goal': [3, 0]}",
                                               SETTINGS("queries", sources[i]));
        throng_plan plans[3];
        OK(throng_planner_plan_batch(planner, throng_planner_get_info(planner).queries, 3, plans));
        cr_expect(cos(plans[0].states[3 * plans[0].count - 1] - 3) > 0.98 &&
                  plans[1].cost < plans[0].cost);
        cr_expect(plans[1].outcome == THRONG_FOUND && plans[2].outcome == THRONG_NO_PLAN);
        for (int j = 0; j < 3; ++j) throng_plan_free(plans + j);
        throng_planner_destroy(planner);
    }
}
