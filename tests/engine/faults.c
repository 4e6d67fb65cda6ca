/* Every allocation and every OpenCL call fails in turn. Leaks show under the sanitizer. */
#include "tests/support/faults.h"

SUITE(faults);

#define EXAMPLE(name) THRONG_SCENARIO_DIR "/" name

static const throng_backend_def on_cpu = {"simd", -1, 1, 0};

static void mix(job_result *result, uint64_t value) {
    result->digest = result->digest * 1000003 + value + 1;
}

static void advance(throng_world *world, int steps, job_result *result) {
    const int64_t end = steps_of(world) + steps;
    PERSIST(throng_world_step_many(world, end - steps_of(world)));
    throng_metrics metrics = {0};
    PERSIST(throng_world_get_metrics(world, &metrics));
    mix(result, metrics.state_hash);
    mix(result, metrics.collisions);
    mix(result, throng_world_get_event_stats(world).total);
}

static void add_scenery(throng_world *world, job_result *result) {
    const throng_obstacle_def post = {(const double[]){-1, -1, 1, -1, 0, 1}, 3};
    throng_object_def object = throng_default_object_def();
    object.start.position[1] = 8, object.label.name = "crate";
    object.path = (const double[]){0, 0, 0, 0, 9, 1, 1, 0}, object.path_count = 2;
    const throng_owner owners[] = {{1, 2}, {2, 1}};
    const throng_waypoint_def flag = {{.name = "flag"}, {2, 2}, 0.5, owners, 1};
    const throng_events_def events = throng_default_events_def();
    PERSIST(throng_world_add_obstacles(world, &post, 1, NULL));
    PERSIST(throng_world_add_objects(world, &object, 1, NULL));
    PERSIST(throng_world_add_waypoints(world, &flag, 1, NULL));
    PERSIST(throng_world_set_owners(world, 0, owners, 2));
    PERSIST(throng_world_watch_events(world, &events));
    mix(result, throng_world_obstacle_count(world));
    mix(result, throng_world_object_count(world));
    mix(result, throng_world_waypoint_count(world));
}

static void edit_world(const void *with_features, const throng_backend_def *where,
                       job_result *result) {
    throng_agent_def agents[12];
    make_ring(agents, 12, 4);
    agents[7].radius = 0.3, agents[8].algorithm = with_features ? "hrvo" : NULL;
    agents[0].label.name = "first", agents[9].label.color = "red";
    if (with_features)
        agents[9].equipment.sensor = "noisy", agents[3].equipment.motion = "unicycle";
    throng_world_def def = throng_default_world_def();
    def.backend = *where;
    throng_world *world = NULL;
    PERSIST(throng_world_create(&def, &world));
    PERSIST(throng_world_add_agents(world, agents, 6, NULL));
    if (with_features) add_scenery(world, result);
    advance(world, 1, result);

    const throng_agent_id one = 4, other = 5;
    throng_agent_id neighbors[2] = {0};
    PERSIST(throng_world_add_agents(world, agents + 6, 6, NULL));
    PERSIST(throng_world_remove_agents(world, &other, 1));
    PERSIST(throng_world_set_goals(world, &one, 1, (const double[]){3, 9}));
    PERSIST(throng_world_set_state(world, &one, 1, (const double[]){6, 6}, NULL));
    PERSIST(throng_world_get_neighbors(world, &one, 1, 2, neighbors));
    mix(result, neighbors[0]);
    advance(world, 2, result);
    throng_world_destroy(world);
}

/* A source, and then keys and values by turns. */
typedef const char *const recipe[8];

static void run_scenario(const void *input, const throng_backend_def *where, job_result *result) {
    const char *const *words = input;
    throng_scenario *first = NULL, *scenario = NULL;
    throng_world *world = NULL;
    char *text = NULL;
    PERSIST(throng_scenario_open(words[0], &first));
    PERSIST(throng_scenario_copy(first, &scenario));
    for (++words; *words; words += 2) PERSIST(throng_scenario_set(scenario, words[0], words[1]));
    PERSIST(throng_scenario_dump(scenario, &text));
    mix(result, text ? strlen(text) : 0);
    PERSIST(throng_scenario_build(scenario, where, &world, NULL));
    advance(world, 3, result);
    free(text);
    throng_world_destroy(world);
    throng_scenario_destroy(scenario);
    throng_scenario_destroy(first);
}

/* It frees the plan, and so serves for a call that fails too. */
static throng_status take_plan(throng_status status, throng_plan *plan, job_result *result) {
    if (status == THRONG_OK) status = plan->status;
    /* A search that runs out of memory ends as at its limit, and says so. */
    if (status == THRONG_OK && plan->limit == THRONG_MEMORY_LIMIT)
        status = THRONG_ERROR_OUT_OF_MEMORY;
    if (status == THRONG_OK) mix(result, (uint64_t)(plan->cost * 1e6) + plan->count);
    throng_plan_free(plan);
    return status;
}

static throng_status plan_and_repair(throng_planner *planner, job_result *result) {
    throng_plan plan;
    job_result found = *result;
    throng_status status = take_plan(throng_planner_plan(planner, NULL, &plan), &plan, &found);
    const double circle[] = {0.9, 1.2, 0.05};
    const size_t before = throng_planner_get_info(planner).obstacle_count;
    throng_obstacle_id id = 0;
    if (status == THRONG_OK) status = throng_planner_add_circles(planner, circle, 1, &id);
    if (status == THRONG_OK)
        status = take_plan(throng_planner_replan(planner, &plan), &plan, &found);
    if (status == THRONG_OK) *result = found;
    if (status != THRONG_OK && throng_planner_get_info(planner).obstacle_count > before)
        OK(throng_planner_remove_obstacles(planner, &id, 1));
    return status;
}

static void run_planner(const void *input, const throng_backend_def *where, job_result *result) {
    const char *const *words = input;
    throng_problem *problem = NULL;
    throng_planner *planner = NULL;
    throng_plan plan;
    PERSIST(throng_problem_open(words[0], &problem));
    PERSIST(throng_problem_set(problem, "max_iterations", "12"));
    for (++words; *words; words += 2) PERSIST(throng_problem_set(problem, words[0], words[1]));
    PERSIST(throng_planner_create(problem, NULL, where, &planner));
    const throng_planner_info info = throng_planner_get_info(planner);
    if (info.change_count) PERSIST(throng_planner_apply_change(planner, 0));
    PERSIST(plan_and_repair(planner, result));
    if (info.query_count)
        PERSIST(
            take_plan(throng_planner_plan_batch(planner, info.queries, 1, &plan), &plan, result));
    throng_planner_destroy(planner);
    throng_problem_destroy(problem);
}

static throng_status plan_four(throng_planner *planner, job_result *result) {
    throng_plan plans[4];
    job_result found = *result;
    throng_status status = throng_planner_plan_batch(
        planner, throng_planner_get_info(planner).queries, COUNT(plans), plans);
    for (size_t i = 0; i < COUNT(plans); ++i) status = take_plan(status, plans + i, &found);
    if (status == THRONG_OK) *result = found;
    return status;
}

static void run_batch(const void *, const throng_backend_def *where, job_result *result) {
    throng_problem *problem = NULL;
    throng_planner *planner = NULL;
    PERSIST(throng_problem_parse(
        "{\"model\": {\"type\": \"unicycle\"}, \"max iterations\": 1, \"round size\": 1, "
        "\"queries\": 4, \"bounds\": {\"min\": [0, 0], \"max\": [3, 3]}, \"obstacles\": "
        "[{\"circle\": {\"center\": [1, 1], \"radius\": 0.2}}]}",
        &problem));
    PERSIST(throng_planner_create(problem, NULL, where, &planner));
    PERSIST(plan_four(planner, result));
    throng_planner_destroy(planner);
    throng_problem_destroy(problem);
}

static void solve_rules(const void *method, const throng_backend_def *where, job_result *result) {
    throng_rule_file *file = NULL;
    throng_solution solution = {0};
    PERSIST(throng_rule_file_open(EXAMPLE("rules/junction.json"), &file));
    PERSIST(throng_rule_file_set(file, "method", method));
    PERSIST(throng_rule_file_set(file, "rounds", "4"));
    PERSIST(throng_rule_file_solve(file, where, &solution));
    for (size_t i = 0; solution.actions && i < 4; ++i) mix(result, (uint64_t)solution.actions[i]);
    throng_rule_file_destroy(file);
}

static void play_soccer(const void *file, const throng_backend_def *where, job_result *result) {
    throng_soccer_def def = throng_default_soccer_def();
    def.backend = *where;
    throng_soccer *soccer = NULL;
    throng_soccer_result played = {0};
    throng_soccer_state state = {0};
    PERSIST(throng_soccer_read(&def, file));
    PERSIST(throng_soccer_set(&def, "values.score", "12"));
    PERSIST(throng_soccer_play(&def, NULL, NULL, &played));
    PERSIST(throng_soccer_create(&def, &soccer));
    for (int cycle = 0; cycle < 3; ++cycle) PERSIST(throng_soccer_step(soccer));
    PERSIST(throng_soccer_get_state(soccer, &state));
    mix(result, played.state_hash);
    mix(result, state.result.state_hash);
    throng_soccer_destroy(soccer);
}

Test(faults, allocations_of_a_world) { fail_each_call(ALLOCATION, edit_world, "yes", &on_cpu); }

Test(faults, allocations_of_scenarios) {
    const char *table = write_file("a.csv", "name,x,y,goal_x,goal_y\nfirst,0,0,3,3\nlast,5,0,,\n");
    recipe recipes[] = {{EXAMPLE("doorway.json"), "coordination", "graph"},
                        {EXAMPLE("doorway.json"), "agents", table, "obstacles", "[]"},
                        {EXAMPLE("head-on.json"), "planner", "{\"max iterations\": 20}"},
                        {EXAMPLE("depot.scen"), "distinct_tasks", "true"},
                        {EXAMPLE("depot.map"), "agents", "3"},
                        {"form-up", "agents", "9"},
                        {"blocks", "agents", "4", "dimensions", "3"},
                        {"formation-split", "agent_defaults.sensor", "noisy"},
                        {THRONG_HAS_MESHES ? EXAMPLE("airfield.json") : "boids"}};
    for (size_t i = 0; i < COUNT(recipes); ++i)
        fail_each_call(ALLOCATION, run_scenario, recipes[i], &on_cpu);
}

Test(faults, allocations_of_planners) {
    recipe recipes[] = {{EXAMPLE("planning/yard.json"), "changes", "yard-changes.json", "queries",
                         "yard-trips.csv"},
                        {EXAMPLE("planning/garage.yaml"), "guide", "true", "profile", "true"},
                        {"parking", "model.bounding_box.width", "1.7"}};
    for (size_t i = 0; i < COUNT(recipes); ++i)
        fail_each_call(ALLOCATION, run_planner, recipes[i], &on_cpu);
}

Test(faults, allocations_of_coordination_and_soccer) {
    static const char *const methods[] = {"tables", "rules", "max-plus"};
    for (size_t i = 0; i < COUNT(methods); ++i)
        fail_each_call(ALLOCATION, solve_rules, methods[i], &on_cpu);
    const char *file = write_file("s.json", "{\"generator\": \"soccer\", \"matches\": 1, "
                                            "\"cycles\": 3, \"opponents\": \"coordinated\"}");
    fail_each_call(ALLOCATION, play_soccer, file, &on_cpu);
}

static void fail_on_device(job *run, const void *input) {
    static const throng_backend_def on_device = {"opencl", -1, 1, 0};
    throng_device device;
    if (!throng_get_device(0, &device)) cr_skip_test("there is no OpenCL device");
    share_device_programs();
    fail_each_call(DEVICE_CALL, run, input, &on_device);
    fail_each_call(ALLOCATION, run, input, &on_device);
}

Test(faults, device_calls_of_a_plain_world) { fail_on_device(edit_world, NULL); }
Test(faults, device_calls_of_a_world_with_features) { fail_on_device(edit_world, "yes"); }
Test(faults, device_calls_of_max_plus) { fail_on_device(solve_rules, "max-plus"); }
Test(faults, device_calls_of_a_planner) {
    fail_on_device(run_planner, (recipe){EXAMPLE("planning/garage.yaml"), "profile", "true"});
}
Test(faults, device_calls_of_a_batch) { fail_on_device(run_batch, NULL); }
