/* The kernels as compiled for one instruction set. */
#ifndef THRONG_ENGINE_BACKEND_CPU_KERNELS_H
#define THRONG_ENGINE_BACKEND_CPU_KERNELS_H

#include "engine/backend/planning.h"

typedef struct {
    const step_params *params;
    void *const *buffers;
    void *workspace;
    tally *total;
    int worker, workers;
} cpu_call;

typedef void cpu_kernel(const cpu_call *call);

#define DECLARE_KERNELS(set)                                                                       \
    extern cpu_kernel *const throng_##set##_2d[KERNEL_COUNT],                                      \
        *const throng_##set##_3d[KERNEL_COUNT];                                                    \
    extern cpu_plan_kernels throng_##set##_2d_planning, throng_##set##_3d_planning;
DECLARE_KERNELS(avx512)
DECLARE_KERNELS(avx2)
DECLARE_KERNELS(vec128)
DECLARE_KERNELS(single)

#endif
