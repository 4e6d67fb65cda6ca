/* The opencl back end's part in planning and in max-plus. */
#ifndef THRONG_ENGINE_BACKEND_OPENCL_PLANNING_H
#define THRONG_ENGINE_BACKEND_OPENCL_PLANNING_H

#include "engine/backend/opencl_device.h"
#include "engine/backend/planning.h"

typedef struct {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_mem batch[2]; /* the parents and the slots */
    size_t bytes[2];
} opencl_worker;

/* How an OpenCL back end begins. */
typedef struct {
    backend base;
    opencl_device device;
    opencl_worker *workers;
    int worker_count;
    cl_kernel message_kernels[2];
} opencl_common;

extern const planning_ops throng_opencl_planning;
void throng_close_opencl_planning(opencl_common *cl);

throng_status throng_opencl_pass_messages(backend *self, const message_launch *work);

#endif
