#include "bench/ranks/failure.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "bench/ranks/ranks.h"

/* Later ranks wait longer, so that of several only one speaks. */
#define FIRST_WAIT_SECONDS 2.0
#define LATER_WAIT_SECONDS 3.0
#define WAIT_SECONDS_A_RANK 0.1

int first_of_failed(MPI_Comm members, bool failed) {
    const int rank = own_rank();
    const double limit =
        MPI_Wtime() + (rank ? LATER_WAIT_SECONDS + WAIT_SECONDS_A_RANK * rank : FIRST_WAIT_SECONDS);
    /* A call that is given up may still write its answer. */
    static int answers[2], calls;
    static MPI_Request request;
    int *first = answers + calls++ % 2, all_came = 0;
    *first = failed ? rank : INT_MAX;
    MPI_Iallreduce(MPI_IN_PLACE, first, 1, MPI_INT, MPI_MIN, members, &request);
    while (MPI_Test(&request, &all_came, MPI_STATUS_IGNORE), !all_came) {
        if (failed && MPI_Wtime() > limit) return -1;
        usleep(200);
    }
    return *first;
}
