/* The files that a study's runs read, known by their contents. */
#ifndef THRONG_BENCH_SWEEP_INPUTS_H
#define THRONG_BENCH_SWEEP_INPUTS_H

#include <limits.h>
#include <pthread.h>

#include "bench/command/command.h"

uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed);

typedef struct {
    pthread_mutex_t lock;
    json_t *files; /* each with its "path" and "hash", in the order of their first reading */
    json_t *seen;  /* by path: its size and times when it was hashed */
    bool closed;   /* from now on, other contents are a fault */
    char fault[PATH_MAX + 64];
} input_set;

/* The library reports to the set what this thread opens. */
void watch_inputs(input_set *inputs);

/* Why a file that was read cannot be trusted, or NULL. */
const char *input_fault(input_set *inputs);

void free_inputs(input_set *inputs);

#endif
