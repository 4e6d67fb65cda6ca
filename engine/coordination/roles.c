/* Assigning roles by their potentials. */
#include <math.h>
#include <throng/coordination.h>

#include "engine/support/error.h"

#define POTENTIAL_UNITS 1e6

throng_status throng_assign_roles(const double *potentials, size_t role_count, size_t agent_count,
                                  int32_t *roles) {
    if (agent_count) REQUIRE(roles);
    if (agent_count && role_count) REQUIRE(potentials);
    for (size_t i = 0; i < role_count * agent_count; ++i)
        if (isnan(potentials[i]))
            return INVALID("the potential of agent %zu for role %zu is not a number",
                           i % agent_count, i / agent_count);
    for (size_t agent = 0; agent < agent_count; ++agent) roles[agent] = -1;
    for (size_t role = 0; role < role_count; ++role) {
        int32_t *chosen = NULL;
        double highest = -INFINITY;
        for (size_t agent = 0; agent < agent_count; ++agent) {
            const double potential = rint(potentials[role * agent_count + agent] * POTENTIAL_UNITS);
            if (roles[agent] < 0 && potential > highest)
                highest = potential, chosen = roles + agent;
        }
        if (chosen) *chosen = (int32_t)role;
    }
    return THRONG_OK;
}
