/* The report while it is built, in memory. Any text may be a user's, and stays text. */
#ifndef THRONG_BENCH_REPORT_PAGE_H
#define THRONG_BENCH_REPORT_PAGE_H

#include "bench/command/command.h"
#include "bench/report/plot/chart.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* It starts every page, and tells ours from a user's file of the same name. */
#define PAGE_START                                                                                 \
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta name=\"generator\" content=\"throng\">\n"

enum { MOST_TABLE_ROWS = 1000 };

typedef struct {
    GString *title, *contents, *body;
    char *heading;     /* that waits for something to stand under it */
    GHashTable *files; /* for figures/: GBytes by name */
    json_t *figures;   /* their names, in order */
    int sections;
    int status; /* an exit status, of the first figure that failed */
} page;

page new_page(void);
void free_page(page *sheet);

void add_heading(page *sheet, const char *text);
G_GNUC_PRINTF(2, 3) void add_note(page *sheet, const char *format, ...);
G_GNUC_PRINTF(2, 3) void add_warning(page *sheet, const char *format, ...);
void add_warnings(page *sheet, const json_t *texts);

/* Markup that is already safe. */
void add_markup(page *sheet, const char *markup, size_t length);

/* The members of an object with these keys, which end in NULL, or for NULL all that are not in
 * `except`. Those of a nested object get dotted names, and lists of objects are left out. */
void add_facts(page *sheet, const json_t *object, const char *const *keys,
               const char *const *except);

/* A list of objects, whose keys are the columns. {mean, low, high} is one cell. */
void add_table(page *sheet, const json_t *rows);

/* Releases the chart, which may be NULL. One that has no points is left out. */
void add_figure(page *sheet, chart *figure);

GBytes *finish_page(const page *sheet);

/* NaN and "" for what is missing or of another type. */
double number_of(const json_t *value);
double number_in(const json_t *object, const char *key);
const char *text_in(const json_t *object, const char *key);

#endif
