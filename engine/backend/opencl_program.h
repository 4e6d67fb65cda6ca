/* The step's kernels, as compiled for an OpenCL device. */
#ifndef THRONG_ENGINE_BACKEND_OPENCL_PROGRAM_H
#define THRONG_ENGINE_BACKEND_OPENCL_PROGRAM_H

#include "engine/backend/opencl_planning.h"

enum { GROUP_SIZE = 128 };

typedef struct {
    cl_kernel kernels[KERNEL_COUNT];
    kernel_scope scope;
    int private_rows; /* 0 for a global workspace */
} opencl_program;

/* Compiles the program anew, unless it covers that scope and has that workspace. A failure leaves
 * it as it was. */
throng_status throng_update_program(opencl_common *cl, kernel_scope scope, int private_rows,
                                    opencl_program *program);
void throng_release_program(const opencl_program *program);

#endif
