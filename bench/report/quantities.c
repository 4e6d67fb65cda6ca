#include "bench/report/quantities.h"

#include <string.h>

static const quantity known[] = {
    {"agents", "Agents", "", true},
    {"density", "Density", "", true},
    {"threads", "Threads", "", true},
    {"agents_per_thread", "Agents per thread", "", true},
    {"ranks", "Ranks", "", true},
    {"time", "Time", "s", true},
    {"dt", "Time step", "s", true},
    {"arrival_rate", "Share arrived", "", true},
    {"success_rate", "Share arrived without contact", "", true},
    {"arrived", "Agents arrived", "", true},
    {"stuck", "Agents stuck", "", true},
    {"collisions", "Contacts between agents", "", true},
    {"obstacle_collisions", "Contacts with obstacles", "", true},
    {"collided_agents", "Agents in a contact", "", true},
    {"max_penetration", "Deepest penetration", "m", true},
    {"min_separation", "Least separation", "m", false},
    {"makespan", "Makespan", "s", true},
    {"flowtime", "Flowtime", "s", true},
    {"extra_time", "Extra time", "s", true},
    {"extra_distance", "Extra distance", "m", true},
    {"energy", "Energy", "J/kg", true},
    {"mean_acceleration", "Mean acceleration", "m/s²", true},
    {"agent_steps_per_second", "Throughput", "agent-steps/s", true},
    {"step_seconds", "Stepping time", "s", true},
    {"seconds_per_step", "Time per step", "s", true},
    {"speed_up", "Speed-up", "", true},
    {"efficiency", "Efficiency", "", true},
    {"event_stats.collisions", "Agents that collided", "", true},
    {"event_stats.min_separation", "Least distance of centres", "m", false},
    {"event_stats.max_separation", "Greatest distance of centres", "m", false},
    {"event_stats.waypoint_rate", "Share of waypoints achieved", "", true},
    {"event_stats.computation_time", "Computation per agent-step", "s", true},
    {"expansions_per_second", "Expansion rate", "1/s", true},
    {"successors_per_second", "Successor rate", "1/s", true},
    {"expansions", "Expansions", "", true},
    {"plan_seconds", "Planning time", "s", true},
    {"computation time", "Planning time", "s", true},
    {"set-up time", "Set-up time", "s", true},
    {"step time", "Step time", "s", true},
    {"found_rate", "Share of plans found", "", true},
    {"cost", "Cost of the plan", "", true},
    {"solves_per_second", "Solves", "1/s", true},
    {"passes", "Passes", "", true},
    {"passes_completed", "Passes completed", "", true},
    {"pass_completion", "Share of passes completed", "", true},
    {"pass_length", "Pass length", "m", true},
    {"shots", "Shots", "", true},
    {"goals", "Goals", "", true},
    {"goals_against", "Goals against", "", true},
    {"possession", "Share of possession", "", true},
    {"opponent_pass_completion", "Share of opponents' passes completed", "", true},
    {"agreement", "Agreement in components", "", true},
    {"team_agreement", "Agreement of the team", "", true},
};

quantity quantity_named(const char *key) {
    for (size_t i = 0; i < G_N_ELEMENTS(known); ++i)
        if (!strcmp(known[i].key, key)) return known[i];
    return (quantity){key, key, "", false};
}

const char *axis_label(chart *figure, const char *key) {
    const quantity what = quantity_named(key);
    return chart_text(figure, *what.unit ? "%s (%s)" : "%s%s", what.name, what.unit);
}
