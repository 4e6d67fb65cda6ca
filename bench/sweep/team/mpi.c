#include <mpi.h>
#include <unistd.h>

#include "bench/ranks/ranks.h"
#include "bench/sweep/team.h"

enum { SWEEP_TAG = 0x5eed, LONGEST_NAP_US = 20000 };

/* MPI_Wait alone would spin, and take a core from a run that is being timed. */
static void sleep_until(MPI_Request *request) {
    int done = 0;
    for (unsigned nap = 1; MPI_Request_get_status(*request, &done, MPI_STATUS_IGNORE), !done;
         nap += nap < LONGEST_NAP_US ? 1 + nap / 8 : 0)
        usleep(nap);
}

void team_share(int from, void *bytes, size_t size) {
    if (rank_count() == 1) return;
    MPI_Request request;
    MPI_Ibcast(bytes, (int)size, MPI_BYTE, from, MPI_COMM_WORLD, &request);
    sleep_until(&request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

int team_first_with(bool holds) {
    int first = holds ? own_rank() : rank_count();
    if (rank_count() > 1) {
        MPI_Request request;
        MPI_Iallreduce(MPI_IN_PLACE, &first, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD, &request);
        sleep_until(&request);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
    return first < rank_count() ? first : -1;
}

void team_send(int to, const void *bytes, size_t size) {
    MPI_Send(bytes, (int)size, MPI_BYTE, to, SWEEP_TAG, MPI_COMM_WORLD);
}

int team_receive(void *bytes, size_t size) {
    int waiting = 0;
    MPI_Status status;
    /* A probe that finds nothing may itself bring a message in. */
    for (int tries = 0; tries < 2 && !waiting && rank_count() > 1; ++tries)
        MPI_Iprobe(MPI_ANY_SOURCE, SWEEP_TAG, MPI_COMM_WORLD, &waiting, &status);
    if (!waiting) return -1;
    MPI_Recv(bytes, (int)size, MPI_BYTE, status.MPI_SOURCE, SWEEP_TAG, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    return status.MPI_SOURCE;
}
