/* Motion models: their limits, their laws, and that they get where they are going. */
#include "tests/support/bodies.h"

SUITE(vehicles);

static throng_world *lone(const char *motion, int dimensions, double dt, throng_agent_def *agent) {
    throng_world_def def = world_def(NULL);
    def.dimensions = dimensions, def.time_step = dt, def.symmetry_breaking = false;
    agent->equipment.motion = motion;
    return make_world(def, agent, 1);
}

typedef struct {
    const char *motion;
    int dimensions;
    double turn_rate, acceleration, turn_acceleration; /* what it is given, or 0 */
    double curvature, least_speed;
    bool along_nose;
} limits;

static double turn_between(const throng_pose *a, const throng_pose *b) {
    return remainder(heading_of(b) - heading_of(a), 2 * M_PI);
}

/* `poses` has the last three. */
static void check_step(const limits *model, const throng_pose *poses) {
    const double dt = 0.1, speed = norm_of(poses[2].velocity),
                 rate = turn_between(poses + 1, poses + 2) / dt;
    cr_assert(speed <= 3 * 1.00001 && speed >= model->least_speed * 0.99999, "%s goes at %g",
              model->motion, speed);
    double nose[2][3];
    for (int i = 0; i < 2; ++i) to_world(poses[i + 1].attitude, (const double[]){1, 0, 0}, nose[i]);
    /* In space the limit holds for pitch and for yaw. */
    if (model->turn_rate > 0)
        cr_assert_leq(distance_of(nose[0], nose[1]) / dt,
                      model->turn_rate * sqrt(model->dimensions - 1) + 1e-4, "%s", model->motion);
    const double change = model->turn_rate > 0 ? fabs(speed - norm_of(poses[1].velocity))
                                               : distance_of(poses[1].velocity, poses[2].velocity);
    /* A chord is a little shorter than its arc. */
    if (model->acceleration > 0)
        cr_assert_leq(change / dt, model->acceleration + 0.02, "%s", model->motion);
    if (model->turn_acceleration > 0 && model->dimensions == 2)
        cr_assert_leq(fabs(rate - turn_between(poses, poses + 1) / dt) / dt,
                      model->turn_acceleration + 1e-3, "%s", model->motion);
    if (model->curvature > 0)
        cr_assert_leq(fabs(rate), model->curvature * speed * 1.001 + 1e-4, "%s", model->motion);
    if (model->least_speed > 0)
        cr_assert(fabs(rate) * speed <= 9.81 * tan(0.2) + 1e-3 &&
                  fabs(poses[2].velocity[2]) <= speed * sin(0.35) + 1e-5);
    if (!model->along_nose) return;
    double local[3];
    to_body(poses[2].attitude, poses[2].velocity, local);
    cr_assert(hypot(local[1], local[2]) < 1e-5 && local[0] >= 0, "%s slides", model->motion);
}

Test(vehicles, limits_are_never_exceeded) {
    static const limits models[] = {
        {"holonomic", 2, .acceleration = 1.5},
        {"double-integrator", 3, .acceleration = 1.5},
        {"kinematic", 2, 1, 1.5, 2, .along_nose = true},
        {"kinematic", 3, 1, 1.5, 2, .along_nose = true},
        {"pid", 2, 1, 1.5, 2, .along_nose = true},
        {"unicycle", 2, 1, 1.5, .turn_acceleration = 2},
        {"differential-drive", 2, 1, 1.5, .turn_acceleration = 6},
        {"car", 2, 1, 1.5, .curvature = 1.14023},
        {"aeroplane", 3, 1, 1.5, .least_speed = 1.5, .along_nose = true},
        {"quadcopter", .dimensions = 3},
        {"ar-drone-rotors", .dimensions = 3}};
    for (const limits *model = models; model < models + COUNT(models); ++model) {
        throng_agent_def agent = drifter(0, 0, 0, 0);
        agent.pref_speed = 2, agent.max_speed = 3, agent.velocity[0] = model->least_speed;
        agent.equipment.max_turn_rate = model->turn_rate;
        agent.equipment.max_acceleration = model->acceleration;
        agent.equipment.max_turn_acceleration = model->turn_acceleration;
        agent.equipment.max_bank = 0.2;
        agent.equipment.derivative_gain = agent.equipment.integral_gain = 0.3;
        throng_world *world = lone(model->motion, model->dimensions, 0.1, &agent);
        uint64_t seed = 4;
        double fastest = 0;
        throng_pose poses[3];
        poses[0] = poses[1] = pose_of(world, THRONG_AGENT, 0);
        for (int step = 0; step < 1500; ++step) {
            const double reach = step % 200 < 160 ? 5 : 0,
                         order[] = {uniform(&seed, -reach, reach), uniform(&seed, -reach, reach),
                                    uniform(&seed, -reach, reach)};
            if (step % 40 == 0 || step % 200 < 10)
                OK(throng_world_set_pref_velocities(world, NULL, 1, order));
            OK(throng_world_step(world));
            poses[2] = pose_of(world, THRONG_AGENT, 0);
            check_step(model, poses);
            fastest = fmax(fastest, norm_of(poses[2].velocity));
            poses[0] = poses[1], poses[1] = poses[2];
        }
        cr_expect_gt(fastest, 2.8, "%s", model->motion);
        throng_world_destroy(world);
    }
}

static double within(double value, double limit) { return fmax(-limit, fmin(value, limit)); }

/* One step of the kinematic controller from rest, with the PID's gains before it. */
static void expect_first_step(const char *motion, double speed_gain, double turn_gain) {
    uint64_t seed = 6;
    for (int round = 0; round < 200; ++round) {
        throng_agent_def agent = drifter(0, 0, uniform(&seed, -2, 2), uniform(&seed, -2, 2));
        agent.pref_velocity[2] = uniform(&seed, -2, 2), agent.max_speed = 4;
        agent.equipment.max_turn_rate = round % 2 ? INFINITY : 2;
        agent.equipment.turn_gain = turn_gain;
        agent.velocity[0] = agent.velocity[1] = 0;
        random_attitude(&seed, 3, agent.attitude);
        throng_world *world = lone(motion, 3, 0.25, &agent);
        OK(throng_world_step(world));

        double u[3], expected[3];
        to_body(agent.attitude, agent.pref_velocity, u);
        const double most = agent.equipment.max_turn_rate * 0.25;
        const double pitch = within(-turn_gain * atan2(u[2], hypot(u[0], u[1])), most),
                     yaw = within(turn_gain * atan2(u[1], u[0]), most);
        const double angle = hypot(pitch, yaw),
                     turn[] = {cos(angle / 2), 0, pitch / angle * sin(angle / 2),
                               yaw / angle * sin(angle / 2)};
        to_world(turn, (const double[]){speed_gain * norm_of(u), 0, 0}, expected);
        to_world(agent.attitude, expected, expected);
        cr_assert_lt(distance_of(pose_of(world, THRONG_AGENT, 0).velocity, expected), 2e-5, "%s",
                     motion);
        throng_world_destroy(world);
    }
}

Test(vehicles, the_kinematic_and_pid_controllers_follow_their_laws) {
    expect_first_step("kinematic", 1, 1);
    expect_first_step("pid", 0.8, 0.6);
}

Test(vehicles, an_order_straight_behind_gives_a_turn_of_radius_speed_over_rate) {
    throng_agent_def agent = drifter(0, 0, -2, 0);
    agent.velocity[0] = agent.max_speed = 2;
    throng_world *world = lone("kinematic", 2, 0.01, &agent);
    OK(throng_world_step_many(world, 1000));
    const throng_pose pose = pose_of(world, THRONG_AGENT, 0);
    cr_expect(fabs(fabs(pose.position[1]) - 8) < 0.01 && fabs(pose.velocity[0] + 2) < 1e-5);
    throng_world_destroy(world);
}

Test(vehicles, the_pid_settles_at_the_speed_that_was_asked_for) {
    throng_agent_def agent = drifter(0, 0, 0, 1);
    agent.equipment.integral_gain = 0.5, agent.max_speed = 2, agent.velocity[1] = 0;
    throng_world *world = lone("pid", 2, 0.1, &agent);
    OK(throng_world_step_many(world, 3));
    cr_expect_gt(pose_of(world, THRONG_AGENT, 0).velocity[1], 1.01, "the integral overshoots");
    OK(throng_world_step_many(world, 300));
    cr_expect_float_eq(pose_of(world, THRONG_AGENT, 0).velocity[1], 1, 1e-4);
    throng_world_destroy(world);
}

static const char *const multirotors[] = {"quadcopter", "ar-drone", "ar-drone-inertia",
                                          "ar-drone-rotors"};

Test(vehicles, a_quadcopter_hovers_and_rights_itself) {
    for (size_t i = 0; i < 2 * COUNT(multirotors); ++i) {
        throng_agent_def agent = walker(0, 0, 0, 0);
        throng_attitude_from_angles(i % 2 ? 0.5 : 0, i % 2 ? -0.4 : 0, 2, agent.attitude);
        throng_world *world = lone(multirotors[i / 2], 3, 0.1, &agent);
        OK(throng_world_step_many(world, 5));
        cr_expect_eq(norm_of(pose_of(world, THRONG_AGENT, 0).position) > 0.05, i % 2);
        OK(throng_world_step_many(world, 300));
        const throng_pose pose = pose_of(world, THRONG_AGENT, 0);
        cr_expect(norm_of(pose.position) < 1e-4 &&
                      hypot(pose.attitude[1], pose.attitude[2]) < 1e-5 &&
                      fabs(heading_of(&pose) - 2) < 1e-4,
                  "%s", multirotors[i / 2]);
        throng_world_destroy(world);
    }
}

/* The linear closed loops along x and z, with the gains that solve each Riccati equation. */
Test(vehicles, a_quadcopter_tracks_a_step_as_its_linear_law_says) {
    static const struct {
        double position, speed, tilt, damping, per_torque, climb, per_thrust;
    } laws[] = {{1, 1.4611, 5.5666, 1.0527, 1 / 9.712e-3, 1.7321, 1},
                {1, 1.4611, 5.5666, 1.0527, 1 / 9.712e-3, 1.3416, 2.5},
                {1, 1.4786, 5.8189, 1.1516, 1 / 0.028032, 1.3416, 2.5},
                {387.3, 570.07, 2216.06, 431.16, 0.123451, 412.59, 0.038282}};
    for (size_t i = 0; i < COUNT(multirotors); ++i) {
        throng_agent_def agent = walker(0, 0, 0.1, 0);
        agent.goal[2] = 0.1, agent.goal_radius = 0;
        throng_attitude_from_angles(0, 0, 1, agent.attitude);
        throng_world *world = lone(multirotors[i], 3, 0.005, &agent);
        double x = 0, vx = 0, pitch = 0, rate = 0, z = 0, vz = 0;
        const double lag = i ? 1.48 : 1.7321, h = 1e-4;
        for (int step = 0; step < 100; ++step) {
            OK(throng_world_step_many(world, 20));
            for (int n = 0; n < 1000; ++n) {
                rate += h * laws[i].per_torque *
                        (-laws[i].speed * (vx + (x - 0.1) / lag) - laws[i].tilt * pitch -
                         laws[i].damping * rate);
                pitch += h * rate, vx += h * 9.81 * pitch, x += h * vx;
                vz -= h * laws[i].per_thrust * laws[i].climb * (vz + (z - 0.1) / lag), z += h * vz;
            }
            cr_assert_lt(
                distance_of(pose_of(world, THRONG_AGENT, 0).position, (const double[]){x, 0, z}),
                5e-4, "%s", multirotors[i]);
        }
        cr_expect(fabs(x - 0.1) < 1e-3 && fabs(z - 0.1) < 1e-3);
        throng_world_destroy(world);
    }
}

Test(vehicles, an_idle_aeroplane_circles) {
    throng_world *world =
        world_from("{'dimensions': 3, 'on_arrival': 'idle', 'agents': [{'position': [0, 0, 0], "
                   "'motion': 'aeroplane',"
                   " 'pref_speed': 20, 'min_speed': 10, 'waypoints': [[100, 0, 20]]}]}",
                   NULL);
    cr_expect_eq(run_out(world, 1000).arrived, 1);
    const throng_pose start = pose_of(world, THRONG_AGENT, 0);
    double furthest = 0;
    for (int step = 0; step < 400; ++step) {
        OK(throng_world_step(world));
        const throng_pose pose = pose_of(world, THRONG_AGENT, 0);
        furthest = fmax(furthest, distance_of(pose.position, start.position));
        cr_assert(fabs(norm_of(pose.velocity) - 10) < 1e-4 &&
                  fabs(pose.position[2] - start.position[2]) < 1e-3);
    }
    cr_expect_float_eq(furthest, 2 * 100 / (9.81 * tan(0.5)), 0.05);
    throng_world_destroy(world);
}

Test(vehicles, an_aeroplane_reaches_any_plain_goal) {
    enum { COUNT = 200 };
    for (int round = 0; round < 6; ++round) {
        uint64_t seed = 9;
        throng_agent_def agents[COUNT];
        throng_world_def def = world_def(NULL);
        def.algorithm = "none", def.dimensions = 2 + round % 2,
        def.time_step = round < 2   ? 0.1
                        : round < 4 ? 0.5
                                    : 2;
        for (int i = 0; i < COUNT; ++i) {
            agents[i] = walker(0, 0, uniform(&seed, -10, 10), uniform(&seed, -10, 10));
            if (round % 2) agents[i].goal[2] = uniform(&seed, -10, 10);
            agents[i].equipment.motion = "aeroplane";
            throng_attitude_from_angles(0, 0, uniform(&seed, 0, 6), agents[i].attitude);
        }
        throng_world *world = make_world(def, agents, COUNT);
        cr_expect_eq(run_out(world, 2000).arrived, COUNT, "round %d", round);
        throng_world_destroy(world);
    }
}

Test(vehicles, equipment_that_starts_from_zeros_has_its_presets_numbers) {
    throng_agent_def agent = walker(0, 0, 1, 0);
    agent.equipment = (throng_equipment){.sensor = "noisy", .detection_radius = 2};
    throng_world *world = lone("pid", 2, 0.1, &agent);
    OK(throng_world_get_agents(world, NULL, 1, &agent));
    cr_expect(agent.equipment.range_noise == 0.1f && agent.equipment.turn_gain == 1 &&
              agent.equipment.detection_radius == 2);
    throng_world_destroy(world);
}

/* The second waypoint is just beside the first, and the third far above or behind. */
Test(vehicles, each_follows_its_waypoints_under_avoidance) {
    throng_entry motion;
    int runs = 0;
    for (int i = 0; throng_get_preset(1, i / 2, &motion); ++i) {
        char text[1024];
        const char *z = i % 2 ? ", 0" : "", *top = i % 2 ? ", 12" : "";
        snprintf(text, sizeof text,
                 "{'dimensions': %d, 'on_arrival': 'idle', 'events': true, 'agent_defaults': "
                 "{'motion': '%s', 'pref_speed': 2, 'time_horizon': 4, 'neighbor_dist': 20},"
                 " 'agents': [{'position': [-15, 0%s], 'waypoints': [[15, 0%s], [15, 1.3%s], [10, "
                 "3%s]]},"
                 "            {'position': [15, 0.1%s], 'waypoints': [[-15, 0%s], [-15, -1.3%s], "
                 "[-10, -3%s]]}]}",
                 2 + i % 2, motion.name, z, z, z, top, z, z, z, top);
        throng_world *world;
        if (try_text(text, NULL, &world) != THRONG_OK) {
            cr_expect(strstr(throng_last_error(), "dimensions, and this world has"), "%s",
                      throng_last_error());
            continue;
        }
        const throng_metrics m = run_out(world, 3000);
        cr_expect(m.arrived == 2 && m.min_separation > -0.05, "%s in %dD: %zu, %g", motion.name,
                  2 + i % 2, m.arrived, m.min_separation);
        if (strcmp(motion.name, "aeroplane") != 0)
            cr_expect_eq(throng_world_get_event_stats(world).waypoints_achieved, 6, "%s",
                         motion.name);
        throng_world_destroy(world);
        runs += 1;
    }
    cr_expect_eq(runs, 19);
}

Test(vehicles, one_that_turns_on_the_spot_keeps_off_walls) {
    throng_world *world;
    OK(build_scenario("bottleneck", NULL,
                      (const char *[]){"agents", "30", "agent_defaults.motion", "kinematic", NULL},
                      &world));
    const throng_metrics m = run_out(world, 5000);
    cr_expect(m.arrived == 30 && !m.obstacle_collisions);
    throng_world_destroy(world);
}

Test(vehicles, bad_equipment_is_refused_by_name_and_needless_equipment_warned_of) {
    static const char *const cases[][2] = {
        {"'motion': 'quadrotor'", "unknown motion"},
        {"'motion': 'quadcopter'", "3 dimensions"},
        {"'sensor': 'noisey'", "\"noisy\""},
        {"'max_turn_rate': 0", "max_turn_rate must be"},
        {"'max_turn_rate': 'inf'", "unlimited"},
        {"'motion': 'aeroplane', 'min_speed': 3", "max_speed of 2"},
        {"'hit_box': 'box', 'half_length': 1", "does not fit"},
        {"'pitch': 1", "2 dimensions"},
        {"'memory_depth': 1.5", "whole number"},
        {"'attitude': [0, 0, 0, 0]", "quaternion"}};
    throng_world *world;
    for (size_t i = 0; i < COUNT(cases); ++i) {
        char text[256];
        snprintf(text, sizeof text, "{'agents': [{'position': [0, 0], %s}]}", cases[i][0]);
        REFUSED(try_text(text, NULL, &world), cases[i][1]);
    }
    world = world_from("{'agents': [{'position': [0, 0], 'max_turn_rate': 1}]}", NULL);
    cr_expect(strstr(throng_world_get_warning(world, 0), "max_turn_rate has no effect"));
    throng_world_destroy(world);
}

Test(vehicles, equipment_comes_from_a_table_and_back_from_the_world) {
    write_file("agents.csv",
               "x;y;Motion;heading;max_turn_rate;type\n0;0;Kinematic;1,5;0,25;car\n3;0;;;;box\n");
    throng_world *world = world_from(
        "{'agents': 'agents.csv', 'agent_defaults': {'sensor': 'interval', 'range_noise': 0}}",
        NULL);
    throng_agent_def agents[2];
    OK(throng_world_get_agents(world, NULL, 2, agents));
    const throng_equipment *first = &agents->equipment;
    cr_expect(!strcmp(first->motion, "kinematic") && first->max_turn_rate == 0.25 &&
              isinf(first->max_acceleration) && first->mass == THRONG_AUTO);
    cr_expect(first->detection_radius == 10 && first->range_noise == 0 &&
              first->position_noise == 0.5 && first->memory_depth == 3);
    cr_expect(fabs(agents->attitude[3] - sin(0.75)) < 1e-6 &&
              !strcmp(agents[1].equipment.motion, "holonomic"));
    throng_world *copy = make_world(world_def(NULL), agents, 2);
    OK(throng_world_step_many(world, 20));
    OK(throng_world_step_many(copy, 20));
    cr_expect_eq(metrics_of(world).state_hash, metrics_of(copy).state_hash);
    throng_world_destroy(world);
    throng_world_destroy(copy);
}
