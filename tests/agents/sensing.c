/* What agents measure and remember. */
#include "tests/support/bodies.h"

SUITE(sensing);

enum { MOST_SEEN = 32 };

typedef struct {
    double count, sum, squares, fourths;
} moments;

static void note(moments *m, double value) {
    *m = (moments){m->count + 1, m->sum + value, m->squares + value * value,
                   m->fourths + pow(value, 4)};
}

/* Within four standard errors of a normal distribution's mean, variance and kurtosis. */
static void expect_normal(const moments *m, double deviation, const char *name) {
    const double error = 4 / sqrt(m->count), variance = m->squares / m->count;
    cr_expect_gt(m->count, 15000, "%s", name);
    cr_expect_float_eq(m->sum / m->count / deviation, 0, error, "the bias of %s", name);
    cr_expect_float_eq(variance / (deviation * deviation), 1, error * sqrt(2), "the variance of %s",
                       name);
    cr_expect_float_eq(m->fourths / m->count / (variance * variance), 3, error * sqrt(24),
                       "the kurtosis of %s", name);
}

enum { RANGE, HEADING, WIDTH, VELOCITY, OWN_POSITION, OWN_VELOCITY, ELEVATION, CHANNELS };

/* Pairs stand still, far from other pairs. */
typedef struct {
    int dimensions;
    throng_agent_def agents[200];
    moments errors[CHANNELS], products[CHANNELS];
    double last_range[200];
} bench;

static void note_errors(const throng_batch *batch) {
    bench *b = batch->context;
    for (const throng_agent_view *view = batch->agents; view < batch->agents + batch->count;
         ++view) {
        const throng_agent_def *own = b->agents + view->id, *other = b->agents + (view->id ^ 1);
        const throng_observation *seen = view->observations;
        cr_assert(view->observation_count == 1 && seen->body.id == (view->id ^ 1));
        double way[3];
        for (int axis = 0; axis < 3; ++axis)
            way[axis] = other->position[axis] - own->position[axis];
        to_body(own->attitude, way, way);
        const int axis = (int)(batch->step % b->dimensions);
        const double range = norm_of(way);
        const double errors[CHANNELS] = {seen->range - range,
                                         remainder(seen->heading - atan2(way[1], way[0]), 2 * M_PI),
                                         seen->width -
                                             2 * asin(other->radius / (range + other->radius)),
                                         seen->velocity[axis],
                                         view->pose.position[axis] - own->position[axis],
                                         view->pose.velocity[axis],
                                         seen->elevation - asin(way[2] / range)};
        if (fabs(way[2]) > 0.9 * range) continue;
        for (int channel = 0; channel < CHANNELS; ++channel) {
            note(b->errors + channel, errors[channel]);
            note(b->products + channel,
                 errors[channel] * (channel ? errors[channel - 1] : b->last_range[view->id]));
        }
        b->last_range[view->id] = errors[RANGE];
    }
}

static void check_noise(int dimensions, double angle_noise) {
    static bench b;
    b = (bench){.dimensions = dimensions};
    uint64_t seed = 3;
    for (size_t i = 0; i < COUNT(b.agents); ++i) {
        throng_agent_def *agent = b.agents + i;
        *agent = drifter(6.0 * (int)(i / 2 % 10) + 1.2 * (int)(i % 2) - 30,
                         6.0 * (int)(i / 20) + uniform(&seed, 0, 1) - 30, 0, 0);
        if (dimensions == 3) agent->position[2] = uniform(&seed, 0, 1);
        random_attitude(&seed, dimensions, agent->attitude);
        agent->max_neighbors = 1;
        agent->equipment.sensor = "noisy";
        agent->equipment.velocity_noise = 0.3;
        agent->equipment.angle_noise = angle_noise;
    }
    const throng_algorithm_def watcher = {.name = "watcher", .step = note_errors, .context = &b};
    throng_world_def def = world_def(NULL);
    def.dimensions = dimensions, def.algorithm = watcher.name, def.custom_algorithms = &watcher,
    def.custom_algorithm_count = 1;
    throng_world *world = make_world(def, b.agents, COUNT(b.agents));
    OK(throng_world_step_many(world, 200));
    throng_world_destroy(world);

    static const char *const names[] = {"range",        "heading",      "width",    "velocity",
                                        "own position", "own velocity", "elevation"};
    const double angle = angle_noise == THRONG_AUTO ? 5.208e-5 : angle_noise,
                 deviations[] = {0.1, angle, angle, 0.3, 0.5, 0.3, angle};
    for (int channel = 0; channel < ELEVATION + dimensions - 2; ++channel) {
        expect_normal(b.errors + channel, deviations[channel], names[channel]);
        const moments *products = b.products + channel;
        cr_expect_lt(fabs(products->sum) / sqrt(products->squares), 4,
                     "%s depends on the one before", names[channel]);
    }
}

Test(sensing, noise_has_the_stated_deviation_and_no_bias) {
    check_noise(2, THRONG_AUTO);
    check_noise(2, 0.02);
    check_noise(3, THRONG_AUTO);
    check_noise(3, 0.02);
}

static size_t observe(throng_world *world, throng_agent_id agent, throng_observation *seen) {
    size_t count;
    OK(throng_world_get_observations(world, agent, seen, MOST_SEEN, &count));
    cr_assert_leq(count, MOST_SEEN);
    return count;
}

Test(sensing, an_agent_measures_the_nearest_that_it_detects) {
    enum { AGENTS = 300, NEIGHBORS = 4 };
    static throng_agent_def agents[AGENTS];
    uint64_t seed = 8;
    for (int i = 0; i < AGENTS; ++i) {
        agents[i] = drifter(uniform(&seed, -10, 10), uniform(&seed, -10, 10), 0, 0);
        agents[i].radius = i % 10 ? 0.05 : uniform(&seed, 1, 3);
        if (i % 100 == 1) agents[i].radius = 40, agents[i].position[0] += 45;
        agents[i].max_neighbors = NEIGHBORS;
        agents[i].equipment.detection_radius = uniform(&seed, 0.2, 1.5);
    }
    FOR_EACH_TARGET (t) {
        throng_world_def def = world_def(t);
        def.algorithm = "none";
        throng_world *world = make_world(def, agents, AGENTS);
        OK(throng_world_step(world));
        for (size_t i = 0; i < AGENTS; ++i) {
            throng_observation seen[MOST_SEEN];
            const size_t count = observe(world, i, seen);
            size_t detected = 0;
            for (size_t j = 0; j < AGENTS; ++j) {
                const double distance = distance_of(agents[i].position, agents[j].position);
                const bool detects = i != j && distance < agents[i].equipment.detection_radius +
                                                              agents[j].radius + 0.001;
                bool listed = false;
                for (size_t n = 0; n < count; ++n) listed |= seen[n].body.id == j;
                detected += detects;
                cr_assert(listed ? detects
                                 : !detects || (count && distance > seen[count - 1].range),
                          "%s: %zu and %zu", t->name, i, j);
            }
            cr_assert_eq(count, detected < NEIGHBORS ? detected : NEIGHBORS);
        }
        throng_world_destroy(world);
    }
}

Test(sensing, samples_come_at_their_frequency_and_are_extrapolated) {
    FOR_EACH_TARGET (t) {
        throng_world *world =
            world_from("{'algorithm': 'none', 'agents': [{'position': [0, 0], 'sample_frequency': "
                       "3, 'memory_depth': 3, 'heading': 1.5707963267948966},"
                       " {'position': [2, 0], 'velocity': [1, 0], 'pref_velocity': [1, 0]}]}",
                       t);
        OK(throng_world_step_many(world, 12));
        throng_sample samples[4];
        size_t count;
        OK(throng_world_get_samples(world, 0, (throng_body){THRONG_AGENT, 1}, samples, 4, &count));
        cr_assert_eq(count, 3);
        for (size_t n = 0; n < 3; ++n) {
            cr_expect_float_eq(samples[n].time, 1 - 0.3 * (double)n, 1e-9);
            cr_expect_float_eq(samples[n].position[0], 2 + samples[n].time, 1e-5);
        }
        /* It turns back unseen. */
        OK(throng_world_set_pref_velocities(world, (const throng_agent_id[]){1}, 1,
                                            (const double[]){-1, 0}));
        OK(throng_world_step_many(world, 2));
        throng_observation seen[MOST_SEEN];
        cr_assert_eq(observe(world, 0, seen), 1);
        cr_expect(seen->samples == 4 && fabs(seen->position[1] + 3.4) < 1e-5 &&
                  fabs(seen->heading + M_PI_2) < 1e-5 && fabs(seen->velocity[1] + 1) < 1e-5);
        OK(throng_world_step(world));
        observe(world, 0, seen);
        cr_expect(seen->samples == 5 && fabs(seen->range - 2.9) < 1e-5, "%s", t->name);
        throng_world_destroy(world);
    }
}

Test(sensing, memory_outlives_detection_and_is_bounded) {
    FOR_EACH_TARGET (t) {
        throng_world *world = world_from(
            "{'algorithm': 'none', 'agent_defaults': {'detection_radius': 1, 'memory_age': 0.5, "
            "'memory_size': 2},"
            " 'agents': [{'position': [0, 0], 'pref_velocity': [-1, 0]}, {'position': [1.45, 0]}]}",
            t);
        throng_observation seen[MOST_SEEN];
        OK(throng_world_step_many(world, 6));
        /* It stays where it was in the world, and does not travel with the observer. */
        cr_expect(observe(world, 0, seen) == 1 && seen->time == 0 &&
                  fabs(seen->range - 2.05) < 1e-5);
        OK(throng_world_step(world));
        cr_expect_eq(observe(world, 0, seen), 0);

        const throng_agent_def crowd[] = {drifter(-0.7, 1, 0, 0), drifter(-0.7, 1.1, 0, 0),
                                          drifter(-0.7, 1.2, 0, 0)};
        OK(throng_world_add_agents(world, crowd, 3, NULL));
        OK(throng_world_step(world));
        cr_expect(observe(world, 0, seen) == 2 && seen[0].body.id == 2 && seen[1].body.id == 3);
        OK(throng_world_remove_agents(world, (const throng_agent_id[]){2}, 1));
        cr_expect(observe(world, 0, seen) == 1 && seen->body.id == 3, "%s", t->name);
        throng_world_destroy(world);
    }
}

Test(sensing, avoidance_acts_on_the_belief_and_metrics_on_the_truth) {
    static const char *const limits[][2] = {{"agent_defaults.detection_radius", "0.01"},
                                            {"agent_defaults.sample_frequency", "0.01"}};
    for (int limited = 0; limited < 3; ++limited) {
        throng_world *world;
        const char *const *limit = limits[limited % 2];
        OK(build_scenario("circle", NULL,
                          (const char *[]){"agents", "2", "algorithm", limited ? "bvc" : "orca",
                                           limited < 2 ? limit[0] : NULL, limit[1], NULL},
                          &world));
        cr_expect_eq(run_out(world, 400).collisions > 0, limited < 2, "%d", limited);
        throng_world_destroy(world);
    }
}

Test(sensing, a_sensor_that_limits_nothing_changes_no_bit) {
    static const char *const algorithms[] = {"orca", "hrvo", "interval", "hrvo-library",
                                             "social-force"};
    for (size_t i = 0; i < COUNT(algorithms); ++i) {
        uint64_t hashes[2];
        for (int remembers = 0; remembers < 2; ++remembers) {
            throng_world *world;
            OK(build_scenario("pillars", NULL,
                              (const char *[]){"agents", "200", "algorithm", algorithms[i],
                                               remembers ? "objects" : NULL,
                                               "[{\"position\": [900, 0]}]", NULL},
                              &world));
            OK(throng_world_step_many(world, 60));
            hashes[remembers] = metrics_of(world).state_hash;
            throng_world_destroy(world);
        }
        cr_expect_eq(hashes[0], hashes[1], "%s", algorithms[i]);
    }
}

Test(sensing, memory_follows_the_agents_and_a_plain_world_has_none) {
    size_t bytes[3];
    for (int i = 0; i < 3; ++i) {
        throng_world *world;
        OK(build_scenario("crowd", NULL,
                          (const char *[]){"agents", i == 2 ? "40000" : "10000",
                                           i ? "agent_defaults.sensor" : NULL, "noisy", NULL},
                          &world));
        OK(throng_world_step_many(world, 2));
        bytes[i] = throng_world_get_info(world).bytes;
        throng_world_destroy(world);
    }
    cr_expect_lt(bytes[0], 200 * (size_t)10000);
    cr_expect(bytes[1] < 1100 * (size_t)10000 && bytes[2] < 4.05 * (double)bytes[1]);
}
