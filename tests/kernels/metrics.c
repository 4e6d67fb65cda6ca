/* The metrics equal a brute-force count over the positions that the API reports. */
#include "tests/support/scenes.h"

SUITE(metrics);

/* A pair that comes this near a threshold may be counted either way. */
#define DOUBT 2e-5

typedef struct {
    uint64_t least, most;
} count_range;

typedef struct {
    count_range collisions, obstacle_collisions, overlaps, obstacle_overlaps;
    bool touched[MOST_AGENTS], maybe_touched[MOST_AGENTS];
    double separation, energy, acceleration;
} expectation;

/* `before` and `during` are how far from a contact the pair is. */
static void count(expectation *e, count_range *range, double before, double during, size_t i,
                  size_t j) {
    const bool sure = before > DOUBT && during<-DOUBT, possible = before> - DOUBT && during < DOUBT;
    range->least += sure;
    range->most += possible;
    if (sure) e->touched[i] = e->touched[j] = true;
    if (possible) e->maybe_touched[i] = e->maybe_touched[j] = true;
}

static double swept_distance(xy from, xy to, const throng_obstacle_def *polygon) {
    double least = INFINITY;
    for (size_t k = 0; k < polygon->vertex_count; ++k)
        least = fmin(least, distance_between_segments(
                                from, to, xy_at(polygon->vertices + 2 * k),
                                xy_at(polygon->vertices + 2 * ((k + 1) % polygon->vertex_count))));
    return least;
}

static void observe(expectation *e, const scene *s, const double *from, const double *to) {
    const bool initial = from == to;
    for (size_t i = 0; i < s->count; ++i) {
        const xy start = xy_at(from + 2 * i), end = xy_at(to + 2 * i);
        for (size_t j = 0; j < i; ++j) {
            const xy a = xy_at(from + 2 * j) - start, b = xy_at(to + 2 * j) - end;
            const double radii = s->agents[i].radius + s->agents[j].radius;
            if (fabs(creal(a)) > radii + 20 + fmax(e->separation, 0)) continue;
            const double least = distance_to_segment(0, a, b);
            e->separation = fmin(e->separation, least - radii);
            count(e, initial ? &e->overlaps : &e->collisions, initial ? 1 : cabs(a) - 0.99 * radii,
                  least - 0.99 * radii, i, j);
        }
        for (const throng_obstacle_def *p = s->polygons; p < s->polygons + s->polygon_count; ++p) {
            const double contact = 0.99 * s->agents[i].radius,
                         during = swept_distance(start, end, p) - contact;
            if (during < DOUBT)
                count(e, initial ? &e->obstacle_overlaps : &e->obstacle_collisions,
                      initial ? 1 : distance_to_polygon(start, p) - contact, during, i, i);
        }
    }
}

static void follow(throng_world *world, const scene *s, int steps, expectation *e) {
    static double positions[2][2 * MOST_AGENTS], velocities[2][2 * MOST_AGENTS];
    *e = (expectation){.separation = INFINITY};
    OK(throng_world_get_state(world, NULL, s->count, positions[0], velocities[0]));
    observe(e, s, positions[0], positions[0]);
    for (int step = 0; step < steps; ++step) {
        const int old = step % 2, now = 1 - old;
        OK(throng_world_step(world));
        OK(throng_world_get_state(world, NULL, s->count, positions[now], velocities[now]));
        observe(e, s, positions[old], positions[now]);
        for (size_t i = 0; i < s->count; ++i) {
            const xy v = xy_at(velocities[now] + 2 * i);
            e->energy += (2.23 + 1.26 * dot(v, v)) * 0.1 / (double)s->count;
            e->acceleration +=
                cabs(v - xy_at(velocities[old] + 2 * i)) / 0.1 / (double)s->count / steps;
        }
    }
}

static bool within(uint64_t value, count_range range) {
    return value >= range.least && value <= range.most;
}

static void compare(throng_world *world, const scene *s, const expectation *e, const char *where,
                    int trial) {
    const throng_metrics m = metrics_of(world);
    count_range touched = {0, 0};
    for (size_t i = 0; i < s->count; ++i)
        touched.least += e->touched[i], touched.most += e->maybe_touched[i];
#define CHECK(condition) cr_expect(condition, "%s, trial %d: %s", where, trial, #condition)
    CHECK(within(m.collisions, e->collisions));
    CHECK(within(m.obstacle_collisions, e->obstacle_collisions));
    CHECK(within(m.initial_overlaps, e->overlaps));
    CHECK(within(m.initial_obstacle_overlaps, e->obstacle_overlaps));
    CHECK(within(m.collided_agents, touched));
    CHECK(fabs(m.min_separation - e->separation) < 1e-5 * fmax(1, fabs(e->separation)));
    CHECK(m.max_penetration == fmax(0, -m.min_separation));
    CHECK(fabs(m.energy / e->energy - 1) < 1e-6);
    CHECK(fabs(m.mean_acceleration / e->acceleration - 1) < 1e-5);
    /* The doubt must not make the check an empty one. */
    CHECK(e->collisions.most - e->collisions.least <= 3 + e->collisions.least / 20);
}

static scene *varied_scene(uint64_t *seed, int trial) {
    const layout kind = trial < LAYOUT_COUNT ? (layout)trial : UNIFORM;
    const bool far_apart = trial == LAYOUT_COUNT;
    scene *s = random_scene(seed, kind, far_apart ? 40 : 220, far_apart ? 1e6 : 2.25);
    for (size_t i = 0; trial % 2 && i < s->count; ++i) {
        throng_agent_def *agent = s->agents + i;
        agent->radius = (float)(i == 100 ? 9 : uniform(seed, 0.1, 0.8));
        agent->max_neighbors = i % 3 ? 10 : 0;
        if (i % 20) continue;
        agent->max_speed = 80;
        agent->pref_velocity[0] *= 30;
    }
    if (trial > LAYOUT_COUNT) scatter_polygons(seed, s, 22, 0.01);
    return s;
}

static void check_algorithm(const char *algorithm) {
    static expectation e;
    FOR_EACH_TARGET (t) {
        throng_world_def def = world_def(t);
        def.algorithm = algorithm;
        def.backend.threads = 2;
        throng_world *world = scene_world(def);
        uint64_t seed = 6, collisions = 0, obstacle_collisions = 0;
        for (int trial = 0; trial < LAYOUT_COUNT + 3; ++trial) {
            const scene *s = varied_scene(&seed, trial);
            load_scene(world, s);
            follow(world, s, s->polygon_count ? 36 : 12, &e);
            compare(world, s, &e, t->name, trial);
            collisions += e.collisions.least;
            obstacle_collisions += e.obstacle_collisions.least;
        }
        cr_expect(collisions > 200 && (obstacle_collisions > 50 || !strcmp(algorithm, "orca")));
        throng_world_destroy(world);
    }
}

Test(metrics, equal_brute_force_without_avoidance) { check_algorithm("none"); }
Test(metrics, equal_brute_force_under_orca) { check_algorithm("orca"); }

Test(metrics, of_two_straight_trips) {
    throng_agent_def agents[] = {walker(0, 0, 10, 0), walker(0, 50, 0, 54)};
    agents[0].goal_radius = agents[1].goal_radius = 0.05;
    agents[1].max_speed = 0.5;
    agents[1].goal_radius = 0.025;
    FOR_EACH_TARGET (t) {
        throng_world *world = make_world(world_def(t), agents, 2);
        const throng_metrics m = run_out(world, 1000);
        cr_expect(steps_of(world) == 100 && m.arrived == 2 && m.stuck == 0 && m.success_rate == 1);
        cr_expect_float_eq(m.makespan, 10, 1e-9);
        cr_expect_float_eq(m.flowtime, 18, 1e-9);
        cr_expect_float_eq(m.extra_time, 2, 1e-4);
        cr_expect_float_eq(m.extra_distance, 0, 1e-4);
        cr_expect_float_eq(m.energy, (10 * (2.23 + 1.26) + 8 * (2.23 + 1.26 / 4)) / 2, 1e-4);
        cr_expect_float_eq(m.mean_acceleration, (10 + 5) / 180.0, 1e-4);
        cr_expect_float_eq(m.min_separation, 49, 1e-4);
        throng_world_destroy(world);
    }
}

Test(metrics, extra_distance_is_the_path_less_the_way_gained) {
    throng_agent_def agents[8];
    make_ring(agents, 8, 5);
    throng_world *world = make_world(world_def(NULL), agents, 8);
    double extra = 0, before[16], now[16];
    throng_agent_status statuses[8] = {0};
    OK(throng_world_get_state(world, NULL, 8, before, NULL));
    for (int step = 0; step < 400; ++step, memcpy(before, now, sizeof now)) {
        OK(throng_world_step(world));
        OK(throng_world_get_state(world, NULL, 8, now, NULL));
        for (size_t i = 0; i < 8; ++i) {
            const xy a = xy_at(before + 2 * i), b = xy_at(now + 2 * i),
                     goal = xy_at(agents[i].goal);
            if (!statuses[i].arrived) extra += (cabs(b - a) - cabs(goal - a) + cabs(goal - b)) / 8;
        }
        OK(throng_world_get_statuses(world, NULL, 8, statuses));
    }
    const throng_metrics m = metrics_of(world);
    cr_expect(m.arrived == 8 && extra > 0.1);
    cr_expect_float_eq(m.extra_distance, extra, 1e-3);
    throng_world_destroy(world);
}
