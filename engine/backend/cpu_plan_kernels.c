/* Compiled once for each instruction set and dimension, as cpu_kernels.c is. */
#include LANES_HEADER

#include "engine/backend/cpu_kernels.h"
#include "kernels/planning/stages.h"

#define ENTRY_POINT(stage, name)                                                                   \
    static void stage##_##name##_kernel(const plan_launch *work) {                                 \
        const plan_params params = *work->params;                                                  \
        const plan_frame f = {&params,                                                             \
                              work->parents,                                                       \
                              work->slots,                                                         \
                              work->tables[TABLE_SAMPLES],                                         \
                              work->tables[TABLE_FIELD],                                           \
                              work->tables[TABLE_GUIDE]};                                          \
        for (int first = 0; first < params.parents * params.samples; first += LANES)               \
            stage##_tile(&f, MODEL_##name, first);                                                 \
    }

#define ENTRY_POINTS(name)                                                                         \
    ENTRY_POINT(propagate, name) ENTRY_POINT(collide, name) ENTRY_POINT(assess, name)
MODELS_HERE(ENTRY_POINTS)
ENTRY_POINT(collide, OWN)
ENTRY_POINT(assess, OWN)

#define TABLE_ROW(name)                                                                            \
    [MODEL_##name] = {propagate_##name##_kernel, collide_##name##_kernel, assess_##name##_kernel},
cpu_plan_kernels PLAN_KERNEL_TABLE = {
    MODELS_HERE(TABLE_ROW)[MODEL_OWN] = {NULL, collide_OWN_kernel, assess_OWN_kernel}};
