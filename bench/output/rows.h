/* Rows of text, made on several threads. Printing a number takes longer than stepping an agent. */
#ifndef THRONG_BENCH_OUTPUT_ROWS_H
#define THRONG_BENCH_OUTPUT_ROWS_H

#include <stdio.h>
#include <throng/world.h>

/* It may run on any thread. Returns false if a write failed, which ferror may not tell of a stream
 * in memory. */
typedef bool row_printer(FILE *file, const void *context, size_t row);

/* Those that step the world, or on a GPU all. */
int threads_for_rows(const throng_world *world);

/* Writes the rows below `count`, in order, once all are in memory. Returns false if that ran out.
 */
bool print_rows(FILE *file, int threads, size_t count, row_printer *print, const void *context);

#endif
