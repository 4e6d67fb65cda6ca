/* A sweep under way: what the parts of throng sweep share. */
#ifndef THRONG_BENCH_SWEEP_SWEEP_H
#define THRONG_BENCH_SWEEP_SWEEP_H

#include "bench/sweep/inputs.h"
#include "bench/sweep/journal.h"
#include "bench/sweep/point.h"

enum { CAUSE_SIZE = PATH_MAX + 256, MOST_SHARDS = 100000 };

typedef struct {
    study_request request;
    const char *folder;
    int shard, shards; /* 0 of 1 for all of it */
    bool retry_failed, tables_only;

    study study;
    grid_point *points;
    input_set inputs;
    json_t *manifest;
    char host[256];
    int lock_file;

    uint32_t *pending; /* the runs to make, in their order */
    size_t pending_count;
    size_t side_by_side_count; /* the first so many of them; the rest go one at a time */
    int threads;               /* of this process */
    const throng_ranks *team;  /* of the timed run under way; NULL for one rank */
    journal journal;

    pthread_mutex_t lock; /* of all that follows */
    double planned_work, done_work;
    size_t made;
    double began;
    int exit_status; /* of what stopped the sweep */
    char cause[CAUSE_SIZE];
} sweep;

static inline bool writes_partial_tables(const sweep *s) {
    return s->shards == 1 || s->tables_only;
}

static inline grid_point *point_of(const sweep *s, size_t run) {
    return s->points + run / runs_a_point(&s->study);
}

/* The calls that give an int give an exit status. */

/* survey.c */
int make_points(sweep *s);
/* Opens each scenario file once. */
throng_status open_scenarios(sweep *s);
/* Builds each point, so that bad input stops everything before a run, and makes the manifest. */
int survey_points(sweep *s);

/* manifest.c */
int make_manifest(sweep *s, json_t *warnings, json_t *resolved);
/* What sets the stored study apart from this one, or NULL. */
const char *difference_from(const sweep *s, const json_t *stored);

/* claim.c. Makes the folder this study's, or refuses. */
int claim_sweep(sweep *s);
/* For one that is a sweep's already, of any study. */
int enter_sweep(sweep *s);
/* Waits until no other process is starting or writing its tables. */
int lock_folder(sweep *s, bool locked);
int write_in_folder(const sweep *s, const char *name, int (*write)(FILE *file, void *context),
                    void *context);
void remove_in_folder(const sweep *s, const char *name);

/* runs.c */
/* Ends the runs under way. The first cause is the one that is told. For any thread. */
[[gnu::format(printf, 3, 4)]] void stop_sweep(sweep *s, int exit_status, const char *format, ...);
/* The same, after a call on the journal has failed. */
void stop_for_journal(sweep *s);
/* A guess at the run's time, beside the others'. */
double work_of(const sweep *s, size_t run);
/* Makes the run, and records it unless it was cut short. `threads` is for a point without its own,
 * and 0 leaves them to the library. For any thread. */
void make_run(sweep *s, size_t run, int threads);
void add_columns(const study *of, json_t *columns);
/* With what the other ranks have done. */
void show_sweep_progress(sweep *s, size_t made_elsewhere, double work_elsewhere);

/* pending.c. Finds the runs that this shard lacks. */
int find_pending_runs(sweep *s);

/* briefing.c. Each rank calls this, and gets from rank 0 the study and the pending runs. It stops
 * the sweep if it cannot. */
void brief_ranks(sweep *s);

/* schedule.c. Each rank calls this. */
void make_pending_runs(sweep *s);

/* tables.c. Writes the tables of the rows that the folder has now, and gives those. A shard writes
 * them only if they are whole. */
int write_tables(sweep *s, sweep_results *results);

/* print.c */
size_t count_failed(const sweep_results *results);
void print_sweep(const sweep *s, const sweep_results *results, double seconds);
json_t *sweep_json(const sweep *s, const sweep_results *results, double seconds);

#endif
