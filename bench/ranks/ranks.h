/* The processes that mpirun or srun started. Without a launcher there is one, and MPI is never
 * started. */
#ifndef THRONG_BENCH_RANKS_RANKS_H
#define THRONG_BENCH_RANKS_RANKS_H

/* Returns an exit status. Only the thread that calls it may use MPI. */
int start_ranks(void);

/* A rank that has failed alone ends the whole job here. Returns the exit status. */
int stop_ranks(int exit_status);

int own_rank(void);
int rank_count(void);

#endif
