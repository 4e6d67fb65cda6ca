/* A study: a grid of settings, and the seeds and repeats that each of its points gets. */
#ifndef THRONG_BENCH_SWEEP_STUDY_H
#define THRONG_BENCH_SWEEP_STUDY_H

#include "bench/command/options.h"

enum { MOST_POINTS = 100000, MOST_RUNS = 1000000, MOST_GRID_OPTIONS = 32 };

/* What the command line changes. */
typedef struct {
    common_options common;
    const char *source;
    bool quick;
    const char *axes[MOST_GRID_OPTIONS]; /* each KEY=A,B,... */
    int axis_count;
    int seeds, repeats; /* 0 for the study's own */
} study_request;

/* Gives the study as it will run, which is itself a valid study file: with the options applied,
 * with all keys that do not vary under "set", and with lists for what adapts to the machine.
 * Returns an exit status. */
int define_study(const study_request *request, json_t **definition);

typedef struct {
    const char *name; /* as the user gave it */
    json_t *definition;
    bool plans, timing;
    int seeds, repeats, warm_up;
    json_t *keys; /* the names of the columns that tell points apart */
    size_t point_count;
} study;

/* Takes over the definition. Returns an exit status; free the study in either case. */
int open_study(const char *name, json_t *definition, study *opened);
void free_study(study *opened);

static inline size_t runs_a_point(const study *of) {
    return (size_t)of->seeds * (size_t)of->repeats;
}
static inline size_t run_count(const study *of) { return of->point_count * runs_a_point(of); }

/* Two new objects: the point's dotted keys in the order in which they apply, and its value of each
 * of the study's keys. */
void describe_point(const study *of, size_t index, json_t **settings, json_t **labels);

/* Whether the axis gives values to the key, or to an object that holds it. */
bool axis_sets(const char *name, json_t *axis, const char *key);

/* Prints the study's name and the message, which may quote it, and returns EXIT_BAD_INPUT. */
[[gnu::format(printf, 2, 3)]] int refuse_study(const char *name, const char *format, ...);

/* ready.c. The text is NULL if no ready study has that name. */
const char *ready_study_text(const char *name);
/* Each with its "name" and "summary". */
json_t *list_ready_studies(void);

#endif
