/* A comparison for people: blocks of columns that fit a terminal, and notes on how to read them. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "bench/compare/comparison.h"

enum { LINE_WIDTH = 100, HEADING_LINES = 2, CELL_SIZE = 128, MOST_DECIMALS = 5 };
#define LEAST_SHOWN 5e-6

typedef struct {
    char cells[HEADING_LINES + MOST_ALGORITHMS][CELL_SIZE];
    int width;
} column;

typedef struct {
    column columns[FIGURE_COUNT]; /* the first has the names */
    int count, lines;
} block;

/* Three digits of the mean, and more until the margin and any gap to the upper bound show. */
static int decimals_for(double mean, double margin, double headroom) {
    if (isnan(margin) && mean == round(mean)) return 0;
    double size = fmin(fmax(fabs(mean), margin), 50 * margin);
    if (headroom > 0) size = fmin(size, 100 * headroom);
    return (int)fmax(0, fmin(2 - floor(log10(size)), MOST_DECIMALS));
}

static void write_estimate(const comparison *result, int algorithm, figure_id id, char *cell) {
    static const char *const marks[] = {"", " *", " =", ""};
    const estimate *found = result->rows[algorithm].estimates + id;
    const double scale = figures[id].scale, mean = found->values.mean;
    /* What is only rounding would print as zeros. */
    const double margin = found->margin * scale < LEAST_SHOWN ? NAN : found->margin;
    const double shown = isnan(margin) && fabs(mean * scale) < LEAST_SHOWN ? 0 : mean * scale;
    const int decimals =
        decimals_for(shown, margin * scale, (range_of(result->set, id).high - mean) * scale);
    char interval[64] = "";
    if (found->low > mean - margin || found->high < mean + margin)
        snprintf(interval, sizeof interval, " [%.*f,%.*f]", found->low == 0 ? 0 : decimals,
                 found->low * scale, found->high == 1 ? 0 : decimals, found->high * scale);
    else if (!isnan(margin))
        snprintf(interval, sizeof interval, " +-%.*f", decimals, margin * scale);
    snprintf(cell, CELL_SIZE, found->partial ? "(%.*f%s)%s" : "%.*f%s%s", decimals, shown, interval,
             marks[found->rank]);
    if (!found->values.count) snprintf(cell, CELL_SIZE, "-");
}

static void write_endings(const comparison *result, int algorithm, char *cell) {
    static const char *const words[ENDING_COUNT] = {[ENDED_STEPS] = "cut by --steps",
                                                    [ENDED_ARRIVED] = "arrived",
                                                    [ENDED_STUCK] = "stuck",
                                                    [ENDED_DURATION] = "out of time",
                                                    [ENDED_INTERRUPTED] = "interrupted",
                                                    [ENDED_BROKE_DOWN] = "broke down"};
    const comparison_row *row = result->rows + algorithm;
    int used = snprintf(cell, CELL_SIZE, "%d of %d", row->finished, result->seeds);
    for (ending how = 0; how < ENDING_COUNT; ++how)
        if (row->endings[how])
            used += snprintf(cell + used, (size_t)(CELL_SIZE - used), "; %d %s", row->endings[how],
                             words[how]);
    if (row->same_runs) snprintf(cell + used, (size_t)(CELL_SIZE - used), "; all the same");
}

static void write_backend(const comparison *result, int algorithm, char *cell) {
    throng_world_info info = result->set->first.info;
    info.threads = result->rows[algorithm].threads;
    snprintf(cell, CELL_SIZE, "%s%s", info.backend, describe_workers(&info).text);
}

static void write_name(const comparison *result, int algorithm, char *cell) {
    snprintf(cell, CELL_SIZE, "%s", result->set->algorithms.names[algorithm]);
}

static column *add_column(block *table, const char *heading, const char *unit) {
    column *added = table->columns + table->count++;
    snprintf(added->cells[0], CELL_SIZE, "%s", heading);
    snprintf(added->cells[1], CELL_SIZE, "%s", unit);
    return added;
}

static void add_text(block *table, const comparison *result, const char *heading, const char *unit,
                     void (*write)(const comparison *result, int algorithm, char *cell)) {
    column *added = add_column(table, heading, unit);
    for (int i = 0; i < result->set->algorithms.count; ++i)
        write(result, i, added->cells[HEADING_LINES + i]);
}

/* Leaves out the figures that no row has. */
static void add_figures(block *table, const comparison *result, figure_kind kind) {
    for (figure_id id = 0; id < FIGURE_COUNT; ++id) {
        int values = 0;
        for (int i = 0; i < result->set->algorithms.count; ++i)
            values += result->rows[i].estimates[id].values.count;
        if (figures[id].kind != kind || !values) continue;
        column *added = add_column(table, figures[id].heading, figures[id].unit);
        for (int i = 0; i < result->set->algorithms.count; ++i)
            write_estimate(result, i, id, added->cells[HEADING_LINES + i]);
    }
}

static void print_columns(const block *table, int first, int end) {
    for (int line = 0; line < table->lines; ++line) {
        const column *before = table->columns;
        fputs(before->cells[line], stdout);
        for (const column *next = before + first; next < table->columns + end; before = next++)
            printf("%*s%s", before->width + 2 - (int)strlen(before->cells[line]), "",
                   next->cells[line]);
        putchar('\n');
    }
}

/* Prints and removes all columns but the names. Those that do not fit go underneath. */
static void print_block(block *table, const char *title) {
    for (column *each = table->columns; each < table->columns + table->count; ++each) {
        each->width = 0;
        for (int line = 0; line < table->lines; ++line)
            each->width = (int)fmax(each->width, (double)strlen(each->cells[line]));
    }
    printf("\n%s%s\n", title, table->count > 1 ? "" : ": nothing to show");
    for (int first = 1, end; first < table->count; first = end) {
        int width = table->columns[0].width + 2 + table->columns[first].width;
        for (end = first + 1; end < table->count; ++end) {
            width += 2 + table->columns[end].width;
            if (width > LINE_WIDTH) break;
        }
        print_columns(table, first, end);
    }
    table->count = 1;
}

static void print_notes(const comparison *result) {
    bool partial = false, ranked = false, baseline = false;
    for (int i = 0; i < result->set->algorithms.count; ++i) {
        baseline |= result->rows[i].baseline;
        for (figure_id id = 0; id < FIGURE_COUNT; ++id) {
            const estimate *found = result->rows[i].estimates + id;
            partial |= found->partial && found->values.count;
            ranked |= found->rank != UNRANKED;
        }
    }
    putchar('\n');
    if (result->seeds == 1)
        puts(
            "One seed says nothing of the noise, so there are no intervals and nothing is ranked.");
    else if (result->same_runs)
        puts("Every seed gave the very same run, as when nothing in a scenario is random. Each row "
             "is one\nobservation, so only throughput has an interval or a rank.");
    else
        puts(
            "Means over the seeds with 95% Student-t intervals; [low,high] where a bound cuts one. "
            "A figure\nwithout an interval never varied, which does not show that it cannot.");
    if (ranked)
        puts("*   the best of its column; there, a figure with no mark is worse beyond the noise\n"
             "=   within the noise of the best (t-tests paired by seed, Holm-corrected for all "
             "pairs "
             "of rows);\n    more seeds or fewer rows may tell them apart");
    if (partial) puts("()  not ranked: it covers only some runs, or runs that left agents behind");
    if (ranked && baseline)
        puts(BASELINE " avoids nothing. It is shown for scale, and not ranked.");
    if (!result->set->first.progress.with_goal)
        puts("No agent has a goal, so standing still would win: only throughput is ranked.");
    if (result->interrupted)
        printf("Interrupted: the table stops at seed %d of %d.\n", result->seeds,
               result->set->seeds);
}

void print_comparison(const comparison *result) {
    const trial_set *set = result->set;
    const throng_world_info *info = &set->first.info;
    printf("%s: %zu agents in %dD, seed%s %" PRIu64, set->options.scenario, set->first.agents,
           info->dimensions, result->seeds > 1 ? "s" : "", info->seed);
    if (result->seeds > 1) printf(" to %" PRIu64, info->seed + (uint64_t)result->seeds - 1);
    printf("\n%s, %d run%s at a time\n", info->device, set->side_by_side,
           set->side_by_side > 1 ? "s" : "");

    static block table;
    table = (block){.lines = HEADING_LINES + set->algorithms.count};
    add_text(&table, result, "", "", write_name);
    add_text(&table, result, "finished",
             set->first.progress.with_goal ? "all agents arrived" : "ran to the end",
             write_endings);
    add_figures(&table, result, KIND_SPEED);
    add_text(&table, result, "back end", "of each run", write_backend);
    print_block(&table, "Runs");
    add_figures(&table, result, KIND_SHARE);
    add_figures(&table, result, KIND_CONTACT);
    print_block(&table, "Over all runs, finished or not");
    add_figures(&table, result, KIND_COST);
    print_block(&table, "Over the finished runs only");
    add_figures(&table, result, KIND_EVENT);
    if (table.count > 1) print_block(&table, "Events, at the ends of steps");
    print_notes(result);
}
