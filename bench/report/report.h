/* The report on each kind of folder. Every call returns an exit status. */
#ifndef THRONG_BENCH_REPORT_REPORT_H
#define THRONG_BENCH_REPORT_REPORT_H

#include "bench/report/page.h"

enum { MOST_CHOSEN = 16 };

typedef struct {
    const char *folder;
    int64_t chosen[MOST_CHOSEN]; /* the ids that get figures of their own */
    int chosen_count;            /* -1 to leave it to the report */
    const char *animation;       /* a path, or NULL */
    int animation_width;
    double animation_seconds; /* 0 for the time that was simulated, within limits */
    bool json;
} report_options;

/* A file of the folder that must have this member, unless that is NULL. */
int load_object(const char *folder, const char *name, const char *member, json_t **object);

/* A section of those members that say where a result was computed. */
void add_provenance(page *sheet, const json_t *object);
extern const char *const provenance_keys[];

int report_run(const report_options *options, page *sheet);
int report_comparison(const report_options *options, page *sheet);
int report_plan(const report_options *options, page *sheet);
int report_benchmarks(const report_options *options, page *sheet);
int report_sweep(const report_options *options, page *sheet);

/* For the summary of a series of matches, or of two that were compared. */
void add_soccer_results(page *sheet, json_t *summary);

#endif
