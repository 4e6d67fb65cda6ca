/* One scenario and seed give one result, wherever and however they run. */
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/support.h"

SUITE(same_bits);

static bool same(double a, double b) { return a == b || (isnan(a) && isnan(b)); }

static bool same_metrics(throng_metrics a, throng_metrics b) {
    return a.state_hash == b.state_hash && a.arrived == b.arrived && a.stuck == b.stuck &&
           a.collisions == b.collisions && a.obstacle_collisions == b.obstacle_collisions &&
           a.initial_overlaps == b.initial_overlaps && a.collided_agents == b.collided_agents &&
           same(a.min_separation, b.min_separation) && same(a.flowtime, b.flowtime) &&
           same(a.extra_time, b.extra_time) && same(a.extra_distance, b.extra_distance) &&
           same(a.energy, b.energy) && same(a.mean_acceleration, b.mean_acceleration);
}

static throng_metrics result_of(const char *scenario, const char *const *settings, const target *on,
                                int steps) {
    throng_world *world;
    OK(build_scenario(scenario, on, settings, &world));
    OK(throng_world_step_many(world, steps));
    const throng_metrics m = metrics_of(world);
    throng_world_destroy(world);
    return m;
}

static void check_everywhere(const char *scenario, const char *const *settings, int steps) {
    static const int threads[] = {2, 3, 7, 1};
    const throng_metrics expected = result_of(scenario, settings, NULL, steps);
    cr_expect_gt(expected.collisions, 0);
    int turn = 0;
    FOR_EACH_TARGET (t) {
        target on = *t;
        on.backend.threads = threads[turn++ % 4];
        cr_expect(same_metrics(result_of(scenario, settings, &on, steps), expected),
                  "%s, %d threads", on.name, on.backend.threads);
    }
}

Test(same_bits, among_obstacles) {
    check_everywhere("pillars", (const char *[]){"agents", "600", NULL}, 300);
}

Test(same_bits, with_mixed_radii_and_many_neighbours) {
    check_everywhere("mixed",
                     (const char *[]){"agents", "400", "agent_defaults.max_neighbors", "30", NULL},
                     200);
}

/* A wide tile with one of the other kinds searches again in later slices; a single lane does not.
 */
Test(same_bits, whether_slices_keep_their_neighbours_or_search_again) {
    static const char groups[] = "{\"many\": {\"max_neighbors\": 20, \"share\": 0.1},"
                                 " \"at_once\": {\"algorithm\": \"orca\", \"share\": 0.1}}";
    check_everywhere("crowd",
                     (const char *[]){"agents", "300", "density", "2.5", "algorithm", "power-law",
                                      "groups", groups, NULL},
                     30);
}

Test(same_bits, from_a_symmetric_start) {
    check_everywhere("circle", (const char *[]){"agents", "120", NULL}, 600);
}

Test(same_bits, while_agents_leave) {
    check_everywhere("jam", (const char *[]){"agents", "2500", "on_arrival", "leave", NULL}, 120);
}

Test(same_bits, in_a_world_that_every_back_end_sorts_in_parallel) {
    check_everywhere("clusters", (const char *[]){"agents", "34000", NULL}, 6);
}

/* Every algorithm of that dimension gets an equal share, and so every tile runs most of them. */
static void mix_algorithms(int dimensions, char *groups, size_t size) {
    throng_entry entry;
    size_t used = 0;
    for (int i = 0; throng_get_algorithm(i, &entry); ++i)
        if (throng_algorithm_works_in(i, dimensions))
            used += (size_t)snprintf(groups + used, size - used,
                                     "%c\"g%d\": {\"algorithm\": \"%s\", \"share\": 0.09}",
                                     used ? ',' : '{', i, entry.name);
    snprintf(groups + used, size - used, "}");
}

Test(same_bits, of_all_algorithms_among_polygons) {
    char groups[1024];
    mix_algorithms(2, groups, sizeof groups);
    check_everywhere(
        "pillars", (const char *[]){"agents", "400", "density", "2", "groups", groups, NULL}, 150);
}

Test(same_bits, of_all_algorithms_among_spheres_and_boxes) {
    static const char solids[] = "[{\"sphere\": {\"center\": [0, 0, 0], \"radius\": 2}},"
                                 "{\"box\": {\"min\": [3, -2, -4], \"max\": [4, 2, 1]}}]";
    char groups[1024];
    mix_algorithms(3, groups, sizeof groups);
    check_everywhere("sphere",
                     (const char *[]){"agents", "300", "groups", groups, "obstacles", solids, NULL},
                     200);
}

Test(same_bits, of_a_crowd_in_space_that_fills_many_blocks) {
    check_everywhere(
        "crowd", (const char *[]){"agents", "40000", "dimensions", "3", "density", "12", NULL}, 4);
}

Test(same_bits, on_1_2_3_and_7_threads) {
    const char *settings[] = {"agents", "1000", NULL};
    const throng_metrics expected = result_of("crowd", settings, NULL, 200);
    for (int threads = 1; threads <= 7; threads += threads == 3 ? 4 : 1) {
        const target on = {{"simd", -1, threads, 0}, ""};
        cr_expect(same_metrics(result_of("crowd", settings, &on, 200), expected), "%d threads",
                  threads);
    }
}

Test(same_bits, with_or_without_metrics_but_not_with_another_seed) {
    const uint64_t hash = result_of("circle", NULL, NULL, 300).state_hash;
    cr_expect_eq(
        result_of("circle", (const char *[]){"metrics", "false", NULL}, NULL, 300).state_hash,
        hash);
    cr_expect_neq(result_of("circle", (const char *[]){"seed", "2", NULL}, NULL, 300).state_hash,
                  hash);
}

Test(same_bits, however_a_run_is_cut_into_calls) {
    FOR_EACH_TARGET (t) {
        throng_world *whole, *cut;
        OK(build_scenario("pillars", NULL, (const char *[]){"agents", "40", NULL}, &whole));
        OK(build_scenario("pillars", t, (const char *[]){"agents", "40", NULL}, &cut));
        const throng_metrics expected = run_out(whole, 5000);
        for (throng_progress progress = {0}; !progress.settled; metrics_of(cut)) {
            throng_agent_id neighbors[40];
            OK(throng_world_run(cut, 1 + steps_of(cut) % 3, &progress));
            OK(throng_world_get_neighbors(cut, NULL, 40, 1, neighbors));
        }
        cr_expect(steps_of(cut) == steps_of(whole) && same_metrics(metrics_of(cut), expected), "%s",
                  t->name);
        throng_world_destroy(whole);
        throng_world_destroy(cut);
    }
}

static throng_metrics result_of_growing(const target *on) {
    throng_agent_def ring[20], other = walker(0, 0.3, 5, 1);
    make_ring(ring, COUNT(ring), 2);
    throng_world *world = make_world(world_def(on), ring, COUNT(ring));
    OK(throng_world_step_many(world, 2));

    other.algorithm = "power-law", other.radius = 0.3;
    OK(throng_world_add_agents(world, &other, 1, NULL));
    OK(throng_world_step_many(world, 2));
    add_polygon(world, (const double[]){1.1, -1, 1.1, 1}, 2);
    OK(throng_world_step_many(world, 2));
    throng_object_def object = throng_default_object_def();
    object.start.position[1] = -2;
    OK(throng_world_add_objects(world, &object, 1, NULL));
    OK(throng_world_step_many(world, 2));

    const throng_metrics m = metrics_of(world);
    throng_world_destroy(world);
    return m;
}

/* A GPU compiles more of the kernels after each edit. */
Test(same_bits, as_a_world_gains_features) {
    const throng_metrics expected = result_of_growing(NULL);
    FOR_EACH_TARGET (t) cr_expect(same_metrics(result_of_growing(t), expected), "%s", t->name);
}

/* Such small worlds keep trying other numbers. */
Test(same_bits, while_a_world_changes_its_threads) {
    const char *const settings[] = {"agents", "100", NULL};
    const target one = {{"simd", -1, 1, 0}, ""}, chosen = {{"simd", -1, 0, 0}, ""};
    cr_expect(same_metrics(result_of("pillars", settings, &chosen, 1000),
                           result_of("pillars", settings, &one, 1000)));
}

Test(same_bits, on_both_sides_of_a_fork) {
    const char *const settings[] = {"agents", "100", NULL};
    const target two = {{"simd", -1, 2, 0}, ""};
    const throng_metrics expected = result_of("pillars", settings, &two, 3);
    /* On a busy machine, the child would otherwise begin on one thread. */
    usleep(300000);
    const pid_t child = fork();
    if (!child) alarm(60);
    const bool agrees = same_metrics(result_of("pillars", settings, &two, 3), expected);
    if (!child) _exit(agrees ? 0 : 1);
    int status;
    cr_assert_eq(waitpid(child, &status, 0), child);
    cr_expect(agrees && WIFEXITED(status) && WEXITSTATUS(status) == 0);
}

static void *step_world(void *world) {
    return throng_world_step_many(world, 100) == THRONG_OK ? world : NULL;
}

Test(same_bits, of_two_worlds_that_step_at_once) {
    const uint64_t expected = result_of("crowd", NULL, NULL, 100).state_hash;
    FOR_EACH_TARGET (t) {
        throng_world *worlds[2];
        pthread_t threads[2];
        for (int i = 0; i < 2; ++i) OK(build_scenario("crowd", t, NULL, worlds + i));
        for (int i = 0; i < 2; ++i) pthread_create(threads + i, NULL, step_world, worlds[i]);
        for (int i = 0; i < 2; ++i) {
            void *stepped;
            pthread_join(threads[i], &stepped);
            cr_expect(stepped && metrics_of(worlds[i]).state_hash == expected, "%s", t->name);
            throng_world_destroy(worlds[i]);
        }
    }
}
