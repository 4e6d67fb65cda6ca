#include "engine/backend/opencl_device.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/support/c_locale.h"
#include "engine/support/error.h"
#include "kernels/lanes/dialect.h"

enum { MOST_PLATFORMS = 16, MOST_DEVICES = 64 };

/* Listed once: some drivers do not survive two threads starting them at the same time. */
static pthread_once_t listed = PTHREAD_ONCE_INIT;
static cl_device_id devices[MOST_DEVICES];
static int device_count;

static void list_devices(void) {
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint platform_count = 0;
    if (clGetPlatformIDs(MOST_PLATFORMS, platforms, &platform_count) != CL_SUCCESS) return;
    for (cl_uint i = 0; i < LESSER(platform_count, (cl_uint)MOST_PLATFORMS); ++i) {
        const cl_uint room = (cl_uint)(MOST_DEVICES - device_count);
        cl_uint found = 0;
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, room, devices + device_count,
                           &found) == CL_SUCCESS)
            device_count += (int)LESSER(found, room);
    }
}

throng_status throng_opencl_check(cl_int code, const char *call) {
    if (code == CL_SUCCESS) return THRONG_OK;
    if (code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_HOST_MEMORY)
        return FAIL(THRONG_ERROR_OUT_OF_MEMORY, "the OpenCL device is out of memory (%s)", call);
    return FAIL(THRONG_ERROR_BREAKDOWN, "OpenCL error %d in %s", code, call);
}

#define ASK(id, what, answer) clGetDeviceInfo(id, what, sizeof(answer), &(answer), NULL)

bool throng_get_device(int index, throng_device *device) {
    pthread_once(&listed, list_devices);
    if (!device || index < 0 || index >= device_count) return false;
    cl_device_id id = devices[index];
    cl_platform_id platform = NULL;
    cl_device_type type = 0;
    cl_uint units = 1;
    char name[1024] = "", platform_name[1024] = "";
    *device = (throng_device){0};
    ASK(id, CL_DEVICE_NAME, name);
    ASK(id, CL_DEVICE_TYPE, type);
    ASK(id, CL_DEVICE_MAX_COMPUTE_UNITS, units);
    ASK(id, CL_DEVICE_GLOBAL_MEM_SIZE, device->memory);
    clGetDeviceInfo(id, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof platform_name, platform_name, NULL);
    snprintf(device->name, sizeof device->name, "%.127s", name);
    snprintf(device->platform, sizeof device->platform, "%.127s", platform_name);
    device->gpu = (type & CL_DEVICE_TYPE_GPU) != 0;
    device->compute_units = (int)units;
    return true;
}

static int default_device(void) {
    throng_device device;
    for (int index = 0; throng_get_device(index, &device); ++index)
        if (device.gpu) return index;
    return 0;
}

throng_status throng_opencl_open(int index, opencl_device *device) {
    *device = (opencl_device){0};
    if (index < 0) index = default_device();
    if (!throng_get_device(index, &device->info)) {
        if (device_count)
            return FAIL(THRONG_ERROR_UNAVAILABLE, "there is no OpenCL device %d; the last is %d",
                        index, device_count - 1);
        return FAIL(THRONG_ERROR_UNAVAILABLE,
                    "the opencl back end found no device: install your "
                    "GPU's OpenCL driver, or pocl-opencl-icd for the CPU");
    }
    device->id = devices[index];
    ASK(device->id, CL_DEVICE_SINGLE_FP_CONFIG, device->rounding);
    ASK(device->id, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, device->vector_width);
    ASK(device->id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, device->largest_buffer);
    ASK(device->id, CL_DEVICE_HOST_UNIFIED_MEMORY, device->shares_host_memory);

    cl_int code;
    device->context = clCreateContext(NULL, 1, &device->id, NULL, NULL, &code);
    THRONG_TRY(throng_opencl_check(code, "clCreateContext"));
    device->queue =
        clCreateCommandQueue(device->context, device->id, CL_QUEUE_PROFILING_ENABLE, &code);
    return throng_opencl_check(code, "clCreateCommandQueue");
}

void throng_opencl_close(opencl_device *device) {
    if (device->queue) clReleaseCommandQueue(device->queue);
    if (device->context) clReleaseContext(device->context);
}

static throng_status build_failure(const opencl_device *device, cl_program program) {
    size_t size = 0;
    clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    if (!log) return OUT_OF_MEMORY();
    clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    for (char *end = log; (end = strchr(end, '\n'));) *end = ' ';
    throng_set_error("%s cannot compile the kernels: %s", device->info.name, log);
    free(log);
    return THRONG_ERROR_UNAVAILABLE;
}

throng_status throng_opencl_build(const opencl_device *device, const char **sources,
                                  const char *options, cl_program *program) {
    IN_C_LOCALE;
    char all_options[MOST_OPTIONS + 64];
    snprintf(all_options, sizeof all_options, "-cl-std=CL1.2 %s %s", options,
             device->rounding & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT
                 ? "-cl-fp32-correctly-rounded-divide-sqrt"
                 : "");
    cl_int code;
    cl_uint count = 0;
    while (sources[count]) ++count;
    cl_program built = clCreateProgramWithSource(device->context, count, sources, NULL, &code);
    THRONG_TRY(throng_opencl_check(code, "clCreateProgramWithSource"));
    code = clBuildProgram(built, 1, &device->id, all_options, NULL, NULL);
    if (code != CL_SUCCESS) {
        const throng_status status = code == CL_OUT_OF_HOST_MEMORY
                                         ? throng_opencl_check(code, "clBuildProgram")
                                         : build_failure(device, built);
        clReleaseProgram(built);
        return status;
    }
    *program = built;
    return THRONG_OK;
}

double throng_opencl_seconds(cl_event event) {
    cl_ulong start = 0, end = 0;
    clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
    clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    clReleaseEvent(event);
    return end > start ? (double)(end - start) * 1e-9 : 0;
}

/* Each work-item takes (a, b, c) and leaves (a * b + c, a / b, sqrt(a)). */
static const char probe_source[] = "#pragma OPENCL FP_CONTRACT OFF\n"
                                   "__kernel void probe(__global float *all) {\n"
                                   "    __global float *v = all + 3 * get_global_id(0);\n"
                                   "    const float a = v[0], b = v[1], c = v[2];\n"
                                   "    v[0] = a * b + c, v[1] = a / b, v[2] = sqrt(a);\n"
                                   "}\n";

enum { PROBES = 256 };

static throng_status run_probe(const opencl_device *device, float values[PROBES][3]) {
    const size_t bytes = PROBES * sizeof values[0], items = PROBES;
    cl_program program = NULL;
    THRONG_TRY(throng_opencl_build(device, (const char *[]){probe_source, NULL}, "", &program));
    cl_int code;
    cl_kernel kernel = clCreateKernel(program, "probe", &code);
    cl_mem buffer =
        kernel ? clCreateBuffer(device->context, CL_MEM_COPY_HOST_PTR, bytes, values, &code) : NULL;

    throng_status status = throng_opencl_check(code, kernel ? "clCreateBuffer" : "clCreateKernel");
    if (status == THRONG_OK) status = CL_CALL(clSetKernelArg, kernel, 0, sizeof(cl_mem), &buffer);
    if (status == THRONG_OK)
        status = CL_CALL(clEnqueueNDRangeKernel, device->queue, kernel, 1, NULL, &items, NULL, 0,
                         NULL, NULL);
    if (status == THRONG_OK)
        status = CL_CALL(clEnqueueReadBuffer, device->queue, buffer, CL_TRUE, 0, bytes, values, 0,
                         NULL, NULL);
    if (buffer) clReleaseMemObject(buffer);
    if (kernel) clReleaseKernel(kernel);
    clReleaseProgram(program);
    return status;
}

throng_status throng_opencl_probe(const opencl_device *device, bool *exact) {
    /* The first case shows a fused multiply-add, the second flushed denormals. */
    float given[PROBES][3] = {{1 + 0x1p-12f, 1 + 0x1p-12f, -(1 + 0x1p-11f)}, {0x1p-130f, 0.5f, 0}};
    for (int i = 2; i < PROBES; ++i) {
        given[i][0] = sqrtf((float)i * 1.7f);
        given[i][1] = 1 / sqrtf((float)i + 0.3f);
        given[i][2] = -1.3f;
    }
    float got[PROBES][3];
    memcpy(got, given, sizeof got);
    THRONG_TRY(run_probe(device, got));

    *exact = true;
    for (int i = 0; i < PROBES; ++i) {
        const float a = given[i][0], b = given[i][1], c = given[i][2];
        *exact &= got[i][0] == a * b + c && got[i][1] == a / b && got[i][2] == sqrtf(a);
    }
    return THRONG_OK;
}

throng_status throng_probe_device(int index, bool *exact) {
    REQUIRE(exact);
    opencl_device device;
    throng_status status = throng_opencl_open(index, &device);
    if (status == THRONG_OK) status = throng_opencl_probe(&device, exact);
    throng_opencl_close(&device);
    return status;
}
