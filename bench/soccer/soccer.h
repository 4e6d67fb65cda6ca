/* throng run soccer and throng compare soccer. Each returns the exit status. */
#ifndef THRONG_BENCH_SOCCER_SOCCER_H
#define THRONG_BENCH_SOCCER_SOCCER_H

#include "bench/command/options.h"

int run_soccer(const run_options *options);
int compare_soccer(const run_options *options);

/* For an option, without its dashes, that only other scenarios have. */
int refuse_for_soccer(const char *option);

#endif
