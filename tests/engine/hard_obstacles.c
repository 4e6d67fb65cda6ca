/* Scenes with obstacles in which avoidance engines are known to go wrong. */
#include "tests/support/scenes.h"

SUITE(hard_obstacles);

static const double square[] = {-1, -1, 1, -1, 1, 1, -1, 1};

Test(hard_obstacles, an_agent_that_touches_a_wall_goes_no_deeper) {
    static const double wall[] = {0, 0, 2, 0};
    static const double trips[][4] = {{2, -0.25, 2, 3}, {0, -0.25, 0, 3},  {1, -0.25, 1, 3},
                                      {2.25, 0, -3, 0}, {4, 0, -3, 0},     {2, 0, 2, 3},
                                      {1, 0, 1, 3},     {2.1, 0.1, 0, -3}, {1, 0.5, 1, -3}};
    const throng_obstacle_def def = {wall, 2};
    FOR_EACH_TARGET (t) {
        throng_world *world = make_world(world_def(t), NULL, 0);
        add_polygon(world, wall, 2);
        for (size_t i = 0; i < COUNT(trips); ++i) {
            const throng_agent_def agent =
                walker(trips[i][0], trips[i][1], trips[i][2], trips[i][3]);
            OK(throng_world_clear_agents(world));
            OK(throng_world_add_agents(world, &agent, 1, NULL));
            const double allowed =
                fmin(distance_to_polygon(xy_at(agent.position), &def), 0.5) - 1e-5;
            for (int step = 0; step < 100; ++step) {
                double p[2];
                OK(throng_world_step(world));
                OK(throng_world_get_state(world, NULL, 1, p, NULL));
                cr_assert_geq(distance_to_polygon(xy_at(p), &def), allowed, "%s, trip %zu", t->name,
                              i);
            }
            cr_expect_eq(metrics_of(world).obstacle_collisions, 0);
        }
        throng_world_destroy(world);
    }
}

/* A diamond in the plane, and in space a sphere or a box. */
static throng_world *meet_head_on(const target *on, int shape, bool routing) {
    static const throng_solid_def solids[] = {{.radius = 1}, {{-1, -1, -1}, {1, 1, 1}, 0}};
    const throng_agent_def agent = walker(-5, 0, 5, 0);
    throng_world_def def = world_def(on);
    def.dimensions = shape ? 3 : 2;
    def.routing = routing;
    throng_world *world = make_world(def, &agent, 1);
    if (shape)
        OK(throng_world_add_solids(world, solids + shape - 1, 1, NULL));
    else
        add_polygon(world, (const double[]){-1, 0, 0, -1, 1, 0, 0, 1}, 4);
    return world;
}

Test(hard_obstacles, an_agent_that_meets_one_head_on_goes_round_or_without_routing_is_stuck) {
    FOR_EACH_TARGET (t) {
        for (int shape = 0; shape < 3; ++shape) {
            for (size_t routing = 0; routing < 2; ++routing) {
                throng_world *world = meet_head_on(t, shape, routing);
                const throng_metrics m = run_out(world, 5000);
                cr_expect(m.arrived == routing && m.stuck == 1 - routing &&
                              m.obstacle_collisions == 0 && steps_of(world) < (routing ? 120 : 600),
                          "%s, shape %d, routing %zu", t->name, shape, routing);
                throng_world_destroy(world);
            }
        }
    }
}

static uint64_t hash_round(const double *vertices, size_t count) {
    throng_agent_def agents[9];
    make_ring(agents, 9, 5);
    throng_world *world = make_world(world_def(NULL), agents, 9);
    if (count) add_polygon(world, vertices, count);
    const throng_metrics m = run_out(world, 200);
    cr_expect_eq(m.obstacle_collisions, 0);
    throng_world_destroy(world);
    return m.state_hash;
}

Test(hard_obstacles, a_polygon_is_the_same_however_it_is_listed) {
    const uint64_t clean = hash_round(square, 4);
    cr_expect_neq(hash_round(NULL, 0), clean);
    cr_expect_eq(hash_round((const double[]){1, 1, 1, -1, -1, -1, -1, 1}, 4), clean);
    cr_expect_eq(hash_round((const double[]){1, -1, 1, 1, -1, 1, -1, -1, 1, -1}, 5), clean);
    cr_expect_eq(
        hash_round((const double[]){0, 1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1, -1, 0, -1, 1, 0, 1},
                   9),
        clean);

    const uint64_t wall = hash_round((const double[]){-1, 0.5, 2, 0.5}, 2);
    cr_expect_eq(hash_round((const double[]){2, 0.5, -1, 0.5, 2, 0.5}, 3), wall);
    cr_expect_eq(hash_round((const double[]){0, 0.5, 2, 0.5, -1, 0.5}, 3), wall);
}

Test(hard_obstacles, a_polygon_that_is_none_is_refused) {
    throng_world *world = make_world(world_def(NULL), NULL, 0);
    const throng_obstacle_def bad[] = {{(const double[]){0, 0, 1, 1, 1, 0, 0, 1}, 4},
                                       {(const double[]){1, 1, 1, 1, 1, 1}, 3},
                                       {(const double[]){0, 0, NAN, 1}, 2},
                                       {square, 1}};
    const char *causes[] = {"cross", "one point", "vertex 1", "needs 2 vertices"};
    for (size_t i = 0; i < COUNT(bad); ++i) {
        const throng_obstacle_def pair[] = {{square, 4}, bad[i]};
        REFUSED(throng_world_add_obstacles(world, pair, 2, NULL), causes[i]);
        cr_expect(strstr(throng_last_error(), "obstacle 1"));
    }
    cr_expect_eq(throng_world_obstacle_count(world), 0);
    throng_world_destroy(world);
}

Test(hard_obstacles, an_agent_inside_is_refused_whichever_comes_first) {
    const throng_agent_def agents[] = {walker(5, 5, 0, 9), walker(0.5, 0, 5, 0),
                                       walker(1, 0.5, 5, 0)};
    const throng_obstacle_def solid = {square, 4};
    throng_world *world = make_world(world_def(NULL), agents, 2);
    REFUSED(throng_world_add_obstacles(world, &solid, 1, NULL),
            "agent 1 at (0.5, 0) is inside obstacle 0");
    throng_world_destroy(world);

    world = make_world(world_def(NULL), agents, 1);
    add_polygon(world, square, 4);
    REFUSED(throng_world_add_agents(world, agents + 1, 1, NULL),
            "agent 1 at (0.5, 0) is inside obstacle 0");
    REFUSED(throng_world_add_agents(world, agents + 2, 1, NULL), "inside obstacle 0");
    REFUSED(throng_world_set_state(world, NULL, 1, agents[1].position, NULL),
            "agent 0 at (0.5, 0)");
    cr_expect_eq(throng_world_agent_count(world), 1);
    throng_world_destroy(world);
}

Test(hard_obstacles, inside_means_what_the_winding_number_says) {
    uint64_t seed = 7;
    scene *s = random_scene(&seed, UNIFORM, 0, 1);
    scatter_polygons(&seed, s, 20, 0);
    throng_world *world = scene_world(world_def(NULL));
    load_scene(world, s);
    int refused = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        /* Half of them stand exactly above or below a vertex. */
        const double x =
            trial % 2 ? uniform(&seed, -10, 10) : s->vertices[trial / 2 % MOST_POLYGONS][2];
        const throng_agent_def agent = drifter(x, uniform(&seed, -10, 10), 0, 0);
        bool inside = false;
        for (size_t p = 0; p < MOST_POLYGONS; ++p)
            inside |= distance_to_polygon(xy_at(agent.position), s->polygons + p) < 0;
        cr_assert_eq(throng_world_add_agents(world, &agent, 1, NULL) != THRONG_OK, inside,
                     "trial %d", trial);
        refused += inside;
    }
    cr_expect_gt(refused, 100);
    throng_world_destroy(world);
}

Test(hard_obstacles, one_on_a_corner_is_found_among_many_that_are_clear) {
    enum { SIDE = 12, POSTS = SIDE * SIDE };
    static throng_agent_def agents[POSTS];
    static double corners[POSTS][8];
    throng_world *world = make_world(world_def(NULL), NULL, 0);
    for (int i = 0; i < POSTS; ++i) {
        const int row = i / SIDE;
        const double x = 3.7 * (i % SIDE), y = 5.1 * row;
        memcpy(corners[i], (double[]){x, y, x + 1, y, x + 1, y + 2, x, y + 2}, sizeof corners[i]);
        add_polygon(world, corners[i], 4);
        agents[i] = drifter(x + 2, y + 3, 0, 0);
    }
    for (int trial = 0; trial < 4 * POSTS; ++trial) {
        const int i = trial / 4;
        const throng_agent_def clear = agents[i];
        memcpy(agents[i].position, corners[i] + (size_t)(trial % 4) * 2, sizeof(double[2]));
        char message[40];
        snprintf(message, sizeof message, "is inside obstacle %d;", i);
        REFUSED(throng_world_add_agents(world, agents, POSTS, NULL), message);
        agents[i] = clear;
    }
    OK(throng_world_add_agents(world, agents, POSTS, NULL));
    throng_world_destroy(world);
}

Test(hard_obstacles, one_added_or_removed_between_steps_counts_at_once) {
    const throng_agent_def agent = drifter(0, 0, 1, 0);
    const throng_obstacle_def wall = {(const double[]){1.6, -5e4, 1.6, 5e4}, 2};
    FOR_EACH_TARGET (t) {
        throng_world *world = make_world(world_def(t), &agent, 1);
        throng_obstacle_id id;
        double v[2];
        OK(throng_world_step(world));
        OK(throng_world_add_obstacles(world, &wall, 1, &id));
        OK(throng_world_step(world));
        OK(throng_world_get_state(world, NULL, 1, NULL, v));
        cr_expect_float_eq(v[0], 0.5, 1e-5, "%s", t->name);

        OK(throng_world_remove_obstacles(world, &id, 1));
        REFUSED(throng_world_remove_obstacles(world, &id, 1), "no obstacle 0");
        OK(throng_world_step(world));
        OK(throng_world_get_state(world, NULL, 1, NULL, v));
        cr_expect_eq(v[0], 1, "%s", t->name);
        throng_world_destroy(world);
    }
}

Test(hard_obstacles, walking_through_a_polygon_is_one_contact) {
    const throng_agent_def agents[] = {drifter(-8, 0, 1, 0), drifter(-8, 2.5, 150, 0)};
    FOR_EACH_TARGET (t) {
        throng_world_def def = world_def(t);
        def.algorithm = "none";
        throng_world *world = make_world(def, agents, 2);
        add_polygon(world, (const double[]){-4, -4, 4, -4, 4, 4, -4, 4}, 4);
        cr_expect_eq(run_out(world, 200).obstacle_collisions, 2, "%s", t->name);
        throng_world_destroy(world);
    }
}

Test(hard_obstacles, an_outline_may_touch_itself_but_not_cross_at_a_vertex) {
    const throng_obstacle_def crossed[] = {
        {(const double[]){-8, -6, 0, 0, 9, 8, 9, -8, 0, 0, -8, 6}, 6},
        {(const double[]){-8, -8, 9, 9, 9, -7, 0, 0, -8, 6}, 5},
        {(const double[]){0, 0, 1, 0, 1, 1, 0, 1, 0, 0, 1, 0, 1, 1, 0, 1}, 8}};
    throng_world *world = make_world(world_def(NULL), NULL, 0);
    for (size_t i = 0; i < COUNT(crossed); ++i)
        REFUSED(throng_world_add_obstacles(world, crossed + i, 1, NULL), "crosses itself");

    const double keyhole[] = {0, 0, 9, 0, 9, 9, 0, 9, 0, 0, 3, 3, 3, 6, 6, 6, 6, 3, 3, 3};
    add_polygon(world, keyhole, 10);
    const throng_agent_def in_the_hole = walker(4.5, 4.5, 20, 4.5);
    OK(throng_world_add_agents(world, &in_the_hole, 1, NULL));
    const throng_metrics m = run_out(world, 1000);
    cr_expect(m.stuck == 1 && m.obstacle_collisions == 0);
    throng_world_destroy(world);
}

Test(hard_obstacles, computed_vertices_need_only_agree_up_to_rounding) {
    throng_world *world = make_world(world_def(NULL), NULL, 0);
    for (size_t trial = 0; trial < 400; ++trial) {
        const xy turn = cexp(0.1 * (double)trial * I), centre = trial % 4 < 2 ? 0.3 : 5e5 + 5e6 * I;
        double vertices[16];
        for (size_t i = 0; i < 8; ++i) {
            const xy p = centre + turn * (trial % 2 ? 0.7 * (double)(i * 3 % 8)
                                                    : cexp(2 * M_PI * I * (double)i / 7));
            vertices[2 * i] = creal(p), vertices[2 * i + 1] = cimag(p);
        }
        add_polygon(world, vertices, 8);
        throng_obstacle_def kept;
        OK(throng_world_get_obstacle(world, trial, &kept));
        cr_assert_eq(kept.vertex_count, trial % 2 ? 2 : 7, "trial %zu", trial);
    }
    throng_world_destroy(world);
}

Test(hard_obstacles, a_wall_of_any_length_holds) {
    throng_agent_def agents[10];
    for (size_t i = 0; i < COUNT(agents); ++i) {
        const double x = 7.3 * (double)i;
        agents[i] = walker(x, 0.7 * x - 3, x + 1, 0.7 * x + 4);
        agents[i].radius = 0.05;
    }
    FOR_EACH_TARGET (t) {
        for (int power = 3; power <= 11; power += 4) {
            const double reach = pow(10, power);
            throng_world *world = make_world(world_def(t), agents, COUNT(agents));
            add_polygon(world, (const double[]){-reach, -0.7 * reach, reach, 0.7 * reach}, 2);
            const throng_metrics m = run_out(world, 200);
            cr_expect(m.arrived == 0 && m.obstacle_collisions == 0, "%s, 1e%d m", t->name, power);
            throng_world_destroy(world);
        }
    }
}

Test(hard_obstacles, one_added_against_an_agent_is_an_initial_overlap_once) {
    const throng_agent_def agent = drifter(-1.2, 0, 0, 0);
    throng_world *world = make_world(world_def(NULL), &agent, 1);
    OK(throng_world_step(world));
    add_polygon(world, square, 4);
    OK(throng_world_step(world));
    add_polygon(world, (const double[]){9, 0, 9, 1}, 2);
    const throng_metrics m = run_out(world, 2);
    cr_expect(m.initial_obstacle_overlaps == 1 && m.obstacle_collisions == 0 &&
              m.collided_agents == 1);
    throng_world_destroy(world);
}

Test(hard_obstacles, a_stuck_agent_goes_on_once_an_edit_frees_it) {
    const throng_agent_def agent = walker(-5, 0, 5, 0);
    for (int moved = 0; moved < 2; ++moved) {
        throng_world *world = make_world(world_def(NULL), &agent, 1);
        add_polygon(world, (const double[]){0, -1e9, 0, 1e9}, 2);
        cr_expect_eq(run_out(world, 5000).stuck, 1);
        OK(moved ? throng_world_set_state(world, NULL, 1, (const double[]){5, 40}, NULL)
                 : throng_world_remove_obstacles(world, (const throng_obstacle_id[]){0}, 1));
        cr_expect_eq(run_out(world, 5000).arrived, 1, "moved: %d", moved);
        throng_world_destroy(world);
    }
}

Test(hard_obstacles, an_agent_that_has_left_may_be_built_over_but_not_come_back_there) {
    const throng_agent_def agent = walker(-2, 0, 0, 0);
    throng_world_def def = world_def(NULL);
    def.leave_on_arrival = true;
    throng_world *world = make_world(def, &agent, 1);
    cr_expect_eq(run_out(world, 100).arrived, 1);
    add_polygon(world, square, 4);
    OK(throng_world_set_state(world, NULL, 1, (const double[]){0, 0.5}, NULL));
    OK(throng_world_set_goals(world, NULL, 1, agent.goal));
    REFUSED(throng_world_set_goals(world, NULL, 1, agent.position), "inside obstacle 0");
    throng_world_destroy(world);
}
