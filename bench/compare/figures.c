#include "bench/compare/figures.h"

#include <math.h>

const figure figures[FIGURE_COUNT] = {
    {"arrival_rate", "arrived", "%", 100, KIND_SHARE, true, ""},
    {"success_rate", "success", "%", 100, KIND_SHARE, true, ""},
    {"collisions", "collisions", "of agents", 1, KIND_CONTACT, false, ""},
    {"obstacle_collisions", "collisions", "with obstacles", 1, KIND_CONTACT, false, ""},
    {"min_separation", "min separation", "m", 1, KIND_CONTACT, true, "m"},
    {"makespan", "makespan", "s", 1, KIND_COST, false, "s"},
    {"extra_time", "extra time", "s", 1, KIND_COST, false, "s"},
    {"extra_distance", "extra distance", "m", 1, KIND_COST, false, "m"},
    {"energy", "energy", "J/kg", 1, KIND_COST, false, "J/kg"},
    {"mean_acceleration", "acceleration", "m/s^2", 1, KIND_COST, false, "m/s^2"},
    {"agent_steps_per_second", "throughput", "M agent-steps/s", 1e-6, KIND_SPEED, true, "1/s"},
    {"collisions", "collided", "agents", 1, KIND_EVENT, false, ""},
    {"min_separation", "min separation", "m, of centres", 1, KIND_EVENT, true, "m"},
    {"waypoint_rate", "waypoints", "%", 100, KIND_EVENT, true, ""},
    {"computation_time", "computation", "ns an agent", 1e9, KIND_EVENT, false, "s"},
};

number_range bounds_of(figure_id id) {
    switch (id) {
    case FIGURE_ARRIVED:
    case FIGURE_SUCCESS:
    case FIGURE_EVENT_WAYPOINTS: return (number_range){0, 1};
    /* Bodies may overlap, and an agent may hurry, up to its max_speed. */
    case FIGURE_SEPARATION:
    case FIGURE_EXTRA_TIME: return (number_range){-INFINITY, INFINITY};
    default: return (number_range){0, INFINITY};
    }
}

static double grain_of(const trial_set *set, figure_id id) {
    switch (id) {
    case FIGURE_ARRIVED:
    case FIGURE_SUCCESS: return 1 / fmax((double)set->first.progress.with_goal, 1);
    case FIGURE_EVENT_COLLISIONS:
    case FIGURE_COLLISIONS:
    case FIGURE_OBSTACLE_COLLISIONS: return 1;
    case FIGURE_MAKESPAN: return set->first.info.time_step;
    default: return 0;
    }
}

figure_range range_of(const trial_set *set, figure_id id) {
    const number_range bounds = bounds_of(id);
    return (figure_range){id == FIGURE_SEPARATION ? set->least_separation : bounds.low, bounds.high,
                          grain_of(set, id)};
}

bool ran_to_its_end(const trial *result) {
    return result->started && result->run.ended != ENDED_INTERRUPTED &&
           result->run.ended != ENDED_BROKE_DOWN;
}

bool finished(const trial *result) {
    return ran_to_its_end(result) && !result->run.progress.under_way;
}

double figure_in(const run_summary *run, bool has_obstacles, figure_id id) {
    const throng_metrics *m = &run->metrics;
    const throng_event_stats *events = &run->events;
    const size_t with_goal = run->progress.with_goal;
    switch (id) {
    case FIGURE_ARRIVED: return with_goal ? (double)m->arrived / (double)with_goal : NAN;
    case FIGURE_SUCCESS: return m->success_rate;
    case FIGURE_COLLISIONS: return m->measured ? (double)m->collisions : NAN;
    case FIGURE_OBSTACLE_COLLISIONS:
        return m->measured && has_obstacles ? (double)m->obstacle_collisions : NAN;
    case FIGURE_SEPARATION: return m->min_separation;
    case FIGURE_MAKESPAN: return m->makespan;
    case FIGURE_EXTRA_TIME: return m->extra_time;
    case FIGURE_EXTRA_DISTANCE: return m->extra_distance;
    case FIGURE_ENERGY: return m->energy;
    case FIGURE_ACCELERATION: return m->mean_acceleration;
    case FIGURE_EVENT_COLLISIONS: return events->watched ? (double)events->collided_agents : NAN;
    case FIGURE_EVENT_SEPARATION: return events->min_separation;
    case FIGURE_EVENT_WAYPOINTS: return events->waypoint_share;
    case FIGURE_EVENT_COMPUTATION: return events->mean_computation;
    default: return throughput_of(&run->info);
    }
}

double value_of(const trial_set *set, const trial *result, figure_id id) {
    const bool covered = (figures[id].kind == KIND_COST ? finished : ran_to_its_end)(result);
    return covered ? figure_in(&result->run, set->obstacles > 0, id) : NAN;
}
