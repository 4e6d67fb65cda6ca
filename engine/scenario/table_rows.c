/* What a row of cells means: a title, the header, or values. */
#include <math.h>
#include <string.h>
#include <strings.h>

#include "engine/scenario/fields.h"
#include "engine/scenario/table_reader.h"
#include "engine/support/error.h"
#include "engine/support/system.h"

static int find_column(const table_schema *schema, const char *cell) {
    char name[LONGEST_CELL + 1];
    memcpy(name, cell, strlen(cell) + 1);
    for (char *gap; (gap = strpbrk(name, " -"));) *gap = '_';
    for (int column = 0; column < schema->count; ++column)
        if (!strcasecmp(name, schema->names[column])) return column;
    return IGNORED;
}

static bool is_header(const table_reader *r) {
    const table_schema *schema = r->result->schema;
    uint32_t found = 0;
    for (size_t i = 0; i < r->filled && i < MOST_CELLS; ++i) {
        const int column = find_column(schema, r->cells[i]);
        if (column != IGNORED && column < schema->required) found |= 1U << column;
    }
    return found == (1U << schema->required) - 1;
}

static throng_status take_header(table_reader *r) {
    number_table *t = r->result;
    r->has_header = true;
    r->header_cells = r->filled;
    if (r->filled > MOST_CELLS) return INVALID("the header has more than %d columns", MOST_CELLS);
    for (size_t i = 0; i < r->filled; ++i) {
        const int column = r->column_of[i] = find_column(t->schema, r->cells[i]);
        memcpy(r->names[i], r->cells[i], sizeof r->names[i]);
        if (column == IGNORED) continue;
        if (t->place[column] >= 0) return INVALID("column \"%s\" appears twice", r->cells[i]);
        t->place[column] = (int)t->width++;
    }
    t->width += 1;
    return THRONG_OK;
}

static bool looks_like_number(const char *cell) {
    return strpbrk(cell, "0123456789") && !cell[strspn(cell, "+-0123456789.,eE")];
}

/* Its place in the list, or NaN. Letter case only decides between words that differ in it. */
static double find_word(const word_list *list, const char *cell) {
    double place = NAN;
    for (size_t i = 0; i < list->count; ++i)
        if (!(isnan(place) ? strcasecmp : strcmp)(cell, list->words[i])) place = (double)i;
    return place;
}

static throng_status keep_text(number_table *t, const char *name, const char *cell, double *place) {
    const size_t size = strlen(cell) + 1;
    if (size > LONGEST_CELL) return INVALID("%s has over %d bytes", name, LONGEST_CELL - 1);
    THRONG_TRY(throng_grow(&t->texts, &t->text_capacity, t->text_size + size, 1));
    memcpy(t->texts + t->text_size, cell, size);
    *place = (double)t->text_size;
    t->text_size += size;
    return THRONG_OK;
}

static throng_status parse_cell(table_reader *r, int column, const char *cell, double *value) {
    const char *name = r->result->schema->names[column];
    const word_list *list = r->result->schema->allowed + column;
    if (list->any_text) return keep_text(r->result, name, cell, value);
    if (!list->words) return throng_parse_table_number(r, name, cell, value);
    *value = find_word(list, cell);
    return isnan(*value) ? throng_unknown_word(name, cell, list->words, list->count) : THRONG_OK;
}

/* Whether a remark looks meant for a column of words that the table lacks. "None" is a common
 * remark, so it counts only under a heading that begins like that column's. */
static bool is_meant_for(const table_reader *r, size_t i, int column) {
    const table_schema *schema = r->result->schema;
    return r->cells[i][0] && r->result->place[column] < 0 && !schema->allowed[column].common &&
           !isnan(find_word(schema->allowed + column, r->cells[i])) &&
           (strcasecmp(r->cells[i], "none") != 0 ||
            !strncasecmp(r->names[i], schema->names[column], 2));
}

/* A column of remarks is passed over. One of numbers or of known words may be a setting that was
 * misspelt. */
static throng_status check_remark(const table_reader *r, size_t i) {
    const table_schema *schema = r->result->schema;
    for (int column = 0; column < schema->count; ++column)
        if (is_meant_for(r, i, column))
            return INVALID(
                "column \"%s\" holds \"%s\"; name it \"%s\", or add that column beside it",
                r->names[i], r->cells[i], schema->names[column]);
    if (!looks_like_number(r->cells[i])) return THRONG_OK;
    if (!r->names[i][0]) return INVALID("column %zu has numbers but no name", i + 1);
    return throng_unknown_name("column", r->names[i], schema->names, (size_t)schema->count);
}

/* The label of a spreadsheet's sums, where a remark or a name may stand. */
static bool is_total(const table_reader *r) {
    static const char *const labels[] = {"total",       "totals", "subtotal",
                                         "grand total", "sum",    "average"};
    const int column = r->column_of[0];
    if (column != IGNORED && !r->result->schema->allowed[column].any_text) return false;
    return !isnan(find_word(&(word_list){.words = labels, .count = COUNT_OF(labels)}, r->cells[0]));
}

static throng_status take_values(table_reader *r) {
    number_table *t = r->result;
    if (r->filled > r->header_cells || r->cell_count < r->header_cells)
        return INVALID("the row has %zu cells, and %s %zu",
                       r->cell_count < r->header_cells ? r->cell_count : r->filled,
                       t->schema->plain ? "each must have" : "the header has", r->header_cells);
    if (is_total(r))
        return INVALID("the row \"%s\" seems to sum up others; remove or rename it", r->cells[0]);
    if (t->rows == t->schema->most_rows)
        return INVALID("the table has more than the limit of %zu rows", t->rows);
    r->value_line = r->line;
    THRONG_TRY(throng_grow(&t->cells, &t->capacity, t->rows + 1, t->width * sizeof(double)));
    double *row = t->cells + t->rows * t->width;
    row[t->width - 1] = (double)r->line;
    for (size_t i = 0; i < r->header_cells; ++i) {
        const int column = r->column_of[i];
        if (column == IGNORED) {
            THRONG_TRY(check_remark(r, i));
            continue;
        }
        const char *name = t->schema->names[column];
        row[t->place[column]] = NAN;
        if (r->cells[i][0])
            THRONG_TRY(parse_cell(r, column, r->cells[i], row + t->place[column]));
        else if (column < t->schema->required)
            return INVALID("%s is empty", name);
    }
    t->rows += 1;
    return THRONG_OK;
}

static bool begins_plain_values(const table_reader *r) {
    return !r->needs_header && r->filled && r->cells[0][0] &&
           strchr("+-.0123456789\xe2", r->cells[0][0]);
}

/* Without a header, the columns are the schema's, in its order. */
static throng_status take_first_plain_values(table_reader *r) {
    number_table *t = r->result;
    r->has_header = true;
    r->header_cells = (size_t)t->schema->count;
    t->width = r->header_cells + 1;
    for (int i = 0; i < t->schema->count; ++i) r->column_of[i] = t->place[i] = i;
    return take_values(r);
}

/* A row of numbers above the header would be lost without a word. */
static throng_status skip_title(table_reader *r) {
    const table_schema *schema = r->result->schema;
    size_t numbers = 0;
    r->has_title = true;
    for (size_t i = 0; i < r->filled && i < MOST_CELLS; ++i) {
        numbers += looks_like_number(r->cells[i]);
        const int column = find_column(schema, r->cells[i]);
        if (schema->plain && r->filled == (size_t)schema->count && column != IGNORED &&
            column != (int)i)
            return INVALID("a header in this order must name every column, as in \"%s\"",
                           schema->names[schema->count - 1]);
    }
    if (!r->needs_header && r->filled == (size_t)schema->count &&
        (numbers || !strcasecmp(r->cells[0], "nan") || r->cells[0][0] == '#'))
        return take_first_plain_values(r);
    if (numbers < r->filled || numbers < (size_t)r->result->schema->required) return THRONG_OK;
    return INVALID("there are values above the header");
}

throng_status throng_take_row(table_reader *r) {
    if (r->has_header) return take_values(r);
    if (is_header(r)) return take_header(r);
    return begins_plain_values(r) ? take_first_plain_values(r) : skip_title(r);
}

void throng_look_for_header(table_reader *r) {
    if (!r->has_header && !r->met_values && begins_plain_values(r)) {
        r->met_values = true;
        r->has_header = r->filled == (size_t)r->result->schema->count;
        for (size_t i = 0; r->has_header && i < r->filled; ++i)
            r->has_header = !strpbrk(r->cells[i], " \t;");
    }
    r->has_header = r->has_header || (!r->met_values && is_header(r));
}
