#include "bench/compare/side_by_side.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* With this many agents for each, threads gain about as much within one run as side by side. */
enum { LARGE_AGENTS_PER_THREAD = 4096 };
/* For all the worlds that run side by side. */
#define MOST_BYTES 2e9

double resident_bytes(void) {
    FILE *file = fopen("/proc/self/statm", "re");
    char resident[32];
    const double pages =
        file && fscanf(file, "%*s %31s", resident) == 1 ? strtod(resident, NULL) : 0;
    if (file) fclose(file);
    return pages * (double)sysconf(_SC_PAGESIZE);
}

bool is_large(size_t agents, int threads) {
    return agents >= (size_t)threads * LARGE_AGENTS_PER_THREAD;
}

int count_side_by_side(int threads, size_t runs, double bytes) {
    return (int)fmax(fmin(fmin(threads, (double)runs), MOST_BYTES / bytes), 1);
}

void work_side_by_side(int count, void (*work)(void *context), void *context) {
    /* Inside any region, even of one thread, a world would start its threads anew at each launch.
     */
    if (count == 1) {
        work(context);
    } else {
#pragma omp parallel num_threads(count)
        work(context);
    }
}
