/* The opencl back end's part in planning and in max-plus. */
#ifndef THRONG_ENGINE_BACKEND_OPENCL_PLANNING_H
#define THRONG_ENGINE_BACKEND_OPENCL_PLANNING_H

#include "engine/backend/opencl_device.h"
#include "engine/backend/planning.h"
#include "engine/backend/searching.h"

typedef struct {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_mem batch[2]; /* the parents and the slots */
    size_t bytes[2];
} opencl_worker;

typedef struct {
    cl_kernel kernel;
    search_shape shape;
    cl_mem rooms;
    size_t room_count;
} opencl_searches;

/* How an OpenCL back end begins. */
typedef struct {
    backend base;
    opencl_device device;
    opencl_worker *workers;
    int worker_count, model;
    opencl_searches searches;
    cl_kernel message_kernels[2];
} opencl_common;

extern const planning_ops throng_opencl_planning;
extern const searching_ops throng_opencl_searching;
void throng_close_opencl_planning(opencl_common *cl);

throng_status throng_opencl_pass_messages(backend *self, const message_launch *work);

#endif
