/* Files that appear whole or not at all. Each call returns an exit status. */
#ifndef THRONG_BENCH_COMMAND_OUTPUT_FILE_H
#define THRONG_BENCH_COMMAND_OUTPUT_FILE_H

#include <limits.h>
#include <stdio.h>

#include "bench/command/command.h"

typedef struct {
    FILE *file;
    const char *path;
    char target[PATH_MAX], draft[PATH_MAX + 32]; /* no draft for a stream */
} output;

/* Before a run, so that its result is not lost to a mistyped path. */
int check_output_path(const char *path);

int begin_output(const char *path, output *out);
int end_output(output *out, bool keep);

/* The two around a call. */
int write_output(const char *path, int (*write)(FILE *file, void *context), void *context);

/* Whether the paths lead to one file, which need not exist yet. */
bool is_same_output(const char *a, const char *b);

#endif
