/* Whole searches on an OpenCL device, one for each work-group at a time. */
#include <stdio.h>

#include "engine/backend/opencl_planning.h"
#include "engine/support/error.h"

/* kernels/search/entry.cl with all that it includes, embedded by the build. */
extern const char throng_search_source[];

enum {
    /* A search has little to share but its shards, so a GPU runs many small groups. */
    SEARCH_GROUP = 32,
    GROUPS_PER_UNIT = 16,
    /* A search that outgrows its room is done again in rounds, which by then are large enough to
     * be worth a launch each. */
    LEAST_ROOM = 4 << 20,
    MOST_ROOM_ON_GPU = 16 << 20,
    MOST_ROOM_ON_CPU = 64 << 20
};

static size_t group_size(const opencl_common *cl) { return cl->base.cores ? 1 : SEARCH_GROUP; }

static size_t memory_for_rooms(const opencl_common *cl) {
    return LESSER(cl->device.largest_buffer, cl->device.info.memory / 4);
}

static size_t most_groups(const opencl_common *cl) {
    const int busy =
        cl->base.cores ? cl->base.cores : cl->device.info.compute_units * GROUPS_PER_UNIT;
    return LESSER((size_t)busy, memory_for_rooms(cl) / LEAST_ROOM);
}

/* Leaves no room if the largest round would take half of one. */
static search_shape shape_rooms(const opencl_common *cl, const round_rules *rules, plan_params p) {
    lay_out_batch(&p, round_size_after(rules, UINT64_MAX));
    const size_t parents = (size_t)p.parent_stride * (size_t)rules->node_words * sizeof(float);
    const size_t slots = (size_t)p.slot_stride * slot_rows(&p, rules->node_words) * sizeof(float);
    const size_t share =
        memory_for_rooms(cl) / GREATER(most_groups(cl), 1U) / PAGE_BYTES * PAGE_BYTES;
    const size_t room =
        LESSER(share, (size_t)(cl->base.cores ? MOST_ROOM_ON_CPU : MOST_ROOM_ON_GPU));
    if (!most_groups(cl) || parents + slots > room / 2) return (search_shape){0};
    return (search_shape){.rules = *rules,
                          .room = (uint32_t)room,
                          .parent_bytes = (uint32_t)parents,
                          .slot_bytes = (uint32_t)slots};
}

static throng_status build(opencl_common *cl) {
    const backend *b = &cl->base;
    char options[128];
    snprintf(options, sizeof options, "-DDIMENSIONS=%d -DMODEL=%d -DLANES=%d -DGROUP_SIZE=%zu%s",
             b->dimensions, cl->model, b->lanes, group_size(cl), b->cores ? "" : " -DMANY_WORKERS");
    cl_program program;
    THRONG_TRY(throng_opencl_build(&cl->device, (const char *[]){throng_search_source, NULL},
                                   options, &program));
    cl_int code;
    cl->searches.kernel = clCreateKernel(program, "search_kernel", &code);
    clReleaseProgram(program);
    return throng_opencl_check(code, "clCreateKernel");
}

static throng_status make_buffer(const opencl_common *cl, const void *host, size_t bytes,
                                 cl_mem *buffer) {
    if (!bytes) return THRONG_OK;
    cl_int code;
    *buffer = clCreateBuffer(cl->device.context, host ? CL_MEM_COPY_HOST_PTR : 0, bytes,
                             (void *)host, &code);
    return throng_opencl_check(code, "clCreateBuffer");
}

static throng_status make_rooms(opencl_common *cl, size_t count) {
    opencl_searches *s = &cl->searches;
    if (count <= s->room_count) return THRONG_OK;
    cl->base.ops->release(&cl->base, s->rooms);
    s->rooms = NULL, s->room_count = 0;
    THRONG_TRY(make_buffer(cl, NULL, count * s->shape.room, &s->rooms));
    s->room_count = count;
    return THRONG_OK;
}

static throng_status read_back(const opencl_common *cl, cl_mem buffer, size_t bytes, void *host) {
    if (!bytes) return THRONG_OK;
    return CL_CALL(clEnqueueReadBuffer, cl->device.queue, buffer, CL_TRUE, 0, bytes, host, 0, NULL,
                   NULL);
}

/* In the order of the kernel's arguments. */
enum { JOBS, GUIDES, ENDINGS, PATHS, CURSORS, LAUNCH_BUFFERS };

static throng_status enqueue(const opencl_common *cl, const search_launch *work,
                             const cl_mem *buffers, size_t groups) {
    const opencl_searches *s = &cl->searches;
    search_shape shape = s->shape;
    shape.jobs = work->count, shape.guide_words = work->guide_words;
    shape.path_nodes = work->path_nodes;
    cl_uint argument = 0;
    THRONG_TRY(CL_CALL(clSetKernelArg, s->kernel, argument++, sizeof shape, &shape));
    THRONG_TRY(CL_CALL(clSetKernelArg, s->kernel, argument++, sizeof(cl_mem), &work->samples));
    THRONG_TRY(CL_CALL(clSetKernelArg, s->kernel, argument++, sizeof(cl_mem), &work->field));
    for (int i = 0; i < LAUNCH_BUFFERS; ++i)
        THRONG_TRY(CL_CALL(clSetKernelArg, s->kernel, argument++, sizeof(cl_mem), buffers + i));
    THRONG_TRY(CL_CALL(clSetKernelArg, s->kernel, argument, sizeof(cl_mem), &s->rooms));
    const size_t local = group_size(cl), global = groups * local;
    return CL_CALL(clEnqueueNDRangeKernel, cl->device.queue, s->kernel, 1, NULL, &global, &local, 0,
                   NULL, NULL);
}

static throng_status run(opencl_common *cl, const search_launch *work, cl_mem *buffers) {
    const size_t count = work->count, groups = LESSER(GREATER(count, 1U), most_groups(cl));
    const size_t node_bytes = (size_t)cl->searches.shape.rules.node_words * sizeof(float);
    uint32_t cursors[SEARCH_CURSORS] = {0};
    THRONG_TRY(make_rooms(cl, groups));
    THRONG_TRY(make_buffer(cl, work->jobs, count * sizeof(search_job), buffers + JOBS));
    THRONG_TRY(
        make_buffer(cl, work->guides, count * work->guide_words * sizeof(float), buffers + GUIDES));
    THRONG_TRY(make_buffer(cl, work->endings, count * sizeof(search_ending), buffers + ENDINGS));
    THRONG_TRY(make_buffer(cl, NULL, work->path_nodes * node_bytes, buffers + PATHS));
    THRONG_TRY(make_buffer(cl, cursors, sizeof cursors, buffers + CURSORS));
    THRONG_TRY(enqueue(cl, work, buffers, groups));
    THRONG_TRY(read_back(cl, buffers[CURSORS], sizeof cursors, cursors));
    THRONG_TRY(read_back(cl, buffers[ENDINGS], count * sizeof(search_ending), work->endings));
    return read_back(cl, buffers[PATHS],
                     LESSER(cursors[NEXT_PATH_NODE], work->path_nodes) * node_bytes, work->paths);
}

static throng_status run_searches(backend *self, const search_launch *work) {
    cl_mem buffers[LAUNCH_BUFFERS] = {0};
    const throng_status status = run((opencl_common *)self, work, buffers);
    for (int i = 0; i < LAUNCH_BUFFERS; ++i) self->ops->release(self, buffers[i]);
    return status;
}

static throng_status open_searches(backend *self, const round_rules *rules,
                                   const plan_params *params, size_t *at_once) {
    opencl_common *cl = (opencl_common *)self;
    cl->searches.shape = shape_rooms(cl, rules, *params);
    *at_once = cl->searches.shape.room ? most_groups(cl) : 0;
    if (!*at_once || cl->searches.kernel) return THRONG_OK;
    THRONG_TRY(build(cl));
    /* With no jobs, so that a driver compiles the kernel now and not in a timed batch. */
    return run_searches(self, &(search_launch){0});
}

const searching_ops throng_opencl_searching = {open_searches, run_searches};
