/* Choosing a back end by name. One that is missing is an error, never a switch to another. */
#include <omp.h>

#include "engine/backend/backend.h"
#include "engine/support/error.h"
#include "engine/support/threads.h"

throng_backend_def throng_default_backend_def(void) {
    return (throng_backend_def){.name = "auto", .device = -1};
}

static throng_status create_by_name(const throng_backend_def *def, backend **created) {
    static const char *const names[] = {"auto", "simd", "scalar", "opencl"};
    REQUIRE(def->name);
    if (def->threads < 0 || def->threads > MOST_THREADS)
        return INVALID("threads must be from 1 to %d, or 0 to choose; not %d", MOST_THREADS,
                       def->threads);
    if (def->device < -1) return INVALID("there is no device %d", def->device);

    throng_expect_forks();
    const char *name = def->name;
    if (!strcmp(name, "auto"))
        name = def->device >= 0 ? "opencl" : def->lanes == 1 ? "scalar" : "simd";
    if (!strcmp(name, "opencl")) return throng_opencl_backend_create(def, created);

    const bool simd = !strcmp(name, "simd");
    if (!simd && strcmp(name, "scalar") != 0)
        return throng_unknown_name("back end", name, names, COUNT_OF(names));
    if (def->device >= 0) return INVALID("a device is for the opencl back end, not for %s", name);
    return throng_cpu_backend_create(simd, def->lanes, created);
}

throng_status throng_backend_create(const throng_backend_def *def, backend **created) {
    THRONG_TRY(create_by_name(def, created));
    backend *b = *created;
    /* Threads that wait for each other would take the cores from a device that is this CPU. */
    const bool shares_cores = b->cores && b->queued;
    b->host_threads = def->threads   ? def->threads
                      : shares_cores ? 1
                                     : LESSER(omp_get_max_threads(), MOST_THREADS);
    return THRONG_OK;
}
