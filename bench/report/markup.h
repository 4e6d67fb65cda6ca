/* What page.c and tables.c share. */
#ifndef THRONG_BENCH_REPORT_MARKUP_H
#define THRONG_BENCH_REPORT_MARKUP_H

#include "bench/report/page.h"

/* Escaped, for an element or an attribute in quotes. */
void append_text(GString *markup, const char *text);

/* To append to, under the heading that was waiting. */
GString *body_of(page *sheet);

#endif
