/* The library's readers, through its public calls. */
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/fuzz.h"

static const throng_backend_def one_thread = {"simd", -1, 1, 0};

static void try_world(throng_world *world) {
    throng_metrics metrics;
    for (int i = 0; throng_world_get_warning(world, i);) ++i;
    if (throng_world_agent_count(world) <= 64 && throng_world_step_many(world, 2) == THRONG_OK)
        throng_world_get_metrics(world, &metrics);
}

void try_scenario(const char *source) {
    throng_scenario *scenario;
    if (throng_scenario_open(source, &scenario) != THRONG_OK) return;
    char *text;
    throng_scenario_dump(scenario, &text);
    free(text);
    throng_scenario_reads(scenario, source);
    /* The searches of a crowd may rightly take minutes. */
    const char *agents = throng_scenario_get(scenario, "agents");
    const bool listed = agents && agents[0] == '[' && !strstr(agents, "placement");
    const char *planner = throng_scenario_get(scenario, "planner");
    if (planner && planner[0] == 't') throng_scenario_set(scenario, "planner", "{}");
    if (planner) throng_scenario_set(scenario, "planner.max_iterations", "20");
    if (planner && !listed) throng_scenario_set(scenario, "agents", "2");
    throng_world *world;
    if (throng_scenario_build(scenario, &one_thread, &world, NULL) == THRONG_OK) try_world(world);
    throng_world_destroy(world);
    throng_scenario_destroy(scenario);
}

static void try_planner(throng_planner *planner) {
    const throng_planner_info info = throng_planner_get_info(planner);
    throng_plan plan;
    throng_planner_plan(planner, info.query_count ? info.queries : NULL, &plan);
    throng_plan_free(&plan);
    for (size_t i = 0; i < info.change_count; ++i) {
        if (throng_planner_apply_change(planner, i) != THRONG_OK) continue;
        throng_planner_replan(planner, &plan);
        throng_plan_free(&plan);
    }
}

void try_problem(const char *source) {
    throng_problem *problem;
    if (throng_problem_open(source, &problem) != THRONG_OK) return;
    throng_problem_set(problem, "max_iterations", "8");
    throng_planner *planner;
    if (throng_planner_create(problem, NULL, &one_thread, &planner) == THRONG_OK)
        try_planner(planner);
    throng_planner_destroy(planner);
    throng_problem_destroy(problem);
}

void try_rules(const char *path) {
    throng_rule_file *file;
    if (throng_rule_file_open(path, &file) != THRONG_OK) return;
    throng_solution solution;
    if (throng_rule_file_solve(file, &one_thread, &solution) == THRONG_OK)
        for (size_t agent = 0; throng_rule_file_get_agent(file, agent); ++agent)
            throng_rule_file_get_action(file, agent, solution.actions[agent]);
    throng_rule_file_destroy(file);
}

void try_soccer(const char *path) {
    throng_soccer_def def = throng_default_soccer_def();
    def.backend = one_thread;
    throng_soccer *soccer = NULL;
    if (throng_is_soccer(path) && throng_soccer_read(&def, path) == THRONG_OK &&
        throng_soccer_create(&def, &soccer) == THRONG_OK)
        throng_soccer_step(soccer);
    throng_soccer_destroy(soccer);
}
