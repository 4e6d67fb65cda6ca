#include "bench/ranks/ranks.h"

#include <mpi.h>
#include <stdlib.h>

static int rank, ranks = 1;
static int started;

int start_ranks(void) {
    /* Starting MPI takes longer than a small run does. */
    if (!getenv("PMIX_RANK") && !getenv("PMI_RANK")) return EXIT_SUCCESS;
    int granted;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &granted);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    started = 1;
    return EXIT_SUCCESS;
}

int stop_ranks(int exit_status) {
    if (started) MPI_Finalize();
    return exit_status;
}

int own_rank(void) { return rank; }
int rank_count(void) { return ranks; }
