/* Built-in scenarios, and jitter. */
#include "tests/support/scenarios.h"

SUITE(generators);

enum { MOST = 300 };

/* Those in which each agent has a goal of its own, with the dimensions that they work in. */
static const char *const layouts[][2] = {
    {"circle", "2"},      {"circle", "3"},     {"sphere", "3"},    {"blocks", "2"},
    {"blocks", "3"},      {"crossing", "2"},   {"crossing", "3"},  {"counterflow", "2"},
    {"counterflow", "3"}, {"bottleneck", "2"}, {"bottleneck", "3"}};

static void expect_clear_start(throng_world *world, const char *name) {
    const throng_metrics m = metrics_of(world);
    cr_expect_eq(m.initial_overlaps + m.initial_obstacle_overlaps, 0, "%s of %zu", name,
                 throng_world_agent_count(world));
}

static double distance(const double *a, const double *b) {
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

/* agents/scenarios.c tests those. */
static bool has_fixed_sizes(const throng_entry *generator) {
    return strstr(generator->summary, "OpenMAS") != NULL;
}

Test(generators, all_start_clear_at_any_size_and_radius) {
    static const char *const sizes[][2] = {{"0", "0.25"},  {"1", "0.25"}, {"2", "3"},
                                           {"17", "0.01"}, {"31", "40"},  {"1000", "0.25"}};
    throng_entry generator;
    for (int g = 0; throng_get_generator(g, &generator); ++g) {
        if (has_fixed_sizes(&generator)) continue;
        for (size_t i = 0; i < COUNT(sizes); ++i) {
            throng_world *world;
            OK(build_scenario(
                generator.name, NULL,
                (const char *[]){"agents", sizes[i][0], "agent_defaults.radius", sizes[i][1], NULL},
                &world));
            cr_expect_eq(throng_world_agent_count(world), strtoul(sizes[i][0], NULL, 10));
            expect_clear_start(world, generator.name);
            throng_world_destroy(world);
        }
    }
}

Test(generators, all_start_clear_when_groups_differ_in_radius) {
    throng_entry generator;
    for (int g = 0; throng_get_generator(g, &generator); ++g) {
        if (has_fixed_sizes(&generator)) continue;
        throng_world *world;
        OK(build_scenario(generator.name, NULL,
                          (const char *[]){"agents", "200", "groups.big.radius", "1.5",
                                           "groups.big.share", "0.4", NULL},
                          &world));
        expect_clear_start(world, generator.name);
        throng_world_destroy(world);
    }
}

Test(generators, goals_leave_room_for_everyone) {
    static const char *const sizes[] = {"2", "17", "300"};
    static throng_agent_def agents[MOST];
    for (size_t g = 0; g < COUNT(layouts) * COUNT(sizes); ++g) {
        const char *const *layout = layouts[g / COUNT(sizes)];
        throng_world *world;
        OK(build_scenario(
            layout[0], NULL,
            (const char *[]){"dimensions", layout[1], "agents", sizes[g % COUNT(sizes)], NULL},
            &world));
        expect_clear_start(world, layout[0]);
        const size_t count = throng_world_agent_count(world);
        OK(throng_world_get_agents(world, NULL, count, agents));
        for (size_t i = 0; i < count; ++i) {
            cr_expect_gt(distance(agents[i].position, agents[i].goal), 5 * agents[i].radius);
            memcpy(agents[i].position, agents[i].goal, sizeof agents[i].goal);
        }
        OK(throng_world_clear_agents(world));
        OK(throng_world_add_agents(world, agents, count, NULL));
        expect_clear_start(world, layout[0]);
        throng_world_destroy(world);
    }
}

Test(generators, all_arrive_within_the_default_duration) {
    for (size_t g = 0; g < COUNT(layouts); ++g)
        expect_all_to_arrive(layouts[g][0],
                             (const char *[]){"dimensions", layouts[g][1], "agents", "17", NULL});
}

Test(generators, a_queue_at_a_narrow_door_has_time_to_pass) {
    /* Such a door lets about one pedestrian through each second. */
    const char *settings[] = {"agents", "2500", "door", "0.8", NULL};
    cr_expect_gt(scenario_steps("bottleneck", settings, NULL), 25000);
}

Test(generators, only_a_plain_circle_ignores_the_seed) {
    static throng_agent_def first[MOST], second[MOST];
    for (size_t g = 0; g < COUNT(layouts); ++g) {
        scenario_agents(layouts[g][0], (const char *[]){"dimensions", layouts[g][1], NULL}, first);
        scenario_agents(layouts[g][0],
                        (const char *[]){"dimensions", layouts[g][1], "seed", "2", NULL}, second);
        cr_expect_eq(distance(first->position, second->position) == 0,
                     !strcmp(layouts[g][0], "circle"), "%s", layouts[g][0]);
    }
}

Test(generators, jitter_moves_starts_both_ways_on_each_axis) {
    static throng_agent_def plain[MOST], moved[MOST];
    const size_t count = scenario_agents("sphere", (const char *[]){"jitter", "0", NULL}, plain);
    scenario_agents("sphere", (const char *[]){"jitter", "0.25", NULL}, moved);
    for (int axis = 0; axis < 3; ++axis) {
        double low = 0, high = 0;
        for (size_t i = 0; i < count; ++i) {
            low = fmin(low, moved[i].position[axis] - plain[i].position[axis]);
            high = fmax(high, moved[i].position[axis] - plain[i].position[axis]);
            cr_expect(moved[i].goal[axis] == -plain[i].position[axis]);
        }
        cr_expect(low < -0.22 && low > -0.2501 && high > 0.22 && high < 0.2501);
    }
}

Test(generators, what_cannot_be_laid_out_is_refused) {
    static const char *const cases[][4] = {
        {"sphere", "dimensions", "2", "the generator sphere is for 3 dimensions"},
        {"pillars", "dimensions", "3", "the generator pillars is for 2 dimensions"},
        {"bottleneck", "door", "0.4", "door must be at least 0.5 for agents of radius 0.25"},
        {"counterflow", "width", "0.5", "width must be at least"},
        {"blocks", "spacing", "0.5", "spacing must be at least"},
        {"circle", "jitter", "-1", "jitter must be"},
    };
    for (size_t i = 0; i < COUNT(cases); ++i) {
        throng_world *world;
        REFUSED(build_scenario(cases[i][0], NULL, (const char *[]){cases[i][1], cases[i][2], NULL},
                               &world),
                cases[i][3]);
    }
}
