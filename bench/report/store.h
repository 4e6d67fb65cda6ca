/* Writes report.html and figures/. A list of checksums there tells our files from users' own, so
 * that only ours are ever replaced or removed. */
#ifndef THRONG_BENCH_REPORT_STORE_H
#define THRONG_BENCH_REPORT_STORE_H

#include "bench/report/page.h"

/* Returns an exit status. If a user's file is in the way, it changes nothing. */
int store_report(const char *folder, const page *sheet);

#endif
