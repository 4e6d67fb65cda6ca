/* Compiled once for each instruction set and dimension, with LANES_HEADER, DIMENSIONS and
 * KERNEL_TABLE set by the build. */
#include LANES_HEADER

#include "engine/backend/cpu_kernels.h"
#include "engine/backend/backend.h"
#include "kernels/step/kernels.h"

#define BUFFER_OF_CALL(name, id) call->buffers[BUFFER_##id],

/* The copy of the parameters tells the compiler that no store can change them. */
#define ENTRY_POINT(name, reports)                                                                 \
    static void name##_kernel(const cpu_call *call) {                                              \
        const step_params params = *call->params;                                                  \
        tally counts = {{0}};                                                                      \
        const frame f = {&params,       THRONG_BUFFERS(BUFFER_OF_CALL) call->workspace,            \
                         &counts,       call->worker,                                              \
                         call->workers, false};                                                    \
        run_##name(&f);                                                                            \
        if (reports) merge_tally(call->total, &counts);                                            \
    }
THRONG_KERNELS(ENTRY_POINT)

#define TABLE_ENTRY(name, reports) name##_kernel,
cpu_kernel *const KERNEL_TABLE[KERNEL_COUNT] = {THRONG_KERNELS(TABLE_ENTRY)};
