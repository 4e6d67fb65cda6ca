/* Reading configs, and the files that they name. */
#include "tests/support/replay.h"

SUITE(configs);

#define YARD THRONG_SCENARIO_DIR "/planning/yard.json"

Test(configs, bad_settings_are_named) {
    static const char *const cases[][3] = {
        {"goal treshold", "1", "did you mean \"goal threshold\"?"},
        {"model.type", "skid stear", "did you mean \"skid steer\"?"},
        {"model.wheel raduis", "1", "did you mean \"wheel radius\"?"},
        {"model.control dof", "4", "control dof must be"},
        {"model.obstacle file", "absent.txt", "absent.txt: no such file"},
        {"model.surface", "ice", "ice_turn_rad.txt: no such file"},
        {"model.payload", "5", "gravel_torque_in_0_deg_5kg_payload.txt"},
        {"model.torque table", "[[2, 1, 1], [1, 1, 1]]", "must rise"},
        {"model.bounding box", "{\"length\": 1}", "needs a width"},
        {"model.sample form", "turn radius", "radius of 0"},
        {"start", "[1]", "start must be a list of 2 to 6 numbers"},
        {"goal", "\"there\"", "goal must be a list"},
        {"samples", "[]", "from 1 to 4096 samples"},
        {"samples", "[[1]]", "list of 2 numbers"},
        {"samples", "{\"type\": \"sobol\"}", "unknown type \"sobol\""},
        {"samples",
         "{\"type\": \"lattice\", \"counts\": [4000, 4000], \"constraints\": [[0, 1], [0, 1]]}",
         "from 1 to 4096"},
        {"branchout", "6", "there are 5 samples"},
        {"constraints", "[[0, 1]]", "one [min, max] for each"},
        {"sampling time", "0", "sampling time must be a positive"},
        {"grid resolution.0", "0", "grid resolution of x"},
        {"grid active", "[true]", "each of the 6 components"},
        {"grid active", "[false, false, false, false, false, false]", "no component"},
        {"max iterations", "-1", "max iterations must be"},
        {"round size", "1e9", "round size must be"},
        {"bounds", "{\"min\": [1, 1], \"max\": [0, 9]}", "min is above max"},
        {"obstacles", "[{\"sphere\": {}}]", "obstacles[0]: in 2 dimensions"},
        {"obstacles", "[{\"polygon\": [[0, 9], [1, 10], [1, 9], [0, 10]]}]", "cross"},
        {"queries", "10", "\"bounds\""},
        {"changes", "3", "changes must be a list"}};
    for (size_t i = 0; i < COUNT(cases); ++i) {
        throng_planner *planner;
        REFUSED(build_planner(YARD, NULL, SETTINGS(cases[i][0], cases[i][1]), &planner),
                cases[i][2]);
        cr_expect(!planner && strstr(throng_last_error(), "yard.json"));
    }
    throng_planner *planner;
    REFUSED(build_planner("unicycle", NULL, SETTINGS("samples", "[[2, 0]]"), &planner),
            "allows -1 to 1");
    REFUSED(build_planner("air-conditioner", NULL, SETTINGS("grid resolution.0", "0"), &planner),
            "step must be in the grid");
    REFUSED(build_planner("integrator", NULL,
                          SETTINGS("obstacles", "[{\"polygon\": [[0, 9], [1, 9]]}]"), &planner),
            "no obstacles");
    REFUSED(build_planner("parkin", NULL, NULL, &planner), "did you mean \"parking\"?");
}

static throng_status read_circles(const char *text, throng_planner **planner) {
    return build_planner(YARD, NULL,
                         SETTINGS("model.obstacle file", write_file("circles.txt", text)), planner);
}

Test(configs, an_obstacle_file_may_be_saved_in_many_ways) {
    static const char *const texts[] = {
        "1.5 -2 0.25\n3 4.5 1\n",
        "\357\273\2771.5 -2 0.25\r\n\r\n3 4.5 1",
        "  1.5   -2\t0.25  \n3\t4.5 1\n",
        "1.5\t-2\t0.25\n3\t4.5\t1\n",
        "1.5, -2, 0.25\n3, 4.5, 1\n",
        "1,5;-2;0,25\n3;4,5;1\n",
        "1,5 -2 0,25\n3 4,5 1\n",
        "# posts in the yard\n#x y r\n1.5 -2 0.25\n3 4.5 1\n",
        "# from \"survey.csv\", 6 \" wide\n1.5 -2 0.25 # the \"first\n#5,0,1\n3 4.5 1\n",
        "Posts\nx y r\n1.5 -2 0.25\n3 4.5 1\n",
        "2024 survey, east yard\nx;y;radius\n1,5;-2;0,25\n3;4,5;1\n",
        "Radius,Y,X\n0.25,-2,1.5\n\"1\",4.5,3\n"};
    for (size_t i = 0; i < COUNT(texts); ++i) {
        throng_planner *planner;
        throng_planner_obstacle a, b;
        OK(read_circles(texts[i], &planner));
        cr_assert(throng_planner_get_info(planner).obstacle_count == 2 &&
                      throng_planner_get_obstacle(planner, 0, &a) &&
                      throng_planner_get_obstacle(planner, 1, &b),
                  "%zu", i);
        cr_expect(a.solid.min[0] == 1.5 && a.solid.min[1] == -2 && a.solid.radius == 0.25 &&
                      b.solid.min[1] == 4.5,
                  "%zu", i);
        throng_planner_destroy(planner);
    }
}

Test(configs, a_bad_obstacle_file_is_refused_by_line) {
    static const char *const cases[][2] = {{"1 2 3\n4 5\n", "circles.txt:2: the row has 2 cells"},
                                           {"1 2\n4 5 6\n", "circles.txt:1:"},
                                           {"1 2 x\n", "radius must be a finite number"},
                                           {"nan 2 1\n4 5 6\n", "circles.txt:1: x must be"},
                                           {"O.5 2 1\n4 5 6\n", "circles.txt:1: x must be"},
                                           {"1 2 3\n7 7 -1\n", "circles.txt:2: obstacle 1: radius"},
                                           {"y x r\n1 2 3\n", "must name every column"},
                                           {"\"posts\n1 2 3\n4\" 5 6\n", "a quote in this remark"},
                                           {"1 2 3\n#N/A 2 3\n", "circles.txt:2: x must be"},
                                           {"posts\n", "no row of numbers"}};
    throng_planner *planner;
    for (size_t i = 0; i < COUNT(cases); ++i)
        REFUSED(read_circles(cases[i][0], &planner), cases[i][1]);
    OK(read_circles("", &planner));
    cr_expect_eq(throng_planner_get_info(planner).obstacle_count, 0);
    throng_planner_destroy(planner);
}

Test(configs, close_obstacles_are_ignored_on_request) {
    const char *file = write_file("close.txt", "0.1 0.1 0.2\n2 2 0.1\n");
    throng_planner *planner =
        make_planner(YARD, SETTINGS("model.obstacle file", file, "model.ignore radius", "0.3",
                                    "model.ignore close obstacles", "true"));
    throng_planner_obstacle left;
    cr_expect(throng_planner_get_obstacle(planner, 0, &left) && left.id == 1 &&
              !throng_planner_get_obstacle(planner, 1, &left));
    throng_planner_destroy(planner);
}

Test(configs, samples_that_would_spin_are_turn_radii) {
    for (int radii = 0; radii < 2; ++radii) {
        throng_planner *planner =
            make_planner("{'model': {'type': 'energy'}, 'goal': [4, 3]}",
                         SETTINGS("samples", radii ? "[[1000, 1], [2, 1]]" : "[[0, 1], [2, 1]]"));
        cr_expect_str_eq(throng_planner_get_info(planner).sample_form,
                         radii ? "turn radius" : "yaw rate");
        throng_plan plan = plan_of(planner);
        expect_replay(planner, &plan, NULL);
        throng_plan_free(&plan);
        throng_planner_destroy(planner);
    }
}

Test(configs, the_tightest_turns_cost_the_table_s_end) {
    const throng_plan plan =
        solve("skid-steer-energy", SETTINGS("samples", "[[4, 0.6]]", "max iterations", "3"));
    cr_expect_gt(plan.cost, 100);
}

Test(configs, a_derived_component_can_be_in_the_grid) {
    const throng_plan plain = solve("integrator", SETTINGS("goal", "[2, 0]"));
    const throng_plan keyed =
        solve("integrator", SETTINGS("goal", "[2, 0]", "grid resolution.2", "0.5"));
    cr_expect(keyed.outcome == THRONG_FOUND && keyed.profile.nodes > plain.profile.nodes);
}

Test(configs, queries_come_from_tables_and_tasks) {
    throng_planner *planner = make_planner(YARD, SETTINGS("queries", "yard-trips.csv"));
    throng_planner_info info = throng_planner_get_info(planner);
    cr_assert_eq(info.query_count, 4);
    const throng_query *second = info.queries + 1;
    cr_expect(second->start[0] == 0.5 && second->start[2] == -0.75 && second->start[5] == 1000 &&
              second->goal[1] == -0.5);
    throng_planner_destroy(planner);
    planner = make_planner("{'model': {'type': 'unicycle'}}",
                           SETTINGS("map", THRONG_SCENARIO_DIR "/depot.map", "queries",
                                    THRONG_SCENARIO_DIR "/depot.scen"));
    cr_expect_eq(throng_planner_get_info(planner).query_count, 8);
    throng_planner_destroy(planner);
}

Test(configs, yaml_problems) {
    cr_expect_eq(solve(THRONG_SCENARIO_DIR "/planning/garage.yaml", NULL).outcome, THRONG_FOUND);
    static const char *const cases[][2] = {
        {"", "it is empty"},
        {"robots: [\n", "not valid YAML"},
        {"a: &x [1]\nb: *x\n", "bad.yaml:2: aliases"},
        {"a: 1\na: 2\n", "appears twice"},
        {"[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "levels"},
        {"robots: []\n", "with one in it"},
        {"robots: [{type: quad3d_v0}]\n", "quad3d_v0"},
        {"robots: [{type: unicycle1_v0, start: [0, 0, 0], goal: [1, 1, 0]}]\nenvironment: {min: "
         "[0, 0], max: [2, 2], obstacle: []}\n",
         "did you mean \"obstacles\"?"}};
    throng_planner *planner;
    for (size_t i = 0; i < COUNT(cases); ++i)
        REFUSED(build_planner(write_file("bad.yaml", cases[i][0]), NULL, NULL, &planner),
                cases[i][1]);
}
