/* Which benchmarks there are: the grid and the survey of algorithms, narrowed by the options. */
#ifndef THRONG_BENCH_HARNESS_GRID_H
#define THRONG_BENCH_HARNESS_GRID_H

#include "bench/command/algorithm_list.h"
#include "bench/harness/measure.h"

enum { MOST_SCENARIOS = 32, MOST_BACKENDS = 3 };

typedef struct {
    bench_session session;
    const char *scenarios[MOST_SCENARIOS];
    int scenario_count;
    algorithm_list algorithms;
    bool planning_only; /* and the scenarios are planning configs */
    bool coordination_only, recording_only;
    const char *folder; /* of --out, or NULL */
    int rounds;         /* 0 for more rounds the fewer the agents */
} bench_plan;

/* Builds a small world of each kind first, so that what cannot run stops everything now. Returns an
 * exit status. */
int register_benchmarks(bench_plan *plan);
int register_realism(bench_plan *plan);
int register_recording(bench_plan *plan);
int register_coordination(bench_plan *plan);
#define TOOLBOX_KEY "aitoolbox"
int register_plan_benchmarks(bench_plan *plan, bool named_configs);

/* NULL past the last. */
const variant *realism_variant(size_t index);

/* The one that the options choose, or else all of this machine. The list ends with NULL. */
void list_backends(const bench_session *session, const char *names[MOST_BACKENDS + 1]);

#endif
