/* A swarm that is split among ranks gives what it does in one process. */
#include "tests/ranks/outcome.h"

SUITE(split);

#define SAME(source, steps, ...)                                                                   \
    expect_same_on_ranks((trial){source, SETTINGS(__VA_ARGS__), steps, NULL, false})
#define SAME_EVENTS(source, steps, ...)                                                            \
    expect_same_on_ranks((trial){source, SETTINGS(__VA_ARGS__), steps, NULL, true})

/* The halo leaves out a good part of the swarm, so it could have been too narrow. */
static void expect_partial_copies(outcome found, int agents, int steps) {
    cr_expect_gt(found.split.ghost_steps, 0);
    cr_expect_lt(found.split.ghost_steps, 2ULL * (unsigned)agents * (unsigned)steps);
    cr_expect_gt(found.split.handovers, 0);
}

Test(split, agents_cross_borders_and_touch_across_them) {
    const outcome found = SAME("crowd", 200, "agents", "4000", "density", "1.5");
    expect_partial_copies(found, 4000, 200);
    cr_expect_gt(found.metrics.collisions, 0);
}

Test(split, every_algorithm_in_the_plane_and_in_space) {
    throng_entry entry;
    for (int i = 0; throng_get_algorithm(i, &entry); ++i) {
        for (int dimensions = 2; dimensions <= 3; ++dimensions) {
            if (!throng_algorithm_works_in(i, dimensions)) continue;
            const outcome found =
                SAME("crowd", 30, "agents", "900", "algorithm", entry.name, "dimensions",
                     dimensions == 2 ? "2" : "3", "density", dimensions == 2 ? "1" : "0.15",
                     "agent_defaults.neighbor_dist", "1.5", "dt", "0.08");
            expect_partial_copies(found, 900, 30);
        }
    }
}

Test(split, on_every_back_end) {
    FOR_EACH_TARGET (t) {
        target on = *t;
        on.backend.threads = 2;
        const char *groups = "{\"a\": {\"algorithm\": \"social-force\", \"share\": 0.3},"
                             " \"b\": {\"algorithm\": \"hrvo\", \"share\": 0.3}}";
        trial what = {
            "pillars",
            SETTINGS("agents", "500", "agent_defaults.neighbor_dist", "2", "groups", groups), 40,
            NULL, false};
        const outcome alone = outcome_on(1, what);
        what.on = &on;
        const outcome split = outcome_on(3, what);
        cr_expect(!strcmp(split.text, alone.text), "%s: %s", on.name, split.error);
    }
}

Test(split, with_borders_of_any_size_on_every_back_end) {
    FOR_EACH_TARGET (t) {
        for (char agents[] = "40"; agents[1] < '4'; ++agents[1]) {
            const outcome split =
                outcome_on(2, (trial){"crowd", SETTINGS("agents", agents), 3, t, false});
            cr_expect_eq(split.status, THRONG_OK, "%s: %s", t->name, split.error);
        }
    }
}

Test(split, a_crowd_that_gathers_in_one_place_is_cut_anew) {
    const outcome found =
        SAME("bottleneck", 2000, "agents", "400", "agent_defaults.neighbor_dist", "2.5");
    cr_expect_gt(found.split.rebalances, 2);
    SAME("circle", 900, "agents", "150");
}

Test(split, agents_leave) {
    const outcome found = SAME("jam", 150, "agents", "1500", "on_arrival", "leave");
    cr_expect_gt(found.metrics.arrived, 10);
    cr_expect_eq(SAME("crowd", 3000, "agents", "60", "on_arrival", "leave").metrics.arrived, 60);
    SAME("crowd", 300, "agents", "900", "on_arrival", "idle");
}

Test(split, ranks_without_agents) {
    SAME_EVENTS("circle", 300, "agents", "2");
    SAME_EVENTS("circle", 50, "agents", "1", "agent_defaults.motion", "car");
    SAME(write_file("empty.json", "{\"agents\": []}"), 5, "seed", "1");
    const outcome found =
        SAME(write_file("heap.json", "{\"agents\": [{\"position\": [0, 0]},"
                                     " {\"position\": [0, 0]}, {\"position\": [0, 0]},"
                                     " {\"position\": [0, 0]}, {\"position\": [0, 0]}]}"),
             60, "seed", "1");
    cr_expect_eq(found.metrics.initial_overlaps, 10);
}

Test(split, sight_wider_than_a_part) {
    const outcome found = SAME("crowd", 60, "agents", "300", "agent_defaults.neighbor_dist", "1000",
                               "agent_defaults.max_neighbors", "120");
    cr_expect_eq(found.split.ghost_steps, 3ULL * 300 * 60);
}

Test(split, the_closest_pair_is_far_apart_and_on_two_ranks) {
    const char *path = write_file(
        "far.json",
        "{\"events\": {\"detections\": false}, \"agents\": [{\"position\": [0, -900]},"
        " {\"position\": [0, -200]}, {\"position\": [0, 100], \"pref_velocity\": [0, -1]},"
        " {\"position\": [0, 800]}]}");
    const outcome found = SAME(path, 100, "seed", "1");
    cr_expect_float_eq(found.metrics.min_separation, 289, 1e-3);
    cr_expect_float_eq(found.events.min_separation, 290, 1e-3);
    cr_expect_float_eq(found.events.max_separation, 1700, 1e-3);
}

Test(split, uneven_worlds) {
    SAME("clusters", 40, "agents", "1500");
    SAME("outlier", 40, "agents", "1000");
    SAME_EVENTS("mixed", 40, "agents", "1200", "agent_defaults.detection_radius", "2");
}

Test(split, routes_and_planned_paths) {
    expect_partial_copies(SAME("pillars", 150, "agents", "2500", "algorithm", "hrvo-library",
                               "agent_defaults.neighbor_dist", "2"),
                          2500, 150);
    SAME(THRONG_SCENARIO_DIR "/depot.scen", 400, "seed", "2");
    SAME(write_file("walled.json",
                    "{\"planner\": true, \"obstacles\": [{\"polygon\": [[4, -9], [9, -9], [9, 9], "
                    "[4, 9]]}],"
                    " \"agents\": [{\"position\": [0, 0], \"goal\": [6, 0], \"radius\": 0.2},"
                    " {\"position\": [0, 5], \"goal\": [6, 5]}]}"),
         3, "seed", "1");
    SAME("blocks", 300, "agents", "24", "planner", "true", "algorithm", "hrvo-library");
}

Test(split, memories_and_vehicles_move_house) {
    const char *groups =
        "{\"a\": {\"sensor\": \"noisy\", \"motion\": \"pid\", \"memory_depth\": 2, \"share\": 0.3},"
        " \"b\": {\"sensor\": \"interval\", \"motion\": \"car\", \"sample_frequency\": 3,"
        "         \"memory_size\": 14, \"color\": \"red\", \"share\": 0.3},"
        " \"c\": {\"algorithm\": \"power-law\", \"responsibility\": 0.2, \"share\": 0.2}}";
    const outcome found =
        SAME("crowd", 120, "agents", "1600", "density", "0.5", "groups", groups,
             "agent_defaults.detection_radius", "2.5", "agent_defaults.neighbor_dist", "3");
    expect_partial_copies(found, 1600, 120);
    SAME_EVENTS("crowd", 60, "agents", "500", "dimensions", "3", "density", "0.02",
                "agent_defaults.motion", "quadcopter", "agent_defaults.hit_box", "box",
                "agent_defaults.detection_radius", "3", "events.swept", "true");
    SAME("boids", 100, "agents", "1200", "agent_defaults.detection_radius", "4");
}

Test(split, events_come_in_their_order_with_their_poses) {
    const outcome found =
        SAME_EVENTS("crowd", 60, "agents", "1500", "algorithm", "none", "events.warning_distance",
                    "0.3", "agent_defaults.neighbor_dist", "1");
    expect_partial_copies(found, 1500, 60);
    cr_expect_gt(found.events.unique_collisions, 100);
    SAME_EVENTS("crowd", 3, "agents", "17000", "events.warning_distance", "0.2");
}

Test(split, waypoints_and_objects) {
    const outcome found = SAME_EVENTS(
        "crowd", 400, "agents", "600", "density", "0.3", "on_arrival", "leave", "algorithm",
        "hrvo-library", "agent_defaults.detection_radius", "2", "agent_defaults.neighbor_dist", "2",
        "events.warning_distance", "0.2", "waypoints",
        "[{\"position\": [-9, -9], \"radius\": 12}, {\"position\": [9, 9], \"radius\": 12}]",
        "objects", "[{\"radius\": 2, \"path\": [[0, -30, 0], [40, 30, 5]]}]");
    cr_expect_gt(found.events.waypoints_achieved, 600);
    cr_expect_gt(found.metrics.arrived, 10);
    SAME_EVENTS("concentric-ring", 300, "seed", "3");
    SAME_EVENTS("obstacle-track", 200, "seed", "1");
}

Test(split, meshes) {
    const trial what = {THRONG_SCENARIO_DIR "/airfield.json", NULL, 200, NULL, true};
    if (strstr(outcome_on(1, what).error, "cannot read meshes"))
        cr_skip_test("this build has no meshes");
    expect_same_on_ranks(what);
}

Test(split, memory_falls_with_the_ranks) {
    const trial what = {"crowd",
                        SETTINGS("agents", "40000", "agent_defaults.neighbor_dist", "1",
                                 "waypoints", "[{\"position\": [0, 0]}, {\"position\": [9, 0]}]"),
                        1, NULL, false};
    cr_expect_lt(outcome_on(8, what).split.most_bytes, 0.4 * outcome_on(2, what).split.most_bytes);
}

Test(split, a_halo_wider_than_the_parts_gives_a_warning) {
    const trial what = {"crowd", SETTINGS("agents", "20000", "agent_defaults.neighbor_dist", "500"),
                        0, NULL, false};
    cr_expect(strstr(outcome_on(3, what).text, "more ghosts than agents"));
}

Test(split, a_users_kernel_keeps_its_notes) {
    throng_device device;
    if (!throng_get_device(0, &device)) cr_skip_test("no OpenCL device");
    cr_expect_gt(SAME(THRONG_SCENARIO_DIR "/custom/veer.json", 150, "seed", "1").split.handovers,
                 0);
}

/* Fast, blind and short-sighted agents test the halo's width most. */
Test(split, random_scenes) {
    uint64_t state = 8;
    for (int scene = 0; scene < 24; ++scene) {
        static const char *const algorithms[] = {"none", "orca", "bvc", "social-force"};
        char values[6][24];
        const double drawn[] = {floor(uniform(&state, 5, 500)), exp(uniform(&state, -4, 0.5)),
                                exp(uniform(&state, -3, 0)),    exp(uniform(&state, -1, 2.5)),
                                exp(uniform(&state, -1, 2)),    uniform(&state, 0, 2)};
        for (size_t i = 0; i < COUNT(values); ++i)
            snprintf(values[i], sizeof *values, "%g", drawn[i]);
        const trial what = {
            "crowd",
            SETTINGS("agents", values[0], "density", values[1], "dt", values[2],
                     "agent_defaults.pref_speed", values[3], "agent_defaults.max_speed", values[3],
                     "agent_defaults.neighbor_dist", values[4], "events.warning_distance",
                     values[5], "events.detections", "false", "algorithm", algorithms[scene % 4],
                     "dimensions", scene % 3 ? "2" : "3"),
            40, NULL, true};
        const int ranks = 2 + scene % 7;
        const outcome alone = outcome_on(1, what), split = outcome_on(ranks, what);
        cr_expect_eq(alone.status, THRONG_OK, "%s", alone.error);
        cr_expect(!strcmp(split.text, alone.text), "scene %d\n%s\n%s", scene, split.text,
                  alone.text);
    }
}

static void expect_refusal_of(const char *source, const char *const *settings, const char *cause) {
    const outcome found = outcome_on(3, (trial){source, settings, 3, NULL, false});
    cr_expect_eq(found.status, THRONG_ERROR_INVALID_ARGUMENT);
    cr_expect(strstr(found.error, cause), "%s", found.error);
}

Test(split, refuses_by_name_on_every_rank) {
    expect_refusal_of("bottleneck", SETTINGS("coordination", "graph"),
                      "coordination cannot be split");
    expect_refusal_of("form-up", NULL, "formations cannot be split");
    expect_refusal_of("circle", SETTINGS("agent_defaults.behavior", "formation"), "formations");
    expect_refusal_of("crowd", SETTINGS("agents", "1001", "agent_defaults.sensor", "noisy"),
                      "detection with an unlimited radius");
}

Test(split, one_ranks_bad_agent_fails_all_under_its_own_id) {
    const char *path = write_file(
        "bad.json",
        "{\"agents\": [{\"position\": [9, 9]}, {\"position\": [8, 7]}, {\"position\": [0, 0]}],"
        " \"obstacles\": [{\"polygon\": [[-1, -1], [1, -1], [0, 1]]}]}");
    expect_refusal_of(path, NULL, "agent 2 at (0, 0) is inside obstacle 0");
}

static void stand_still(const throng_batch *) {}

static void try_edits_and_callbacks(const throng_ranks *ranks, void *) {
    throng_scenario *scenario;
    throng_world *world;
    OK(throng_scenario_open("circle", &scenario));
    OK(throng_scenario_build_split(scenario, NULL, ranks, &world, NULL));
    const throng_agent_def agent = walker(0, 0, 1, 1);
    throng_agent_id id = 0;
    REFUSED(throng_world_add_agents(world, &agent, 1, NULL), "cannot be edited");
    REFUSED(throng_world_set_goals(world, &id, 1, agent.goal), "cannot be edited");
    REFUSED(throng_world_get_neighbors(world, &id, 1, 1, &id), "cannot list neighbours");
    id = throng_world_agent_count(world);
    REFUSED(throng_world_get_state(world, &id, 1, NULL, NULL), "there is no agent");
    throng_world_destroy(world);

    OK(throng_scenario_add_algorithm(
        scenario, &(throng_algorithm_def){.name = "still", .step = stand_still}));
    OK(throng_scenario_set(scenario, "algorithm", "still"));
    REFUSED(throng_scenario_build_split(scenario, NULL, ranks, &world, NULL), "C callbacks");
    throng_scenario_destroy(scenario);
}

Test(split, refuses_edits_and_c_callbacks) { on_each_rank(2, try_edits_and_callbacks, NULL); }
