/* The player of a report: a recording that can be played, scrubbed, zoomed and picked from. */
#ifndef THRONG_BENCH_PLAYER_PLAYER_H
#define THRONG_BENCH_PLAYER_PLAYER_H

#include <stdio.h>

/* Writes an HTML fragment for the body of a UTF-8 page, with its style, script and data inline. The
 * folder must have a recording, and a page can have one player. Returns an exit status. */
int write_player(const char *folder, FILE *page);

#endif
