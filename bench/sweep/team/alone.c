/* For a build without MPI, where there is no other rank. */
#include "bench/sweep/team.h"

void team_share(int from, void *bytes, size_t size) { (void)from, (void)bytes, (void)size; }
int team_first_with(bool holds) { return holds ? 0 : -1; }
void team_send(int to, const void *bytes, size_t size) { (void)to, (void)bytes, (void)size; }

int team_receive(void *bytes, size_t size) {
    (void)bytes, (void)size;
    return -1;
}
