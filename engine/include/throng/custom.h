/* Your own algorithms, and the values that agents log. docs/custom-agents.md is the tutorial. */
#ifndef THRONG_CUSTOM_H
#define THRONG_CUSTOM_H

#include <throng/sensing.h>

#ifdef __cplusplus
extern "C" {
#endif

#define THRONG_MAX_CUSTOM_ALGORITHMS 8
#define THRONG_MAX_CHANNELS 8

typedef enum {
    /* Orders, which the agent's motion then follows within its limits. */
    THRONG_WORLD_VELOCITY,
    THRONG_BODY_VELOCITY,
    /* Motion itself, limited only by max_speed. */
    THRONG_BODY_RATES, /* it turns at `rates`, and then has `velocity` in its new frame */
    THRONG_LOCAL_POSE, /* in its frame, it moves by `displacement` and turns by `attitude` */
    THRONG_WORLD_STATE /* its `velocity` and `attitude` */
} throng_action_kind;

typedef struct {
    throng_action_kind kind;
    double velocity[3], rates[3], displacement[3], attitude[4];
    bool idle; /* it stops, and others no longer expect it to yield */
} throng_action;

typedef struct {
    throng_agent_id id;
    throng_pose pose; /* as it believes it */
    double body_velocity[3];
    double roll, pitch, heading;
    double radius, pref_speed, max_speed;
    bool arrived;
    throng_observation *observations; /* nearest first */
    size_t observation_count;
    double order[3]; /* for dynamics: the world velocity that was last ordered */
    void *state;     /* its own, and zeros at first */
    float *channels; /* likewise; THRONG_MAX_CHANNELS of them */
    throng_action action;
} throng_agent_view;

typedef struct {
    void *context;
    int64_t step; /* from 0 */
    double time, time_step;
    throng_agent_view *agents; /* by id */
    size_t count;
} throng_batch;

/* It runs on the thread that steps the world, and may not call the library about that world. */
typedef void throng_agent_callback(const throng_batch *batch);

typedef struct {
    const char *name;
    double value;
} throng_constant;

/* It has a kernel or callbacks, and not both. */
typedef struct throng_algorithm_def {
    const char *name;
    const char *const *channels; /* names, of letters, digits and _ */
    size_t channel_count;

    /* For the opencl back end. */
    const char *kernel;
    const char *kernel_name; /* for the compiler's messages */
    const throng_constant *parameters;
    size_t parameter_count;

    /* For simd and scalar. Each callback may be NULL. They run in this order. */
    const char *base; /* the built-in algorithm whose answer is the first action; NULL for "none" */
    size_t state_size;
    void *context;
    throng_agent_callback *set_up; /* before an agent's first step; it has no observations */
    /* Gets what the agent measures now, free of noise. It may change each range, heading,
     * elevation, width and velocity, or set `missed`. */
    throng_agent_callback *sensor;
    throng_agent_callback *step;       /* changes the action, which comes as a world velocity */
    throng_agent_callback *controller; /* the same, but an order comes as a body velocity */
    /* The action comes as the state and the rates that the rest has led to. */
    throng_agent_callback *dynamics;
} throng_algorithm_def;

/* "lyapunov" if agents flock or keep formation, and then each ALGORITHM.CHANNEL. NULL past the
 * last. */
const char *throng_world_get_channel_name(const throng_world *world, int channel_index);

/* As of the last step. NaN for an agent that does not have the channel. */
throng_status throng_world_get_channel(throng_world *world, int channel_index,
                                       const throng_agent_id *ids, size_t count, double *values);

#ifdef __cplusplus
}
#endif

#endif
