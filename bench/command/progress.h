/* A progress bar on stderr, if that is a terminal, and a clean stop on Ctrl-C. */
#ifndef THRONG_BENCH_COMMAND_PROGRESS_H
#define THRONG_BENCH_COMMAND_PROGRESS_H

#include "bench/command/command.h"

/* From now on the first SIGINT, SIGTERM or SIGUSR1 only sets a flag. A second one ends the program.
 */
void catch_interrupts(void);
bool interrupted(void);
/* Sets that flag, to end the runs under way. */
void interrupt_runs(void);

/* `done` is from 0 to 1, and the text follows the bar. Both are for one thread at a time. */
[[gnu::format(printf, 2, 3)]] void show_progress(double done, const char *format, ...);
void erase_progress(void);

#endif
