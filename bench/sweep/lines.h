/* What the reader of a sweep shares with its writer. */
#ifndef THRONG_BENCH_SWEEP_LINES_H
#define THRONG_BENCH_SWEEP_LINES_H

#include "bench/sweep/results.h"

#define MANIFEST "study.json"

typedef struct sweep_line {
    size_t run;
    bool failed;
    char *text; /* as runs.csv has it. The memory also holds the cells. */
    size_t size;
    uint32_t *starts; /* of each cell, from `text` */
} sweep_line;

/* Checks the version. Returns an exit status; release the manifest in either case. */
int load_manifest(const char *folder, json_t **manifest);

uint64_t id_in(const json_t *manifest);

/* As read_sweep(), but without the points. */
int read_rows(const char *folder, sweep_results *results);

/* estimates.c. Finds the points. Returns an exit status. */
int estimate_points(sweep_results *results);

#endif
