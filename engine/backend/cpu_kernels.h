/* The kernels as compiled for one instruction set. */
#ifndef THRONG_ENGINE_BACKEND_CPU_KERNELS_H
#define THRONG_ENGINE_BACKEND_CPU_KERNELS_H

#include "kernels/metrics/tally.h"
#include "kernels/step/params.h"

typedef struct {
    const step_params *params;
    void *const *buffers;
    void *workspace;
    tally *total;
    int worker, workers;
} cpu_call;

typedef void cpu_kernel(const cpu_call *call);

extern cpu_kernel *const throng_kernels_avx512[KERNEL_COUNT];
extern cpu_kernel *const throng_kernels_avx2[KERNEL_COUNT];
extern cpu_kernel *const throng_kernels_vec128[KERNEL_COUNT];
extern cpu_kernel *const throng_kernels_single[KERNEL_COUNT];

#endif
