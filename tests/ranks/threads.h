/* Ranks that are threads of the test, so that the library is tested without MPI. */
#ifndef THRONG_TESTS_RANKS_THREADS_H
#define THRONG_TESTS_RANKS_THREADS_H

#include "tests/support/support.h"

enum { MOST_RANKS = 8 };

/* Returns when all have. A receive fails the test unless it has the size of its send. */
void on_each_rank(int count, void (*work)(const throng_ranks *ranks, void *context), void *context);

#endif
