/* Coordination in a swarm: what it buys at a door, and that it changes nothing else. */
#include "tests/support/scenarios.h"

SUITE(yielding);

enum { LONG_ENOUGH = 20000 };

static throng_world *make_doorway(const target *on, const char *coordination, const char *seed,
                                  const char *key, const char *value) {
    throng_world *world;
    OK(build_scenario("bottleneck", on,
                      (const char *[]){"agents", "40", "oncoming", "0.5", "door", "0.8", "seed",
                                       seed, "coordination", coordination, key, value, NULL},
                      &world));
    return world;
}

static throng_metrics finish(throng_world *world) {
    throng_progress progress;
    OK(throng_world_run(world, LONG_ENOUGH, &progress));
    cr_expect(progress.settled);
    const throng_metrics metrics = metrics_of(world);
    throng_world_destroy(world);
    return metrics;
}

static uint64_t hash_after(throng_world *world, int64_t steps) {
    OK(throng_world_step_many(world, steps));
    const uint64_t hash = metrics_of(world).state_hash;
    throng_world_destroy(world);
    return hash;
}

Test(yielding, gets_more_through_a_jammed_door_with_no_more_contacts) {
    static const char *const seeds[] = {"201", "202", "203", "204"};
    uint64_t arrived[2] = {0}, contacts[2] = {0};
    for (size_t i = 0; i < 2 * COUNT(seeds); ++i) {
        const throng_metrics metrics =
            finish(make_doorway(NULL, i % 2 ? "graph" : "none", seeds[i / 2], NULL, NULL));
        arrived[i % 2] += metrics.arrived;
        contacts[i % 2] += metrics.collisions + metrics.obstacle_collisions;
    }
    cr_expect_eq(arrived[1], 40 * COUNT(seeds));
    cr_expect_lt(arrived[0], arrived[1] * 3 / 4);
    cr_expect_leq(contacts[1], contacts[0]);
}

Test(yielding, clears_a_door_in_space) {
    cr_expect_lt(finish(make_doorway(NULL, "none", "201", "dimensions", "3")).arrived, 20);
    cr_expect_eq(finish(make_doorway(NULL, "graph", "201", "dimensions", "3")).arrived, 40);
}

Test(yielding, is_the_same_on_every_target) {
    static const char *const variants[][2] = {
        {"dimensions", "2"}, {"dimensions", "3"}, {"agent_defaults.sensor", "noisy"}};
    for (size_t i = 0; i < COUNT(variants); ++i) {
        const char *key = variants[i][0], *value = variants[i][1];
        const uint64_t hash = hash_after(make_doorway(NULL, "graph", "1", key, value), 150);
        cr_expect_neq(hash, hash_after(make_doorway(NULL, "none", "1", key, value), 150));
        FOR_EACH_TARGET (t)
            cr_expect_eq(hash_after(make_doorway(t, "graph", "1", key, value), 150), hash,
                         "%s with %s %s", t->name, key, value);
    }
}

/* A dense crowd has components that are too wide for elimination. */
Test(yielding, does_not_depend_on_threads_or_on_the_order_of_slots) {
    uint64_t hashes[2];
    for (int i = 0; i < 2; ++i) {
        target on = {.backend = throng_default_backend_def()};
        on.backend.threads = 1 + 2 * i;
        throng_world *world;
        OK(build_scenario(
            "crowd", &on,
            (const char *[]){"agents", "3000", "density", "2", "coordination", "graph", NULL},
            &world));
        /* Each census tunes the hash, and so changes how the agents are stored. */
        for (int step = 0; step < 35; ++step)
            OK(i ? throng_world_run(world, 1, NULL) : throng_world_step(world));
        hashes[i] = hash_after(world, 0);
    }
    cr_expect_eq(hashes[0], hashes[1]);
}

static throng_world *make_coordinated(const char *method, const throng_agent_def *agents,
                                      size_t count) {
    throng_world_def def = throng_default_world_def();
    def.coordination = method;
    return make_world(def, agents, count);
}

Test(yielding, leaves_agents_without_a_conflict_alone) {
    const throng_agent_def agents[] = {walker(0, 0, 20, 0), walker(-1, 0, 19, 0),
                                       walker(20, 9, 0, 9), drifter(5, 20, 1, 0)};
    cr_expect_eq(hash_after(make_coordinated("graph", agents, COUNT(agents)), 100),
                 hash_after(make_coordinated(NULL, agents, COUNT(agents)), 100));
}

/* Two agents in a closed tube, who can neither pass each other nor reach their goals. */
static throng_world *make_tube(void) {
    throng_agent_def agents[] = {walker(-2, 0, 9, 0), walker(2, 0, -9, 0)};
    agents[0].radius = agents[1].radius = 0.25;
    throng_world *world = make_coordinated("graph", agents, 2);
    add_polygon(world, (const double[]){-4, 0.3, 4, 0.3, 4, 1, -4, 1}, 4);
    add_polygon(world, (const double[]){-4, -1, 4, -1, 4, -0.3, -4, -0.3}, 4);
    add_polygon(world, (const double[]){-5, -1, -4, -1, -4, 1, -5, 1}, 4);
    add_polygon(world, (const double[]){4, -1, 5, -1, 5, 1, 4, 1}, 4);
    return world;
}

Test(yielding, a_run_ends_where_no_agreement_helps) {
    cr_expect_eq(finish(make_tube()).arrived, 0);
}

Test(yielding, waiting_is_not_being_stuck) {
    throng_world *world = make_tube();
    /* One backs off to its end, and waits there for longer than its patience. */
    OK(throng_world_step_many(world, 250));
    double places[4];
    throng_agent_status statuses[2];
    OK(throng_world_get_state(world, NULL, 2, places, NULL));
    OK(throng_world_get_statuses(world, NULL, 2, statuses));
    cr_expect_gt(fabs(places[0] + places[2]), 5);
    cr_expect_not(statuses[places[0] > 0].stuck);
    throng_world_destroy(world);
}

Test(yielding, goes_on_through_edits) {
    throng_world *world = make_doorway(NULL, "graph", "1", NULL, NULL);
    OK(throng_world_step_many(world, 100));
    OK(throng_world_remove_agents(world, (const throng_agent_id[]){0, 7, 21, 39}, 4));
    OK(throng_world_step_many(world, 15));
    throng_agent_def more[60];
    for (size_t i = 0; i < COUNT(more); ++i)
        more[i] = walker(30 + 2 * (double)i, 0, 30 + 2 * (double)i, 5);
    OK(throng_world_add_agents(world, more, COUNT(more), NULL));
    cr_expect_eq(finish(world).arrived, 96);
}

Test(yielding, the_oncoming_start_outside_and_have_goals_in_the_room) {
    throng_agent_def agents[100];
    cr_assert_eq(scenario_agents("bottleneck", (const char *[]){"oncoming", "0.3", NULL}, agents),
                 100);
    for (size_t i = 0; i < 100; ++i)
        cr_expect((agents[i].position[0] > 0) == (i >= 70) && (agents[i].goal[0] < 0) == (i >= 70));
    expect_all_to_arrive("bottleneck", (const char *[]){"oncoming", "1", "agents", "30", NULL});
}

Test(yielding, refuses_an_unknown_method) {
    throng_world *world;
    REFUSED(build_scenario("circle", NULL, (const char *[]){"coordination", "grahp", NULL}, &world),
            "graph");
    REFUSED(build_scenario("bottleneck", NULL, (const char *[]){"oncoming", "2", NULL}, &world),
            "oncoming");
}
