/* What the library allocates, and when. */
#include "tests/support/faults.h"

SUITE(memory);

Test(memory, a_step_does_not_allocate) {
    throng_agent_def agents[100];
    make_ring(agents, 100, 20);
    FOR_EACH_TARGET (t) {
        throng_world *world = make_world(world_def(t), agents, 100), *pillars;
        OK(build_scenario("pillars", t, (const char *[]){"agents", "3000", NULL}, &pillars));
        const long before = calls_so_far(ALLOCATION);
        OK(throng_world_step_many(world, 100));
        OK(throng_world_run(pillars, 40, NULL));
        cr_expect(before > 0 && calls_so_far(ALLOCATION) == before, "%s", t->name);
        throng_world_destroy(world);
        throng_world_destroy(pillars);
    }
}

Test(memory, clearing_and_refilling_takes_no_more) {
    throng_agent_def agents[20];
    throng_agent_id ids[20];
    make_ring(agents, 20, 6);
    FOR_EACH_TARGET (t) {
        throng_world *world = make_world(world_def(t), agents, 20);
        OK(throng_world_step(world));
        const size_t bytes = throng_world_get_info(world).bytes;
        const uint64_t hash = metrics_of(world).state_hash;
        for (int round = strcmp(t->backend.name, "opencl") != 0 ? 10000 : 200; round > 0; --round) {
            OK(throng_world_clear_agents(world));
            OK(throng_world_add_agents(world, agents, 20, ids));
            OK(throng_world_step(world));
        }
        cr_expect(throng_world_get_info(world).bytes == bytes &&
                      metrics_of(world).state_hash == hash,
                  "%s", t->name);
        REFUSED(throng_world_remove_agents(world, (const throng_agent_id[]){0}, 1), "no agent 0");
        throng_world_destroy(world);
    }
}

Test(memory, follows_the_agents_and_not_the_extent) {
    enum { AGENTS = 50000 };
    throng_agent_def *agents = calloc(AGENTS, sizeof *agents);
    uint64_t seed = 9;
    for (size_t i = 0; i < AGENTS; ++i) {
        const double size = uniform(&seed, 1, 2);
        agents[i] =
            (throng_agent_def){.position = {uniform(&seed, -1e9, 1e9), uniform(&seed, -1e9, 1e9)},
                               .radius = size,
                               .pref_speed = size,
                               .max_speed = size,
                               .goal_radius = size,
                               .neighbor_dist = size,
                               .max_neighbors = (int)(i % 9),
                               .time_horizon = size,
                               .time_horizon_obstacles = size,
                               .responsibility = size / 2};
    }
    throng_world *world = make_world(world_def(NULL), agents, AGENTS);
    OK(throng_world_step(world));
    cr_expect_leq(throng_world_get_info(world).bytes, (size_t)256 * AGENTS);
    throng_world_destroy(world);
    free(agents);
}
