/* The size of a tile's workspace, in rows of one value a lane. Shared with the host. */
#ifndef THRONG_KERNELS_STEP_CAPACITY_H
#define THRONG_KERNELS_STEP_CAPACITY_H

#include "kernels/lanes/dialect.h"

/* Keys sorted in one pass: an agent's own, the usual ten neighbours, and one to reveal a tie. */
#define SHORTLIST 12

/* For each neighbour, each obstacle in range and the agent itself. The last three are what an
 * algorithm may use. */
#define NEIGHBOR_ROWS(dimensions) (2 * (dimensions) + 3)
enum { RANKED_ROWS = 3, ROWS_FOR_A_NEIGHBOR = 15, ROWS_FOR_AN_OBSTACLE = 12, ROWS_FOR_ITSELF = 10 };

/* Where each array of the workspace starts. */
typedef struct {
    int keys, found, ranked, neighbors, intents, glides, fences, algorithm, end;
} workspace_layout;

KERNEL workspace_layout lay_out_workspace(int dimensions, int most_neighbors, int most_obstacles,
                                          int most_fences) {
    workspace_layout at;
    at.keys = 0; /* in whole shortlists, with a spare list for rank_ties */
    at.found = at.keys + (most_neighbors + 1 + 2 * SHORTLIST) / SHORTLIST * SHORTLIST;
    at.ranked = at.found + most_neighbors;
    at.neighbors = at.ranked + RANKED_ROWS * GREATER(most_neighbors, most_obstacles);
    at.intents = at.neighbors + NEIGHBOR_ROWS(dimensions) * most_neighbors;
    at.glides = at.intents + dimensions * most_neighbors;
    at.fences = at.glides + 2 * dimensions * most_neighbors;
    at.algorithm = at.fences + (dimensions + 1) * most_fences;
    at.end = at.algorithm + ROWS_FOR_ITSELF + ROWS_FOR_A_NEIGHBOR * most_neighbors +
             ROWS_FOR_AN_OBSTACLE * (most_obstacles + most_fences);
    return at;
}

#endif
