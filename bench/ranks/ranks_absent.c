/* For a build without MPI. */
#include "bench/command/command.h"
#include "bench/ranks/launcher.h"
#include "bench/ranks/ranks.h"

/* Each copy would do all the work, and write the same files. */
int start_ranks(int, char **) {
    return is_one_of_several()
               ? complain(EXIT_BAD_INPUT, "this throng was built without MPI (libopenmpi-dev); set "
                                          "THRONG_MPI=0 to run separate copies")
               : EXIT_SUCCESS;
}

int own_rank(void) { return 0; }
int rank_count(void) { return 1; }

const throng_ranks *form_swarm_team(int) { return NULL; }

bool any_in_swarm_team(bool holds) { return holds; }
void fail_with_swarm_team(const char *) {}
void choose_own_gpu(throng_backend_def *) {}
