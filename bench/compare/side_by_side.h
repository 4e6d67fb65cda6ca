/* Whether threads serve best within one run, or on a run each. */
#ifndef THRONG_BENCH_COMPARE_SIDE_BY_SIDE_H
#define THRONG_BENCH_COMPARE_SIDE_BY_SIDE_H

#include <stddef.h>

/* Of this process. */
double resident_bytes(void);

/* One run of so many agents keeps all the threads busy. */
bool is_large(size_t agents, int threads);

/* How many small worlds of that size run at once, on a thread each. At least 1. */
int count_side_by_side(int threads, size_t runs, double bytes);

/* Calls `work` on so many threads at once. */
void work_side_by_side(int count, void (*work)(void *context), void *context);

#endif
