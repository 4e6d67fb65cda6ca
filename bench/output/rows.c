#include "bench/output/rows.h"

#include <omp.h>
#include <stdlib.h>
#include <sys/param.h>

enum { PART_ROWS = 32, LEAST_SHARED_PARTS = 8 /* fewer are not worth waking the threads */ };

typedef struct {
    char *text;
    size_t size;
} part;

int threads_for_rows(const throng_world *world) {
    const int threads = throng_world_get_info(world).threads;
    return threads ? threads : omp_get_max_threads();
}

static bool make_part(part *made, size_t first, size_t end, row_printer *print,
                      const void *context) {
    FILE *memory = open_memstream(&made->text, &made->size);
    if (!memory) return false;
    bool whole = true;
    for (size_t row = first; row < end && whole; ++row) whole = print(memory, context, row);
    whole = whole && !ferror(memory);
    return fclose(memory) == 0 && made->text && whole;
}

bool print_rows(FILE *file, int threads, size_t count, row_printer *print, const void *context) {
    const size_t used = howmany(count, PART_ROWS);
    part *parts = calloc(used + 1, sizeof *parts);
    if (!parts) return false;
    bool whole = true;
#pragma omp parallel for schedule(dynamic) num_threads(threads) if (used >= LEAST_SHARED_PARTS)    \
    reduction(&& : whole)
    for (size_t i = 0; i < used; ++i) {
        const size_t first = i * PART_ROWS;
        whole = whole && make_part(parts + i, first, MIN(first + PART_ROWS, count), print, context);
    }
    for (size_t i = 0; i < used; ++i) {
        if (whole) fwrite(parts[i].text, 1, parts[i].size, file);
        free(parts[i].text);
    }
    free(parts);
    return whole;
}
