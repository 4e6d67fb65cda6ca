/* The explored tree and the history, as a report draws them. */
#include "tests/support/replay.h"

SUITE(tree);

static bool has_edge_to(const throng_tree_edge *edges, size_t count, const double *point) {
    for (size_t i = 0; i < count; ++i)
        if (edges[i].to[0] == point[0] && edges[i].to[1] == point[1]) return true;
    return false;
}

Test(tree, it_hangs_from_the_start_and_holds_the_path) {
    throng_planner *planner =
        make_planner(THRONG_SCENARIO_DIR "/planning/yard.json", (const char *[]){NULL});
    size_t total = 1;
    cr_expect(throng_planner_get_tree(planner, NULL, 0, &total) == 0 && total == 0);
    throng_plan plan = plan_of(planner);
    for (int repaired = 0; repaired < 2; ++repaired) {
        throng_planner_get_tree(planner, NULL, 0, &total);
        cr_assert_eq(total, plan.profile.nodes - 1);
        throng_tree_edge *edges = calloc(total + 1, sizeof *edges);
        cr_assert_eq(throng_planner_get_tree(planner, edges, total + 1, NULL), total);
        for (const throng_tree_edge *edge = edges; edge < edges + total; ++edge)
            cr_assert((edge->from[0] == plan.states[0] && edge->from[1] == plan.states[1]) ||
                      has_edge_to(edges, total, edge->from));
        for (size_t i = 1; i < plan.count; ++i)
            cr_expect(has_edge_to(edges, total, plan.states + i * (size_t)plan.state_size));

        throng_tree_edge sample[7];
        cr_assert_eq(throng_planner_get_tree(planner, sample, 7, NULL), 7);
        for (size_t i = 0; i < 7; ++i) cr_expect_eq(sample[i].cost, edges[i * total / 7].cost);
        free(edges);

        const double *middle = plan.states + plan.count / 2 * (size_t)plan.state_size;
        OK(throng_planner_add_circles(planner, (double[]){middle[0], middle[1], 0.2}, 1, NULL));
        throng_plan_free(&plan);
        OK(throng_planner_replan(planner, &plan));
    }
    throng_plan_free(&plan);
    throng_planner_destroy(planner);
}

Test(tree, a_history_needs_no_profile) {
    throng_planner *planner =
        make_planner(THRONG_SCENARIO_DIR "/planning/yard.json", (const char *[]){NULL});
    throng_plan plain = plan_of(planner);
    throng_planner_keep_history(planner);
    throng_plan kept = plan_of(planner);
    const throng_plan_profile *p = &kept.profile;
    cr_expect(!plain.profile.history && plain.cost == kept.cost);
    cr_assert_eq(p->history_count, p->rounds);
    cr_expect_eq(p->history[p->rounds - 1].expansions, p->expansions);
    cr_expect(p->history[p->rounds - 1].seconds <= p->seconds && p->history->seconds > 0);
    cr_expect_eq(p->stage_seconds[THRONG_STAGE_MERGE], 0);
    throng_plan_free(&plain);
    throng_plan_free(&kept);
    throng_planner_destroy(planner);
}
