/* The inside of a coordinator. A *factor* is all the rules about one set of agents. Values are
 * whole thousandths, so that no order of summing can change a tie. */
#ifndef THRONG_ENGINE_COORDINATION_COORDINATOR_H
#define THRONG_ENGINE_COORDINATION_COORDINATOR_H

#include <throng/coordination.h>

#include "engine/backend/messaging.h"
#include "engine/support/error.h"
#include "engine/support/system.h"

#define VALUE_UNITS 1000.0
#define MOST_VALUE 1e6
enum { MOST_ROUNDS = 1000000 };

/* An array that keeps its memory from one solution to the next. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *at;                                                                                  \
        size_t capacity;                                                                           \
    }
#define RESERVE(array, needed)                                                                     \
    THRONG_TRY(                                                                                    \
        (size_t)(needed) <= (array).capacity                                                       \
            ? THRONG_OK                                                                            \
            : throng_grow(&(array).at, &(array).capacity, (size_t)(needed), sizeof *(array).at))

/* What a rule adds to its factor's table, in which the last agent counts fastest. */
typedef struct {
    int32_t value, entry;
} payoff;

typedef struct {
    payoff pays;
    int32_t literals; /* its actions by agent, and then its state */
    int32_t action_count, state_count;
} rule;

/* Where a factor's entries stop being counted. */
enum { COUNTLESS = 1 << 30 };

typedef struct {
    int32_t first, end; /* of its rules, in the factors' order */
    int32_t live_end;   /* of those that the state has left */
    int32_t first_member;
    int32_t members, entries;
    int32_t shape; /* equal where the members' numbers of actions are */
    bool conditional;
} factor;

typedef enum {
    METHOD_AUTO,
    METHOD_ELIMINATION,
    METHOD_TABLES,
    METHOD_RULES,
    METHOD_MAX_PLUS
} method_id;

typedef struct {
    int32_t first_agent, agents, first_factor, factors;
    method_id solved_by; /* one of the last three */
    int width;
    bool acyclic, optimal;
    int64_t value;
} component;

typedef struct eliminator eliminator;
typedef struct messenger messenger;

struct throng_coordinator {
    backend *backend;
    method_id method;
    int rounds, threads_asked, cores;
    bool damping;

    size_t agent_count, state_count, rule_count, literal_count;
    ARRAY(int32_t) action_counts;
    ARRAY(rule) rules;
    ARRAY(throng_literal) literals;

    bool indexed;
    size_t factor_count;
    ARRAY(factor) factors, runs; /* by shape, and then by members; `runs` is for finding them */
    ARRAY(int32_t) sorted, live; /* rules by factor: all, and with those that hold first */
    ARRAY(int32_t) members;
    ARRAY(payoff) payoffs; /* of `live` */

    /* The graph under the last state. */
    size_t component_count, active_rules;
    int64_t constant; /* of the rules without actions */
    ARRAY(component) components;
    ARRAY(int32_t) component_of, place_of, actions; /* by agent; its place among its component's */
    ARRAY(int32_t) agents_by_component, factors_by_component;

    eliminator **eliminators; /* one a thread */
    size_t eliminator_count;
    messenger *messenger;
};

static inline int32_t member_of(const throng_coordinator *c, const factor *f, int nth) {
    return c->members.at[f->first_member + nth];
}

static inline const int32_t *agents_of(const throng_coordinator *c, const component *part) {
    return c->agents_by_component.at + part->first_agent;
}

static inline const factor *factor_of(const throng_coordinator *c, const component *part, int nth) {
    return c->factors.at + c->factors_by_component.at[part->first_factor + nth];
}

throng_status throng_index_rules(throng_coordinator *c);

/* Conditions the rules on the state, and finds the components. */
throng_status throng_build_graph(throng_coordinator *c, const int32_t *state);

/* Returns a bound, less one, on the size of its entries. */
int64_t throng_fill_table(const throng_coordinator *c, const factor *f, int64_t *table);

/* What the factor pays for a joint action. */
int64_t throng_factor_value(const throng_coordinator *c, const factor *f, const int32_t *actions);

/* Sets the component's actions and `solved_by`, which is max-plus if it is too wide. */
throng_status throng_eliminate(throng_coordinator *c, eliminator **own, component *part);
void throng_free_eliminator(eliminator *e);

/* For all components that are left to it. Returns its rounds in `rounds`. */
throng_status throng_run_max_plus(throng_coordinator *c, int threads, int *rounds);
void throng_free_messenger(messenger *m);

#endif
