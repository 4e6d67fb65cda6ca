/* What a launcher tells its processes through their environment. */
#ifndef THRONG_BENCH_RANKS_LAUNCHER_H
#define THRONG_BENCH_RANKS_LAUNCHER_H

#include <stdlib.h>

static inline long launcher_number(const char *name, long otherwise) {
    const char *text = getenv(name);
    return text ? strtol(text, NULL, 10) : otherwise;
}

/* By Open MPI, by MPICH or Slurm through PMI, or by Slurm through PMIx. */
static inline bool is_one_of_several(void) {
    return launcher_number("THRONG_MPI", 1) != 0 &&
           (launcher_number("OMPI_COMM_WORLD_SIZE", 1) > 1 || launcher_number("PMI_SIZE", 1) > 1 ||
            (getenv("PMIX_RANK") && launcher_number("SLURM_STEP_NUM_TASKS", 1) > 1));
}

#endif
