/* Running the throng command on several ranks of this machine. */
#ifndef THRONG_TESTS_RANKS_MPIRUN_H
#define THRONG_TESTS_RANKS_MPIRUN_H

#include "tests/bench/launch.h"

/* As start(), and gives the launcher's process. In a build without MPI it skips the test. */
pid_t start_on_ranks(int ranks, const char *const *arguments);
/* The same, with a program between the launcher and the command. */
pid_t start_under_ranks(int ranks, const char *const *wrapper, const char *const *arguments);
#define MPIRUN(ranks, ...) finish(start_on_ranks(ranks, (const char *[]){__VA_ARGS__, NULL}))

/* The process of one of that launcher's ranks, once it has started. */
pid_t process_of_rank(pid_t launcher, int rank);

/* How often the text is in `err`, which also has whatever the launcher says. */
int times_said(const char *words);

#endif
