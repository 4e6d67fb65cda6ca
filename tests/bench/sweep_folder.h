/* Looking into the folder of a sweep, with none of the command's code. */
#ifndef THRONG_TESTS_BENCH_SWEEP_FOLDER_H
#define THRONG_TESTS_BENCH_SWEEP_FOLDER_H

#include <glob.h>

#include "tests/bench/launch.h"

/* The path of a scratch folder that does not exist, and is removed when the test ends. */
const char *fresh_folder(const char *name);

/* Valid until the next call. */
const char *path_in(const char *folder, const char *name);
bool has_file(const char *folder, const char *name);
void overwrite(const char *path, const char *text);

/* A list of rows, each an object of texts by column. It lasts until the test ends, and is NULL if
 * there is no such file. */
const json_t *table_of(const char *folder, const char *name);
const char *cell(const json_t *table, size_t row, const char *column);
double value(const json_t *table, size_t row, const char *column); /* NaN for an empty cell */

/* The row of summary.csv. */
size_t summary_row(const json_t *summary, int point, const char *metric);

/* Both tables are the same, but for times and threads. */
void expect_same_outcomes(const char *folder, const char *reference);

/* Release it with globfree. */
glob_t journal_files(const char *folder);
/* Those that end in a newline. */
int journal_lines(const char *folder);
void await_lines(const char *folder, int count);

#endif
