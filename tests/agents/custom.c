/* Users' callbacks and kernels. */
#include "tests/support/bodies.h"

SUITE(custom);

static throng_world *world_with(const throng_algorithm_def *own, const target *on,
                                const throng_agent_def *agents, size_t count) {
    throng_world_def def = world_def(on);
    def.custom_algorithms = own, def.custom_algorithm_count = 1, def.algorithm = own->name;
    return make_world(def, agents, count);
}

#define FOR_EACH_VIEW(view)                                                                        \
    for (throng_agent_view *view = batch->agents; (view) < batch->agents + batch->count; ++(view))

static void leave_as_it_is(const throng_batch *batch) { *(size_t *)batch->context += batch->count; }

Test(custom, callbacks_that_change_nothing_leave_the_base_algorithm) {
    size_t calls = 0;
    const throng_algorithm_def own = {.name = "same",
                                      .base = "orca",
                                      .context = &calls,
                                      .set_up = leave_as_it_is,
                                      .step = leave_as_it_is};
    throng_agent_def agents[300];
    make_ring(agents, 300, 80);
    for (int i = 0; i < 300; ++i) agents[i].pref_speed = agents[i].max_speed = 2 + i % 3;
    throng_world *plain = make_world(world_def(NULL), agents, 300),
                 *world = world_with(&own, NULL, agents, 300);
    OK(throng_world_step_many(plain, 12));
    OK(throng_world_step_many(world, 12));
    for (uint64_t id = 0; id < 300; ++id)
        cr_assert_lt(distance_of(pose_of(plain, THRONG_AGENT, id).position,
                                 pose_of(world, THRONG_AGENT, id).position),
                     1e-4);
    cr_expect(calls == 300 * (size_t)13 && !strcmp(throng_world_get_info(world).algorithm, "same"));
    throng_world_destroy(plain);
    throng_world_destroy(world);
}

static void remember_start(const throng_batch *batch) {
    FOR_EACH_VIEW (view) *(double *)view->state += view->body_velocity[0] + view->heading;
}

static void count_steps(const throng_batch *batch) {
    FOR_EACH_VIEW (view) {
        view->channels[0] = (float)*(double *)view->state;
        view->channels[1] += 1;
    }
}

Test(custom, state_and_channels_are_each_agents_own) {
    const throng_algorithm_def own = {.name = "own",
                                      .channels = (const char *[]){"start", "steps"},
                                      .channel_count = 2,
                                      .state_size = sizeof(double),
                                      .set_up = remember_start,
                                      .step = count_steps};
    throng_agent_def agents[] = {drifter(0, 0, 0, 0), drifter(5, 0, 0, 0), drifter(9, 0, 0, 0)};
    agents[0].velocity[0] = 0.25, agents[1].velocity[1] = 0.5, agents[2].algorithm = "orca";
    throng_world *world = world_with(&own, NULL, agents, 3);
    OK(throng_world_step_many(world, 3));
    OK(throng_world_remove_agents(world, (const throng_agent_id[]){0}, 1));
    for (int i = 0; i < 40; ++i) OK(throng_world_add_agents(world, agents + (i ? 2 : 0), 1, NULL));
    OK(throng_world_step_many(world, 2));
    double values[2][42];
    for (int channel = 0; channel < 2; ++channel)
        OK(throng_world_get_channel(world, channel, NULL, 42, values[channel]));
    cr_expect(values[0][0] == 0.25 && values[1][0] == 2 &&
              fabs(values[0][1] - 0.5 - M_PI_2) < 1e-5 && values[1][1] == 5 && isnan(values[0][2]));
    cr_expect(!strcmp(throng_world_get_channel_name(world, 1), "own.steps") &&
              !throng_world_get_channel_name(world, 2));
    throng_world_destroy(world);
}

static void act(const throng_batch *batch) {
    batch->agents->action = *(const throng_action *)batch->context;
}

Test(custom, every_kind_of_action_moves_the_agent) {
    /* It faces along y, and the kinematic controller turns it by at most 0.05 in the step. */
    const double c = cos(0.05), s = sin(0.05);
    const struct {
        throng_action action;
        double velocity[3], heading;
    } cases[] = {{{THRONG_WORLD_VELOCITY, .velocity = {-1}}, {-s, c}, 0.05},
                 {{THRONG_BODY_VELOCITY, .velocity = {0, -0.5}}, {s / 2, c / 2}, -0.05},
                 {{THRONG_BODY_RATES, .velocity = {1}, .rates = {0, 0, 10}}, {-sin(1), cos(1)}, 1},
                 {{THRONG_LOCAL_POSE, .displacement = {0, 0.05}}, {-0.5, 0}, 0},
                 {{THRONG_LOCAL_POSE, .attitude = {cos(0.2), 0, 0, sin(0.2)}}, {0}, 0.4},
                 {{THRONG_WORLD_STATE, .velocity = {0, -7}, .attitude = {1}}, {0, -1}, -M_PI_2},
                 {{THRONG_WORLD_STATE, .velocity = {1}, .idle = true}, {0}, 0}};
    for (size_t i = 0; i < 2 * COUNT(cases); ++i) {
        throng_action action = cases[i / 2].action;
        const throng_algorithm_def own = {.name = "own",
                                          .context = &action,
                                          .step = i % 2 ? act : NULL,
                                          .controller = i % 2 ? NULL : act};
        throng_agent_def agent = drifter(0, 0, 0, 1);
        agent.max_speed = 1, agent.equipment.motion = "kinematic";
        throng_world *world = world_with(&own, NULL, &agent, 1);
        throng_progress progress;
        OK(throng_world_run(world, 1, &progress));
        const throng_pose pose = pose_of(world, THRONG_AGENT, 0);
        cr_expect(distance_of(pose.velocity, cases[i / 2].velocity) < 1e-5 &&
                      fabs(heading_of(&pose) - M_PI_2 - cases[i / 2].heading) < 1e-5,
                  "case %zu", i);
        cr_expect(fabs(norm_of(pose.position) - 0.1 * norm_of(pose.velocity)) < 1e-6 &&
                  progress.settled == action.idle);
        throng_world_destroy(world);
    }
}

static void see_only_ahead(const throng_batch *batch) {
    FOR_EACH_VIEW (view) {
        for (throng_observation *seen = view->observations;
             seen < view->observations + view->observation_count; ++seen) {
            seen->missed = fabs(seen->heading) > 1;
            seen->range *= 2;
        }
    }
}

static void drift(const throng_batch *batch) {
    FOR_EACH_VIEW (view) {
        view->channels[0] = (float)view->order[1], view->channels[1] = (float)view->action.rates[2];
        view->action.velocity[0] += 0.5;
    }
}

Test(custom, a_sensor_and_dynamics_replace_only_their_own_part) {
    const throng_algorithm_def own = {.name = "own",
                                      .channels = (const char *[]){"order", "rate"},
                                      .channel_count = 2,
                                      .sensor = see_only_ahead,
                                      .dynamics = drift};
    throng_agent_def agents[] = {drifter(0, 0, 0, 1), drifter(-2, 0, 0, 0), drifter(3, 0, 0, 0)};
    agents[0].attitude[0] = 1, agents[0].max_speed = 2, agents[0].equipment.motion = "kinematic",
    agents[0].equipment.sensor = "noisy";
    agents[1].algorithm = agents[2].algorithm = "none";
    throng_world *world = world_with(&own, NULL, agents, 3);
    OK(throng_world_step(world));
    throng_sample sample;
    size_t behind, ahead;
    OK(throng_world_get_samples(world, 0, (throng_body){THRONG_AGENT, 1}, &sample, 1, &behind));
    OK(throng_world_get_samples(world, 0, (throng_body){THRONG_AGENT, 2}, &sample, 1, &ahead));
    cr_expect(!behind && ahead && fabs(sample.position[0] - 6) < 1e-5 &&
              fabs(sample.radius - 1) < 1e-5);
    double order, rate;
    OK(throng_world_get_channel(world, 0, (const throng_agent_id[]){0}, 1, &order));
    OK(throng_world_get_channel(world, 1, (const throng_agent_id[]){0}, 1, &rate));
    cr_expect(order == 1 && rate == 0.5 &&
              fabs(pose_of(world, THRONG_AGENT, 0).velocity[0] - 0.5 - cos(0.05)) < 1e-5);
    throng_world_destroy(world);
}

static void spin(const throng_batch *batch) { batch->agents->action.rates[2] = 1; }

Test(custom, dynamics_change_only_what_they_are_made_to) {
    static const char *const motions[] = {"double-integrator", "differential-drive", "quadcopter"};
    size_t calls = 0;
    const throng_algorithm_def same = {
        .name = "same", .context = &calls, .dynamics = leave_as_it_is};
    for (size_t i = 0; i < COUNT(motions); ++i) {
        throng_agent_def agent = drifter(0, 0, 1, 2);
        agent.velocity[0] = agent.velocity[1] = 0, agent.attitude[0] = 1,
        agent.equipment.motion = motions[i];
        throng_world_def def = world_def(NULL);
        def.dimensions = i == 1 ? 2 : 3, def.custom_algorithms = &same,
        def.custom_algorithm_count = 1;
        throng_pose poses[2];
        for (int own = 0; own < 2; ++own) {
            def.algorithm = own ? "same" : "none";
            throng_world *world = make_world(def, &agent, 1);
            OK(throng_world_step_many(world, 10));
            poses[own] = pose_of(world, THRONG_AGENT, 0);
            throng_world_destroy(world);
        }
        cr_expect_lt(distance_of(poses[0].position, poses[1].position), 1e-6, "%s", motions[i]);
    }
    const throng_agent_def agent = drifter(0, 0, 1, 0);
    throng_world *world =
        world_with(&(throng_algorithm_def){.name = "spin", .dynamics = spin}, NULL, &agent, 1);
    OK(throng_world_step_many(world, 10));
    const throng_pose pose = pose_of(world, THRONG_AGENT, 0);
    cr_expect_float_eq(heading_of(&pose), 1, 1e-5);
    throng_world_destroy(world);
}

Test(custom, a_sensor_runs_only_when_the_agent_samples) {
    size_t calls = 0;
    throng_agent_def agent = drifter(0, 0, 1, 0);
    agent.equipment.sample_frequency = 2;
    throng_world *world = world_with(
        &(throng_algorithm_def){.name = "own", .context = &calls, .sensor = leave_as_it_is}, NULL,
        &agent, 1);
    OK(throng_world_step_many(world, 20));
    cr_expect_eq(calls, 4);
    throng_world_destroy(world);
}

static void go_wrong(const throng_batch *batch) {
    FOR_EACH_VIEW (view)
        if (view->id == 2 && batch->step == 3) view->action.velocity[1] = NAN;
}

static void expect_breakdown(throng_world *world) {
    cr_expect_eq(throng_world_step_many(world, 100), THRONG_ERROR_BREAKDOWN);
    cr_expect(strstr(throng_last_error(), "agent 2, in step 3"), "%s", throng_last_error());
    throng_metrics m;
    cr_expect_eq(throng_world_get_metrics(world, &m), THRONG_ERROR_BREAKDOWN);
    throng_world_destroy(world);
}

Test(custom, a_callback_that_is_not_finite_names_the_agent_and_the_step) {
    throng_agent_def agents[5];
    make_ring(agents, 5, 9);
    expect_breakdown(
        world_with(&(throng_algorithm_def){.name = "own", .step = go_wrong}, NULL, agents, 5));
    expect_breakdown(
        world_with(&(throng_algorithm_def){.name = "own", .dynamics = go_wrong}, NULL, agents, 5));
}

Test(custom, bad_definitions_and_back_ends_are_refused) {
    const struct {
        throng_algorithm_def def;
        const char *cause;
    } cases[] = {
        {{.name = "orca", .step = act}, "taken"},
        {{.name = "a b", .step = act}, "letters"},
        {{.name = "a"}, "kernel or callbacks"},
        {{.name = "a", .kernel = "my_user_velocity"}, "named user_velocity"},
        {{.name = "a",
          .kernel = "user_velocity PARAMETER_gains",
          .parameters = &(throng_constant){"gain", 1},
          .parameter_count = 1},
         "does not use PARAMETER_gain"},
        {{.name = "a", .step = act, .base = "orka"}, "\"orca\""},
        {{.name = "a", .step = act, .channels = (const char *[]){"=x"}, .channel_count = 1},
         "a channel"}};
    throng_world *world;
    throng_world_def def = throng_default_world_def();
    def.custom_algorithm_count = 1;
    for (size_t i = 0; i < COUNT(cases); ++i) {
        def.custom_algorithms = &cases[i].def;
        REFUSED(throng_world_create(&def, &world), cases[i].cause);
    }
    FOR_EACH_TARGET (t) {
        const bool device = !strcmp(t->backend.name, "opencl");
        const throng_algorithm_def own = {
            .name = "own", .step = device ? act : NULL, .kernel = device ? NULL : "user_velocity"};
        def.backend = t->backend, def.custom_algorithms = &own, def.algorithm = "own";
        OK(throng_world_create(&def, &world));
        const throng_agent_def agent = walker(0, 0, 1, 1);
        REFUSED(throng_world_add_agents(world, &agent, 1, NULL),
                device ? "callbacks" : "only the opencl back end");
        throng_world_destroy(world);
    }
}

/* One program serves several checks, since each takes long to compile. */
static const throng_algorithm_def kernels[] = {
    {.name = "again",
     .kernel = "KERNEL vecw user_velocity(const selfw *self, const surroundings *seen) { return "
               "choose_velocity(ALGORITHM_rvo, self, seen); }"},
    {.name = "failing",
     .channels = (const char *[]){"steps"},
     .channel_count = 1,
     .parameters = &(throng_constant){"last", 4},
     .parameter_count = 1,
     .kernel = "KERNEL vecw user_velocity(const selfw *self, const surroundings *seen) {\n"
               "    const floatw left = PARAMETER_last - (seen->notes[CHANNEL_steps] += 1.0f);\n"
               "    return vec_scale(self->preferred, choose(less(self->position.x, splat(0.0f)), "
               "left / left, splat(1.0f)));\n}"}};

Test(custom, a_kernel_runs_as_a_built_in_algorithm_does) {
    throng_agent_def agents[40];
    int devices = 0;
    FOR_EACH_TARGET (t) {
        if (strcmp(t->backend.name, "opencl") != 0 || t->backend.lanes == 8) continue;
        make_ring(agents, 40, 12);
        throng_world_def def = world_def(NULL);
        def.algorithm = "rvo";
        throng_world *built_in = make_world(def, agents, 40);
        def.backend = t->backend, def.custom_algorithms = kernels, def.custom_algorithm_count = 2,
        def.algorithm = "again";
        throng_world *world = make_world(def, agents, 40);
        cr_expect_eq(run_out(world, 150).state_hash, run_out(built_in, 150).state_hash, "%s",
                     t->name);
        throng_world_destroy(world);
        throng_world_destroy(built_in);

        make_ring(agents, 5, 9);
        def.algorithm = "failing";
        world = make_world(def, agents, 5);
        double steps[5];
        OK(throng_world_step_many(world, 2));
        OK(throng_world_get_channel(world, 0, NULL, 5, steps));
        cr_expect(steps[0] == 2 && steps[4] == 2);
        expect_breakdown(world);
        devices += 1;
    }
    if (!devices) cr_skip_test("no OpenCL device");
}

Test(custom, a_kernel_that_does_not_compile_gets_the_users_own_line) {
    throng_device device;
    if (!throng_get_device(0, &device)) cr_skip_test("no OpenCL device");
    throng_world *world;
    write_file("mine.cl", "\xef\xbb\xbf/* Mine. */\r\nKERNEL vecw user_velocity(const selfw *self, "
                          "const surroundings *seen) {\r\n    return self->prefered;\r\n}");
    REFUSED(try_text("{'generator': 'circle', 'algorithm': 'mine', 'kernels': {'mine': 'mine.cl'}}",
                     NULL, &world),
            "mine.cl:3:");
    cr_expect(strstr(throng_last_error(), "prefered"));
    write_file("mine.cl",
               "KERNEL vecw user_velocity(const selfw *self, const surroundings *seen) {\n}");
    REFUSED(try_text("{'generator': 'circle', 'algorithm': 'mine', 'kernels': {'mine': 'mine.cl'}}",
                     NULL, &world),
            "mine.cl:2:");
}
