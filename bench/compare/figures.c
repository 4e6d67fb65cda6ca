#include "bench/compare/figures.h"

#include <math.h>

const figure figures[FIGURE_COUNT] = {
    {"arrival_rate", "arrived", "%", 100, KIND_SHARE, true},
    {"success_rate", "success", "%", 100, KIND_SHARE, true},
    {"collisions", "collisions", "of agents", 1, KIND_CONTACT, false},
    {"obstacle_collisions", "collisions", "with obstacles", 1, KIND_CONTACT, false},
    {"min_separation", "min separation", "m", 1, KIND_CONTACT, true},
    {"makespan", "makespan", "s", 1, KIND_COST, false},
    {"extra_time", "extra time", "s", 1, KIND_COST, false},
    {"extra_distance", "extra distance", "m", 1, KIND_COST, false},
    {"energy", "energy", "J/kg", 1, KIND_COST, false},
    {"mean_acceleration", "acceleration", "m/s^2", 1, KIND_COST, false},
    {"agent_steps_per_second", "throughput", "M agent-steps/s", 1e-6, KIND_SPEED, true},
    {"collisions", "collided", "agents", 1, KIND_EVENT, false},
    {"min_separation", "min separation", "m, of centres", 1, KIND_EVENT, true},
    {"waypoint_rate", "waypoints", "%", 100, KIND_EVENT, true},
    {"computation_time", "computation", "ns an agent", 1e9, KIND_EVENT, false},
};

figure_range range_of(const trial_set *set, figure_id id) {
    switch (id) {
    case FIGURE_ARRIVED:
    case FIGURE_SUCCESS:
        return (figure_range){0, 1, 1 / fmax((double)set->first.progress.with_goal, 1)};
    case FIGURE_EVENT_WAYPOINTS: return (figure_range){0, 1, 0};
    case FIGURE_EVENT_COLLISIONS:
    case FIGURE_COLLISIONS:
    case FIGURE_OBSTACLE_COLLISIONS: return (figure_range){0, INFINITY, 1};
    case FIGURE_SEPARATION: return (figure_range){set->least_separation, INFINITY, 0};
    case FIGURE_MAKESPAN: return (figure_range){0, INFINITY, set->first.info.time_step};
    /* An agent may hurry, up to its max_speed. */
    case FIGURE_EXTRA_TIME: return (figure_range){-INFINITY, INFINITY, 0};
    default: return (figure_range){0, INFINITY, 0};
    }
}

bool ran_to_its_end(const trial *result) {
    return result->started && result->run.ended != ENDED_INTERRUPTED &&
           result->run.ended != ENDED_BROKE_DOWN;
}

bool finished(const trial *result) {
    return ran_to_its_end(result) && !result->run.progress.under_way;
}

double value_of(const trial_set *set, const trial *result, figure_id id) {
    if (!(figures[id].kind == KIND_COST ? finished : ran_to_its_end)(result)) return NAN;
    const throng_metrics *m = &result->run.metrics;
    const throng_event_stats *events = &result->run.events;
    const size_t with_goal = result->run.progress.with_goal;
    switch (id) {
    case FIGURE_ARRIVED: return with_goal ? (double)m->arrived / (double)with_goal : NAN;
    case FIGURE_SUCCESS: return m->success_rate;
    case FIGURE_COLLISIONS: return m->measured ? (double)m->collisions : NAN;
    case FIGURE_OBSTACLE_COLLISIONS:
        return m->measured && set->obstacles ? (double)m->obstacle_collisions : NAN;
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
    default: return throughput_of(&result->run.info);
    }
}
