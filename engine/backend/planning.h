/* A back end's part in planning: it runs stages on a batch that the host owns. Each worker is a
 * host thread with a batch of its own, and workers may call at the same time. */
#ifndef THRONG_ENGINE_BACKEND_PLANNING_H
#define THRONG_ENGINE_BACKEND_PLANNING_H

#include "engine/backend/backend.h"
#include "kernels/planning/params.h"

/* In the order of the kernels' arguments. */
enum { TABLE_SAMPLES, TABLE_FIELD, TABLE_GUIDE, TABLE_COUNT };

typedef struct {
    const plan_params *params;
    plan_stage first, last;
    float *parents, *slots;
    size_t parent_bytes, slot_bytes;
    void *const *tables; /* from `share`, or NULL */
    double *seconds;     /* by stage, to add to; may be NULL */
} plan_launch;

struct planning_ops {
    /* Once, before anything else. */
    throng_status (*open)(backend *self, int model, int workers);
    /* Lets kernels read host memory, which must stay as it is until `unshare`. */
    throng_status (*share)(backend *self, void *host, size_t bytes, void **table);
    void (*unshare)(backend *self, void *table); /* accepts NULL */
    /* Returns with the slots filled. */
    throng_status (*run)(backend *self, int worker, const plan_launch *work);
};

typedef void cpu_plan_kernel(const plan_launch *work);
typedef cpu_plan_kernel *const cpu_plan_kernels[MODEL_COUNT][PLAN_STAGE_COUNT];

#endif
