/* Learning whether a rank has failed alone, while the others wait for it elsewhere. */
#ifndef THRONG_BENCH_RANKS_FAILURE_H
#define THRONG_BENCH_RANKS_FAILURE_H

#include <mpi.h>

/* Once all members have called: the first that has failed, or INT_MAX. One that has failed waits
 * only a few seconds for that, and else gets -1. */
int first_of_failed(MPI_Comm members, bool failed);

#endif
