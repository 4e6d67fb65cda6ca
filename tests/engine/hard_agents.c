/* Scenes of agents in which avoidance engines are known to go wrong. */
#include "tests/support/support.h"

SUITE(hard_agents);

static void shift(throng_agent_def *agents, size_t count, double x, double y) {
    for (size_t i = 0; i < count; ++i) {
        agents[i].position[0] += x, agents[i].goal[0] += x;
        agents[i].position[1] += y, agents[i].goal[1] += y;
    }
}

Test(hard_agents, symmetric_meetings_resolve_anywhere_on_a_map) {
    static const struct {
        size_t count;
        int steps;
    } rings[] = {{2, 150}, {3, 300}, {4, 300}, {8, 400}, {16, 500}};
    FOR_EACH_TARGET (t) {
        throng_world *world = make_world(world_def(t), NULL, 0);
        for (size_t i = 0; i < 2 * COUNT(rings); ++i) {
            const size_t count = rings[i / 2].count;
            throng_agent_def agents[16];
            make_ring(agents, count, 5);
            if (i % 2) shift(agents, count, 5e5, 5e6);
            OK(throng_world_clear_agents(world));
            OK(throng_world_add_agents(world, agents, count, NULL));
            const throng_metrics m = run_out(world, rings[i / 2].steps);
            cr_expect(m.arrived == count && m.collisions == 0, "%s, case %zu", t->name, i);
        }
        throng_world_destroy(world);
    }
}

Test(hard_agents, circle_ends_with_all_arrived) {
    static const char *const sizes[] = {"1", "2", "5", "13", "20", "30", "50", "100", "200"};
    static const char *const seeds[] = {"1", "2", "3"};
    for (size_t i = 0; i < COUNT(sizes) * COUNT(seeds); ++i) {
        throng_world *world;
        OK(build_scenario("circle", NULL,
                          (const char *[]){"agents", sizes[i / 3], "seed", seeds[i % 3], NULL},
                          &world));
        cr_expect_eq(run_out(world, 5000).arrived, throng_world_agent_count(world), "case %zu", i);
        throng_world_destroy(world);
    }
}

Test(hard_agents, without_symmetry_breaking_a_head_on_pair_is_stuck) {
    throng_agent_def agents[2];
    make_ring(agents, 2, 5);
    throng_world_def def = world_def(NULL);
    def.symmetry_breaking = false;
    throng_world *world = make_world(def, agents, 2);
    const throng_metrics m = run_out(world, 5000);
    cr_expect(m.arrived == 0 && m.stuck == 2 && m.collisions == 0 && steps_of(world) < 500);
    throng_world_destroy(world);
}

Test(hard_agents, agents_at_one_point_part) {
    static const size_t counts[] = {2, 3, 12, 40};
    FOR_EACH_TARGET (t) {
        throng_world *world = make_world(world_def(t), NULL, 0);
        for (size_t c = 0; c < 2 * COUNT(counts); ++c) {
            const size_t count = counts[c / 2];
            const throng_agent_def agent = drifter(1, 2, c % 2 ? 0.5 : 0, 0);
            OK(throng_world_clear_agents(world));
            for (size_t i = 0; i < count; ++i) OK(throng_world_add_agents(world, &agent, 1, NULL));
            OK(throng_world_step_many(world, count > 12 ? 400 : 100));
            double p[80], least = INFINITY;
            OK(throng_world_get_state(world, NULL, count, p, NULL));
            for (size_t i = 0; i < count; ++i)
                for (size_t j = 0; j < i; ++j)
                    least = fmin(least, hypot(p[2 * i] - p[2 * j], p[2 * i + 1] - p[2 * j + 1]));
            cr_expect_geq(least, 0.99, "%s: %zu agents are %g apart", t->name, count, least);
            cr_expect_eq(metrics_of(world).initial_overlaps, count * (count - 1) / 2);
        }
        throng_world_destroy(world);
    }
}

Test(hard_agents, any_number_of_agents_and_of_neighbours_runs) {
    static const size_t counts[] = {0, 1, 17};
    static const int neighbors[] = {0, 64, INT32_MAX};
    FOR_EACH_TARGET (t) {
        throng_world *world = make_world(world_def(t), NULL, 0);
        for (size_t c = 0; c < 9; ++c) {
            const size_t count = counts[c / 3];
            throng_agent_def agents[17];
            /* They pass through the origin, where padding lanes would stand. */
            for (size_t i = 0; i < count; ++i) {
                agents[i] = walker(-2, 3 * (double)i, 2, 3 * (double)i);
                agents[i].max_neighbors = neighbors[c % 3];
            }
            OK(throng_world_clear_agents(world));
            OK(throng_world_add_agents(world, agents, count, NULL));
            const throng_metrics m = run_out(world, 60);
            cr_expect(m.arrived == count && m.collisions == 0, "%s, case %zu", t->name, c);
            cr_expect(count ? m.extra_distance < 1e-4
                            : isnan(m.makespan) && isnan(m.energy) && isnan(m.success_rate));
            cr_expect(count > 1 ? fabs(m.min_separation - 2) < 1e-4 : isnan(m.min_separation));
        }
        throng_world_destroy(world);
    }
}

Test(hard_agents, a_crowd_with_one_goal_ends_by_itself) {
    throng_agent_def agents[100];
    make_ring(agents, 100, 20);
    for (size_t i = 0; i < 100; ++i) agents[i].goal[0] = agents[i].goal[1] = 0;
    FOR_EACH_TARGET (t) {
        throng_world *world = make_world(world_def(t), agents, 100);
        const throng_metrics m = run_out(world, 100000);
        cr_expect_lt(steps_of(world), 1400, "%s", t->name);
        cr_expect(m.arrived > 0 && m.stuck > 80 && m.arrived + m.stuck == 100);
        cr_expect(isnan(m.makespan) && isnan(m.flowtime));
        throng_world_destroy(world);
    }
}

Test(hard_agents, a_crowd_with_one_goal_all_arrives_if_each_then_leaves) {
    throng_agent_def agents[100];
    make_ring(agents, 100, 20);
    for (size_t i = 0; i < 100; ++i)
        agents[i].goal[0] = agents[i].goal[1] = 0, agents[i].goal_radius = 1;
    throng_world_def def = world_def(NULL);
    def.leave_on_arrival = true;
    throng_world *world = make_world(def, agents, 100);
    cr_expect_eq(run_out(world, 100000).arrived, 100);
    throng_world_destroy(world);
}

Test(hard_agents, nobody_in_a_jam_exceeds_the_top_speed) {
    throng_agent_def agents[100];
    make_ring(agents, 100, 20);
    FOR_EACH_TARGET (t) {
        throng_world *world = make_world(world_def(t), agents, 100);
        double fastest = 0, v[200];
        for (int step = 0; step < 500; ++step) {
            OK(throng_world_step(world));
            OK(throng_world_get_state(world, NULL, 100, NULL, v));
            for (size_t i = 0; i < 100; ++i) fastest = fmax(fastest, hypot(v[2 * i], v[2 * i + 1]));
        }
        cr_expect_float_eq(fastest, 1, 1e-5, "%s", t->name);
        throng_world_destroy(world);
    }
}

Test(hard_agents, slow_agents_move_however_far_from_the_others) {
    throng_agent_def agents[] = {drifter(5e5, 5e6, 0.001, 0), drifter(5e5, 5e6 + 9, 0, 0.001),
                                 drifter(6e5, 5e6, 0.01, 0)};
    FOR_EACH_TARGET (t) {
        throng_world *world = make_world(world_def(t), agents, 3);
        OK(throng_world_step_many(world, 1000));
        double p[6];
        OK(throng_world_get_state(world, NULL, 3, p, NULL));
        cr_expect_float_eq(p[0] - 5e5, 0.1, 1e-4, "%s", t->name);
        cr_expect_float_eq(p[3] - 5e6, 9.1, 1e-4, "%s", t->name);
        cr_expect_float_eq(p[4] - 6e5, 1, 0.01, "%s", t->name);
        throng_world_destroy(world);
    }
}

Test(hard_agents, short_sight_is_counted_and_named) {
    throng_agent_def agents[2];
    make_ring(agents, 2, 5);
    throng_world *sound = make_world(world_def(NULL), agents, 2);
    cr_expect_null(throng_world_get_warning(sound, 0));
    throng_world_destroy(sound);

    agents[0].neighbor_dist = agents[1].neighbor_dist = 0.5;
    FOR_EACH_TARGET (t) {
        throng_world *world = make_world(world_def(t), agents, 2);
        const char *warning = throng_world_get_warning(world, 0);
        cr_expect(warning && strstr(warning, "neighbor_dist 0.5"));
        cr_expect_geq(run_out(world, 300).collisions, 1, "%s", t->name);
        throng_world_destroy(world);
    }
}

Test(hard_agents, big_and_fast_agents_avoid_by_default) {
    for (int fast = 0; fast < 2; ++fast) {
        throng_agent_def agents[4];
        make_ring(agents, 4, 100);
        for (size_t i = 0; i < 4; ++i) {
            agents[i].max_speed = agents[i].neighbor_dist = THRONG_AUTO;
            *(fast ? &agents[i].pref_speed : &agents[i].radius) = 10;
        }
        throng_world *world = make_world(world_def(NULL), agents, 4);
        const throng_metrics m = run_out(world, 5000);
        cr_expect(m.arrived == 4 && m.collisions == 0, "fast: %d", fast);
        throng_world_destroy(world);
    }
}

Test(hard_agents, passing_through_within_a_step_is_one_collision) {
    const throng_agent_def agents[] = {drifter(-2, 0, 40, 0), drifter(2, 0, -40, 0)};
    FOR_EACH_TARGET (t) {
        throng_world_def def = world_def(t);
        def.algorithm = "none";
        throng_world *world = make_world(def, agents, 2);
        const throng_metrics m = run_out(world, 3);
        cr_expect(m.collisions == 1 && m.collided_agents == 2 && m.max_penetration == 1, "%s",
                  t->name);
        throng_world_destroy(world);
    }
}

Test(hard_agents, an_agent_without_responsibility_goes_straight) {
    FOR_EACH_TARGET (t) {
        throng_world *world = make_world(world_def(t), NULL, 0);
        for (int near = 0; near < 2; ++near) {
            throng_agent_def agents[2];
            make_ring(agents, 2, near ? 2 : 5);
            agents[0].responsibility = 0, agents[1].responsibility = 1;
            throng_agent_id ids[2];
            OK(throng_world_clear_agents(world));
            OK(throng_world_add_agents(world, agents, 2, ids));
            double off_line = 0, p[2];
            for (int step = 0; step < 150; ++step) {
                OK(throng_world_step(world));
                OK(throng_world_get_state(world, ids, 1, p, NULL));
                off_line = fmax(off_line, fabs(p[1]));
            }
            const throng_metrics m = metrics_of(world);
            cr_expect(off_line == 0 && m.arrived == 2 && m.collisions == 0, "%s, near: %d", t->name,
                      near);
        }
        throng_world_destroy(world);
    }
}

Test(hard_agents, an_agent_that_has_arrived_lets_another_pass_and_returns) {
    const throng_agent_def agents[] = {walker(0, 0, 0, 0), walker(-1, 0, 4, 0)};
    throng_world *world = make_world(world_def(NULL), agents, 2);
    add_polygon(world, (const double[]){-9, 1.2, 9, 1.2}, 2);
    add_polygon(world, (const double[]){-9, -1.2, 9, -1.2}, 2);
    const throng_metrics m = run_out(world, 1000);
    cr_expect(m.arrived == 2 && m.collisions == 0);
    double p[4];
    OK(throng_world_step_many(world, 50));
    OK(throng_world_get_state(world, NULL, 2, p, NULL));
    cr_expect_lt(hypot(p[0], p[1]), 0.1);
    throng_world_destroy(world);
}

Test(hard_agents, a_slow_agent_dodges_a_fast_one_that_takes_no_responsibility) {
    throng_agent_def agents[] = {walker(-50, 0, 50, 0), walker(5, 0, -5, 0)};
    for (size_t i = 0; i < 2; ++i) agents[i].max_speed = agents[i].neighbor_dist = THRONG_AUTO;
    agents[0].pref_speed = 10, agents[0].responsibility = 0;
    throng_world *world = make_world(world_def(NULL), agents, 2);
    const throng_metrics m = run_out(world, 1000);
    cr_expect(m.arrived == 2 && m.collisions == 0);
    throng_world_destroy(world);
}

Test(hard_agents, steps_far_below_the_spacing_of_floats_add_up) {
    const throng_agent_def agent = drifter(500, 0, 1e-5, 0);
    throng_world_def def = world_def(NULL);
    def.time_step = 1e-3;
    throng_world *world = make_world(def, &agent, 1);
    OK(throng_world_step_many(world, 100000));
    double p[2];
    OK(throng_world_get_state(world, NULL, 1, p, NULL));
    cr_expect_float_eq(p[0] - 500, 1e-3, 4e-5);
    throng_world_destroy(world);
}
