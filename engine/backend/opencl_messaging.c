/* The opencl back end's part in max-plus. All rounds of a launch are queued without waiting. */
#include <stdio.h>

#include "engine/backend/messaging.h"
#include "engine/backend/opencl_planning.h"
#include "engine/support/error.h"

/* kernels/coordination/entry.cl with all that it includes, embedded by the build. */
extern const char throng_coordination_source[];

/* Its size never changes: some drivers compile again for each new one. */
enum { GROUP_LANES = 64 };

static throng_status build_kernels(opencl_common *cl) {
    if (cl->message_kernels[1]) return THRONG_OK;
    char options[32];
    snprintf(options, sizeof options, "-DLANES=%d", cl->base.lanes);
    cl_program program;
    THRONG_TRY(throng_opencl_build(&cl->device, (const char *[]){throng_coordination_source, NULL},
                                   options, &program));
    cl_int code = CL_SUCCESS;
    for (int i = 0; i < 2 && code == CL_SUCCESS; ++i)
        if (!cl->message_kernels[i])
            cl->message_kernels[i] =
                clCreateKernel(program, i ? "beliefs_kernel" : "messages_kernel", &code);
    clReleaseProgram(program);
    return throng_opencl_check(code, "clCreateKernel");
}

static throng_status queue_half(const opencl_common *cl, const message_launch *work, cl_mem words,
                                cl_int round, bool beliefs) {
    cl_kernel kernel = cl->message_kernels[beliefs];
    THRONG_TRY(CL_CALL(clSetKernelArg, kernel, 0, sizeof work->shape, &work->shape));
    THRONG_TRY(CL_CALL(clSetKernelArg, kernel, 1, sizeof(cl_mem), &words));
    THRONG_TRY(CL_CALL(clSetKernelArg, kernel, 2, sizeof round, &round));
    const size_t local = (size_t)(GROUP_LANES / cl->base.lanes);
    const size_t global =
        (size_t)((beliefs ? work->shape.agents : work->shape.factors) / GROUP_LANES + 1) * local;
    return CL_CALL(clEnqueueNDRangeKernel, cl->device.queue, kernel, 1, NULL, &global, &local, 0,
                   NULL, NULL);
}

static throng_status run_rounds(const opencl_common *cl, const message_launch *work, cl_mem words) {
    for (int round = 0; round < work->rounds; ++round) {
        THRONG_TRY(queue_half(cl, work, words, round, false));
        THRONG_TRY(queue_half(cl, work, words, round, true));
    }
    return CL_CALL(clEnqueueReadBuffer, cl->device.queue, words, CL_TRUE, 0,
                   work->written * sizeof(int), work->words, 0, NULL, NULL);
}

throng_status throng_opencl_pass_messages(backend *self, const message_launch *work) {
    opencl_common *cl = (opencl_common *)self;
    THRONG_TRY(build_kernels(cl));
    cl_int code;
    cl_mem words = clCreateBuffer(cl->device.context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                  work->count * sizeof(int), work->words, &code);
    THRONG_TRY(throng_opencl_check(code, "clCreateBuffer"));
    const throng_status status = run_rounds(cl, work, words);
    clReleaseMemObject(words);
    return status;
}
