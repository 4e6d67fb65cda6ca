/* Cells of CSV tables. */
#ifndef THRONG_BENCH_OUTPUT_CELLS_H
#define THRONG_BENCH_OUTPUT_CELLS_H

#include <stdio.h>

/* In quotes. A spreadsheet would run text that starts like a formula, so that gets an apostrophe.
 * Returns false if memory ran out; other failures are left for ferror. */
bool write_text_cell(FILE *file, const char *text);

#endif
