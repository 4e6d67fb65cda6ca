/* Recording a match of soccer. */
#ifndef THRONG_BENCH_RECORDING_MATCH_H
#define THRONG_BENCH_RECORDING_MATCH_H

#include "bench/recording/choice.h"

/* Plays the chosen match alone, and writes all of the folder but its summary. `source` is what the
 * def was read from. Returns an exit status. */
int record_match(const char *source, const throng_soccer_def *def, const recording_choice *choice);

#endif
