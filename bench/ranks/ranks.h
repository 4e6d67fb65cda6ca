/* The processes that mpirun or srun started with one command line. Without a launcher there is one,
 * and MPI is never started. Only the main thread may make these calls. */
#ifndef THRONG_BENCH_RANKS_RANKS_H
#define THRONG_BENCH_RANKS_RANKS_H

#include <throng/ranks.h>

/* From here on only rank 0 prints. At exit, a rank that has failed alone gives its cause and ends
 * the job. Returns an exit status. */
int start_ranks(int argc, char **argv);

int own_rank(void);
int rank_count(void);

/* For all ranks together: the first `count` of them are to run one swarm, until the next call.
 * Gives NULL where that is one, and to the others. */
const throng_ranks *form_swarm_team(int count);

/* For those of that team together. */
bool any_in_swarm_team(bool holds);

/* After a call on their world has failed. Returns if it has for them all; else the others wait in
 * it for ever, and this ends the job. */
void fail_with_swarm_team(const char *cause);

/* The ranks of one machine take its GPUs in turn, unless a device was named. */
void choose_own_gpu(throng_backend_def *backend);

#endif
