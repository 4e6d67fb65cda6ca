/* One combination of a grid's values, and its runs. */
#ifndef THRONG_BENCH_SWEEP_POINT_H
#define THRONG_BENCH_SWEEP_POINT_H

#include "bench/command/simulation.h"
#include "bench/sweep/row.h"
#include "bench/sweep/study.h"

/* What building a point once has shown. */
typedef struct {
    uint64_t first_seed;
    size_t agents;
    double bytes;   /* that a run may take */
    bool on_device; /* of OpenCL */
} point_survey;

typedef struct {
    json_t *settings; /* for the library, as texts; the sweep's own keys are below */
    char *source;     /* of the scenario or the config */
    throng_backend_def backend;
    int ranks;     /* that split its swarm */
    int64_t steps; /* with the warm-up; -1 to run until the world is settled */
    json_t *own;   /* keeps the back end's name */

    char *cells;               /* its keys in a row, each after a comma */
    char *command;             /* that repeats a run, but for the seed */
    throng_scenario *scenario; /* with the settings; NULL for a plan */
    point_survey survey;
} grid_point;

/* Returns an exit status; free the point in either case. */
int make_point(const study *of, size_t index, grid_point *point);
void free_point(grid_point *point);

/* The key "seed" as JSON text, or NULL, gives the first. One that is wrong is left to the library.
 */
void take_first_seed(grid_point *point, const char *text);

typedef struct {
    const study *study;
    const grid_point *point;
    uint64_t seed;
    throng_backend_def backend; /* with the threads that it gets */
    const throng_ranks *ranks;  /* NULL for one */
    run_watcher *watch;
    void *context;
} run_order;

/* What a study's runs are: simulations or plans. */
typedef struct {
    /* Builds the point without running it. Adds its warnings to the list, and leaves the document
     * that it came to in `resolved`, unless that is NULL. */
    throng_status (*survey)(grid_point *point, json_t *warnings, json_t **resolved);
    /* Builds, runs and times one run. Unless it fails, it writes the cells from "ended" on. */
    throng_status (*perform)(const run_order *order, row_writer *row);
    /* The same cells, for a row that is blank or only names its columns. */
    void (*put_nothing)(row_writer *row);
} run_kind;

extern const run_kind simulation_runs, plan_runs;

static inline const run_kind *kind_of(const study *of) {
    return of->plans ? &plan_runs : &simulation_runs;
}

#endif
