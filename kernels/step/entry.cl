/* The OpenCL entry points, and the two reductions that work-groups do differently from threads.
 *
 * The host defines DIMENSIONS, and MANY_WORKERS and GROUP_SIZE for a GPU, where a work-item is one
 * lane; see also scope.h. On a CPU it defines LANES, and launches one work-item for each thread. */
#ifdef MANY_WORKERS
#include "kernels/lanes/single.h"
#else
#include "kernels/lanes/opencl_vectors.h"
#endif

#include "kernels/step/kernels.h"

#ifdef MANY_WORKERS

/* One tally a work-group reaches memory. Atomics have 32 bits, so each value goes in halves. */
KERNEL void report(const tally *counts, GLOBAL tally *tallies, __local uint32_t *staged) {
    const int item = get_local_id(0);
    __local uint32_t *lows = staged, *highs = staged + TALLY_COUNT;
    if (item < 2 * TALLY_COUNT) staged[item] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL
    for (int kind = 0; kind < TALLY_COUNT; ++kind) {
        const uint32_t low = counts->value[kind];
        uint32_t high = counts->value[kind] >> 32;
        if (kind < FIRST_MAXIMUM_TALLY) {
            if (low) high += atomic_add(lows + kind, low) > ~low;
            if (high) atomic_add(highs + kind, high);
        } else if (high) {
            atomic_max(highs + kind, high);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL
    for (int kind = FIRST_MAXIMUM_TALLY; kind < TALLY_COUNT; ++kind)
        if (counts->value[kind] && counts->value[kind] >> 32 == highs[kind])
            atomic_max(lows + kind, (uint32_t)counts->value[kind]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < TALLY_COUNT) {
        GLOBAL uint64_t *total = tallies[get_group_id(0)].value + item;
        *total = combine_tallies(item, *total, upsample(highs[item], lows[item]));
    }
}

/* sum_cells, with a work-group for each bucket and a stretch of its cells for each item. */
KERNEL void sum_cells_in_groups(const frame *f, __local int *sums) {
    const hash_sort sort = agent_sort(f);
    const int item = get_local_id(0);
    for (int nth = get_group_id(0); nth < sort.totals[TOTAL_OCCUPIED]; nth += get_num_groups(0)) {
        const block plan = sort.hash.blocks[sort.occupied[nth]];
        const int each = (plan.count + GROUP_SIZE - 1) / GROUP_SIZE;
        const int first = LESSER(item * each, plan.count), count = LESSER(each, plan.count - first);
        GLOBAL int *ends = sort.hash.cell_ends + plan.start + first;
        int own = 0;
        for (int cell = 0; cell < count; ++cell) own += ends[cell];
        int sum = own;
        for (int gap = 1; gap < GROUP_SIZE; gap *= 2) {
            sums[item] = sum;
            barrier(CLK_LOCAL_MEM_FENCE);
            sum += item >= gap ? sums[item - gap] : 0;
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        accumulate_cells(ends, count, plan.start + sum - own);
    }
}

#define run_sum_cells(f) sum_cells_in_groups(f, (__local int *)staged)
#define DECLARE_STAGING __local uint32_t staged[GROUP_SIZE]
#define REPORT(counts) report(counts, tallies, staged)

#else

#define DECLARE_STAGING
#define REPORT(counts) merge_tally(tallies + get_global_id(0), counts)

#endif

#ifdef PRIVATE_WORKSPACE_ROWS
#define DECLARE_WORKSPACE floatw workspace[PRIVATE_WORKSPACE_ROWS]
#else
#define DECLARE_WORKSPACE                                                                          \
    GLOBAL floatw *workspace =                                                                     \
        workspaces + get_global_id(0) * lay_out_workspace(DIMENSIONS, params.most_neighbors,       \
                                                          params.obstacles.most_in_range,          \
                                                          params.most_fences)                      \
                                            .end
#endif

#define BUFFER_ARGUMENT(name, id) GLOBAL float *name##_buffer,
#define BUFFER_NAME(name, id) name##_buffer,
#define ENTRY_POINT(name, reports)                                                                 \
    __kernel void name##_kernel(const step_params params,                                          \
                                THRONG_BUFFERS(BUFFER_ARGUMENT) GLOBAL floatw *workspaces,         \
                                GLOBAL tally *tallies) {                                           \
        DECLARE_STAGING;                                                                           \
        if (!IN_SCOPE(KERNELS, 1U << KERNEL_##name)) return;                                       \
        DECLARE_WORKSPACE;                                                                         \
        tally counts = {{0}};                                                                      \
        const frame f = {&params,                                                                  \
                         THRONG_BUFFERS(BUFFER_NAME) workspace,                                    \
                         &counts,                                                                  \
                         get_global_id(0),                                                         \
                         get_global_size(0),                                                       \
                         false};                                                                   \
        run_##name(&f);                                                                            \
        if (reports) REPORT(&counts);                                                              \
    }

THRONG_KERNELS(ENTRY_POINT)
