/* A plan in its world. */
#ifndef THRONG_BENCH_REPORT_PLAN_PICTURE_H
#define THRONG_BENCH_REPORT_PLAN_PICTURE_H

#include "bench/report/page.h"

/* `search` is NULL for a folder of release 0.5.0. Returns an exit status. */
int add_plan_pictures(page *sheet, const char *folder, const json_t *result, const json_t *search);

#endif
