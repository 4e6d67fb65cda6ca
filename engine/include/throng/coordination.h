/* Agreeing on a joint action without messages: roles, value rules and coordination graphs.
 * docs/coordination.md explains them. A solution depends only on the rules, the state and the def,
 * and not on the order of the rules, the back end or the threads. */
#ifndef THRONG_COORDINATION_H
#define THRONG_COORDINATION_H

#include <throng/world.h>

#ifdef __cplusplus
extern "C" {
#endif

#define THRONG_MAX_ACTIONS 256

/* Gives each role in turn to the agent without one whose potential is highest, to six decimals, and
 * of equals to the first. `potentials` has a row of agents for each role; -INFINITY bars one.
 * `roles` receives each agent's, or -1. */
throng_status throng_assign_roles(const double *potentials, size_t role_count, size_t agent_count,
                                  int32_t *roles);

/* A state variable has this value, or an agent takes this action. */
typedef struct {
    int32_t variable, value;
} throng_literal;

/* Pays its value, to three decimals, when all of its literals hold. */
typedef struct {
    double value;
    const throng_literal *actions;
    size_t action_count;
    const throng_literal *state;
    size_t state_count;
} throng_rule;

typedef struct {
    const char *method; /* "auto", "elimination", "tables", "rules" or "max-plus" */
    int rounds;         /* of max-plus at most, where the graph has cycles */
    bool damping;       /* there, a message moves half-way to its new value */
    throng_backend_def backend;
} throng_coordinator_def;

typedef struct throng_coordinator throng_coordinator;

throng_coordinator_def throng_default_coordinator_def(void);
throng_status throng_coordinator_create(const throng_coordinator_def *def,
                                        throng_coordinator **coordinator);
void throng_coordinator_destroy(throng_coordinator *coordinator); /* accepts NULL */

/* Starts a new problem without rules, in the memory of the last. */
throng_status throng_coordinator_reset(throng_coordinator *coordinator,
                                       const int32_t *action_counts, size_t agent_count,
                                       size_t state_count);

/* It is quickest where rules about the same agents follow each other. */
throng_status throng_coordinator_add_rules(throng_coordinator *coordinator,
                                           const throng_rule *rules, size_t count);

/* Its arrays are by agent, and last until the next call on the coordinator. */
typedef struct {
    const int32_t *actions;
    const int32_t *components; /* of the graph, numbered in the order of their first agents */
    double value;
    const char *method; /* "elimination", "max-plus" or "mixed" */
    bool optimal;       /* for certain */
    size_t active_rules;
    size_t component_count;
    size_t by_tables, by_rules, by_max_plus; /* components; the first two are elimination */
    int width;  /* the most neighbours of an agent as it was eliminated */
    int rounds; /* of max-plus */
    const char *backend, *device;
    int lanes, threads;
} throng_solution;

/* `state` has a value for each variable. */
throng_status throng_coordinator_solve(throng_coordinator *coordinator, const int32_t *state,
                                       throng_solution *solution);

/* A problem as a JSON file. Its agents count in the file's order. */
typedef struct throng_rule_file throng_rule_file;

throng_status throng_rule_file_open(const char *path, throng_rule_file **file);
void throng_rule_file_destroy(throng_rule_file *file); /* accepts NULL */

/* As throng_scenario_set, such as "state.x". All is checked when it is solved. */
throng_status throng_rule_file_set(throng_rule_file *file, const char *key, const char *value);

/* `where` may be NULL. The solution lasts until the file is next solved. */
throng_status throng_rule_file_solve(throng_rule_file *file, const throng_backend_def *where,
                                     throng_solution *solution);

/* Names, as of the last solution. NULL past the last agent, and for an action that has only a
 * number. */
const char *throng_rule_file_get_agent(const throng_rule_file *file, size_t agent);
const char *throng_rule_file_get_action(const throng_rule_file *file, size_t agent, int32_t action);

#ifdef __cplusplus
}
#endif

#endif
