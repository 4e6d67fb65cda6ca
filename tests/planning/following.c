/* Agents that follow paths. */
#include "tests/support/support.h"

SUITE(following);

static double nearest_approach(throng_world *world, const double *to) {
    double nearest = INFINITY, at[2];
    for (int step = 0; step < 600; ++step) {
        OK(throng_world_step(world));
        OK(throng_world_get_state(world, NULL, 1, at, NULL));
        nearest = fmin(nearest, hypot(at[0] - to[0], at[1] - to[1]));
    }
    return nearest;
}

static const double detour[] = {0, 0, 0, 0, 0, 8, 10, 8, 10, 8};

static throng_world *lone_walker(const target *on) {
    const throng_agent_def agent = walker(0, 0, 10, 0);
    throng_world *world = make_world(world_def(on), &agent, 1);
    OK(throng_world_set_paths(world, NULL, 1, &(throng_path){detour, 5}));
    return world;
}

Test(following, an_agent_takes_its_path_and_not_the_straight_line) {
    FOR_EACH_TARGET (t) {
        throng_world *world = lone_walker(t);
        cr_expect_lt(nearest_approach(world, (double[]){5, 8}), 0.6);
        const throng_metrics m = metrics_of(world);
        cr_expect(m.arrived == 1 && m.makespan > 22 && m.makespan < 27, "%g", m.makespan);
        throng_world_destroy(world);
    }
}

Test(following, a_new_goal_ends_the_path) {
    throng_world *world = lone_walker(NULL);
    OK(throng_world_set_goals(world, NULL, 1, (double[]){9, 0}));
    cr_expect_gt(nearest_approach(world, (double[]){5, 8}), 7.9);
    OK(throng_world_set_pref_velocities(world, NULL, 1, (double[]){1, 0}));
    REFUSED(throng_world_set_paths(world, NULL, 1, &(throng_path){detour, 5}), "no goal");
    throng_world_destroy(world);
}

Test(following, a_blocked_path_gives_way_to_the_route) {
    throng_world *world = lone_walker(NULL);
    add_polygon(world, (double[]){-30, 4, 30, 4}, 2);
    const throng_metrics m = run_out(world, 2000);
    cr_expect(m.arrived == 1 && m.obstacle_collisions == 0 && m.makespan < 15);
    throng_world_destroy(world);
}

static throng_metrics run_planned(const char *source, const target *on,
                                  const char *const *settings) {
    throng_world *world;
    OK(build_scenario(source, on, settings, &world));
    cr_expect_null(throng_world_get_warning(world, 0), "%s", throng_world_get_warning(world, 0));
    const throng_metrics m = run_out(world, 5000);
    throng_world_destroy(world);
    return m;
}

#define DEPOT THRONG_SCENARIO_DIR "/depot.scen"

Test(following, planned_agents_arrive_under_every_algorithm) {
    throng_entry entry;
    for (int i = 0; throng_get_algorithm(i, &entry); ++i) {
        const throng_metrics m = run_planned(
            DEPOT, NULL, (const char *[]){"planner", "true", "algorithm", entry.name, NULL});
        cr_expect_eq(m.arrived, 8, "%s", entry.name);
    }
    /* Without routing, only the plans can lead round the shelves. */
    cr_expect_lt(run_planned(DEPOT, NULL, (const char *[]){"routing", "false", NULL}).arrived, 8);
    const throng_metrics m = run_planned(
        DEPOT, NULL, (const char *[]){"planner.model.type", "unicycle2", "routing", "false", NULL});
    cr_expect_eq(m.arrived, 8);
}

Test(following, every_back_end_gives_the_same_bits) {
    for (char dimensions[] = "2"; *dimensions <= '3'; ++*dimensions) {
        const char *settings[] = {"planner.round size", "64",       "agents", "20",
                                  "dimensions",         dimensions, NULL};
        const throng_metrics first = run_planned("bottleneck", NULL, settings);
        cr_expect_eq(first.arrived, 20);
        FOR_EACH_TARGET (t)
            cr_expect_eq(run_planned("bottleneck", t, settings).state_hash, first.state_hash, "%s",
                         t->name);
    }
}

Test(following, agents_without_a_plan_are_reported) {
    throng_world *world;
    OK(build_scenario("bottleneck", NULL,
                      (const char *[]){"planner.max iterations", "1", "agents", "5", NULL},
                      &world));
    cr_expect(strstr(throng_world_get_warning(world, 0), "5 agents got no plan"));
    throng_world_destroy(world);
    REFUSED(build_scenario("circle", NULL,
                           (const char *[]){"planner.model.type", "double integrator 3d", NULL},
                           &world),
            "planner");
    REFUSED(build_scenario("circle", NULL, (const char *[]){"planner", "3", NULL}, &world),
            "planner must be");
}
