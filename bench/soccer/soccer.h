/* throng run soccer and throng compare soccer. Each returns the exit status. */
#ifndef THRONG_BENCH_SOCCER_SOCCER_H
#define THRONG_BENCH_SOCCER_SOCCER_H

#include "bench/command/options.h"
#include "bench/recording/choice.h"

int run_soccer(const run_options *options, const recording_choice *out);
/* `folder` may be NULL. */
int compare_soccer(const run_options *options, const char *folder);

/* For an option, without its dashes, that only other scenarios have. */
int refuse_for_soccer(const char *option);

#endif
