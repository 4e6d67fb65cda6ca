/* A back end owns memory and launches kernels. What runs, and in which order, is the world's
 * business, and the same for all of them. */
#ifndef THRONG_ENGINE_BACKEND_BACKEND_H
#define THRONG_ENGINE_BACKEND_BACKEND_H

#include <throng/world.h>

#include "kernels/metrics/tally.h"
#include "kernels/step/params.h"

enum { MOST_THREADS = 1024, STEPS_PER_BATCH = 32 };

typedef enum {
    STAGE_SORT,
    STAGE_AVOID,
    STAGE_METRICS,
    STAGE_ROUTE,
    STAGE_MOTION,
    STAGE_EVENTS,
    STAGE_COUNT,
    NO_STAGE = STAGE_COUNT
} stage_id;

typedef struct {
    kernel_id kernel;
    stage_id stage;
    const step_params *params;
    void *const *buffers;
    int threads; /* for a CPU */
    int items;   /* for a GPU: how many work-items can be kept busy */
} launch;

typedef struct backend backend;
typedef struct planning_ops planning_ops;
typedef struct searching_ops searching_ops;
typedef struct message_launch message_launch;

typedef struct {
    /* A zeroed buffer. */
    throng_status (*allocate)(backend *self, size_t bytes, void **buffer);
    void (*release)(backend *self, void *buffer);
    /* Lends part of a buffer to the host. Everything is unmapped before a launch. */
    throng_status (*map)(backend *self, void *buffer, size_t offset, size_t bytes, bool write,
                         void **host);
    void (*unmap)(backend *self, void *buffer, void *host);
    /* Gives each of that many threads a workspace of at least that many rows. */
    throng_status (*reserve_workspace)(backend *self, int threads, int rows);
    /* May return before the kernel has run. Launches run in order. */
    throng_status (*launch)(backend *self, const launch *work);
    /* Waits for all launches, and adds their times to stage_seconds. */
    throng_status (*finish)(backend *self);
    /* Moves what kernels have reported into `total`. */
    throng_status (*drain)(backend *self, tally *total);
    void (*destroy)(backend *self);
    /* See messaging.h. Returns with the words up to date. */
    throng_status (*pass_messages)(backend *self, const message_launch *work);
    /* Before a launch, and after reserve_workspace. NULL where the kernels are built in. */
    throng_status (*compile)(backend *self, kernel_scope scope);
} backend_ops;

struct backend {
    const backend_ops *ops;
    const planning_ops *planning;
    const searching_ops *searching; /* NULL where the host's threads search */
    const char *name;
    char device[128];
    int lanes;
    int dimensions;           /* set by its owner before any kernel is built */
    const char *user_kernels; /* likewise: text to follow the engine's kernels, or NULL */
    int cores;                /* 0 where work-items take the place of threads */
    int host_threads;         /* for work outside the kernels */
    int sorts_alone;  /* up to this many agents, barriers cost more than sharing the sort saves */
    int threads_seen; /* in the last parallel launch, which the OpenMP runtime can cut short */
    bool exact;
    bool queued;   /* launches go through a driver, and so are slow to start and to time */
    uint32_t cold; /* a bit for each kernel whose next launch may compile it */
    double stage_seconds[STAGE_COUNT];
};

throng_status throng_backend_create(const throng_backend_def *def, backend **created);

throng_status throng_cpu_backend_create(bool simd, int lanes, backend **created);
throng_status throng_opencl_backend_create(const throng_backend_def *def, backend **created);

#endif
