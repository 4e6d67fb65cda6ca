/* Files that appear whole or not at all. Each call returns an exit status. */
#ifndef THRONG_BENCH_COMMAND_OUTPUT_FILE_H
#define THRONG_BENCH_COMMAND_OUTPUT_FILE_H

#include "bench/command/command.h"

/* Before a run, so that its result is not lost to a mistyped path. */
int check_output_path(const char *path);

/* Makes the folder if it is missing, and checks the path of a file in it, which it gives from
 * malloc. */
int prepare_folder(const char *folder, const char *name, const char *input, char **path);

int write_output(const char *path, int (*write)(FILE *file, void *context), void *context);

#endif
