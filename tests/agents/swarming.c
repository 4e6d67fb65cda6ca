/* Formations and boids. */
#include "tests/support/bodies.h"

SUITE(swarming);

enum { AGENTS = 6, LINKS = AGENTS * (AGENTS - 1) / 2 };

static double logged(throng_world *world) {
    double values[64], sum = 0;
    const size_t count = throng_world_agent_count(world);
    cr_assert_str_eq(throng_world_get_channel_name(world, 0), "lyapunov");
    OK(throng_world_get_channel(world, 0, NULL, count, values));
    for (size_t i = 0; i < count; ++i) sum += values[i];
    return sum;
}

/* Each link counts for both its agents. */
static double lyapunov_of(throng_world *world, const throng_link *links) {
    double sum = 0;
    for (const throng_link *link = links; link < links + LINKS; ++link) {
        const throng_pose from = pose_of(world, THRONG_AGENT, link->from),
                          to = pose_of(world, THRONG_AGENT, link->to);
        double p[3], along = 0;
        for (int axis = 0; axis < 3; ++axis)
            along += (p[axis] = to.position[axis] - from.position[axis]) * link->vector[axis] /
                     link->distance;
        sum += link->law == THRONG_KEEP_DISTANCE
                   ? pow(pow(norm_of(p), 2) - pow(link->distance, 2), 2)
               : link->law == THRONG_KEEP_OFFSET ? pow(distance_of(p, link->vector), 2)
                                                 : pow(norm_of(p), 2) - along * along;
    }
    return 2 * sum;
}

static throng_world *form_up(throng_world_def def, throng_law law, throng_link *links) {
    uint64_t seed = 11;
    throng_agent_def agents[AGENTS];
    double shape_at[AGENTS][3];
    for (int i = 0; i < AGENTS; ++i) {
        shape_at[i][0] = 4 * cos(i), shape_at[i][1] = 4 * sin(i),
        shape_at[i][2] = def.dimensions == 3 ? 3 * (i % 2) + i / 4.0 : 0;
        agents[i] = throng_default_agent_def();
        agents[i].equipment.behavior = "formation";
        for (int axis = 0; axis < def.dimensions; ++axis)
            agents[i].position[axis] = 1.5 * shape_at[i][axis] + uniform(&seed, -1.5, 1.5);
    }
    throng_link *link = links;
    for (int i = 0; i < AGENTS; ++i) {
        for (int j = 0; j < i; ++j, ++link) {
            *link = (throng_link){(throng_agent_id)i,
                                  (throng_agent_id)j,
                                  law,
                                  distance_of(shape_at[i], shape_at[j]),
                                  {0},
                                  1};
            for (int axis = 0; axis < 3; ++axis)
                link->vector[axis] = shape_at[j][axis] - shape_at[i][axis];
        }
    }
    throng_world *world = make_world(def, agents, AGENTS);
    OK(throng_world_set_links(world, links, LINKS));
    return world;
}

Test(swarming, formations_converge_with_a_falling_lyapunov_value) {
    for (int round = 0; round < 12; ++round) {
        throng_world_def def = world_def(NULL);
        def.algorithm = "none", def.dimensions = 2 + round % 2,
        def.time_step = round / 2 % 2 ? 2 : 0.1;
        throng_link links[LINKS];
        throng_world *world = form_up(def, (throng_law)(round / 4), links);
        const double first = lyapunov_of(world, links);
        double before = first;
        for (int step = 0; step < 3000 && before > first * 1e-7; ++step) {
            OK(throng_world_step(world));
            cr_assert_float_eq(logged(world), before, before * 2e-2, "round %d", round);
            const double now = lyapunov_of(world, links);
            cr_assert_lt(now, before, "round %d, step %d", round, step);
            before = now;
        }
        cr_expect_leq(before, first * 1e-7, "round %d", round);
        throng_world_destroy(world);
    }
}

Test(swarming, a_formation_runs_ahead_of_any_algorithm) {
    throng_entry algorithm;
    for (int i = 0; throng_get_algorithm(i, &algorithm); ++i) {
        char text[512];
        snprintf(text, sizeof text,
                 "{'algorithm': '%s', 'agent_defaults': {'behavior': 'formation'}, 'agents': "
                 "[{'position': [0, 0]}, {'position': [6, 0.3]}],"
                 " 'links': [{'from': 0, 'to': 1, 'offset': [-6, 0]}]}",
                 algorithm.name);
        throng_world *world = world_from(text, NULL);
        OK(throng_world_step_many(world, 600));
        cr_expect(logged(world) < 1e-4 &&
                      (metrics_of(world).min_separation < -0.5) == !strcmp(algorithm.name, "none"),
                  "%s", algorithm.name);
        throng_world_destroy(world);
    }
}

Test(swarming, without_links_all_keep_one_distance_and_never_idle) {
    throng_world *world = world_from("{'on_arrival': 'idle', 'agent_defaults': {'behavior': "
                                     "'formation', 'formation_distance': 3},"
                                     " 'agents': [{'position': [0, 0], 'goal': [0, 0]}, "
                                     "{'position': [9, 0]}, {'position': [0, 7]}]}",
                                     NULL);
    OK(throng_world_step_many(world, 300));
    for (uint64_t i = 0; i < 3; ++i)
        cr_expect_float_eq(distance_of(pose_of(world, THRONG_AGENT, i).position,
                                       pose_of(world, THRONG_AGENT, (i + 1) % 3).position),
                           3, 1e-3);
    cr_expect_gt(norm_of(pose_of(world, THRONG_AGENT, 0).position), 1);
    REFUSED(throng_world_set_links(world, &(throng_link){.from = 1, .to = 1}, 1), "itself");
    throng_world_destroy(world);
    REFUSED(try_text("{'agents': [{'position': [0, 0]}, {'position': [9, 0]}], 'links': [{'from': "
                     "0, 'to': 1, 'distance': 2}]}",
                     NULL, &world),
            "behavior");
}

Test(swarming, a_boid_follows_the_weighted_sum) {
    throng_world *world =
        world_from("{'algorithm': 'none', 'agent_defaults': {'behavior': 'boids', "
                   "'separation_weight': 0.1, 'alignment_weight': 5, 'cohesion_weight': 1, "
                   "'migration_weight': 0.2, 'detection_radius': 9},"
                   " 'agents': [{'position': [0, 0], 'velocity': [1, 0], 'goal': [0, -10]}, "
                   "{'position': [3, 4], 'velocity': [1, 1]}, {'position': [-2, 0]},"
                   " {'position': [90, 0], 'velocity': [0, -0.5]}]}",
                   NULL);
    OK(throng_world_step(world));
    const double sum[] = {0.1 * (1 - 0.6) + 5 * -0.5 + 0.5, 0.1 * -0.8 + 5 * 0.5 + 2 - 2};
    const throng_pose first = pose_of(world, THRONG_AGENT, 0),
                      alone = pose_of(world, THRONG_AGENT, 3);
    for (int axis = 0; axis < 2; ++axis)
        cr_expect_float_eq(first.velocity[axis], sum[axis] / hypot(sum[0], sum[1]), 1e-6);
    cr_expect(alone.velocity[0] == 0 && alone.velocity[1] == -1);
    throng_world_destroy(world);
}

Test(swarming, boids_gather_and_on_the_way_to_a_waypoint_align) {
    for (int migrates = 0; migrates < 2; ++migrates) {
        throng_world *world;
        OK(build_scenario("random-normal", NULL,
                          (const char *[]){"agent_defaults.behavior", "boids",
                                           "agent_defaults.max_turn_rate", "2", "dt", "0.1",
                                           migrates ? "waypoints" : NULL,
                                           "[{\"position\": [200, 0, 0]}]", NULL},
                          &world));
        OK(throng_world_step(world));
        const double first = logged(world);
        OK(throng_world_step_many(world, 600));
        cr_expect_lt(logged(world), first / (migrates ? 50 : 4));
        const throng_pose one = pose_of(world, THRONG_AGENT, 0);
        for (uint64_t id = 1; !migrates && id < 10; ++id)
            cr_expect_lt(distance_of(pose_of(world, THRONG_AGENT, id).position, one.position), 12);
        throng_world_destroy(world);
    }
}

Test(swarming, a_link_that_is_not_seen_is_warned_of_and_one_that_is_cut_pulls_no_more) {
    throng_world *world = world_from(
        "{'agent_defaults': {'behavior': 'formation', 'max_neighbors': 2}, 'agents': "
        "[{'placement': {'type': 'line', 'count': 4, 'to': [15, 0]}}],"
        " 'links': [{'from': 0, 'to': 1, 'distance': 5}, {'from': 1, 'to': 2, 'distance': 5}, "
        "{'from': 2, 'to': 3, 'distance': 5}, {'from': 0, 'to': 3, 'distance': 15}]}",
        NULL);
    cr_expect_null(throng_world_get_warning(world, 0));
    OK(throng_world_step(world));
    cr_expect(strstr(throng_world_get_warning(world, 0), "1 of 4 links"));
    OK(throng_world_remove_agents(world, (const throng_agent_id[]){1, 3}, 2));
    OK(throng_world_step_many(world, 50));
    cr_expect(pose_of(world, THRONG_AGENT, 2).position[0] == 10 &&
              !throng_world_get_warning(world, 0));
    throng_world_destroy(world);
}
