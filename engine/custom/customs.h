/* Users' algorithms in a world. Their numbers count on from the built-in ones. */
#ifndef THRONG_ENGINE_CUSTOM_CUSTOMS_H
#define THRONG_ENGINE_CUSTOM_CUSTOMS_H

#include <throng/custom.h>

#include "kernels/step/params.h"

static_assert(THRONG_MAX_CUSTOM_ALGORITHMS == MOST_CUSTOM_ALGORITHMS &&
                  THRONG_MAX_CHANNELS == NOTE_WORDS,
              "the limits must agree");

/* In a world, only the defs' names, callbacks and numbers last. */
typedef struct {
    throng_algorithm_def defs[MOST_CUSTOM_ALGORITHMS];
    int count;
} custom_list;

/* NULL for a built-in algorithm. */
static inline const throng_algorithm_def *custom_algorithm(const custom_list *list, int algorithm) {
    return algorithm < ALGORITHM_COUNT ? NULL : list->defs + (algorithm - ALGORITHM_COUNT);
}

typedef struct {
    char *name;
    int algorithm, note;
} channel;

/* What a callback's agent has beside its own state. */
typedef struct {
    uint32_t set_up; /* one more than the generation for which it was */
    float order[AXES];
} custom_agent;

typedef struct {
    char *program; /* the users' kernels, to follow the engine's; may be NULL */
    channel channels[MOST_CUSTOM_ALGORITHMS * NOTE_WORDS];
    int channel_count;

    /* By the low half of an id. */
    char *agents; /* each a custom_agent, and then its state */
    size_t agent_count, agent_bytes;

    throng_agent_view *views;
    throng_observation *observations;
    size_t view_capacity, observation_capacity;
    bool calling;
} custom_state;

/* Checks the def against those that the list has, and appends it as it is. */
throng_status throng_list_custom(custom_list *list, const throng_algorithm_def *def);

/* Before the back end is made, whose name it settles if that is "auto". */
throng_status throng_register_customs(throng_world *world, const throng_world_def *def,
                                      throng_backend_def *where);
/* Whether this back end can run it. */
throng_status throng_check_custom(const throng_world *world, int algorithm);
throng_status throng_write_program(const custom_list *list, char **program);

/* The features that the users' algorithms in use need. */
int throng_custom_features(const throng_world *world);
throng_status throng_prepare_notes(throng_world *world);
/* For an id that will be used again. */
throng_status throng_clear_notes(throng_world *world, uint32_t index);
void throng_free_customs(throng_world *world);

typedef enum { HOOK_SET_UP, HOOK_SENSOR, HOOK_STEP, HOOK_DYNAMICS } hook;

/* HOOK_STEP is for the controller too. */
bool throng_has_hook(const throng_world *world, hook which);
throng_status throng_run_hook(throng_world *world, hook which);

throng_status throng_check_action(const throng_action *action, int dimensions);

/* The next three need all columns open. */

/* What the kernels have left for the agent, as an action. */
throng_action throng_read_action(const throng_world *world, size_t slot, bool after_drive);
/* Turns an order into one of the other kind. Leaves other actions. */
void throng_restate_order(const throng_agent_view *view, throng_action_kind kind,
                          throng_action *action);
/* Before the drive stage, it also leaves the world velocity in `order`. */
void throng_write_action(throng_world *world, size_t slot, const throng_agent_view *view,
                         bool after_drive, float *order);

#endif
