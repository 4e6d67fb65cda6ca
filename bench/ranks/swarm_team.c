/* The library's calls between ranks, on MPI, whose own handler ends the job if one fails. */
#include <mpi.h>
#include <stdlib.h>

#include "bench/command/command.h"
#include "bench/ranks/failure.h"
#include "bench/ranks/ranks.h"

typedef struct {
    MPI_Comm members, failed;
    MPI_Request *requests;
    int pending;
} swarm_team;

static swarm_team team;

static void gather(void *context, const void *own, const int *sizes, const int *offsets,
                   void *all) {
    const swarm_team *self = context;
    MPI_Allgatherv(own, sizes[own_rank()], MPI_BYTE, all, sizes, offsets, MPI_BYTE, self->members);
}

static void transpose(void *context, const int *to_each, int *from_each) {
    MPI_Alltoall(to_each, 1, MPI_INT, from_each, 1, MPI_INT, ((swarm_team *)context)->members);
}

static void start(void *context, const throng_message *receives, int receive_count,
                  const throng_message *sends, int send_count) {
    swarm_team *self = context;
    for (const throng_message *each = receives; each < receives + receive_count; ++each)
        MPI_Irecv(each->data, each->bytes, MPI_BYTE, each->rank, 0, self->members,
                  self->requests + self->pending++);
    for (const throng_message *each = sends; each < sends + send_count; ++each)
        MPI_Isend(each->data, each->bytes, MPI_BYTE, each->rank, 0, self->members,
                  self->requests + self->pending++);
}

static void finish(void *context) {
    swarm_team *self = context;
    MPI_Waitall(self->pending, self->requests, MPI_STATUSES_IGNORE);
    self->pending = 0;
}

const throng_ranks *form_swarm_team(int count) {
    static throng_ranks calls = {0, 1, &team, gather, transpose, start, finish};
    if (count != calls.count) {
        if (calls.count > 1 && own_rank() < calls.count) {
            MPI_Comm_free(&team.members);
            MPI_Comm_free(&team.failed);
        }
        if (count > 1)
            MPI_Comm_split(MPI_COMM_WORLD, own_rank() < count ? 0 : MPI_UNDEFINED, 0,
                           &team.members);
        if (count > 1 && own_rank() < count) MPI_Comm_dup(team.members, &team.failed);
        calls.rank = own_rank(), calls.count = count;
    }
    if (count == 1 || own_rank() >= count) return NULL;
    if (!team.requests) team.requests = calloc(2 * (size_t)rank_count(), sizeof(MPI_Request));
    if (!team.requests) exit(complain(EXIT_BROKE_DOWN, "out of memory"));
    return &calls;
}

bool any_in_swarm_team(bool holds) {
    MPI_Allreduce(MPI_IN_PLACE, &holds, 1, MPI_C_BOOL, MPI_LOR, team.members);
    return holds;
}

void fail_with_swarm_team(const char *cause) {
    if (first_of_failed(team.failed, true) < 0) exit(complain(EXIT_BROKE_DOWN, "%s", cause));
}
