/* The OpenCL entry points of max-plus. A work-item takes one tile. The host defines LANES. */
#if LANES > 1
#include "kernels/lanes/opencl_vectors.h"
#else
#include "kernels/lanes/single.h"
#endif

#include "kernels/coordination/messages.h"

__kernel void messages_kernel(const message_shape shape, GLOBAL int *words, const int round) {
    const int first = get_global_id(0) * LANES;
    run_messages(&shape, words, round, first, LESSER(first + LANES, shape.factors));
}

__kernel void beliefs_kernel(const message_shape shape, GLOBAL int *words, const int round) {
    const int first = get_global_id(0) * LANES;
    run_beliefs(&shape, words, round, first, LESSER(first + LANES, shape.agents));
}
