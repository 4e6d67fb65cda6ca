/* Placements, OpenMAS's scenarios, and the same bits from all features at once. */
#include "tests/support/scenarios.h"
#include "tests/support/bodies.h"

SUITE(openmas);

Test(openmas, each_scenario_with_goals_ends_with_all_arrived) {
    static const char *const names[] = {"concentric-ring",
                                        "concentric-angle",
                                        "concentric-sphere",
                                        "two-lines",
                                        "corridor",
                                        "formation-split",
                                        "obstacle-track",
                                        "waypoint-curve",
                                        "right-angle",
                                        "random-uniform",
                                        "boids"};
    for (size_t i = 0; i < COUNT(names); ++i) {
        throng_world *world;
        const int64_t steps = scenario_steps(names[i], (const char *[]){NULL}, &world);
        const throng_metrics m = run_out(world, steps);
        cr_expect(m.arrived == throng_world_agent_count(world) && !m.initial_overlaps &&
                      !m.initial_obstacle_overlaps && !m.obstacle_collisions,
                  "%s", names[i]);
        cr_expect(throng_world_get_event_stats(world).waypoint_share == 1 &&
                      !throng_world_get_warning(world, 0),
                  "%s", names[i]);
        throng_world_destroy(world);
    }
}

Test(openmas, each_scenario_has_its_stated_agents_and_the_open_ones_take_many) {
    throng_entry generator;
    for (int g = 0; throng_get_generator(g, &generator); ++g) {
        if (!strstr(generator.summary, "OpenMAS")) continue;
        throng_world *world;
        const size_t count = strtoul(generator.default_text, NULL, 10);
        OK(build_scenario(generator.name, NULL, (const char *[]){"dimensions", "3", NULL}, &world));
        cr_expect_eq(throng_world_agent_count(world), count, "%s", generator.name);
        throng_world_destroy(world);
        const throng_status status =
            build_scenario(generator.name, NULL, (const char *[]){"agents", "2000", NULL}, &world);
        if (count < 10) {
            REFUSED(status, "fixes its agents");
            continue;
        }
        OK(status);
        OK(throng_world_step_many(world, 3));
        if (!strstr(generator.name, "random"))
            cr_expect(!metrics_of(world).initial_overlaps &&
                          !metrics_of(world).initial_obstacle_overlaps,
                      "%s", generator.name);
        throng_world_destroy(world);
    }
}

static void place(const char *rule, size_t count, throng_pose *poses) {
    char text[512];
    snprintf(text, sizeof text,
             "{'dimensions': 3, 'metrics': false, 'agents': [{'placement': {'count': %zu, %s}}]}",
             count, rule);
    throng_world *world = world_from(text, NULL);
    cr_assert_eq(throng_world_agent_count(world), count);
    for (size_t i = 0; i < count; ++i) poses[i] = pose_of(world, THRONG_AGENT, i);
    throng_world_destroy(world);
}

static void expect_near(const double *found, double x, double y, double z) {
    cr_expect_lt(distance_of(found, (const double[]){x, y, z}), 1e-5,
                 "(%g, %g, %g) is not (%g, %g, %g)", found[0], found[1], found[2], x, y, z);
}

Test(openmas, regular_placements_follow_their_rules) {
    throng_pose poses[61];
    place("'type': 'arc', 'center': [1, 2, 3], 'start_angle': 0.3, 'speed': 2", 3, poses);
    const double angle = M_PI + 0.3 - 2 * M_PI / 5;
    expect_near(poses[2].position, 1 + 10 * cos(angle), 2 + 10 * sin(angle), 3);
    expect_near(poses[2].velocity, -2 * cos(angle), -2 * sin(angle), 0);
    cr_expect_float_eq(heading_of(poses + 2), angle - M_PI, 1e-6);
    place("'type': 'ring', 'axis': [2, 0, 0], 'radius': 4", 4, poses);
    expect_near(poses[1].position, 0, 0, 4);
    place("'type': 'line', 'from': [1, 1, 1], 'to': [1, 7, 4], 'heading': 1, 'speed': 1", 4, poses);
    expect_near(poses[1].position, 1, 3, 2);
    expect_near(poses[3].position, 1, 7, 4);
    expect_near(poses[3].velocity, cos(1), sin(1), 0);
    place("'type': 'helix'", 6, poses);
    expect_near(poses[0].position, 0, 10, 0);
    expect_near(poses[5].position, 10, -10, 0);

    place("'type': 'disc', 'spacing': 2", 61, poses);
    for (int i = 0; i < 61; ++i)
        cr_expect_float_eq(norm_of(poses[i].position),
                           i < 6    ? 2
                           : i < 18 ? 4
                           : i < 36 ? 6
                                    : 8,
                           1e-5);
    place("'type': 'disc'", 19, poses);
    expect_near(poses[18].position, 0, 0, 0);
}

Test(openmas, spheres_and_random_placements_are_even) {
    enum { COUNT = 4000 };
    static const struct {
        const char *rule;
        double deviation, speed;
    } cases[] = {{"'type': 'sphere'", 5.7735, 0},
                 {"'type': 'random-sphere'", 5.7735, 0},
                 {"'type': 'uniform'", 5.7735, 0.57735},
                 {"'type': 'normal', 'position_gain': 3", 3, 1}};
    static throng_pose poses[COUNT];
    for (size_t c = 0; c < COUNT(cases); ++c) {
        place(cases[c].rule, COUNT, poses);
        for (int axis = 0; axis < 3; ++axis) {
            double mean = 0, variance = 0, speed_variance = 0;
            for (int i = 0; i < COUNT; ++i) {
                mean += poses[i].position[axis] / COUNT;
                variance += pow(poses[i].position[axis], 2) / COUNT;
                speed_variance += pow(poses[i].velocity[axis], 2) / COUNT;
            }
            cr_expect(fabs(mean) < 0.06 * cases[c].deviation &&
                          fabs(sqrt(variance) / cases[c].deviation - 1) < 0.05 &&
                          fabs(sqrt(speed_variance) - cases[c].speed) < 0.05,
                      "%s", cases[c].rule);
        }
        if (c < 2) cr_expect_float_eq(norm_of(poses[7].position), 10, 1e-5);
    }
}

Test(openmas, scatter_moves_starts_waypoints_and_velocities) {
    enum { COUNT = 2000 };
    throng_world *worlds[2];
    for (int i = 0; i < 2; ++i)
        OK(build_scenario("concentric-ring", NULL,
                          (const char *[]){"agents", "2000", i ? "scatter" : NULL, "0.2",
                                           "velocity_scatter", "0.5", NULL},
                          worlds + i));
    double variances[3] = {0};
    for (uint64_t id = 0; id < COUNT; ++id) {
        const throng_pose plain = pose_of(worlds[0], THRONG_AGENT, id),
                          moved = pose_of(worlds[1], THRONG_AGENT, id);
        variances[0] += pow(distance_of(plain.position, moved.position), 2) / (2 * COUNT);
        variances[1] += pow(distance_of(pose_of(worlds[0], THRONG_WAYPOINT, id).position,
                                        pose_of(worlds[1], THRONG_WAYPOINT, id).position),
                            2) /
                        (2 * COUNT);
        variances[2] += pow(norm_of(moved.velocity), 2) / (2 * COUNT);
    }
    for (int i = 0; i < 3; ++i)
        cr_expect_float_eq(sqrt(variances[i]) / (i < 2 ? 0.2 : 0.5), 1, 0.05);
    for (int i = 0; i < 2; ++i) throng_world_destroy(worlds[i]);
}

Test(openmas, bad_lists_are_refused_with_their_place) {
    static const char *const cases[][2] = {
        {"'agents': [{'position': [0, 0]}, {'placement': {'type': 'sphere', 'count': 3}}]",
         "agents[1]: placement: this sphere leaves the plane"},
        {"'agents': [{'placement': {'type': 'ring', 'count': 3, 'spacing': 1}}]",
         "unknown key \"spacing\""},
        {"'agents': [{'placement': {'type': 'ring', 'count': 3}}, {'position': [0, 0], 'radius': "
         "-1}]",
         "agents[1]: radius"},
        {"'agents': [{'position': [0, 0]}], 'waypoints': [{'position': [1, 1], 'owners': [1]}]",
         "waypoints[0]: an agent must be a name, or an id below 1"},
        {"'agents': [{'position': [0, 0], 'waypoints': [1, 1]}]", "each of its waypoints"},
        {"'agents': [], 'objects': [{'position': [0, 0, 1]}]", "objects[0]: position has a z"},
        {"'agents': [], 'objects': [{'path': [[2, 0, 0], [1, 1, 1]]}]", "must rise"},
        {"'agents': [], 'objects': [{'position': [0, 0], 'half_extents': [3, 4], 'radius': 2}]",
         "at least 5"},
        {"'agents': [], 'events': {'warning': 1}", "warning_distance"}};
    for (size_t i = 0; i < COUNT(cases); ++i) {
        char text[256];
        throng_world *world;
        snprintf(text, sizeof text, "{%s}", cases[i][0]);
        REFUSED(try_text(text, NULL, &world), cases[i][1]);
    }
}

static void check_everywhere(int dimensions, const char *groups) {
    static const int threads[] = {2, 3, 7, 1};
    char text[2048];
    snprintf(text, sizeof text,
             "{'generator': 'crowd', 'agents': 400, 'density': 0.6, 'dimensions': %d, "
             "'on_arrival': '%s', 'events': {'warning_distance': 0.3, 'swept': true},"
             " 'agent_defaults': {'detection_radius': 2.5, 'goal_radius': 2}, 'groups': {%s,"
             " 'a': {'share': 0.1, 'sensor': 'noisy', 'sample_frequency': 3, 'motion': "
             "'kinematic', 'algorithm': 'hrvo'},"
             " 'b': {'share': 0.1, 'sensor': 'interval', 'memory_size': 14, 'max_neighbors': 4, "
             "'angle_noise': 0.1, 'algorithm': 'interval', 'motion': 'pid'},"
             " 'c': {'share': 0.1, 'behavior': 'boids', 'motion': 'aeroplane', 'radius': 0.1, "
             "'hit_box': 'box', 'algorithm': 'vector-sharing'},"
             " 'd': {'share': 0.1, 'behavior': 'formation', 'motion': 'double-integrator', "
             "'algorithm': 'bvc', 'detection_radius': 1},"
             " 'e': {'share': 0.1, 'algorithm': 'power-law', 'detection_radius': 'unlimited'}},"
             " 'objects': [{'position': [3, 0, 0], 'half_extents': [2, 1, 1], 'spin': 0.3}, "
             "{'position': [-9, 3, 0], 'half_extents': [1, 1, 1], 'velocity': [2, 0, 0]},"
             " {'position': [0, -4, 0]}], 'waypoints': [{'placement': {'type': 'ring', 'count': "
             "300, 'radius': 4}, 'owners': 'each', 'radius': 2}]}",
             dimensions, dimensions == 2 ? "idle" : "leave", groups);
    throng_metrics expected = {0};
    throng_event_stats expected_events = {0};
    int turn = 0;
    FOR_EACH_TARGET (t) {
        target on = *t;
        on.backend.threads = threads[turn % 4];
        throng_world *world = world_from(text, &on);
        OK(throng_world_step_many(world, 80));
        const throng_metrics m = metrics_of(world);
        const throng_event_stats events = throng_world_get_event_stats(world);
        if (!turn++) expected = m, expected_events = events;
        cr_expect(m.state_hash == expected.state_hash &&
                      m.obstacle_collisions == expected.obstacle_collisions &&
                      m.extra_time == expected.extra_time,
                  "%s", t->name);
        cr_expect(events.total == expected_events.total &&
                      events.min_separation == expected_events.min_separation &&
                      events.max_separation == expected_events.max_separation,
                  "%s", t->name);
        throng_world_destroy(world);
    }
    cr_expect(expected.arrived > 20 && expected.obstacle_collisions);
}

Test(openmas, all_features_give_the_same_bits_in_the_plane) {
    check_everywhere(
        2, "'x': {'share': 0.1, 'motion': 'car', 'algorithm': 'hrvo-library'}, 'y': {'share': 0.1, "
           "'motion': 'unicycle'}, 'z': {'share': 0.1, 'motion': 'differential-drive'}");
}

Test(openmas, all_features_give_the_same_bits_in_space) {
    check_everywhere(3, "'x': {'share': 0.1, 'motion': 'quadcopter'}, 'y': {'share': 0.1, "
                        "'motion': 'ar-drone-rotors', 'sensor': 'noisy'}");
}
