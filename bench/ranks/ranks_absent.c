/* For a build without MPI. */
#include <stdlib.h>

#include "bench/command/command.h"
#include "bench/ranks/ranks.h"

int start_ranks(void) {
    const char *rank = getenv("PMIX_RANK") ? getenv("PMIX_RANK") : getenv("PMI_RANK");
    /* Each copy would do all the work, and write the same files. */
    return rank && strtol(rank, NULL, 10) > 0
               ? complain(EXIT_BAD_INPUT, "this throng was built without MPI (libopenmpi-dev)")
               : EXIT_SUCCESS;
}

int stop_ranks(int exit_status) { return exit_status; }
int own_rank(void) { return 0; }
int rank_count(void) { return 1; }
