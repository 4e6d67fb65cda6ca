/* One swarm on several processes, each of which steps the agents in its part of space. It gives the
 * same bits as one process does. docs/ranks.md has the method and the limits. */
#ifndef THRONG_RANKS_H
#define THRONG_RANKS_H

#include <throng/scenario.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    int rank; /* of the other side */
    void *data;
    int bytes;
} throng_message;

/* The library links no MPI, and makes these calls instead, from the thread that called it. */
typedef struct {
    int rank, count;
    void *context;
    /* MPI_Allgatherv, in bytes. */
    void (*gather)(void *context, const void *own, const int *sizes, const int *offsets, void *all);
    /* MPI_Alltoall of one int. */
    void (*transpose)(void *context, const int *to_each, int *from_each);
    /* MPI_Irecv and MPI_Isend, at most once each for any other rank; and MPI_Waitall for those. */
    void (*start)(void *context, const throng_message *receives, int receive_count,
                  const throng_message *sends, int send_count);
    void (*finish)(void *context);
} throng_ranks;

/* As throng_scenario_build, on every rank at once. All ranks must then make the same calls on their
 * worlds, in the same order, and each gets the answer for the whole swarm. So read a large swarm a
 * batch of ids at a time. The world can be stepped, read and watched, but not edited.
 *
 * Bad input fails on all ranks alike. A rank whose memory or device fails does so alone, and must
 * then end the others, which wait for it. */
throng_status throng_scenario_build_split(const throng_scenario *scenario,
                                          const throng_backend_def *where,
                                          const throng_ranks *ranks, throng_world **world,
                                          int64_t *steps);

/* Over all steps so far. A world that is not split has one rank, and zeros. */
typedef struct {
    int ranks;
    double communication_seconds; /* in the calls above, waiting included: the mean of the ranks */
    double
        imbalance; /* by how much the busiest rank's time in kernels exceeds the mean, as a share */
    uint64_t bytes, messages; /* that all ranks sent to single others */
    uint64_t ghost_steps;     /* for which a rank held a copy of another's agent */
    uint64_t handovers;       /* of an agent, from one rank to another */
    int rebalances;
    size_t most_bytes; /* that one rank holds for agents */
} throng_split_info;

throng_split_info throng_world_get_split_info(const throng_world *world);

#ifdef __cplusplus
}
#endif

#endif
