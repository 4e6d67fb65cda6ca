/* The runs of a comparison: one scenario, under each algorithm with each seed. */
#ifndef THRONG_BENCH_COMPARE_TRIALS_H
#define THRONG_BENCH_COMPARE_TRIALS_H

#include "bench/command/algorithm_list.h"
#include "bench/command/summary.h"

/* The algorithm that avoids nothing. */
#define BASELINE "none"

enum { MOST_SEEDS = 10000 };

typedef struct {
    bool started;
    run_summary run; /* its strings and warnings went with the world */
    json_t *json;    /* only for --json */
} trial;

typedef struct {
    run_options options;
    algorithm_list algorithms; /* the names of the rows */
    int seeds;

    /* What check_trials() finds. */
    throng_scenario *scenario;
    throng_scenario *row_scenarios[MOST_ALGORITHMS]; /* NULL for a row that is just an algorithm */
    json_t *study, *kernels;                         /* its keys "compare" and "kernels" */
    run_summary first;                               /* before any step, with strings that last */
    char backend[32], device[256];
    size_t obstacles;
    double least_separation; /* that any two agents could have */
    double process_bytes;    /* with one world built */
    json_t *warnings;

    int side_by_side;
    trial *trials; /* all algorithms of the first seed, then of the next */
} trial_set;

/* Builds a world for each algorithm and for each seed, so that bad input stops everything before a
 * run. Returns an exit status. */
int check_trials(trial_set *set);

/* Returns an exit status, but also leaves the trials that did run. */
int run_trials(trial_set *set);

/* Takes the seeds and the rows from the scenario, unless options gave them. Returns an exit status.
 */
int read_study(trial_set *set);
void list_all_algorithms(trial_set *set);

void free_trials(trial_set *set);

/* Not for two threads at once: it edits the scenario. Seeds count from the first. */
throng_status build_trial(trial_set *set, int algorithm, int seed, throng_world **world,
                          int64_t *duration);

static inline const trial *trial_at(const trial_set *set, int algorithm, int seed) {
    return set->trials + (ptrdiff_t)seed * set->algorithms.count + algorithm;
}

#endif
