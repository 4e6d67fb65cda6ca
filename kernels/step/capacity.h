/* The size of a tile's workspace, in rows of one value a lane. Shared with the host. */
#ifndef THRONG_KERNELS_STEP_CAPACITY_H
#define THRONG_KERNELS_STEP_CAPACITY_H

#include "kernels/lanes/dialect.h"

/* Keys sorted in one pass: an agent's own, the usual ten neighbours, and one to reveal a tie. */
#define SHORTLIST 12

enum { RANKED_ROWS = 3, NEIGHBOR_ROWS = 8, HALFPLANE_ROWS = 3 };

/* Where each array of the workspace starts. */
typedef struct {
    int keys, found, ranked, neighbors, algorithm, end;
} workspace_layout;

KERNEL workspace_layout lay_out_workspace(int most_neighbors, int most_edges) {
    workspace_layout at;
    at.keys = 0;
    at.found = at.keys + (most_neighbors + 1 + SHORTLIST) / SHORTLIST * SHORTLIST;
    at.ranked = at.found + most_neighbors;
    at.neighbors = at.ranked + RANKED_ROWS * GREATER(most_neighbors, most_edges);
    at.algorithm = at.neighbors + NEIGHBOR_ROWS * most_neighbors;
    at.end = at.algorithm + HALFPLANE_ROWS * (2 * most_neighbors + most_edges);
    return at;
}

#endif
