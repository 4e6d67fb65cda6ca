/* The original's configs and Dynobench's problems, unchanged. */
#include <unistd.h>

#include "tests/support/replay.h"

SUITE(original);

static void enter_reference(void) {
    if (!*THRONG_REFERENCE_DIR) cr_skip_test("THRONG_REFERENCE_DIR is not set");
    cr_assert_eq(chdir(THRONG_REFERENCE_DIR "/sbmpo"), 0);
}

/* The rows of the table files, for the replay, which takes them from the config. */
static const char *torque_rows(void) {
    static const char *const names[] = {
        "resources/kinematic/asphalt_turn_rad.txt",
        "resources/kinematic/asphalt_torque_in_0_deg_0kg_payload.txt",
        "resources/kinematic/asphalt_torque_out_0_deg_0kg_payload.txt"};
    static char rows[1024];
    char *texts[3], *at[3];
    for (int i = 0; i < 3; ++i) cr_assert((at[i] = texts[i] = read_file(names[i])));
    size_t used = 0;
    for (int i = 0; i < 45; ++i)
        used += (size_t)snprintf(rows + used, sizeof rows - used, "%s%g%s",
                                 !i      ? "[["
                                 : i % 3 ? ","
                                         : "],[",
                                 strtod(at[i % 3], at + i % 3), i == 44 ? "]]" : "");
    for (int i = 0; i < 3; ++i) free(texts[i]);
    return rows;
}

/* Plans from the table files, and replays with their rows. */
static throng_plan solve_for_energy(const char *config) {
    throng_planner *files = make_planner(config, SETTINGS("model.energy planning", "true"));
    throng_planner *rows = make_planner(
        config, SETTINGS("model.energy planning", "true", "model.torque table", torque_rows()));
    throng_plan plan = plan_of(files);
    expect_replay(rows, &plan, NULL);
    const throng_plan numbers = {.outcome = plan.outcome, .cost = plan.cost, .count = plan.count};
    throng_plan_free(&plan);
    throng_planner_destroy(files);
    throng_planner_destroy(rows);
    return numbers;
}

Test(original, benchmarks_end_alike_at_their_valid_costs) {
    enter_reference();
    const struct {
        const char *config;
        double cost;
    } cases[] = {{"benchmarks/clutter/config.json", 79.8},
                 {"benchmarks/bugtrap/config.json", 31.2},
                 {"benchmarks/fine_grid/config.json", 17.1},
                 {"benchmarks/integrator_long/config.json", 13.2},
                 {"benchmarks/unreachable/config.json", INFINITY}};
    for (size_t i = 0; i < COUNT(cases); ++i) {
        const throng_plan plan = solve(cases[i].config, NULL);
        cr_expect(plan.outcome == (isinf(cases[i].cost) ? THRONG_EXHAUSTED : THRONG_FOUND) &&
                      plan.cost <= 1.01 * cases[i].cost,
                  "%s: %g", cases[i].config, plan.cost);
        cr_expect_leq(plan.profile.bytes, 64 * plan.profile.nodes);
    }
    const throng_plan plan = solve_for_energy("benchmarks/clutter_energy/config.json");
    cr_expect(plan.outcome == THRONG_FOUND && plan.cost <= 1.01 * 4669.93, "%g", plan.cost);
}

Test(original, examples_cost_at_most_the_corrected_figures) {
    enter_reference();
    static const char *const heuristics[] = {"velocity aware", "distance optimal", "time optimal"};
    static const double least[] = {9.95, 9.95, 6.4}, corrected[] = {9.978, 9.99, 6.8};
    for (int i = 0; i < 3; ++i) {
        const throng_plan plan =
            solve("resources/1D/config.json", SETTINGS("model.heuristic", heuristics[i]));
        cr_expect(plan.outcome == THRONG_FOUND && plan.cost >= least[i] &&
                      plan.cost <= corrected[i] + 1e-5,
                  "%g", plan.cost);
    }
    throng_plan plan = solve("resources/kinematic/config.json", NULL);
    cr_expect(plan.outcome == THRONG_FOUND && plan.count == 22 && fabs(plan.cost - 6.3) < 1e-5);
    plan = solve_for_energy("resources/kinematic/config.json");
    cr_expect(plan.outcome == THRONG_FOUND && plan.cost <= 2878.3, "%g", plan.cost);
}

Test(original, a_straight_step_costs_its_joules) {
    enter_reference();
    throng_planner *planner =
        make_planner("resources/kinematic/config.json",
                     SETTINGS("model.energy planning", "true", "samples", "[[0, 0.6]]", "branchout",
                              "1", "goal", "[1.2, 0]"));
    throng_plan plan = plan_of(planner);
    cr_expect(plan.count == 2 && fabs(plan.cost - 21.835) < 1e-3, "%g", plan.cost);
    throng_plan_free(&plan);
    throng_planner_destroy(planner);
}

Test(original, dynobench_is_solved_near_the_best_known_costs) {
    enter_reference();
    static const char *const names[] = {"bugtrap_0", "kink_0", "parallelpark_0"};
    static const double best[] = {20.7, 13.2, 3.1, 25.1, 17.7, 5.8};
    for (int i = 0; i < 6; ++i) {
        char path[96];
        snprintf(path, sizeof path, "dynobench/envs/unicycle%d_v0/%s.yaml", 1 + i / 3,
                 names[i % 3]);
        const throng_plan plan = solve(path, NULL);
        cr_expect(plan.outcome == THRONG_FOUND && plan.cost <= 1.25 * best[i], "%s: %g", path,
                  plan.cost);
        cr_expect_float_eq(plan.step_time, 0.1, 1e-12);
    }
}
