/* The simd and scalar back ends: OpenMP threads over the kernels of one instruction set. */
#include <stdio.h>
#include <stdlib.h>
#include <throng/catalog.h>

#include "engine/backend/backend.h"
#include "engine/backend/cpu_kernels.h"
#include "engine/backend/messaging.h"
#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/support/threads.h"

typedef struct {
    const char *name;
    int lanes;
    cpu_kernel *const *kernels[2]; /* for the plane and for space */
    cpu_plan_kernels *planning[2];
    cpu_message_kernel *messages;
} instruction_set;

#define KERNELS_OF(set)                                                                            \
    {throng_##set##_2d, throng_##set##_3d},                                                        \
        {&throng_##set##_2d_planning, &throng_##set##_3d_planning}, throng_##set##_messages

typedef struct {
    backend base;
    instruction_set set;
    char *workspaces;
    size_t workspace_bytes; /* for each thread */
    int workspace_threads;
    tally *tallies; /* one for each of workspace_threads */
    int model;      /* of a planner */
} cpu_backend;

/* The builtin checks that the operating system saves the registers too. */
static size_t usable_sets(instruction_set sets[3]) {
    size_t count = 0;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"))
        sets[count++] = (instruction_set){"AVX-512", 16, KERNELS_OF(avx512)};
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        sets[count++] = (instruction_set){"AVX2", 8, KERNELS_OF(avx2)};
#endif
    sets[count++] = (instruction_set){"128-bit", 4, KERNELS_OF(vec128)};
    return count;
}

const char *throng_get_instruction_set(int index, int *lanes) {
    instruction_set sets[3];
    if (index < 0 || (size_t)index >= usable_sets(sets)) return NULL;
    if (lanes) *lanes = sets[index].lanes;
    return sets[index].name;
}

static throng_status allocate(backend *, size_t bytes, void **buffer) {
    return throng_allocate(bytes, buffer);
}

static void release(backend *, void *buffer) { free(buffer); }

static throng_status map(backend *, void *buffer, size_t offset, size_t, bool, void **host) {
    *host = (char *)buffer + offset;
    return THRONG_OK;
}

static void unmap(backend *, void *, void *) {}

static throng_status reserve_workspace(backend *self, int threads, int rows) {
    cpu_backend *cpu = (cpu_backend *)self;
    /* Whole pages, so that one thread's prefetcher does not pull in another's rows. */
    size_t bytes = ((size_t)rows * (size_t)self->lanes * sizeof(float) + 8191) / 4096 * 4096;
    if (bytes <= cpu->workspace_bytes && threads <= cpu->workspace_threads) return THRONG_OK;
    bytes = GREATER(bytes, cpu->workspace_bytes);
    threads = GREATER(threads, cpu->workspace_threads);

    size_t had = (size_t)cpu->workspace_threads;
    THRONG_TRY(throng_grow_zeroed(&cpu->tallies, &had, (size_t)threads, sizeof(tally)));
    void *grown;
    THRONG_TRY(throng_allocate(bytes * (size_t)threads, &grown));
    free(cpu->workspaces);
    cpu->workspaces = grown;
    cpu->workspace_bytes = bytes;
    cpu->workspace_threads = threads;
    return THRONG_OK;
}

typedef struct {
    const cpu_backend *cpu;
    const launch *work;
} cpu_launch;

static void run_worker(void *context, int worker, int workers) {
    const cpu_backend *cpu = ((cpu_launch *)context)->cpu;
    const launch *work = ((cpu_launch *)context)->work;
    const cpu_call call = {work->params,
                           work->buffers,
                           cpu->workspaces + (size_t)worker * cpu->workspace_bytes,
                           cpu->tallies + worker,
                           worker,
                           workers};
    cpu->set.kernels[cpu->base.dimensions - 2][work->kernel](&call);
}

static throng_status launch_kernel(backend *self, const launch *work) {
    cpu_backend *cpu = (cpu_backend *)self;
    const double start = throng_seconds();
    const int threads = throng_share_out(work->threads, run_worker, &(cpu_launch){cpu, work});
    if (work->threads > 1) self->threads_seen = threads;
    if (work->stage != NO_STAGE) self->stage_seconds[work->stage] += throng_seconds() - start;
    return THRONG_OK;
}

static throng_status finish(backend *) { return THRONG_OK; }

static throng_status drain(backend *self, tally *total) {
    cpu_backend *cpu = (cpu_backend *)self;
    for (int worker = 0; worker < cpu->workspace_threads; ++worker) {
        merge_tally(total, cpu->tallies + worker);
        cpu->tallies[worker] = (tally){{0}};
    }
    return THRONG_OK;
}

static throng_status open_planning(backend *self, int model, int) {
    ((cpu_backend *)self)->model = model;
    return THRONG_OK;
}

static throng_status share(backend *, void *host, size_t, void **table) {
    *table = host;
    return THRONG_OK;
}

static void unshare_table(backend *, void *) {}

static throng_status run_planning(backend *self, int, const plan_launch *work) {
    const cpu_backend *cpu = (cpu_backend *)self;
    for (int stage = (int)work->first; stage <= (int)work->last; ++stage) {
        const double start = work->seconds ? throng_seconds() : 0;
        (*cpu->set.planning[self->dimensions - 2])[cpu->model][stage](work);
        if (work->seconds) work->seconds[stage] += throng_seconds() - start;
    }
    return THRONG_OK;
}

static throng_status pass_messages(backend *self, const message_launch *work) {
    ((cpu_backend *)self)->set.messages(work);
    return THRONG_OK;
}

static void destroy(backend *self) {
    cpu_backend *cpu = (cpu_backend *)self;
    free(cpu->workspaces);
    free(cpu->tallies);
    free(cpu);
}

static throng_status choose_set(bool simd, int lanes, instruction_set *chosen) {
    instruction_set sets[3] = {{"scalar", 1, KERNELS_OF(single)}};
    const size_t count = simd ? usable_sets(sets) : 1;
    for (size_t i = 0; i < count; ++i) {
        *chosen = sets[i];
        if (lanes == 0 || lanes == chosen->lanes) return THRONG_OK;
    }
    return FAIL(THRONG_ERROR_UNAVAILABLE, "the %s back end has no %d lanes on this CPU; it has %s",
                simd ? "simd" : "scalar", lanes,
                !simd        ? "1"
                : count == 3 ? "16, 8 and 4"
                : count == 2 ? "8 and 4"
                             : "4");
}

throng_status throng_cpu_backend_create(bool simd, int lanes, backend **created) {
    static const backend_ops ops = {allocate,          release,       map,    unmap,
                                    reserve_workspace, launch_kernel, finish, drain,
                                    destroy,           pass_messages, NULL};
    static const planning_ops planning = {open_planning, share, unshare_table, run_planning};
    instruction_set set;
    THRONG_TRY(choose_set(simd, lanes, &set));
    cpu_backend *cpu = calloc(1, sizeof *cpu);
    if (!cpu) return OUT_OF_MEMORY();

    const throng_cpu processor = throng_get_cpu();
    cpu->base = (backend){.ops = &ops,
                          .planning = &planning,
                          .name = simd ? "simd" : "scalar",
                          .lanes = set.lanes,
                          .cores = LESSER(processor.threads, MOST_THREADS),
                          .sorts_alone = 2048,
                          .exact = true};
    snprintf(cpu->base.device, sizeof cpu->base.device, "%s", processor.name);
    cpu->set = set;
    *created = &cpu->base;
    return THRONG_OK;
}
