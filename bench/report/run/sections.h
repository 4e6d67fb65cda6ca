/* The parts of a run's report. */
#ifndef THRONG_BENCH_REPORT_RUN_SECTIONS_H
#define THRONG_BENCH_REPORT_RUN_SECTIONS_H

#include "bench/report/report.h"
#include "bench/report/run/survey.h"

/* No curve has more points. */
enum { CURVE_POINTS = 4000 };

#define TIME_LABEL "Time (s)"

void add_paths(page *sheet, footage *run);
void add_density(page *sheet, footage *run, const survey *found);
void add_separations(page *sheet, footage *run, const survey *found);
void add_contacts(page *sheet, footage *run, const survey *found);
void add_timelines(page *sheet, const footage *run);
void add_states(page *sheet, footage *run);
void add_agent(page *sheet, footage *run, const survey *found, size_t agent);

/* The gap between an agent and a body against time. */
void add_gap_curve(layer *curve, footage *run, size_t a, size_t b, thinning frames);

/* Returns an exit status. */
int animate(const report_options *options, footage *run);

#endif
