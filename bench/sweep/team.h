/* All that the ranks of a sweep say to each other. For the main thread, which sleeps while it waits
 * and so leaves the cores to the runs. */
#ifndef THRONG_BENCH_SWEEP_TEAM_H
#define THRONG_BENCH_SWEEP_TEAM_H

#include <stddef.h>

/* These two are for all ranks together, and do nothing in a process that is alone. */

/* Copies the bytes of the rank `from` to the others. */
void team_share(int from, void *bytes, size_t size);

/* The lowest rank for which it holds, or -1. */
int team_first_with(bool holds);

void team_send(int to, const void *bytes, size_t size);

/* Takes a message of that size if one has come, and gives its sender; else -1. */
int team_receive(void *bytes, size_t size);

#endif
