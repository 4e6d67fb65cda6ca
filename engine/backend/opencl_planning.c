#include "engine/backend/opencl_planning.h"

#include <stdio.h>
#include <stdlib.h>

#include "engine/support/error.h"

/* kernels/planning/entry.cl with all that it includes, embedded by the build. */
extern const char throng_planning_source[];

/* Slots in a work-group. Its size never changes: some drivers compile again for each new one. */
enum { GROUP_SLOTS = 128 };

static throng_status make_room(const opencl_common *cl, opencl_worker *w, int which, size_t bytes) {
    if (bytes <= w->bytes[which]) return THRONG_OK;
    cl_int code;
    cl_mem grown = clCreateBuffer(cl->device.context, CL_MEM_READ_WRITE, 2 * bytes, NULL, &code);
    THRONG_TRY(throng_opencl_check(code, "clCreateBuffer"));
    if (w->batch[which]) clReleaseMemObject(w->batch[which]);
    w->batch[which] = grown;
    w->bytes[which] = 2 * bytes;
    return THRONG_OK;
}

static throng_status launch_stages(const opencl_common *cl, const opencl_worker *w,
                                   const plan_launch *work, cl_int stages, cl_event *event) {
    cl_kernel kernel = w->kernel;
    cl_uint argument = 0;
    THRONG_TRY(CL_CALL(clSetKernelArg, kernel, argument++, sizeof *work->params, work->params));
    for (int i = 0; i < 2; ++i)
        THRONG_TRY(CL_CALL(clSetKernelArg, kernel, argument++, sizeof(cl_mem), w->batch + i));
    for (int i = 0; i < TABLE_COUNT; ++i)
        THRONG_TRY(CL_CALL(clSetKernelArg, kernel, argument++, sizeof(cl_mem), work->tables + i));
    THRONG_TRY(CL_CALL(clSetKernelArg, kernel, argument, sizeof stages, &stages));
    const int slots = GREATER(work->params->parents * work->params->samples, 1);
    const size_t local = (size_t)(GROUP_SLOTS / cl->base.lanes);
    const size_t global = (size_t)((slots + GROUP_SLOTS - 1) / GROUP_SLOTS) * local;
    return CL_CALL(clEnqueueNDRangeKernel, w->queue, kernel, 1, NULL, &global, &local, 0, NULL,
                   event);
}

static throng_status queue_batch(const opencl_common *cl, opencl_worker *w, const plan_launch *work,
                                 cl_event *events) {
    THRONG_TRY(make_room(cl, w, 0, work->parent_bytes));
    THRONG_TRY(make_room(cl, w, 1, work->slot_bytes));
    THRONG_TRY(CL_CALL(clEnqueueWriteBuffer, w->queue, w->batch[0], CL_FALSE, 0, work->parent_bytes,
                       work->parents, 0, NULL, NULL));
    if (work->first != PLAN_PROPAGATE)
        THRONG_TRY(CL_CALL(clEnqueueWriteBuffer, w->queue, w->batch[1], CL_FALSE, 0,
                           work->slot_bytes, work->slots, 0, NULL, NULL));
    /* One launch does them all, unless each is to be timed. */
    for (int stage = (int)work->first; work->seconds && stage <= (int)work->last; ++stage)
        THRONG_TRY(launch_stages(cl, w, work, 1 << stage, events + stage));
    if (!work->seconds)
        THRONG_TRY(launch_stages(cl, w, work, (2 << work->last) - (1 << work->first), NULL));
    return CL_CALL(clEnqueueReadBuffer, w->queue, w->batch[1], CL_FALSE, 0, work->slot_bytes,
                   work->slots, 0, NULL, NULL);
}

static throng_status run(backend *self, int worker, const plan_launch *work) {
    const opencl_common *cl = (opencl_common *)self;
    opencl_worker *w = cl->workers + worker;
    cl_event events[PLAN_STAGE_COUNT] = {0};
    const throng_status queued = queue_batch(cl, w, work, events);
    const cl_int finished = clFinish(w->queue);
    for (int stage = 0; work->seconds && stage < PLAN_STAGE_COUNT; ++stage)
        if (events[stage]) work->seconds[stage] += throng_opencl_seconds(events[stage]);
    THRONG_TRY(queued);
    return throng_opencl_check(finished, "clFinish");
}

static throng_status open_worker(const opencl_common *cl, cl_program program, opencl_worker *w) {
    cl_int code;
    w->queue =
        clCreateCommandQueue(cl->device.context, cl->device.id, CL_QUEUE_PROFILING_ENABLE, &code);
    THRONG_TRY(throng_opencl_check(code, "clCreateCommandQueue"));
    w->kernel = clCreateKernel(program, "expand_kernel", &code);
    return throng_opencl_check(code, "clCreateKernel");
}

/* On no parents, so that a driver compiles the kernel now and not in a timed search. */
static throng_status warm_up(backend *self) {
    const plan_params nothing = {.samples = 1};
    float batch[2] = {0};
    void *const tables[TABLE_COUNT] = {0};
    const plan_launch work = {&nothing,      PLAN_PROPAGATE, PLAN_ASSESS, batch, batch + 1,
                              sizeof(float), sizeof(float),  tables,      NULL};
    return run(self, 0, &work);
}

static throng_status open_workers(backend *self, int model, int workers) {
    opencl_common *cl = (opencl_common *)self;
    if (model == MODEL_OWN)
        return FAIL(THRONG_ERROR_UNAVAILABLE, "the opencl back end cannot run a model's C "
                                              "callbacks; use simd or scalar");
    cl->workers = calloc((size_t)workers, sizeof *cl->workers);
    if (!cl->workers) return OUT_OF_MEMORY();
    cl->worker_count = workers;
    cl->model = model;

    char options[96];
    snprintf(options, sizeof options, "-DDIMENSIONS=%d -DMODEL=%d -DLANES=%d", self->dimensions,
             model, self->lanes);
    cl_program program;
    THRONG_TRY(throng_opencl_build(&cl->device, (const char *[]){throng_planning_source, NULL},
                                   options, &program));
    throng_status status = THRONG_OK;
    for (int i = 0; i < workers && status == THRONG_OK; ++i)
        status = open_worker(cl, program, cl->workers + i);
    clReleaseProgram(program);
    return status == THRONG_OK ? warm_up(self) : status;
}

static throng_status share(backend *self, void *host, size_t bytes, void **table) {
    cl_int code;
    *table = clCreateBuffer(((opencl_common *)self)->device.context,
                            CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes, host, &code);
    return throng_opencl_check(code, "clCreateBuffer");
}

static void unshare_table(backend *self, void *table) { self->ops->release(self, table); }

const planning_ops throng_opencl_planning = {open_workers, share, unshare_table, run};

void throng_close_opencl_planning(opencl_common *cl) {
    for (int i = 0; i < cl->worker_count; ++i) {
        const opencl_worker *w = cl->workers + i;
        if (w->kernel) clReleaseKernel(w->kernel);
        for (int which = 0; which < 2; ++which) unshare_table(&cl->base, w->batch[which]);
        if (w->queue) clReleaseCommandQueue(w->queue);
    }
    free(cl->workers);
    if (cl->searches.kernel) clReleaseKernel(cl->searches.kernel);
    unshare_table(&cl->base, cl->searches.rooms);
}
