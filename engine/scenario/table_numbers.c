/* A table's numbers, with a decimal point or a decimal comma. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/scenario/table_reader.h"
#include "engine/support/error.h"

static bool may_group_thousands(const char *number, const char *mark) {
    const char *digits = number + strspn(number, "+-");
    return *digits != '0' && mark > digits && mark - digits <= 3 && strlen(mark) == 4 &&
           strspn(mark + 1, "0123456789") == 3;
}

static void note_mark(table_reader *r, const char *number, const char *mark) {
    if (!mark) return;
    /* Semicolons are what spreadsheets use where the comma is the decimal mark. */
    const bool usual = (*mark == ',') == (r->delimiter == ';');
    struct mark_lines *lines = *mark == ',' ? &r->commas : &r->points;
    size_t *first = !usual && may_group_thousands(number, mark) ? &lines->doubtful : &lines->sure;
    if (!*first) *first = r->line;
}

throng_status throng_parse_table_number(table_reader *r, const char *name, const char *cell,
                                        double *number) {
    char text[LONGEST_CELL + 1];
    static const char typeset_minus[] = "\xe2\x88\x92";
    const bool typeset = !strncmp(cell, typeset_minus, strlen(typeset_minus));
    const char *start = typeset ? cell + strlen(typeset_minus) - 1 : cell;
    memcpy(text, start, strlen(start) + 1);
    if (typeset) text[0] = '-';
    char *comma = strchr(text, ','), *end;
    note_mark(r, text, comma ? comma : strchr(text, '.'));
    if (comma) *comma = '.';

    *number = strtod(text, &end);
    if (isnan(*number)) *number = INFINITY;
    if (*end || (isinf(*number) && !r->result->schema->lenient) || strlen(cell) == LONGEST_CELL)
        return INVALID("%s must be a finite number, not \"%s\"", name, cell);
    return THRONG_OK;
}

throng_status throng_check_decimal_marks(const table_reader *r) {
    const size_t comma_line = r->commas.sure ? r->commas.sure : r->commas.doubtful;
    const size_t point_line = r->points.sure ? r->points.sure : r->points.doubtful;
    if (comma_line && point_line)
        return INVALID("%s:%zu: a number has a comma, and one on line %zu has a point; use one "
                       "decimal mark and no thousands separator",
                       r->path, comma_line, point_line);
    if ((!comma_line && !point_line) || r->commas.sure || r->points.sure) return THRONG_OK;
    return INVALID("%s:%zu: a %s in a number may mark decimals or thousands; use a decimal %s and "
                   "no thousands separator",
                   r->path, comma_line + point_line, comma_line ? "comma" : "point",
                   comma_line ? "point" : "comma");
}
