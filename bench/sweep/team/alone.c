/* For a build without MPI, where there is no other rank. */
#include "bench/sweep/team.h"

void team_share(int, void *, size_t) {}
int team_first_with(bool holds) { return holds ? 0 : -1; }
void team_send(int, const void *, size_t) {}

int team_receive(void *, size_t) { return -1; }
