/* What must be known, and right, before the first run of a comparison. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench/command/simulation.h"
#include "bench/compare/side_by_side.h"
#include "bench/compare/trials.h"

enum { BATCH = 64 };

/* `own_choices` receives the number of agents that do not run the world's algorithm. */
static throng_status survey_agents(trial_set *set, throng_world *world, size_t *own_choices) {
    double largest = 0;
    *own_choices = 0;
    for (throng_agent_id id = 0; id < throng_world_agent_count(world);) {
        throng_agent_id ids[BATCH];
        throng_agent_def agents[BATCH];
        size_t count = 0;
        while (count < BATCH && id < throng_world_agent_count(world)) ids[count++] = id++;
        const throng_status status = throng_world_get_agents(world, ids, count, agents);
        if (status != THRONG_OK) return status;
        for (const throng_agent_def *agent = agents; agent < agents + count; ++agent) {
            set->least_separation = fmin(set->least_separation, -largest - agent->radius);
            largest = fmax(largest, agent->radius);
            *own_choices += agent->algorithm != NULL;
        }
    }
    return THRONG_OK;
}

static int check_trial(trial_set *set, int algorithm, int seed) {
    throng_world *world;
    size_t own_choices = 0;
    throng_status status = build_trial(set, algorithm, seed, &world, NULL);
    if (status == THRONG_OK) status = survey_agents(set, world, &own_choices);
    const char *warning;
    for (int i = 0; status == THRONG_OK && (warning = throng_world_get_warning(world, i)); ++i)
        note_warning(set->warnings, warning);
    set->process_bytes = fmax(set->process_bytes, resident_bytes());
    const bool is_own_row = set->row_scenarios[algorithm] != NULL;
    const bool fits = throng_world_agent_count(world) == set->first.agents;
    set->first.events.watched |= throng_world_get_event_stats(world).watched;
    throng_world_destroy(world);

    if (status == THRONG_OK && !fits)
        return complain(EXIT_BAD_INPUT, "the row %s has another number of agents than the scenario",
                        set->algorithms.names[algorithm]);
    if (status != THRONG_OK && !seed && is_own_row)
        return complain(exit_status_of(status), "in the row %s: %s",
                        set->algorithms.names[algorithm], throng_last_error());
    if (status != THRONG_OK && !seed) return report_failure(status);
    if (status != THRONG_OK)
        return complain(exit_status_of(status), "with seed %" PRIu64 ": %s",
                        set->first.info.seed + (uint64_t)seed, throng_last_error());
    if (is_own_row) return EXIT_SUCCESS;
    if (own_choices == set->first.agents) return complain_of_own_algorithms(set->options.scenario);
    if (own_choices)
        note_warning(set->warnings, "agents that name their own algorithm keep it in every row");
    return EXIT_SUCCESS;
}

/* The baseline works in any world, whatever algorithm the scenario names. */
static throng_status describe_scenario(trial_set *set, size_t *own_choices) {
    const common_options *common = &set->options.common;
    throng_world *world = NULL;
    throng_status status = open_scenario(set->options.scenario, common, &set->scenario);
    if (status == THRONG_OK) status = throng_scenario_set(set->scenario, "algorithm", BASELINE);
    if (status == THRONG_OK && !setting_of(common, "metrics"))
        status = throng_scenario_set(set->scenario, "metrics", "true");
    if (status == THRONG_OK)
        status = throng_scenario_build(set->scenario, &common->backend, &world, NULL);
    if (status != THRONG_OK) return status;

    set->first = begin_run(set->options.scenario, world);
    throng_world_info *info = &set->first.info;
    snprintf(set->backend, sizeof set->backend, "%s", info->backend);
    snprintf(set->device, sizeof set->device, "%s", info->device);
    info->algorithm = BASELINE, info->backend = set->backend, info->device = set->device;
    info->stage_count = 0;
    set->obstacles = throng_world_obstacle_count(world) + throng_world_object_count(world);
    status = throng_world_get_progress(world, &set->first.progress);
    if (status == THRONG_OK) status = survey_agents(set, world, own_choices);
    throng_world_destroy(world);
    return status;
}

int check_trials(trial_set *set) {
    set->warnings = json_array();
    size_t own_choices = 0;
    const throng_status status = describe_scenario(set, &own_choices);
    if (status != THRONG_OK) return report_failure(status);
    if (!set->first.agents) return complain(EXIT_BAD_INPUT, "a comparison needs agents");
    int exit_status = read_study(set);
    if (exit_status != EXIT_SUCCESS) return exit_status;
    if (own_choices == set->first.agents && !set->row_scenarios[0])
        return complain_of_own_algorithms(set->options.scenario);
    if (set->first.info.seed > (uint64_t)(INT64_MAX - (set->seeds - 1)))
        return complain(EXIT_BAD_INPUT, "%d seeds from %" PRIu64 " pass the largest, 2^63 - 1",
                        set->seeds, set->first.info.seed);
    if (!set->algorithms.count) list_all_algorithms(set);

    for (int i = 0; i < set->algorithms.count && !exit_status; ++i)
        exit_status = check_trial(set, i, 0);
    for (int seed = 1; seed < set->seeds && !exit_status; ++seed)
        exit_status = check_trial(set, 0, seed);
    return exit_status;
}
