/* The OpenCL entry points, and the two reductions that work-groups do differently from threads.
 *
 * The host defines DIMENSIONS, and MANY_WORKERS and GROUP_SIZE for a GPU, where a work-item is one
 * lane. On a CPU it defines LANES, and launches one work-item for each thread. */
#ifdef MANY_WORKERS
#include "kernels/lanes/single.h"
#else
#include "kernels/lanes/opencl_vectors.h"
#endif

#include "kernels/step/kernels.h"

#ifdef MANY_WORKERS

/* One tally a work-group reaches memory. */
KERNEL void report(const tally *counts, GLOBAL tally *tallies, __local uint64_t *staged) {
    const int item = get_local_id(0);
    UNROLL
    for (int kind = 0; kind < TALLY_COUNT; ++kind) {
        staged[item] = counts->value[kind];
        for (int gap = GROUP_SIZE / 2; gap > 0; gap /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            if (item < gap) staged[item] = combine_tallies(kind, staged[item], staged[item + gap]);
        }
        GLOBAL uint64_t *total = &tallies[get_group_id(0)].value[kind];
        if (item == 0) *total = combine_tallies(kind, *total, staged[0]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

/* sum_cells, with a work-group for each bucket. */
KERNEL void sum_cells_in_groups(const frame *f, __local int *sums) {
    const hash_sort sort = agent_sort(f);
    const int item = get_local_id(0);
    for (int nth = get_group_id(0); nth < sort.totals[TOTAL_OCCUPIED]; nth += get_num_groups(0)) {
        const block plan = sort.hash.blocks[sort.occupied[nth]];
        GLOBAL int *ends = sort.hash.cell_ends + plan.start;
        int end = plan.start;
        for (int first = 0; first < plan.count; first += GROUP_SIZE) {
            int sum = first + item < plan.count ? ends[first + item] : 0;
            for (int gap = 1; gap < GROUP_SIZE; gap *= 2) {
                sums[item] = sum;
                barrier(CLK_LOCAL_MEM_FENCE);
                sum += item >= gap ? sums[item - gap] : 0;
                barrier(CLK_LOCAL_MEM_FENCE);
            }
            if (first + item < plan.count) ends[first + item] = end + sum;
            sums[item] = sum;
            barrier(CLK_LOCAL_MEM_FENCE);
            end += sums[GROUP_SIZE - 1];
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    }
}

#define run_sum_cells(f) sum_cells_in_groups(f, (__local int *)staged)
#define DECLARE_STAGING __local uint64_t staged[GROUP_SIZE]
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
