/* The wrappers of OpenCL's calls. */
#include <stdatomic.h>

#include "tests/support/faults.h"

static atomic_long objects;

long device_objects(void) { return objects; }

#if THRONG_HAS_OPENCL
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#define REAL(name) extern typeof(name) __real_##name

/* By turns, since the two lead to different statuses. */
static cl_int failure(void) {
    return calls_so_far(DEVICE_CALL) / 2 % 2 ? CL_OUT_OF_HOST_MEMORY : CL_OUT_OF_RESOURCES;
}

static void *refuse(cl_int *code) {
    if (code) *code = failure();
    return NULL;
}

static void *counted(void *object) {
    objects += object != NULL;
    return object;
}

#define CALL(name, parameters, arguments)                                                          \
    REAL(name);                                                                                    \
    cl_int __wrap_##name parameters {                                                              \
        return must_fail(DEVICE_CALL) ? failure() : __real_##name arguments;                       \
    }
#define CREATE(name, parameters, arguments)                                                        \
    REAL(name);                                                                                    \
    void *__wrap_##name parameters {                                                               \
        return must_fail(DEVICE_CALL) ? refuse(code) : counted(__real_##name arguments);           \
    }
#define RELEASE(name, type)                                                                        \
    REAL(name);                                                                                    \
    cl_int __wrap_##name(type object) {                                                            \
        objects -= 1;                                                                              \
        return __real_##name(object);                                                              \
    }
#define WAITS cl_uint waits, const cl_event *list, cl_event *event

// clang-format off
CREATE(clCreateCommandQueue, (cl_context in, cl_device_id on, cl_bitfield flags, cl_int *code),
       (in, on, flags, code))
CREATE(clCreateBuffer, (cl_context in, cl_mem_flags flags, size_t size, void *host, cl_int *code),
       (in, flags, size, host, code))
CREATE(clCreateKernel, (cl_program in, const char *name, cl_int *code), (in, name, code))
RELEASE(clReleaseContext, cl_context)
RELEASE(clReleaseCommandQueue, cl_command_queue)
RELEASE(clReleaseMemObject, cl_mem)
RELEASE(clReleaseProgram, cl_program)
RELEASE(clReleaseKernel, cl_kernel)
RELEASE(clReleaseEvent, cl_event)
CALL(clEnqueueFillBuffer,
     (cl_command_queue queue, cl_mem to, const void *with, size_t each, size_t at, size_t size, WAITS),
     (queue, to, with, each, at, size, waits, list, event))
CALL(clEnqueueReadBuffer,
     (cl_command_queue queue, cl_mem from, cl_bool block, size_t at, size_t size, void *to, WAITS),
     (queue, from, block, at, size, to, waits, list, event))
CALL(clEnqueueWriteBuffer,
     (cl_command_queue queue, cl_mem to, cl_bool block, size_t at, size_t size, void *from, WAITS),
     (queue, to, block, at, size, from, waits, list, event))
// clang-format on

/* These two do their work even so, or the driver would run on in memory that has been freed. */
REAL(clFinish);
cl_int __wrap_clFinish(cl_command_queue queue) {
    const cl_int code = __real_clFinish(queue);
    return must_fail(DEVICE_CALL) ? failure() : code;
}

REAL(clEnqueueUnmapMemObject);
cl_int __wrap_clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem buffer, void *host, WAITS) {
    const bool fails = must_fail(DEVICE_CALL);
    /* A write that is lost must not go unnoticed. */
    if (fails) ++*(unsigned char *)host;
    const cl_int code = __real_clEnqueueUnmapMemObject(queue, buffer, host, waits, list, event);
    return fails ? failure() : code;
}

REAL(clEnqueueMapBuffer);
void *__wrap_clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool block,
                                cl_map_flags flags, size_t at, size_t size, WAITS, cl_int *code) {
    if (must_fail(DEVICE_CALL)) return refuse(code);
    return __real_clEnqueueMapBuffer(queue, buffer, block, flags, at, size, waits, list, event,
                                     code);
}

/* The first argument stands for the dozens that the same loop sets. */
REAL(clSetKernelArg);
cl_int __wrap_clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    if (!index && must_fail(DEVICE_CALL)) return failure();
    return __real_clSetKernelArg(kernel, index, size, value);
}

REAL(clEnqueueNDRangeKernel);
cl_int __wrap_clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint axes,
                                     const size_t *at, const size_t *global, const size_t *local,
                                     WAITS) {
    if (must_fail(DEVICE_CALL)) return failure();
    const cl_int code =
        __real_clEnqueueNDRangeKernel(queue, kernel, axes, at, global, local, waits, list, event);
    objects += event && code == CL_SUCCESS;
    return code;
}

/* A build takes up to a second even from the driver's cache, so the runs of one job share them. */
static struct {
    bool on;
    cl_context context;
    struct shared_program {
        const char *source;
        cl_program program;
        bool built;
    } programs[4];
} shared;

void share_device_programs(void) { shared.on = true; }

REAL(clCreateContext);
cl_context __wrap_clCreateContext(const cl_context_properties *properties, cl_uint count,
                                  const cl_device_id *devices,
                                  void (*notify)(const char *, const void *, size_t, void *),
                                  void *data, cl_int *code) {
    if (must_fail(DEVICE_CALL)) return refuse(code);
    cl_context made = shared.context;
    if (!made) made = __real_clCreateContext(properties, count, devices, notify, data, code);
    if (shared.on) *code = clRetainContext(shared.context = made);
    return counted(made);
}

REAL(clCreateProgramWithSource);
cl_program __wrap_clCreateProgramWithSource(cl_context in, cl_uint count, const char **sources,
                                            const size_t *lengths, cl_int *code) {
    if (must_fail(DEVICE_CALL)) return refuse(code);
    if (!shared.on)
        return counted(__real_clCreateProgramWithSource(in, count, sources, lengths, code));
    struct shared_program *kept = shared.programs;
    while (kept->source && kept->source != sources[count - 1]) ++kept;
    if (!kept->source)
        kept->program = __real_clCreateProgramWithSource(in, count, sources, lengths, code);
    kept->source = sources[count - 1];
    *code = clRetainProgram(kept->program);
    return counted(kept->program);
}

REAL(clBuildProgram);
cl_int __wrap_clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                             const char *options, void (*notify)(cl_program, void *), void *data) {
    if (must_fail(DEVICE_CALL)) return CL_OUT_OF_HOST_MEMORY;
    for (struct shared_program *kept = shared.programs; kept->source; ++kept) {
        if (kept->program != program) continue;
        if (kept->built) return CL_SUCCESS;
        kept->built = true;
    }
    return __real_clBuildProgram(program, count, devices, options, notify, data);
}
#else
void share_device_programs(void) {}
#endif
