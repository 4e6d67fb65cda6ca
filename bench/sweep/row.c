#include "bench/sweep/row.h"

#include <stdlib.h>
#include <string.h>

#include "bench/command/summary.h"
#include "bench/output/cells.h"

/* Outcomes have the digits of run --json. */
enum { OUTCOME_DIGITS = 15, TIMING_DIGITS = 6 };

const char *const column_kind_names[COLUMN_KINDS] = {"key", "fact", "outcome", "cost", "timing"};

void add_column(json_t *columns, sweep_column column) {
    json_t *added = json_pack("{ss ss ss}", "name", column.name, "unit", column.unit, "kind",
                              column_kind_names[column.kind]);
    if (column.kind >= COLUMN_OUTCOME) {
        json_object_set_new(added, "low", real_or_null(column.low));
        json_object_set_new(added, "high", real_or_null(column.high));
    }
    json_array_append_new(columns, added);
}

char *make_printable(char *text) {
    for (char *c = text; *c; ++c)
        if ((unsigned char)*c < ' ' || *c == 0x7f) *c = '?';
    return text;
}

void write_plain_cell(FILE *file, const char *text) {
    char *plain = strdup(text);
    json_t *utf8 = json_string(text);
    for (char *c = plain; !utf8 && c && *c; ++c)
        if ((unsigned char)*c > 0x7f) *c = '?';
    if (plain) write_text_cell(file, make_printable(plain));
    json_decref(utf8);
    free(plain);
}

void write_number(FILE *file, double value, int digits) {
    if (!isfinite(value)) return;
    /* Formatting is most of the cost of a table, in which a number often follows itself. */
    static thread_local struct {
        double value;
        int digits;
        char text[32];
    } last;
    if (value != last.value || digits != last.digits) {
        last.value = value, last.digits = digits;
        if (fabs(value) < 1e15 && value == floor(value))
            snprintf(last.text, sizeof last.text, "%lld", (long long)value);
        else
            snprintf(last.text, sizeof last.text, "%.*g", digits, value);
    }
    fputs(last.text, file);
}

/* Returns whether the cell's value is to follow. */
static bool begin_cell(row_writer *row, sweep_column column) {
    if (row->columns)
        add_column(row->columns, column);
    else
        putc(',', row->file);
    return !row->columns && !row->blank;
}

void put_word(row_writer *row, const char *name, const char *word) {
    if (begin_cell(row, amount(name, "", COLUMN_FACT)) && word) fputs(word, row->file);
}

void put_text(row_writer *row, const char *name, const char *text) {
    if (begin_cell(row, amount(name, "", COLUMN_FACT)) && text) write_plain_cell(row->file, text);
}

void put_fact(row_writer *row, const char *name, const char *unit, double value) {
    put_figure(row, amount(name, unit, COLUMN_FACT), value);
}

void put_figure(row_writer *row, sweep_column column, double value) {
    if (begin_cell(row, column))
        write_number(row->file, value,
                     column.kind == COLUMN_TIMING ? TIMING_DIGITS : OUTCOME_DIGITS);
}

void put_share(row_writer *row, const char *stage, double stage_seconds, double seconds) {
    char name[64] = "";
    if (row->columns) snprintf(name, sizeof name, "%s_share", stage);
    put_figure(row, (sweep_column){name, "", COLUMN_TIMING, 0, 1, false}, stage_seconds / seconds);
}

void put_place(row_writer *row, const char *backend, int lanes, int threads, const char *hardware,
               bool exact) {
    put_word(row, "backend", backend);
    put_fact(row, "lanes", "", lanes);
    put_fact(row, "threads", "", threads ? (double)threads : NAN);
    put_text(row, "hardware", hardware);
    put_word(row, "exact", exact ? "true" : "false");
}
