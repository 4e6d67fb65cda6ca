/* Waypoints, idling and waking. */
#include "tests/support/bodies.h"

SUITE(waypoints);

/* The waypoints that the agent touches, in order, as digits. */
static const char *visits_of(const event_list *events, throng_agent_id agent) {
    static char digits[16];
    size_t count = 0;
    for (const throng_event *event = events->items;
         event < events->items + events->count && count + 1 < sizeof digits; ++event)
        if (event->type == THRONG_WAYPOINT_REACHED && event->agent == agent)
            digits[count++] = (char)('0' + event->other.id);
    digits[count] = '\0';
    return digits;
}

Test(waypoints, priority_comes_first_then_distance_then_the_number) {
    FOR_EACH_TARGET (t) {
        throng_world *world = world_from(
            "{'agents': [{'name': 'a', 'position': [0, 0], 'goal': [-5, -9]}, {'position': [0, "
            "-30]}], 'waypoints': ["
            "{'position': [9, -3]}, {'position': [-4, 3], 'owners': ['a'], 'priority': 1},"
            "{'position': [0, 20], 'owners': [{'agent': 0, 'priority': 9}, {'agent': 1, "
            "'priority': -1}]},"
            "{'position': [6, 12], 'owners': [0], 'priority': 1}, {'position': [30, 30], 'owners': "
            "[1]}]}",
            t);
        event_list events;
        keep_events(world, &events);
        const throng_metrics m = run_out(world, 4000);
        cr_expect_str_eq(visits_of(&events, 0), "2310");
        cr_expect_str_eq(visits_of(&events, 1), "402");
        cr_expect(m.arrived == 2 && distance_of(pose_of(world, THRONG_AGENT, 0).position,
                                                (const double[]){-5, -9, 0}) < 0.1);
        cr_expect(fabs(m.extra_time) < 0.05 && m.extra_distance < 0.05, "%g s, %g m", m.extra_time,
                  m.extra_distance);
        cr_expect_eq(throng_world_get_event_stats(world).waypoint_share, 1);
        free(events.items);
        throng_world_destroy(world);
    }
    throng_world *world = world_from("{'agents': [{'position': [0, 0]}], 'waypoints': "
                                     "[{'position': [0, -3]}, {'position': [0, 3]}]}",
                                     NULL);
    OK(throng_world_step(world));
    cr_expect_lt(pose_of(world, THRONG_AGENT, 0).position[1], 0);
    throng_world_destroy(world);
}

Test(waypoints, a_target_is_kept_and_entering_again_is_no_new_achievement) {
    throng_world *world = world_from("{'agents': [{'position': [0, 0], 'waypoints': [[5, 0], [10, "
                                     "0], [0, 0.1]], 'heading': 0}], 'events': true}",
                                     NULL);
    OK(throng_world_step_many(world, 10));
    const throng_waypoint_def urgent = {
        .position = {5, 5}, .owners = &(throng_owner){0, 7}, .owner_count = 1};
    OK(throng_world_add_waypoints(world, &urgent, 1, NULL));
    OK(throng_world_step_many(world, 10));
    cr_expect_eq(pose_of(world, THRONG_AGENT, 0).position[1], 0);
    event_list events;
    keep_events(world, &events);
    cr_expect_eq(run_out(world, 1000).arrived, 1);
    cr_expect_str_eq(visits_of(&events, 0), "03102");
    cr_expect_eq(throng_world_get_event_stats(world).waypoints_achieved, 4);
    free(events.items);
    throng_world_destroy(world);
}

Test(waypoints, achievement_is_the_agents_own_belief) {
    throng_world *world;
    OK(build_scenario(
        "random-uniform", NULL,
        (const char *[]){"agents", "100", "dt", "0.05", "agent_defaults.range_noise", "0.3", NULL},
        &world));
    cr_expect_eq(run_out(world, 10000).arrived, 100);
    cr_expect_lt(throng_world_get_event_stats(world).waypoints_achieved, 50);
    throng_world_destroy(world);
}

static throng_agent_status status_of(throng_world *world, throng_agent_id id) {
    throng_agent_status status;
    OK(throng_world_get_statuses(world, &id, 1, &status));
    return status;
}

Test(waypoints, an_idle_agent_stands_wakes_and_cancels_the_time_out) {
    FOR_EACH_TARGET (t) {
        throng_world *world = world_from("{'on_arrival': 'idle', 'idle_timeout': 2, 'agents': "
                                         "[{'position': [-1.05, 0], 'waypoints': [[0, 0]]},"
                                         " {'position': [8, 0], 'waypoints': [[-8, 0]]}]}",
                                         t);
        OK(throng_world_step_many(world, 10));
        const throng_pose resting = pose_of(world, THRONG_AGENT, 0);
        const throng_metrics m = run_out(world, 1000);
        cr_expect(status_of(world, 0).idle &&
                  distance_of(pose_of(world, THRONG_AGENT, 0).position, resting.position) == 0);
        cr_expect(m.arrived == 2 && !m.collisions &&
                      fabs(0.1 * (double)steps_of(world) - m.makespan - 2) < 1e-9,
                  "%s", t->name);

        OK(throng_world_add_waypoints(world,
                                      &(throng_waypoint_def){.position = {0, 6},
                                                             .owners = &(throng_owner){0, 1},
                                                             .owner_count = 1},
                                      1, NULL));
        cr_expect(!status_of(world, 0).idle && !status_of(world, 0).arrived &&
                  status_of(world, 1).idle);
        const double makespan = run_out(world, 1000).makespan;
        cr_expect(makespan > m.makespan + 7 &&
                  fabs(0.1 * (double)steps_of(world) - makespan - 2) < 1e-9);
        throng_world_destroy(world);
    }
}

Test(waypoints, owners_come_and_go) {
    throng_world *world =
        world_from("{'algorithm': 'none', 'agents': [{'position': [0, 0]}, {'position': [0, 0]}],"
                   " 'waypoints': [{'position': [3, 0], 'owners': [0]}, {'position': [0, 30], "
                   "'owners': [0], 'priority': 1}]}",
                   NULL);
    OK(throng_world_step_many(world, 40));
    OK(throng_world_set_owners(world, 0, (const throng_owner[]){{1, 1}, {0, 5}}, 2));
    OK(throng_world_remove_waypoint(world, 1));
    cr_expect(status_of(world, 0).arrived && !status_of(world, 1).arrived);
    cr_expect(run_out(world, 100).arrived == 2 &&
              pose_of(world, THRONG_AGENT, 1).position[0] > 2.3);

    /* An id that is used again inherits nothing, but for what is open. */
    OK(throng_world_remove_agents(world, (const throng_agent_id[]){1}, 1));
    throng_agent_id id;
    const throng_agent_def newcomer = drifter(-5, 0, 0, 0);
    OK(throng_world_add_agents(world, &newcomer, 1, &id));
    OK(throng_world_step_many(world, 5));
    cr_expect_eq(pose_of(world, THRONG_AGENT, id).position[0], -5);
    OK(throng_world_set_owners(world, 0, NULL, 0));
    run_out(world, 200);
    cr_expect_gt(pose_of(world, THRONG_AGENT, id).position[0], 2.3);

    REFUSED(throng_world_set_owners(world, 0, (const throng_owner[]){{1, 1}}, 1), "no agent 1");
    REFUSED(throng_world_set_owners(world, 0, (const throng_owner[]){{0, 1}, {0, 2}}, 2), "twice");
    REFUSED(throng_world_remove_waypoint(world, 1), "no waypoint 1");
    throng_world_destroy(world);
}

Test(waypoints, are_reached_round_obstacles) {
    throng_world *world =
        world_from("{'agents': [{'position': [0, 0], 'waypoints': [[10, 0], [0, 1]]}],"
                   " 'obstacles': [{'polygon': [[4, -5], [6, -5], [6, 5], [4, 5]]}]}",
                   NULL);
    const throng_metrics m = run_out(world, 1000);
    cr_expect(m.arrived == 1 && !m.obstacle_collisions && m.makespan > 27);
    throng_world_destroy(world);
}
