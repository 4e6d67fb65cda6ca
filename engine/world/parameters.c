#include "engine/world/parameters.h"

#include "kernels/lanes/single.h"

#include "engine/support/error.h"
#include "engine/world/algorithms.h"
#include "engine/world/world.h"
#include "kernels/step/sight.h"

#define FIELD(name) #name, offsetof(throng_agent_def, name)

const agent_parameter throng_agent_parameters[PARAMETER_COUNT] = {
    {FIELD(radius), {1e-6, 1e6, false}, false, "0.5", "m"},
    {FIELD(pref_speed), {0, MOST_SPEED / 2, false}, false, "1", "m/s toward the goal"},
    {FIELD(max_speed), {0, MOST_SPEED, false}, true, "auto", "m/s; twice pref_speed"},
    {FIELD(goal_radius),
     {0, MOST_COORDINATE, false},
     false,
     "0.1",
     "m within which it has arrived"},
    {FIELD(neighbor_dist),
     {0, MOST_COORDINATE, false},
     true,
     "auto",
     "m; radius + largest radius + max_speed * time_horizon, at least 5"},
    {FIELD(max_neighbors), {0, INT32_MAX, true}, false, "10", "nearest agents that it avoids"},
    {FIELD(time_horizon), {1e-6, 1e6, false}, false, "2", "s ahead that orca avoids agents"},
    {FIELD(time_horizon_obstacles),
     {1e-6, 1e6, false},
     false,
     "2",
     "s ahead that it avoids obstacles"},
    {FIELD(responsibility),
     {0, 1, false},
     false,
     "0.5",
     "a pair shares its avoidance in the ratio of these"},
};

throng_agent_def throng_default_agent_def(void) {
    return (throng_agent_def){.radius = 0.5,
                              .pref_speed = 1,
                              .max_speed = THRONG_AUTO,
                              .goal_radius = 0.1,
                              .neighbor_dist = THRONG_AUTO,
                              .max_neighbors = 10,
                              .time_horizon = 2,
                              .time_horizon_obstacles = 2,
                              .responsibility = 0.5,
                              .equipment = throng_no_equipment};
}

bool throng_get_agent_parameter(int index, throng_entry *entry) {
    if (!entry || index < 0 || index >= PARAMETER_COUNT) return false;
    const agent_parameter *parameter = throng_agent_parameters + index;
    *entry = (throng_entry){parameter->name, parameter->default_text, parameter->summary};
    return true;
}

double throng_get_parameter(const throng_agent_def *agent, int parameter) {
    const void *field = (const char *)agent + throng_agent_parameters[parameter].offset;
    return throng_agent_parameters[parameter].range.whole ? *(const int *)field
                                                          : *(const double *)field;
}

void throng_set_parameter(throng_agent_def *agent, int parameter, double value) {
    void *field = (char *)agent + throng_agent_parameters[parameter].offset;
    if (throng_agent_parameters[parameter].range.whole)
        *(int *)field = (int)value;
    else
        *(double *)field = value;
}

throng_status throng_check_value(const char *name, double value, value_range range) {
    if (value >= range.low && value <= range.high && (!range.whole || value == floor(value)))
        return THRONG_OK;
    if (range.whole)
        return INVALID("%s must be a whole number from %.0f to %.0f, not %.15g", name, range.low,
                       range.high, value);
    return INVALID("%s must be %s from %g to %g, not %g", name,
                   range.low > 0 ? "a positive number" : "a finite number", range.low, range.high,
                   value);
}

throng_status throng_check_vector(const char *name, const double *vector, int dimensions,
                                  double limit) {
    for (int axis = 0; axis < dimensions; ++axis)
        THRONG_TRY(throng_check_value(name, vector[axis], (value_range){-limit, limit, false}));
    return THRONG_OK;
}

throng_status throng_check_field(const char *name, const double vector[AXES], int dimensions,
                                 double limit) {
    if (dimensions == 2 && vector[2] != 0)
        return INVALID("%s has a z of %g, and the world has 2 dimensions", name, vector[2]);
    return throng_check_vector(name, vector, dimensions, limit);
}

throng_status throng_check_agent(const throng_agent_def *agent, int dimensions,
                                 const custom_list *customs) {
    THRONG_TRY(throng_check_field("position", agent->position, dimensions, MOST_COORDINATE));
    THRONG_TRY(throng_check_field("velocity", agent->velocity, dimensions, MOST_SPEED));
    THRONG_TRY(
        agent->has_goal
            ? throng_check_field("goal", agent->goal, dimensions, MOST_COORDINATE)
            : throng_check_field("pref_velocity", agent->pref_velocity, dimensions, MOST_SPEED));
    int algorithm;
    if (agent->algorithm)
        THRONG_TRY(throng_find_algorithm(customs, agent->algorithm, dimensions, &algorithm));
    for (int i = 0; i < PARAMETER_COUNT; ++i) {
        const agent_parameter *parameter = throng_agent_parameters + i;
        const double value = throng_get_parameter(agent, i);
        if (!parameter->can_be_auto || value != THRONG_AUTO)
            THRONG_TRY(throng_check_value(parameter->name, value, parameter->range));
    }
    if (has_attitude(agent->attitude))
        THRONG_TRY(throng_check_attitude(agent->attitude, dimensions));
    kit_row made;
    field_usage usage;
    return throng_has_equipment(agent) ? throng_resolve_kit(agent, dimensions, &made, &usage)
                                       : THRONG_OK;
}

bool throng_has_equipment(const throng_agent_def *agent) {
    return !same_equipment(&agent->equipment, &throng_no_equipment);
}

double throng_max_speed_of(const throng_agent_def *agent) {
    return agent->max_speed == THRONG_AUTO ? 2 * agent->pref_speed : agent->max_speed;
}

void throng_parameter_words(const throng_world *world, const throng_agent_def *agent,
                            word words[COLUMN_COUNT]) {
    int algorithm = world->algorithm;
    if (agent->algorithm)
        throng_find_algorithm(&world->customs, agent->algorithm, dimensions_of(world), &algorithm);
    words[COLUMN_ALGORITHM].whole = algorithm;
    for (int i = 0; i < PARAMETER_COUNT; ++i) {
        const double value = throng_get_parameter(agent, i);
        words[FIRST_PARAMETER_COLUMN + i] = throng_agent_parameters[i].range.whole
                                                ? (word){.whole = (int32_t)value}
                                                : (word){.real = (float)value};
    }
    words[COLUMN_MAX_SPEED].real = (float)throng_max_speed_of(agent);
}

float throng_neighbor_dist(const throng_world *world, size_t slot) {
    const float horizon = throng_store_get(world, COLUMN_TIME_HORIZON, slot).real;
    return sight_of(throng_store_get(world, COLUMN_NEIGHBOR_DIST, slot).real,
                    throng_store_get(world, COLUMN_RADIUS, slot).real,
                    throng_store_get(world, COLUMN_MAX_SPEED, slot).real,
                    GREATER(horizon, world->params.dt), &world->params);
}
