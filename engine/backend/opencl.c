/* The opencl back end. On a GPU a work-item is one agent. On a CPU it is a thread with vector
 * lanes, scheduled as the simd back end's threads are. */
#include <stdio.h>
#include <stdlib.h>

#include "engine/backend/opencl_program.h"
#include "engine/support/error.h"
#include "engine/support/system.h"

static_assert(sizeof(step_params) + (BUFFER_COUNT + 2) * sizeof(uint64_t) <= 1024,
              "OpenCL promises no more room for a kernel's arguments");

enum {
    /* Also the most work-groups of a kernel that reports a tally. */
    TALLY_ROWS = 2 * MOST_THREADS,
    /* A GPU reserves private memory for every resident work-item, so larger workspaces are global,
     * and as many work-items run as fit the budget. */
    MOST_PRIVATE_ROWS = 2048,
    GLOBAL_WORKSPACE_BUDGET = 256 << 20,
    MOST_PENDING = KERNEL_COUNT * STEPS_PER_BATCH
};

#define REPORTS(name, reports) reports,
static const bool reports[KERNEL_COUNT] = {THRONG_KERNELS(REPORTS)};

typedef struct {
    opencl_common common;
    opencl_program program;
    cl_mem workspaces, tallies;
    int workspace_rows;
    size_t workspace_count; /* SIZE_MAX if they are private */
    size_t tally_rows_used;
    struct {
        cl_event event;
        stage_id stage;
    } pending[MOST_PENDING];
    int pending_count;
    cl_int unmap_failure;
} opencl_backend;

static bool many_workers(const opencl_backend *cl) { return cl->common.base.cores == 0; }

static throng_status zero_buffer(opencl_backend *cl, cl_mem buffer, size_t bytes) {
    const cl_int zero = 0;
    return CL_CALL(clEnqueueFillBuffer, cl->common.device.queue, buffer, &zero, sizeof zero, 0,
                   bytes, 0, NULL, NULL);
}

static throng_status allocate(backend *self, size_t bytes, void **buffer) {
    opencl_backend *cl = (opencl_backend *)self;
    if (bytes > cl->common.device.largest_buffer)
        return FAIL(THRONG_ERROR_OUT_OF_MEMORY,
                    "a buffer of %.1f GB is needed, and the memory of %s allows %.1f GB",
                    (double)bytes * 1e-9, self->device,
                    (double)cl->common.device.largest_buffer * 1e-9);
    if (cl->common.device.shares_host_memory) THRONG_TRY(throng_check_memory(bytes));

    cl_int code;
    cl_mem created =
        clCreateBuffer(cl->common.device.context, CL_MEM_READ_WRITE, bytes, NULL, &code);
    THRONG_TRY(throng_opencl_check(code, "clCreateBuffer"));
    /* Drivers allocate on first use, so only this tells whether the memory is there. */
    throng_status status = zero_buffer(cl, created, bytes);
    if (status == THRONG_OK) status = CL_CALL(clFinish, cl->common.device.queue);
    if (status == THRONG_OK)
        *buffer = created;
    else
        clReleaseMemObject(created);
    return status;
}

static void release(backend *, void *buffer) {
    if (buffer) clReleaseMemObject(buffer);
}

/* What the host wrote may not have reached the device, so nothing more can be trusted. */
static throng_status check_unmaps(const backend *self) {
    const cl_int code = ((const opencl_backend *)self)->unmap_failure;
    if (code == CL_SUCCESS) return THRONG_OK;
    return FAIL(THRONG_ERROR_BREAKDOWN, "OpenCL error %d in clEnqueueUnmapMemObject", code);
}

static throng_status map(backend *self, void *buffer, size_t offset, size_t bytes, bool write,
                         void **host) {
    THRONG_TRY(check_unmaps(self));
    const cl_map_flags flags = write ? CL_MAP_READ | CL_MAP_WRITE : CL_MAP_READ;
    cl_int code;
    *host = clEnqueueMapBuffer(((opencl_common *)self)->device.queue, buffer, CL_TRUE, flags,
                               offset, bytes, 0, NULL, NULL, &code);
    return throng_opencl_check(code, "clEnqueueMapBuffer");
}

static void unmap(backend *self, void *buffer, void *host) {
    opencl_backend *cl = (opencl_backend *)self;
    const cl_int code =
        clEnqueueUnmapMemObject(cl->common.device.queue, buffer, host, 0, NULL, NULL);
    if (code != CL_SUCCESS) cl->unmap_failure = code;
}

static throng_status reserve_workspace(backend *self, int threads, int rows) {
    opencl_backend *cl = (opencl_backend *)self;
    if (rows <= cl->workspace_rows && (size_t)threads <= cl->workspace_count) return THRONG_OK;
    rows = GREATER(rows, cl->workspace_rows);

    if (many_workers(cl) && rows <= MOST_PRIVATE_ROWS) {
        /* Two sizes only, because each needs a build. */
        rows = rows <= 384 ? 384 : MOST_PRIVATE_ROWS;
        cl->workspace_count = SIZE_MAX;
    } else {
        const size_t each = (size_t)rows * (size_t)self->lanes * sizeof(float);
        const size_t budget =
            LESSER(cl->common.device.largest_buffer / 4, (size_t)GLOBAL_WORKSPACE_BUDGET);
        const size_t groups = GREATER(budget / each / GROUP_SIZE, 1U);
        const size_t count = many_workers(cl) ? groups * GROUP_SIZE : (size_t)threads;
        void *grown;
        THRONG_TRY(allocate(self, each * count, &grown));
        release(self, cl->workspaces);
        cl->workspaces = grown;
        cl->workspace_count = count;
    }
    cl->workspace_rows = rows;
    return THRONG_OK;
}

static throng_status compile(backend *self, kernel_scope scope) {
    opencl_backend *cl = (opencl_backend *)self;
    return throng_update_program(&cl->common, scope, cl->workspaces ? 0 : cl->workspace_rows,
                                 &cl->program);
}

static throng_status finish(backend *self) {
    opencl_backend *cl = (opencl_backend *)self;
    const throng_status status = CL_CALL(clFinish, cl->common.device.queue);
    for (int i = 0; i < cl->pending_count; ++i)
        self->stage_seconds[cl->pending[i].stage] += throng_opencl_seconds(cl->pending[i].event);
    cl->pending_count = 0;
    return status;
}

static size_t groups_for(const opencl_backend *cl, const launch *work) {
    if (!many_workers(cl)) return (size_t)work->threads;
    size_t groups = ((size_t)GREATER(work->items, 1) + GROUP_SIZE - 1) / GROUP_SIZE;
    /* Kernels stride over what is left, and this many fill any device. */
    groups = LESSER(groups, (size_t)cl->common.device.info.compute_units * 64);
    groups = LESSER(groups, cl->workspace_count / GROUP_SIZE);
    return reports[work->kernel] ? LESSER(groups, (size_t)TALLY_ROWS) : groups;
}

static throng_status launch_kernel(backend *self, const launch *work) {
    opencl_backend *cl = (opencl_backend *)self;
    THRONG_TRY(check_unmaps(self));
    if (cl->pending_count == MOST_PENDING) THRONG_TRY(finish(self));

    cl_kernel kernel = cl->program.kernels[work->kernel];
    cl_uint argument = 0;
    THRONG_TRY(CL_CALL(clSetKernelArg, kernel, argument++, sizeof *work->params, work->params));
    for (int i = 0; i < BUFFER_COUNT; ++i)
        THRONG_TRY(CL_CALL(clSetKernelArg, kernel, argument++, sizeof(cl_mem), work->buffers + i));
    THRONG_TRY(CL_CALL(clSetKernelArg, kernel, argument++, sizeof(cl_mem), &cl->workspaces));
    THRONG_TRY(CL_CALL(clSetKernelArg, kernel, argument, sizeof(cl_mem), &cl->tallies));

    /* The local size never changes: some drivers compile again for each new one. */
    const size_t groups = groups_for(cl, work), local = many_workers(cl) ? GROUP_SIZE : 1;
    const size_t global = groups * local;
    if (reports[work->kernel]) cl->tally_rows_used = GREATER(cl->tally_rows_used, groups);
    cl_event *event = work->stage == NO_STAGE ? NULL : &cl->pending[cl->pending_count].event;
    THRONG_TRY(CL_CALL(clEnqueueNDRangeKernel, cl->common.device.queue, kernel, 1, NULL, &global,
                       &local, 0, NULL, event));
    if (event) cl->pending[cl->pending_count++].stage = work->stage;
    return THRONG_OK;
}

static throng_status drain(backend *self, tally *total) {
    opencl_backend *cl = (opencl_backend *)self;
    if (!cl->tally_rows_used) return THRONG_OK;
    const size_t bytes = cl->tally_rows_used * sizeof(tally);
    void *rows;
    THRONG_TRY(map(self, cl->tallies, 0, bytes, true, &rows));
    for (size_t row = 0; row < cl->tally_rows_used; ++row) merge_tally(total, (tally *)rows + row);
    memset(rows, 0, bytes);
    unmap(self, cl->tallies, rows);
    cl->tally_rows_used = 0;
    return THRONG_OK;
}

static void destroy(backend *self) {
    opencl_backend *cl = (opencl_backend *)self;
    if (cl->common.device.queue) finish(self);
    throng_release_program(&cl->program);
    for (int i = 0; i < 2; ++i)
        if (cl->common.message_kernels[i]) clReleaseKernel(cl->common.message_kernels[i]);
    release(self, cl->workspaces);
    release(self, cl->tallies);
    throng_close_opencl_planning(&cl->common);
    throng_opencl_close(&cl->common.device);
    free(cl);
}

static throng_status set_up(opencl_backend *cl, const throng_backend_def *def) {
    THRONG_TRY(throng_opencl_open(def->device, &cl->common.device));
    const throng_device *info = &cl->common.device.info;
    backend *base = &cl->common.base;
    snprintf(base->device, sizeof base->device, "%s", info->name);

    base->lanes = def->lanes;
    if (!base->lanes) base->lanes = info->gpu ? 1 : cl->common.device.vector_width >= 16 ? 16 : 8;
    if (base->lanes != 1 && base->lanes != 8 && base->lanes != 16)
        return FAIL(THRONG_ERROR_UNAVAILABLE,
                    "the opencl back end has no %d lanes; it has 16, 8 and 1", base->lanes);
    if (base->lanes > 1) {
        base->cores = LESSER(info->compute_units, MOST_THREADS);
        base->sorts_alone = 32768;
    }

    THRONG_TRY(throng_opencl_probe(&cl->common.device, &base->exact));
    void *tallies;
    THRONG_TRY(allocate(base, TALLY_ROWS * sizeof(tally), &tallies));
    cl->tallies = tallies;
    return THRONG_OK;
}

throng_status throng_opencl_backend_create(const throng_backend_def *def, backend **created) {
    static const backend_ops ops = {
        allocate,      release, map,   unmap,   reserve_workspace,
        launch_kernel, finish,  drain, destroy, throng_opencl_pass_messages,
        compile};
    opencl_backend *cl = calloc(1, sizeof *cl);
    if (!cl) return OUT_OF_MEMORY();
    cl->common.base = (backend){.ops = &ops,
                                .planning = &throng_opencl_planning,
                                .searching = &throng_opencl_searching,
                                .name = "opencl",
                                .queued = true};
    const throng_status status = set_up(cl, def);
    if (status == THRONG_OK)
        *created = &cl->common.base;
    else
        destroy(&cl->common.base);
    return status;
}
