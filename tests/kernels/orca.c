/* ORCA against its definition. */
#include "tests/support/scenes.h"

SUITE(orca);

enum { WIDTH = 14 };

/* Takes the nearest of the velocity obstacle's three boundary pieces. */
static constraint orca_constraint(const throng_agent_def *self, const throng_agent_def *other,
                                  double dt) {
    const xy p = xy_at(other->position) - xy_at(self->position);
    const xy v = xy_at(self->velocity) - xy_at(other->velocity);
    const double radius = self->radius + other->radius;
    const bool overlap = cabs(p) <= radius;
    const double time = overlap ? dt : self->time_horizon;

    xy normal = (v - p / time) / cabs(v - p / time);
    xy nearest = (p + radius * normal) / time;
    if (!overlap && dot(normal, p) > -radius) nearest = INFINITY;
    for (int side = -1; !overlap && side <= 1; side += 2) {
        const xy leg = cexp((carg(p) + side * asin(radius / cabs(p))) * I);
        const xy on_leg = leg * fmax(dot(v, leg), dot(p, leg) / time);
        if (cabs(on_leg - v) >= cabs(nearest - v)) continue;
        nearest = on_leg;
        normal = leg * I * side;
    }
    const double share = self->responsibility / (self->responsibility + other->responsibility);
    return (constraint){normal, dot(normal, xy_at(self->velocity) + share * (nearest - v)), false};
}

static int check_step(throng_world *world, const scene *s, const char *where) {
    static throng_agent_id neighbors[MOST_AGENTS][WIDTH];
    static double velocities[2 * MOST_AGENTS];
    OK(throng_world_get_neighbors(world, NULL, s->count, WIDTH, neighbors[0]));
    OK(throng_world_step(world));
    OK(throng_world_get_state(world, NULL, s->count, NULL, velocities));
    int infeasible = 0;
    for (size_t i = 0; i < s->count; ++i) {
        constraint constraints[WIDTH];
        problem p = {constraints, 0, s->agents[i].max_speed, xy_at(s->agents[i].pref_velocity)};
        for (; p.count < WIDTH && neighbors[i][p.count] != THRONG_NO_AGENT; ++p.count)
            constraints[p.count] =
                orca_constraint(s->agents + i, s->agents + (uint32_t)neighbors[i][p.count], 0.1);
        bool feasible;
        const double error = shortfall(&p, xy_at(velocities + 2 * i), &feasible);
        cr_assert_lt(error, 1e-3, "%s: agent %zu is off by %g", where, i, error);
        infeasible += !feasible;
    }
    return infeasible;
}

Test(orca, matches_the_oracle_with_parameters_of_each_agent) {
    FOR_EACH_TARGET (t) {
        throng_world *world = scene_world(world_def(t));
        uint64_t seed = 4;
        int infeasible = 0;
        for (int trial = 0; trial < 6; ++trial) {
            scene *s = random_scene(&seed, UNIFORM, 150, 1 + 3 * trial);
            for (size_t i = 0; trial % 2 && i < s->count; ++i) {
                s->agents[i].radius = uniform(&seed, 0.1, 0.9);
                s->agents[i].max_speed = uniform(&seed, 0.5, 3);
                s->agents[i].time_horizon = uniform(&seed, 0.5, 6);
                s->agents[i].responsibility = uniform(&seed, 0.05, 1);
                s->agents[i].max_neighbors = (int)uniform(&seed, 0, WIDTH);
            }
            load_scene(world, s);
            infeasible += check_step(world, s, t->name);
        }
        cr_expect(infeasible > 100 && infeasible < 800, "%d were infeasible", infeasible);
        throng_world_destroy(world);
    }
}

Test(orca, keeps_a_pushing_crowd_out_of_any_polygon) {
    static double positions[2 * MOST_AGENTS];
    FOR_EACH_TARGET (t) {
        throng_world *world = scene_world(world_def(t));
        uint64_t seed = 5;
        for (int trial = 0; trial < 4; ++trial) {
            scene *s = random_scene(&seed, UNIFORM, 300, 3);
            scatter_polygons(&seed, s, 30, 0.5);
            for (size_t i = 0; i < s->count; ++i) {
                s->agents[i].has_goal = true;
                s->agents[i].goal[0] = -s->agents[i].position[0];
                s->agents[i].goal[1] = -s->agents[i].position[1];
                s->agents[i].time_horizon_obstacles = trial == 3 ? 0.01 : 2;
            }
            load_scene(world, s);
            OK(throng_world_step_many(world, 150));
            OK(throng_world_get_state(world, NULL, s->count, positions, NULL));
            double least = INFINITY;
            for (size_t i = 0; i < s->count * s->polygon_count; ++i)
                least = fmin(least, distance_to_polygon(xy_at(positions + 2 * (i % s->count)),
                                                        s->polygons + i / s->count));
            cr_expect(least > 0.495 && least < 0.52, "%s, trial %d: nearest at %g", t->name, trial,
                      least);
            cr_expect_eq(metrics_of(world).obstacle_collisions, 0, "%s, trial %d", t->name, trial);
        }
        throng_world_destroy(world);
    }
}

Test(orca, does_not_slip_into_a_wall_or_a_blunt_corner_that_it_touches) {
    enum { AGENTS = 2000 };
    static throng_agent_def agents[AGENTS];
    uint64_t seed = 10;
    for (size_t sides = 2; sides <= 12; sides += 10) {
        double outline[24];
        for (size_t k = 0; k < sides; ++k) {
            const xy vertex = 3 * cexp((0.3 + 2 * M_PI * (double)k / (double)sides) * I);
            outline[2 * k] = creal(vertex), outline[2 * k + 1] = cimag(vertex);
        }
        for (size_t i = 0; i < AGENTS; ++i) {
            const xy corner = xy_at(outline),
                     out = corner / 3 * cexp(uniform(&seed, -0.25, 0.25) * I);
            const xy at = sides == 2 ? corner * (uniform(&seed, -1, 1) + I * 0.5 / 3)
                                     : corner + out * uniform(&seed, 0.5, 0.501);
            agents[i] = walker(creal(at), cimag(at), -creal(at), -cimag(at));
            agents[i].velocity[0] = uniform(&seed, -0.5, 0.5),
            agents[i].velocity[1] = uniform(&seed, -0.5, 0.5);
            agents[i].max_neighbors = 0;
        }
        throng_world *world = make_world(world_def(NULL), agents, AGENTS);
        add_polygon(world, outline, sides);
        cr_expect_eq(run_out(world, 3).obstacle_collisions, 0, "%zu sides", sides);
        throng_world_destroy(world);
    }
}

Test(orca, sees_every_edge_of_a_finely_drawn_outline) {
    enum { SIDES = 600 };
    static double circle[2 * SIDES];
    for (size_t i = 0; i < SIDES; ++i) {
        circle[2 * i] = cos(2 * M_PI * (double)i / SIDES);
        circle[2 * i + 1] = sin(2 * M_PI * (double)i / SIDES);
    }
    throng_agent_def agents[5];
    make_ring(agents, 5, 2);
    uint64_t expected = 0;
    FOR_EACH_TARGET (t) {
        throng_world *world = make_world(world_def(t), agents, 5);
        add_polygon(world, circle, SIDES);
        const throng_metrics m = run_out(world, 60);
        if (!expected) expected = m.state_hash;
        cr_expect(m.obstacle_collisions == 0 && m.state_hash == expected, "%s", t->name);
        throng_world_destroy(world);
    }
}
