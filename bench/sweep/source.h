/* Finding what a name on the command line or in a study stands for. */
#ifndef THRONG_BENCH_SWEEP_SOURCE_H
#define THRONG_BENCH_SWEEP_SOURCE_H

#include "bench/command/command.h"

/* A ready study or a study file. A scenario or a planning config is a study of one point, or of the
 * rows that it has for throng compare.
 * Returns an exit status. */
int load_study(const char *source, json_t **root);

/* What to open for a scenario or a config that the study names: a built-in one, a file beside the
 * study, or one in the working directory. From malloc. */
char *locate_source(const char *study_name, const char *name, bool plans);

#endif
