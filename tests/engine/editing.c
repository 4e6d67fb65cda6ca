/* Changing a world between steps. */
#include "tests/support/support.h"

SUITE(editing);

enum { SITES = 300 };

/* Each agent drifts in its own row, so its position tells who it is and when it came. */
Test(editing, ids_keep_their_meaning_through_random_edits) {
    FOR_EACH_TARGET (t) {
        throng_world *world = make_world(world_def(t), NULL, 0);
        throng_agent_id ids[SITES];
        int born[SITES] = {0};
        uint64_t seed = 8;
        for (int step = 1; step <= 40; ++step) {
            size_t alive = 0;
            for (int site = 0; site < SITES; ++site) {
                if (uniform(&seed, 0, 1) < 0.1 && born[site]) {
                    OK(throng_world_remove_agents(world, ids + site, 1));
                    born[site] = 0;
                } else if (uniform(&seed, 0, 1) < 0.1 && !born[site]) {
                    throng_agent_def agent = drifter(0, 6 * site, 1, 0);
                    if (step > 20) agent.radius = uniform(&seed, 0.1, 1);
                    OK(throng_world_add_agents(world, &agent, 1, ids + site));
                    born[site] = step;
                }
                alive += born[site] != 0;
            }
            OK(throng_world_step(world));
            cr_assert_eq(throng_world_agent_count(world), alive);
            for (int site = 0; site < SITES; ++site) {
                double p[2];
                if (!born[site]) continue;
                OK(throng_world_get_state(world, ids + site, 1, p, NULL));
                if (p[1] != 6 * site || fabs(p[0] - 0.1 * (step + 1 - born[site])) > 1e-4)
                    cr_assert_fail("%s: site %d at step %d", t->name, site, step);
            }
        }
        throng_world_destroy(world);
    }
}

Test(editing, a_removed_agent_leaves_no_ghost_and_its_id_is_dead) {
    const throng_agent_def agents[] = {drifter(0, 0, 1, 0), drifter(2, 0, 0, 0),
                                       drifter(0, 30, 0, 0)};
    FOR_EACH_TARGET (t) {
        throng_world *world = make_world(world_def(t), agents, 2);
        const throng_agent_id twice[] = {1, 1};
        throng_agent_id added, all[2];
        OK(throng_world_remove_agents(world, twice, 2));
        OK(throng_world_add_agents(world, agents + 2, 1, &added));
        OK(throng_world_step_many(world, 40));
        double p[4];
        OK(throng_world_get_state(world, NULL, 2, p, NULL));
        OK(throng_world_get_ids(world, all, 2));
        cr_expect(fabs(p[0] - 4) < 1e-5 && p[1] == 0 && p[3] == 30, "%s", t->name);
        cr_expect(added != 1 && all[0] == 0 && all[1] == added &&
                  metrics_of(world).collisions == 0);
        REFUSED(throng_world_get_state(world, twice, 1, p, NULL), "no agent 1");
        throng_world_destroy(world);
    }
}

Test(editing, state_and_targets_can_be_written) {
    const throng_agent_def agents[] = {walker(5e5, 0, 5e5 + 1, 0), drifter(5e5, 20, 0, 0)};
    FOR_EACH_TARGET (t) {
        throng_world *world = make_world(world_def(t), agents, 2);
        cr_expect_eq(run_out(world, 100).arrived, 1);
        const throng_agent_id first = 0, second = 1;
        OK(throng_world_set_goals(world, &first, 1, agents[0].goal));
        cr_expect_eq(metrics_of(world).arrived, 1);

        OK(throng_world_set_state(world, &first, 1, (const double[]){5e5, -10},
                                  (const double[]){0, 0.5}));
        OK(throng_world_set_goals(world, &first, 1, (const double[]){5e5, -13}));
        OK(throng_world_set_pref_velocities(world, &second, 1, (const double[]){0.25, 0}));
        throng_agent_def now[2];
        OK(throng_world_get_agents(world, NULL, 2, now));
        cr_expect(now[0].velocity[1] == 0.5 && now[0].goal[1] == -13 &&
                  now[1].pref_velocity[0] == 0.25);
        cr_expect_eq(metrics_of(world).arrived, 0);

        OK(throng_world_step_many(world, 40));
        double p[4];
        OK(throng_world_get_state(world, NULL, 2, p, NULL));
        cr_expect(fabs(p[1] + 13) < 1e-4 && fabs(p[2] - 5e5 - 1) < 1e-4, "%s", t->name);
        cr_expect_float_eq(metrics_of(world).extra_time, 0, 1e-3);
        throng_world_destroy(world);
    }
}

Test(editing, metrics_keep_removed_agents_and_see_added_ones) {
    const throng_agent_def agents[] = {walker(0, 0, 1, 0), walker(0, 9, 3, 9),
                                       drifter(3, 9.5, 0, 0)};
    throng_world *world = make_world(world_def(NULL), agents, 2);
    const throng_metrics before = run_out(world, 100);
    const throng_agent_id first = 0;
    OK(throng_world_remove_agents(world, &first, 1));
    throng_metrics after = metrics_of(world);
    cr_expect(after.arrived == 2 && after.flowtime == before.flowtime &&
              after.energy == before.energy);

    OK(throng_world_add_agents(world, agents + 2, 1, NULL));
    after = run_out(world, 5);
    cr_expect(after.initial_overlaps == 1 && after.collisions == 0 && after.collided_agents == 2);
    throng_world_destroy(world);
}

Test(editing, defaults_follow_speed_and_the_largest_radius) {
    throng_agent_def agents[] = {throng_default_agent_def(), throng_default_agent_def()}, got[2];
    agents[1].position[0] = 50, agents[1].radius = 3, agents[1].pref_speed = 4;
    throng_world *world = make_world(world_def(NULL), agents, 2);
    OK(throng_world_get_agents(world, NULL, 2, got));
    cr_expect(got[0].max_speed == 2 && got[0].neighbor_dist == 7.5);
    cr_expect(got[1].max_speed == 8 && got[1].neighbor_dist == 22);
    const throng_agent_id large = 1;
    OK(throng_world_remove_agents(world, &large, 1));
    OK(throng_world_get_agents(world, NULL, 1, got));
    cr_expect_eq(got[0].neighbor_dist, 5);
    throng_world_destroy(world);
}

Test(editing, a_bad_call_names_its_cause_and_changes_nothing) {
    throng_agent_def agents[] = {walker(0, 0, 1, 0), walker(0, 5, 1, 5)};
    throng_world *world = make_world(world_def(NULL), agents, 2);
    const uint64_t hash = metrics_of(world).state_hash;
    agents[1].radius = -1;
    REFUSED(throng_world_add_agents(world, agents, 2, NULL), "agent 3: radius");
    agents[0].goal[1] = NAN;
    REFUSED(throng_world_add_agents(world, agents, 1, NULL), "goal");
    REFUSED(throng_world_set_state(world, NULL, 2, (const double[]){7, 7, 8, 8},
                                   (const double[]){0, 0, INFINITY, 0}),
            "agent 1: velocity");
    REFUSED(throng_world_set_goals(world, NULL, 1, agents[1].goal), "count");
    REFUSED(throng_world_remove_agents(world, (const throng_agent_id[]){0, 2}, 2), "no agent 2");
    REFUSED(throng_world_step_many(world, -1), "-1 steps");
    REFUSED(throng_world_step(NULL), "NULL");
    cr_expect(throng_world_agent_count(world) == 2 && metrics_of(world).state_hash == hash);
    throng_world_destroy(world);
}

Test(editing, a_world_that_cannot_be_is_refused) {
    throng_world *world;
    throng_world_def defs[6];
    for (size_t i = 0; i < COUNT(defs); ++i) defs[i] = throng_default_world_def();
    defs[0].time_step = 0;
    defs[1].algorithm = "ocra";
    defs[2].backend.name = "cuda";
    defs[3].backend.lanes = 5;
    defs[4].backend.device = 99;
    defs[5].agent_capacity = SIZE_MAX;
    const char *causes[] = {
        "time step", "did you mean \"orca\"", "back end \"cuda\"", "5 lanes", "", "memory"};
    for (size_t i = 0; i < COUNT(defs); ++i) {
        REFUSED(throng_world_create(defs + i, &world), causes[i]);
        cr_expect_null(world);
    }
}

enum { MANY = 13001, REMOVED = 7 };

typedef struct {
    double positions[2 * MANY], velocities[2 * MANY];
    throng_agent_status statuses[MANY];
} many_agents;

/* Each of them by a call of its own must give what the calls for all have given. */
static void expect_one_by_one(throng_world *world, const throng_agent_id *ids, size_t count,
                              const many_agents *all) {
    size_t wrong = 0, collided = 0;
    for (size_t i = 0; i < count; ++i) {
        double p[2], v[2];
        throng_agent_status status;
        OK(throng_world_get_state(world, ids + i, 1, p, v));
        OK(throng_world_get_statuses(world, ids + i, 1, &status));
        for (size_t axis = 0; axis < 2; ++axis)
            wrong +=
                p[axis] != all->positions[2 * i + axis] || v[axis] != all->velocities[2 * i + axis];
        wrong += status.collided != all->statuses[i].collided;
        collided += status.collided;
    }
    cr_expect(!wrong && collided && collided < count, "%zu wrong, %zu collided", wrong, collided);
}

Test(editing, threads_share_the_reading_of_many_agents) {
    static many_agents all;
    static throng_agent_id ids[MANY];
    throng_metrics metrics[2];
    for (int shared = 0; shared < 2; ++shared) {
        const target on = {{"simd", -1, shared ? 3 : 1, 0}, ""};
        throng_world *world;
        OK(build_scenario("crowd", &on,
                          (const char *[]){"agents", "13001", "algorithm", "none", NULL}, &world));
        OK(throng_world_step_many(world, 3));
        metrics[shared] = metrics_of(world);
        for (size_t count = MANY; shared && count >= MANY - REMOVED; count -= REMOVED) {
            OK(throng_world_get_ids(world, ids, count));
            for (int listed = 0; listed < 2; ++listed) {
                memset(&all, 0, sizeof all);
                OK(throng_world_get_state(world, listed ? ids : NULL, count, all.positions,
                                          all.velocities));
                OK(throng_world_get_statuses(world, listed ? ids : NULL, count, all.statuses));
                expect_one_by_one(world, ids, count, &all);
            }
            OK(throng_world_remove_agents(world, ids + 100, REMOVED));
        }
        throng_world_destroy(world);
    }
    cr_expect(metrics[0].state_hash == metrics[1].state_hash &&
              metrics[0].collided_agents == metrics[1].collided_agents);
}
