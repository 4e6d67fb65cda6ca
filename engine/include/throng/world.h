/* Creating and stepping a world. */
#ifndef THRONG_WORLD_H
#define THRONG_WORLD_H

#include <throng/status.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct throng_world throng_world;

/* Where a world runs. No choice here changes a result. */
typedef struct {
    const char *name; /* "auto", "simd", "scalar" or "opencl" */
    int device;       /* an index of throng_get_device(), or -1 for the first GPU, else the first */
    int threads;      /* on a CPU; 0 chooses by timing the steps */
    int lanes;        /* agents a vector; 0 for the widest. 1 gives OpenCL the shape for a GPU */
} throng_backend_def;

typedef struct {
    double time_step;
    const char *algorithm; /* of the agents that name none */
    uint64_t seed;
    bool symmetry_breaking; /* agents that neighbours hold back turn aside */
    bool leave_on_arrival;
    bool metrics;
    size_t agent_capacity; /* reserved at once; adding more agents grows it */
    /* State is float32 relative to an origin. Unless given, that is the median of the first agents
     * added, rounded to 1,024 m. */
    bool has_origin;
    double origin[3];
    throng_backend_def backend;
    int dimensions;       /* 2 or 3; 0 is 2 */
    bool routing;         /* agents with a goal find their way round obstacles */
    bool idle_on_arrival; /* an agent that arrives stops, and no longer yields */
    double idle_timeout;  /* s for which all must have been at rest before the world is settled */
    const struct throng_algorithm_def *custom_algorithms; /* see custom.h */
    size_t custom_algorithm_count;
    const char *coordination; /* "graph": agents in conflict agree on who yields. "none" or NULL */
} throng_world_def;

throng_backend_def throng_default_backend_def(void);
throng_world_def throng_default_world_def(void);

throng_status throng_world_create(const throng_world_def *def, throng_world **world);
void throng_world_destroy(throng_world *world); /* accepts NULL */

/* Sets one of throng_get_algorithm_parameter() for all agents that run the algorithm. */
throng_status throng_world_set_algorithm_parameter(throng_world *world, const char *algorithm,
                                                   const char *name, double value);

/* Does the set-up that edits have left for the next step: indexing obstacles, finding initial
 * overlaps, compiling for a device. Optional; it keeps that work out of a timed loop. */
throng_status throng_world_prepare(throng_world *world);

throng_status throng_world_step(throng_world *world);

/* The same as that many single steps, but a device runs them without waiting for the host. */
throng_status throng_world_step_many(throng_world *world, int64_t steps);

typedef struct {
    size_t with_goal;
    size_t under_way; /* have a goal and have not arrived */
    size_t stuck;     /* of those, make no progress */
    bool settled; /* there are goals and each agent has arrived or has long been stuck, or all are
                     idle */
} throng_progress;

throng_status throng_world_get_progress(throng_world *world, throng_progress *progress);

/* Steps until the world is settled, but at most `most_steps` times. `progress` may be NULL. */
throng_status throng_world_run(throng_world *world, int64_t most_steps, throng_progress *progress);

#define THRONG_MAX_STAGES 16

typedef struct {
    const char *name;
    double seconds; /* over all steps */
} throng_stage;

/* What really runs. The strings live as long as the world. */
typedef struct {
    const char *algorithm; /* that the agents run, or "mixed" */
    const char *backend, *device;
    int threads; /* 0 on a GPU */
    int lanes;
    bool exact; /* false if the device's arithmetic can differ from other back ends' */
    uint64_t seed;
    double time_step;
    int64_t steps;
    uint64_t agent_steps;
    double step_seconds; /* wall time of all steps, without set-up */
    size_t bytes;        /* held for agents */
    int stage_count;
    throng_stage stages[THRONG_MAX_STAGES];
    int dimensions;
} throng_world_info;

throng_world_info throng_world_get_info(const throng_world *world);

/* Settings that are allowed but will likely spoil the result. Returns NULL past the last one. The
 * text is valid until the next call on the world. */
const char *throng_world_get_warning(throng_world *world, int index);

#ifdef __cplusplus
}
#endif

#endif
