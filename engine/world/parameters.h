/* An agent's parameters, described once for the API, the columns and every file reader. */
#ifndef THRONG_ENGINE_WORLD_PARAMETERS_H
#define THRONG_ENGINE_WORLD_PARAMETERS_H

#include <throng/agents.h>

#include "engine/custom/customs.h"
#include "engine/world/store.h"

/* Within these, no square or product in a kernel overflows. */
#define MOST_COORDINATE 1e12
#define MOST_SPEED 3e4

typedef struct {
    double low, high;
    bool whole;
} value_range;

#define TIME_STEP_RANGE ((value_range){1e-6, 1e6, false})

/* Fails with a message that starts with `name`. */
throng_status throng_check_value(const char *name, double value, value_range range);

/* The same for each component, which must be within +-`limit`. */
throng_status throng_check_vector(const char *name, const double *vector, int dimensions,
                                  double limit);

/* The same for three components, of which the last must be 0 in the plane. */
throng_status throng_check_field(const char *name, const double vector[AXES], int dimensions,
                                 double limit);

typedef struct {
    const char *name;
    size_t offset; /* in throng_agent_def, of an int if the range is whole and else of a double */
    value_range range;
    bool can_be_auto;
    const char *default_text, *summary;
} agent_parameter;

/* In the order of their columns. */
enum { PARAMETER_COUNT = COLUMN_COUNT - FIRST_PARAMETER_COLUMN };
extern const agent_parameter throng_agent_parameters[PARAMETER_COUNT];

double throng_get_parameter(const throng_agent_def *agent, int parameter);
void throng_set_parameter(throng_agent_def *agent, int parameter, double value);

throng_status throng_check_agent(const throng_agent_def *agent, int dimensions,
                                 const custom_list *customs);

double throng_max_speed_of(const throng_agent_def *agent);
bool throng_has_equipment(const throng_agent_def *agent);

/* Sets the values of PARAMETER_COLUMNS, but for its kit, for a checked agent. */
void throng_parameter_words(const throng_world *world, const throng_agent_def *agent,
                            word words[COLUMN_COUNT]);

/* With the parameter columns open: the neighbor_dist that the agent really has. */
float throng_neighbor_dist(const throng_world *world, size_t slot);

#endif
