/* Repairing a search after its obstacles change. */
#include "tests/support/replay.h"

SUITE(repair);

typedef struct {
    throng_planner *kept, *fresh; /* with the same obstacles */
    throng_plan plan;
    uint64_t fresh_expansions;
} twins;

static twins make_twins(const char *source, const char *const *settings) {
    twins t = {make_planner(source, settings), make_planner(source, settings), {0}, 0};
    t.plan = plan_of(t.kept);
    return t;
}

static void free_twins(twins *t) {
    throng_plan_free(&t->plan);
    throng_planner_destroy(t->kept);
    throng_planner_destroy(t->fresh);
}

static void repair_and_compare(twins *t) {
    throng_plan_free(&t->plan);
    OK(throng_planner_replan(t->kept, &t->plan));
    expect_replay(t->kept, &t->plan, NULL);
    throng_plan fresh = plan_of(t->fresh);
    cr_expect_eq(t->plan.outcome, fresh.outcome);
    cr_expect(fresh.outcome != THRONG_FOUND || t->plan.cost <= 1.01 * fresh.cost, "%s: %g for %g",
              throng_planner_get_info(t->kept).model, t->plan.cost, fresh.cost);
    t->fresh_expansions = fresh.profile.expansions;
    throng_plan_free(&fresh);
}

/* On the plan, at that share of its states. */
static throng_obstacle_id drop_circle(twins *t, double share, double radius) {
    const double *at =
        t->plan.states + (size_t)(share * (double)t->plan.count) * (size_t)t->plan.state_size;
    const double circle[] = {at[0], at[1], radius};
    throng_obstacle_id id;
    OK(throng_planner_add_circles(t->kept, circle, 1, &id));
    OK(throng_planner_add_circles(t->fresh, circle, 1, NULL));
    return id;
}

Test(repair, a_small_change_near_the_goal_takes_a_fifth_of_the_expansions) {
    twins t = make_twins("replan", NULL);
    const throng_obstacle_id id = drop_circle(&t, 0.96, 0.1);
    repair_and_compare(&t);
    cr_expect(t.plan.profile.rechecked > 0 && t.plan.profile.expansions <= t.fresh_expansions / 5);
    OK(throng_planner_remove_obstacles(t.kept, &id, 1));
    OK(throng_planner_remove_obstacles(t.fresh, &id, 1));
    repair_and_compare(&t);
    cr_expect_leq(t.plan.profile.expansions, t.fresh_expansions / 5);
    free_twins(&t);
}

/* Even where it makes every path a step longer. */
Test(repair, a_rise_in_cost_near_the_goal_takes_a_fifth_too) {
    twins t = make_twins("skid-steer", NULL);
    const double before = t.plan.cost, post[] = {43, 43, 0.1};
    OK(throng_planner_add_circles(t.kept, post, 1, NULL));
    OK(throng_planner_add_circles(t.fresh, post, 1, NULL));
    repair_and_compare(&t);
    cr_expect(t.plan.cost > before + 0.1 && t.plan.profile.expansions <= t.fresh_expansions / 5);
    free_twins(&t);
}

Test(repair, an_obstacle_that_trembles_beside_the_goal_adds_no_nodes) {
    twins t = make_twins("{'model': {'type': 'skid steer'}, 'goal': [6, 2], 'obstacles': "
                         "[{'circle': {'center': [5.5, 2.6], 'radius': 0.1}}]}",
                         NULL);
    uint64_t nodes = 0;
    for (int i = 0; i < 40; ++i) {
        throng_plan_free(&t.plan);
        OK(throng_planner_move_obstacle(t.kept, 0, (const double[]){i % 2 ? 0.01 : -0.01, 0}));
        OK(throng_planner_replan(t.kept, &t.plan));
        if (i == 3) nodes = t.plan.profile.nodes;
    }
    cr_expect_leq(t.plan.profile.nodes, nodes + nodes / 100);
    free_twins(&t);
}

Test(repair, any_change_leaves_a_plan_as_good_as_a_fresh_one) {
    static const char *const examples[] = {"replan", "car", "unicycle"};
    uint64_t seed = 3;
    for (size_t i = 0; i < COUNT(examples); ++i) {
        twins t = make_twins(examples[i], NULL);
        for (int round = 0; round < 2; ++round) {
            const throng_obstacle_id id =
                drop_circle(&t, uniform(&seed, 0.3, 0.8), uniform(&seed, 0.1, 0.5));
            repair_and_compare(&t);
            const double by[] = {uniform(&seed, -0.7, 0.7), uniform(&seed, -0.7, 0.7)};
            OK(throng_planner_move_obstacle(t.kept, id, by));
            OK(throng_planner_move_obstacle(t.fresh, id, by));
            repair_and_compare(&t);
        }
        const throng_obstacle_id first = 0;
        OK(throng_planner_remove_obstacles(t.kept, &first, 1));
        OK(throng_planner_remove_obstacles(t.fresh, &first, 1));
        repair_and_compare(&t);
        free_twins(&t);
    }
}

#define ROOM                                                                                       \
    "{'model': {'type': 'skid steer'}, 'start': [1, 2, 0], 'goal': [7, 2], 'bounds': {'min': [0, " \
    "0], 'max': [8, 4]}}"

Test(repair, a_door_that_shuts_and_opens_keeps_memory_flat) {
    static const double wall[] = {4, -1, 4, 5};
    for (int guided = 0; guided < 2; ++guided) {
        twins t = make_twins(ROOM, SETTINGS("guide", guided ? "true" : "false"));
        uint64_t nodes = 0;
        for (throng_obstacle_id id = 0; id < 6; ++id) {
            OK(throng_planner_add_polygons(t.kept, &(throng_obstacle_def){wall, 2}, 1, NULL));
            OK(throng_planner_add_polygons(t.fresh, &(throng_obstacle_def){wall, 2}, 1, NULL));
            repair_and_compare(&t);
            cr_expect(t.plan.outcome == THRONG_EXHAUSTED &&
                      (!id || t.plan.profile.nodes <= nodes + nodes / 20));
            if (!id) nodes = t.plan.profile.nodes;
            OK(throng_planner_remove_obstacles(t.kept, &id, 1));
            OK(throng_planner_remove_obstacles(t.fresh, &id, 1));
            repair_and_compare(&t);
            cr_expect_eq(t.plan.outcome, THRONG_FOUND);
        }
        free_twins(&t);
    }
}

Test(repair, an_obstacle_on_the_start_is_an_error_that_loses_nothing) {
    twins t = make_twins(ROOM, NULL);
    const throng_obstacle_id id = drop_circle(&t, 0, 0.1);
    throng_plan plan;
    REFUSED(throng_planner_replan(t.kept, &plan), "inside obstacle 0");
    throng_plan_free(&plan);
    REFUSED(throng_planner_replan(t.fresh, &plan), "plan first");
    throng_plan_free(&plan);
    OK(throng_planner_move_obstacle(t.kept, id, (const double[]){3, 0}));
    OK(throng_planner_move_obstacle(t.fresh, id, (const double[]){3, 0}));
    repair_and_compare(&t);
    REFUSED(throng_planner_move_obstacle(t.kept, 7, (const double[]){3, 0}), "no obstacle 7");
    free_twins(&t);
}

Test(repair, it_is_the_same_on_every_back_end) {
    throng_plan first = {0};
    FOR_EACH_TARGET (t) {
        throng_planner *planner;
        target on = *t;
        on.backend.threads = first.count ? 3 : 1;
        OK(build_planner(THRONG_SCENARIO_DIR "/planning/yard.json", &on,
                         SETTINGS("changes", "yard-changes.json", "round size", "128"), &planner));
        throng_plan plan = plan_of(planner);
        for (size_t change = 0; change < 2; ++change) {
            throng_plan_free(&plan);
            OK(throng_planner_apply_change(planner, change));
            OK(throng_planner_replan(planner, &plan));
        }
        cr_expect(plan.outcome == THRONG_FOUND && (!first.count || same_plans(&first, &plan)), "%s",
                  t->name);
        throng_plan_free(&first);
        first = plan;
        throng_planner_destroy(planner);
    }
    throng_plan_free(&first);
}

Test(repair, in_space) {
    twins t = make_twins("drone", NULL);
    const double *at = t.plan.states + 6 * (t.plan.count - 5);
    const throng_solid_def ball = {{at[0], at[1], at[2]}, {at[0], at[1], at[2]}, 0.2};
    OK(throng_planner_add_solids(t.kept, &ball, 1, NULL));
    OK(throng_planner_add_solids(t.fresh, &ball, 1, NULL));
    repair_and_compare(&t);
    free_twins(&t);
}

/* Whole steps along the axes give each cell one state, so a repair has exactly one right cost. */
Test(repair, on_an_exact_lattice_it_equals_a_fresh_search) {
    twins t = make_twins(
        "{'model': {'type': 'skid steer', 'expansion factor': 1}, 'sampling time': 1,"
        " 'samples': [[0, 1], [1.5707963268, 1], [-1.5707963268, 1], [3.1415926536, 1]],"
        " 'grid resolution': [1, 1, 0, 0, 0, 0], 'start': [0.5, 0.5], 'goal': [14.5, 9.5],"
        " 'bounds': {'min': [0, 0], 'max': [16, 12]}, 'heuristic weight': 0}",
        NULL);
    uint64_t seed = 8;
    for (throng_obstacle_id id = 0; id < 300; ++id) {
        const double post[] = {floor(uniform(&seed, 2, 14)) + 0.5,
                               floor(uniform(&seed, 0, 12)) + 0.5, 0.3};
        const throng_obstacle_id oldest = id - 50;
        for (int i = 0; i < 2; ++i) {
            OK(throng_planner_add_circles(i ? t.kept : t.fresh, post, 1, NULL));
            OK(throng_planner_remove_obstacles(i ? t.kept : t.fresh, &oldest, id >= 50));
        }
        repair_and_compare(&t);
    }
    free_twins(&t);
}
