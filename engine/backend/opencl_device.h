/* Finding an OpenCL device, opening it and compiling for it. */
#ifndef THRONG_ENGINE_BACKEND_OPENCL_DEVICE_H
#define THRONG_ENGINE_BACKEND_OPENCL_DEVICE_H

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <throng/catalog.h>

typedef struct {
    cl_device_id id;
    cl_context context;
    cl_command_queue queue;
    throng_device info;
    cl_device_fp_config rounding;
    cl_uint vector_width;
    cl_ulong largest_buffer;
    cl_bool shares_host_memory;
} opencl_device;

/* Turns an OpenCL error code into a status that names the call. */
throng_status throng_opencl_check(cl_int code, const char *call);
#define CL_CALL(function, ...) throng_opencl_check(function(__VA_ARGS__), #function)

/* Index -1 is the first GPU, or else the first device. Close it after a failure too. */
throng_status throng_opencl_open(int index, opencl_device *device);
void throng_opencl_close(opencl_device *device);

enum { MOST_OPTIONS = 512 }; /* bytes */

/* The sources end with NULL. */
throng_status throng_opencl_build(const opencl_device *device, const char **sources,
                                  const char *options, cl_program *program);

/* How long a finished command ran. Releases the event. */
double throng_opencl_seconds(cl_event event);

throng_status throng_opencl_probe(const opencl_device *device, bool *exact);

#endif
