/* Edits of a running world that has sensors, vehicles, waypoints and events. */
#include "tests/support/bodies.h"

SUITE(edits);

static void add_far_object(throng_world *world) {
    throng_object_def object = throng_default_object_def();
    object.start.position[0] = 1e4;
    OK(throng_world_add_objects(world, &object, 1, NULL));
}

Test(edits, what_is_added_far_away_changes_nobody) {
    static const char *const pair =
        "{'agent_defaults': {'sample_frequency': 0.1, 'detection_radius': 20, 'motion': 'pid', "
        "'integral_gain': 0.5, 'max_turn_rate': 3},"
        " 'agents': [{'position': [-4, 0], 'goal': [4, 0]}, {'position': [4, 0.1], 'goal': [-4, "
        "3]}]}";
    throng_agent_def car = walker(1e3, 0, 1e3, 9);
    car.equipment.motion = "car";
    FOR_EACH_TARGET (t) {
        throng_pose poses[3];
        for (int edit = 0; edit < 3; ++edit) {
            throng_world *world = world_from(pair, t);
            OK(throng_world_step_many(world, 2));
            if (edit == 1) add_far_object(world);
            if (edit == 2) OK(throng_world_add_agents(world, &car, 1, NULL));
            OK(throng_world_step_many(world, 40));
            poses[edit] = pose_of(world, THRONG_AGENT, 0);
            cr_expect_eq(distance_of(poses[edit].position, poses->position), 0, "%s, edit %d",
                         t->name, edit);
            throng_world_destroy(world);
        }
    }
}

Test(edits, a_new_agent_is_not_remembered_in_a_removed_ones_place) {
    throng_world *world =
        world_from("{'agent_defaults': {'sample_frequency': 0.1}, 'agents': [{'position': [0, 0]}, "
                   "{'position': [3, 0]}, {'position': [0, 3]}]}",
                   NULL);
    OK(throng_world_step(world));
    const throng_agent_def newcomer = drifter(-9, 0, 0, 0);
    OK(throng_world_remove_agents(world, (const throng_agent_id[]){1}, 1));
    OK(throng_world_add_agents(world, &newcomer, 1, NULL));
    OK(throng_world_step(world));
    throng_observation seen[2];
    size_t count;
    OK(throng_world_get_observations(world, 0, seen, 2, &count));
    cr_expect(count == 1 && seen->body.id == 2);
    throng_world_destroy(world);
}

Test(edits, names_outlive_their_agents) {
    throng_world *world = world_from(
        "{'agents': [{'position': [0, 0]}, {'name': 'scout', 'position': [3, 0]}]}", NULL);
    throng_agent_def agents[2];
    throng_agent_id ids[2];
    OK(throng_world_get_agents(world, NULL, 2, agents));
    OK(throng_world_clear_agents(world));
    OK(throng_world_add_agents(world, agents, 2, ids));
    for (int i = 0; i < 2; ++i) {
        throng_label label;
        OK(throng_world_get_label(world, (throng_body){THRONG_AGENT, ids[i]}, &label));
        cr_expect_str_eq(label.name, i ? "scout" : "alpha001");
    }
    throng_world_destroy(world);
}

Test(edits, only_a_real_turn_of_a_box_ends_its_conditions) {
    throng_world *world =
        world_from("{'algorithm': 'none', 'events': true, 'agents': [{'position': [0, 0], "
                   "'hit_box': 'box'}, {'position': [0.5, 0]}]}",
                   NULL);
    for (int step = 0; step < 6; ++step) {
        const double attitudes[] = {1, 0, 0, step == 5, 1, 0, 0, step};
        OK(throng_world_set_attitudes(world, NULL, 2, attitudes));
        OK(throng_world_step(world));
        cr_expect_eq(throng_world_get_event_stats(world).unique_collisions, step < 5 ? 1 : 2);
    }
    throng_world_destroy(world);
}

Test(edits, a_waypoint_that_was_removed_still_counts_and_one_that_is_left_bars_a_velocity) {
    throng_world *world = world_from(
        "{'events': true, 'agents': [{'position': [0, 0], 'waypoints': [[1, 0], [90, 0]]}]}", NULL);
    OK(throng_world_step_many(world, 10));
    OK(throng_world_remove_waypoint(world, 0));
    REFUSED(throng_world_set_pref_velocities(world, NULL, 1, (const double[]){0, 1}),
            "still has waypoints");
    cr_expect_eq(throng_world_get_event_stats(world).waypoint_share, 0.5);
    OK(throng_world_remove_waypoint(world, 1));
    OK(throng_world_set_pref_velocities(world, NULL, 1, (const double[]){0, 1}));
    OK(throng_world_step(world));
    cr_expect_eq(pose_of(world, THRONG_AGENT, 0).velocity[1], 1);
    throng_world_destroy(world);
}

static throng_agent_def random_agent(uint64_t *seed) {
    static const char *const motions[] = {"holonomic", "kinematic", "car"};
    throng_agent_def agent = drifter(uniform(seed, -9, 9), uniform(seed, -9, 9), 0, 0);
    agent.equipment.motion = motions[(int)uniform(seed, 0, 2.1)];
    agent.equipment.detection_radius = 3;
    if (uniform(seed, 0, 1) < 0.3)
        agent.equipment.sensor = "noisy", agent.equipment.sample_frequency = 2;
    if (uniform(seed, 0, 1) < 0.03) agent.radius = 9, agent.responsibility = 0.2;
    if (uniform(seed, 0, 1) < 0.05) agent.equipment.hit_box = "box";
    return agent;
}

static void edit_at_random(throng_world *world, uint64_t *seed) {
    throng_agent_id ids[200];
    const size_t count = throng_world_agent_count(world),
                 waypoints = throng_world_waypoint_count(world);
    OK(throng_world_get_ids(world, ids, count));
    const throng_owner owner = {ids[(size_t)uniform(seed, 0, (double)count)], 1};
    const uint64_t number = (uint64_t)uniform(seed, 0, (double)waypoints);
    const throng_agent_def agent = random_agent(seed);
    throng_waypoint_def point = {.position = {agent.position[0], agent.position[1]},
                                 .radius = 2,
                                 .owners = &owner,
                                 .owner_count = 1},
                        old;
    const bool exists = throng_world_get_waypoint(world, number, &old) == THRONG_OK;
    switch ((int)uniform(seed, 0, 8.05)) {
    case 0: OK(throng_world_add_agents(world, &agent, 1, NULL)); break;
    case 1: OK(throng_world_remove_agents(world, &owner.agent, 1)); break;
    case 2: OK(throng_world_set_state(world, &owner.agent, 1, agent.position, NULL)); break;
    case 3:
        OK(throng_world_set_attitudes(world, &owner.agent, 1,
                                      (const double[]){1, 0, 0, agent.position[0]}));
        break;
    case 4: OK(exists ? throng_world_remove_waypoint(world, number) : THRONG_OK); break;
    case 5: OK(exists ? throng_world_set_owners(world, number, &owner, 1) : THRONG_OK); break;
    case 8: add_far_object(world); break;
    default: OK(throng_world_add_waypoints(world, &point, 1, NULL));
    }
}

static uint64_t run_edited(const target *on, uint64_t seed) {
    throng_agent_def agents[50];
    throng_world_def def = world_def(on);
    def.leave_on_arrival = seed % 2;
    for (size_t i = 0; i < COUNT(agents); ++i) agents[i] = random_agent(&seed);
    throng_world *world = make_world(def, agents, COUNT(agents));
    OK(throng_world_watch_events(world, &(throng_events_def){0.5, false, 1}));
    for (int round = 0; round < 150; ++round) {
        edit_at_random(world, &seed);
        if (round % 3 == 0) OK(throng_world_step(world));
    }
    const uint64_t hash = metrics_of(world).state_hash;
    OK(throng_world_remove_agents(world, NULL, throng_world_agent_count(world)));
    const throng_event_stats stats = throng_world_get_event_stats(world);
    for (int type = THRONG_DETECTION; type < THRONG_DETECTION_END; ++type)
        cr_expect_eq(stats.counts[type], stats.counts[type + 4], "%s", throng_event_name(type));
    throng_world_destroy(world);
    return hash + stats.total;
}

Test(edits, at_random_end_every_condition_and_give_the_same_bits) {
    for (uint64_t seed = 1; seed <= 8; ++seed) {
        const uint64_t expected = run_edited(NULL, seed);
        FOR_EACH_TARGET (t)
            cr_expect_eq(run_edited(t, seed), expected, "%s, seed %d", t->name, (int)seed);
    }
}
