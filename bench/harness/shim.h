/* Google Benchmark, for C. */
#ifndef THRONG_BENCH_HARNESS_SHIM_H
#define THRONG_BENCH_HARNESS_SHIM_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct shim_state shim_state;
typedef void shim_function(shim_state *state, void *context);

/* Takes the --benchmark_* flags out of the arguments. On --help, it lists them and exits. */
void shim_initialize(int *argc, char **argv);
void shim_add_context(const char *key, const char *value);

/* A column of the table for people. It shows a counter times `scale`. */
typedef struct {
    const char *counter, *heading;
    double scale;
    int decimals;
} shim_column;

typedef struct {
    const shim_column *columns;
    size_t count;
} shim_table;

/* The function times its own iterations, and their number is fixed: a crowd's cost drifts. The
 * table is read when the benchmarks run. */
void shim_register(const char *name, int iterations, shim_function *function, void *context,
                   const shim_table *table);

/* Gives every row this counter, as NaN where it lacks it. The library's CSV
 * writer aborts on a counter that the first row lacked. */
void shim_require_counter(const char *name);

/* Prints the tables for people, or else the format that the flags ask for. Returns how many
 * benchmarks matched the filter. `json` may be NULL, and else gets the results too, from malloc. */
size_t shim_run(bool for_people, char **json);

bool shim_keep_running(shim_state *state);
void shim_set_seconds(shim_state *state, double seconds);
void shim_set_counter(shim_state *state, const char *name, double value);
void shim_set_label(shim_state *state, const char *label);
void shim_fail(shim_state *state, const char *message);

#ifdef __cplusplus
}
#endif

#endif
