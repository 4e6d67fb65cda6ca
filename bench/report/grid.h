/* Results over a grid, whichever command measured them: a JSON list of rows
 * {"keys": {name: text}, "values": {name: {mean, low, high}}}. */
#ifndef THRONG_BENCH_REPORT_GRID_H
#define THRONG_BENCH_REPORT_GRID_H

#include "bench/report/page.h"

typedef struct {
    double mean, low, high; /* NaN where there is none */
    bool partial;           /* it leaves out some of the row's runs */
} interval;

/* The list owns the row. It starts with a copy of `keys`, which may be NULL. */
json_t *add_row(json_t *rows, json_t *keys);
json_t *keys_of(const json_t *row);
void set_key(json_t *row, const char *key, const char *text);
const char *key_of(const json_t *row, const char *key);

/* NaN unless the whole text is a number. */
double key_number(const json_t *row, const char *key);

/* A value without a mean is not stored. */
void set_value(json_t *row, const char *metric, interval value);
void set_mean(json_t *row, const char *metric, double mean);
interval value_in(const json_t *row, const char *metric);

/* Each {mean, low, high} in the object, with the prefix before its name. */
void set_values(json_t *row, const char *prefix, json_t *estimates);

/* Each of these makes a new JSON value. A set of names is an object. */
json_t *rows_with(const json_t *rows, const char *metric);
json_t *metrics_in(const json_t *rows);
json_t *varying_keys(const json_t *rows);

/* Those that vary, or all of a single row. */
json_t *naming_keys(const json_t *rows);

/* Lists of rows that agree in these keys, under their description. */
json_t *grouped(const json_t *rows, json_t *keys);

bool is_numeric(const json_t *rows, const char *key);

/* The key for an axis: the population if that varies, or else the one with the most values. It is
 * NULL if none varies. */
const char *main_key(const json_t *rows);

/* A new set of the one key that markers best tell apart, such as the algorithm; or of none. */
json_t *marker_key(const json_t *rows, json_t *varying);

/* Such as "simd, threads 2". From g_malloc. */
char *describe_row(const json_t *row, json_t *keys);

void add_grid_table(page *sheet, const json_t *rows);

#define MEANS_NOTE                                                                                 \
    "Means, with their 95% intervals where they varied. One with † leaves out runs that failed, "  \
    "are missing or did not finish, so do not rank it."

/* The metric against a key. Other keys that vary make the series and then the panels. It gives
 * NULL if no row has the metric. A NULL key puts each row on a line of its own. */
chart *chart_against(const json_t *whole, const char *key, const char *metric);

#define CONFIDENCE_BARS "Bars are 95% intervals of the mean."

void add_outcomes(page *sheet, const json_t *rows);

/* `spread` tells what the bars are, or is NULL. */
void add_scaling(page *sheet, json_t *all, const char *rate, const char *spread);

/* With this key, the threads of a row have that many agents each. */
#define LOAD_KEY "agents_per_thread"

typedef struct {
    size_t row;
    double length, seconds, seconds_per_step;
} timed_run;

/* The runs are in the order of their rows. */
void add_monte_carlo(page *sheet, const json_t *rows, const GArray *runs, const char *length_label);

/* A bar for each row, of its values whose names start with STAGE. */
#define STAGE "stage_seconds."
void add_stage_shares(page *sheet, const json_t *all, const char *name);

/* For an object of seconds by stage. */
void add_one_stage_bar(page *sheet, json_t *seconds);

#endif
