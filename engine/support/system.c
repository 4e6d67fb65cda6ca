#include "engine/support/system.h"

#include <omp.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <throng/catalog.h>
#include <time.h>

#include "engine/support/error.h"
#include "kernels/lanes/dialect.h"

enum { HUGE_PAGE = 2 << 20, WORTH_CHECKING = 32 << 20 };

double throng_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Copies what follows `label` and its separator on the first line of a file that starts with it. */
static bool read_setting(const char *path, const char *label, char *value, size_t size) {
    FILE *file = fopen(path, "re");
    if (!file) return false;
    char line[256];
    bool found = false;
    while (!found && fgets(line, sizeof line, file)) found = !strncmp(line, label, strlen(label));
    fclose(file);
    if (!found) return false;
    const char *text = line + strlen(label);
    text += strspn(text, " \t:");
    snprintf(value, size, "%.*s", (int)strcspn(text, "\n"), text);
    return true;
}

static double read_amount(const char *path, const char *label) {
    char text[64];
    if (!read_setting(path, label, text, sizeof text)) return INFINITY;
    const unsigned long long amount = strtoull(text, NULL, 10);
    return amount ? (double)amount : INFINITY;
}

throng_status throng_check_memory(size_t bytes) {
    if (bytes < WORTH_CHECKING) return THRONG_OK;
    double available = read_amount("/proc/meminfo", "MemAvailable") * 1024;
    const double container = read_amount("/sys/fs/cgroup/memory.max", "");
    if (isfinite(container))
        available = fmin(available, container - read_amount("/proc/self/status", "VmRSS") * 1024);
    struct rlimit cap;
    if (getrlimit(RLIMIT_AS, &cap) == 0 && cap.rlim_cur != RLIM_INFINITY)
        available = fmin(available,
                         (double)cap.rlim_cur - read_amount("/proc/self/status", "VmSize") * 1024);
    if ((double)bytes <= available) return THRONG_OK;
    return FAIL(THRONG_ERROR_OUT_OF_MEMORY, "%.1f GB of memory is needed, and %.1f GB is available",
                (double)bytes * 1e-9, available * 1e-9);
}

throng_status throng_reserve(size_t bytes, void **memory) {
    THRONG_TRY(throng_check_memory(bytes));
    if (posix_memalign(memory, bytes >= HUGE_PAGE ? HUGE_PAGE : 64, bytes))
        return FAIL(THRONG_ERROR_OUT_OF_MEMORY, "cannot allocate %.2f GB of memory",
                    (double)bytes * 1e-9);
#ifdef MADV_HUGEPAGE
    /* The sort streams through dozens of arrays at once, which is hard on the TLB. */
    if (bytes >= HUGE_PAGE) madvise(*memory, bytes, MADV_HUGEPAGE);
#endif
    return THRONG_OK;
}

throng_status throng_allocate(size_t bytes, void **memory) {
    THRONG_TRY(throng_reserve(bytes, memory));
    memset(*memory, 0, bytes);
    return THRONG_OK;
}

throng_status throng_grow(void *array_pointer, size_t *capacity, size_t needed,
                          size_t element_size) {
    if (needed <= *capacity) return THRONG_OK;
    const size_t grown = GREATER(needed, *capacity + *capacity / 2);
    THRONG_TRY(throng_check_memory((grown - *capacity) * element_size));
    void *array;
    memcpy(&array, array_pointer, sizeof array);
    array = reallocarray(array, grown, element_size);
    if (!array) return OUT_OF_MEMORY();
    memcpy(array_pointer, &array, sizeof array);
    *capacity = grown;
    return THRONG_OK;
}

throng_status throng_grow_zeroed(void *array_pointer, size_t *count, size_t needed,
                                 size_t element_size) {
    const size_t had = *count;
    THRONG_TRY(throng_grow(array_pointer, count, needed, element_size));
    char *array;
    memcpy(&array, array_pointer, sizeof array);
    if (*count > had) memset(array + had * element_size, 0, (*count - had) * element_size);
    return THRONG_OK;
}

static throng_cpu this_cpu = {"CPU", 0};

static void name_cpu(void) {
    read_setting("/proc/cpuinfo", "model name", this_cpu.name, sizeof this_cpu.name);
}

/* Reading the name takes longer than a small run. */
throng_cpu throng_get_cpu(void) {
    static pthread_once_t named = PTHREAD_ONCE_INIT;
    pthread_once(&named, name_cpu);
    throng_cpu cpu = this_cpu;
    cpu.threads = omp_get_max_threads();
    return cpu;
}

const char *throng_version(void) { return THRONG_VERSION; }
const char *throng_compiler(void) { return THRONG_COMPILER; }
