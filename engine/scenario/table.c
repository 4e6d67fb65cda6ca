#include "engine/scenario/table.h"

#include <csv.h>
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "engine/scenario/fields.h"
#include "engine/scenario/text_file.h"
#include "engine/support/c_locale.h"
#include "engine/support/error.h"
#include "engine/support/system.h"

/* The header must lie in the first chunk. A longer cell is cut, and so is no number or name. */
enum { CHUNK = 1 << 16, LONGEST_CELL = 255, MOST_CELLS = MOST_TABLE_COLUMNS, IGNORED = -1 };
/* Four times the rows of a whole sheet. */
enum { MOST_IDLE_LINES = 1 << 22 };
#define LARGEST_TABLE ((size_t)64 << 30)

typedef struct {
    const char *path;
    number_table *result;
    throng_status status;
    unsigned char delimiter;

    size_t line;
    int last_ending;
    char cells[MOST_CELLS][LONGEST_CELL + 1];
    size_t cell_count; /* may exceed MOST_CELLS */
    size_t filled;     /* up to the last cell that is not empty */

    bool has_header, has_title;
    bool met_values;   /* in a trial */
    bool needs_header; /* what comes before it is a title, however it begins */
    bool in_comment;   /* of a plain table, where the last chunk ended */
    size_t row_line;   /* on which the row began */
    size_t value_line; /* the last with values */
    size_t header_cells;
    int column_of[MOST_CELLS];
    char names[MOST_CELLS][LONGEST_CELL + 1];

    /* Of points and of commas: the first line where one must mark decimals, and the first where it
     * may group thousands instead. */
    struct mark_lines {
        size_t sure, doubtful;
    } points, commas;
} reader;

static int find_column(const table_schema *schema, const char *cell) {
    char name[LONGEST_CELL + 1];
    memcpy(name, cell, strlen(cell) + 1);
    for (char *gap; (gap = strpbrk(name, " -"));) *gap = '_';
    for (int column = 0; column < schema->count; ++column)
        if (!strcasecmp(name, schema->names[column])) return column;
    return IGNORED;
}

static bool is_header(const reader *r) {
    const table_schema *schema = r->result->schema;
    uint32_t found = 0;
    for (size_t i = 0; i < r->filled && i < MOST_CELLS; ++i) {
        const int column = find_column(schema, r->cells[i]);
        if (column != IGNORED && column < schema->required) found |= 1U << column;
    }
    return found == (1U << schema->required) - 1;
}

static throng_status take_header(reader *r) {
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

static bool may_group_thousands(const char *number, const char *mark) {
    const char *digits = number + strspn(number, "+-");
    return *digits != '0' && mark > digits && mark - digits <= 3 && strlen(mark) == 4 &&
           strspn(mark + 1, "0123456789") == 3;
}

static void note_mark(reader *r, const char *number, const char *mark) {
    if (!mark) return;
    /* Semicolons are what spreadsheets use where the comma is the decimal mark. */
    const bool usual = (*mark == ',') == (r->delimiter == ';');
    struct mark_lines *lines = *mark == ',' ? &r->commas : &r->points;
    size_t *first = !usual && may_group_thousands(number, mark) ? &lines->doubtful : &lines->sure;
    if (!*first) *first = r->line;
}

static throng_status parse_number(reader *r, const char *name, const char *cell, double *number) {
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

static throng_status parse_cell(reader *r, int column, const char *cell, double *value) {
    const char *name = r->result->schema->names[column];
    const word_list *list = r->result->schema->allowed + column;
    if (list->any_text) return keep_text(r->result, name, cell, value);
    if (!list->words) return parse_number(r, name, cell, value);
    *value = find_word(list, cell);
    return isnan(*value) ? throng_unknown_word(name, cell, list->words, list->count) : THRONG_OK;
}

/* Whether a remark looks meant for a column of words that the table lacks. "None" is a common
 * remark, so it counts only under a heading that begins like that column's. */
static bool is_meant_for(const reader *r, size_t i, int column) {
    const table_schema *schema = r->result->schema;
    return r->cells[i][0] && r->result->place[column] < 0 && !schema->allowed[column].common &&
           !isnan(find_word(schema->allowed + column, r->cells[i])) &&
           (strcasecmp(r->cells[i], "none") != 0 ||
            !strncasecmp(r->names[i], schema->names[column], 2));
}

/* A column of remarks is passed over. One of numbers or of known words may be a setting that was
 * misspelt. */
static throng_status check_remark(const reader *r, size_t i) {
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
static bool is_total(const reader *r) {
    static const char *const labels[] = {"total",       "totals", "subtotal",
                                         "grand total", "sum",    "average"};
    const int column = r->column_of[0];
    if (column != IGNORED && !r->result->schema->allowed[column].any_text) return false;
    return !isnan(find_word(&(word_list){.words = labels, .count = COUNT_OF(labels)}, r->cells[0]));
}

static throng_status take_values(reader *r) {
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

/* Also of no-break spaces, which come with text that was pasted from a page. */
static void trim(const char **text, size_t *length) {
    static const char no_break[] = "\xc2\xa0";
    for (size_t before = 0; *length && *length != before;) {
        before = *length;
        const char *last = *text + before - 1;
        if (isblank((unsigned char)**text))
            *text += 1, *length -= 1;
        else if (isblank((unsigned char)*last))
            *length -= 1;
        else if (before >= 2 && !memcmp(*text, no_break, 2))
            *text += 2, *length -= 2;
        else if (before >= 2 && !memcmp(last - 1, no_break, 2))
            *length -= 2;
    }
}

static void on_cell(void *data, size_t length, void *context) {
    reader *r = context;
    const char *text = data;
    for (size_t i = 0; i < length; ++i) r->line += text[i] == '\n';
    trim(&text, &length);
    if (!length && r->delimiter == ' ') return;
    if (r->cell_count < MOST_CELLS) {
        char *cell = r->cells[r->cell_count];
        const size_t kept = length < LONGEST_CELL ? length : LONGEST_CELL;
        for (size_t i = 0; i < kept; ++i) cell[i] = (char)(text[i] ? text[i] : '?');
        cell[kept] = '\0';
    }
    r->cell_count += 1;
    if (length) r->filled = r->cell_count;
}

static void end_row(reader *r, int ending) {
    r->line += !(ending == '\n' && r->last_ending == '\r' && !r->cell_count);
    r->row_line = r->line;
    r->last_ending = ending;
    r->cell_count = r->filled = 0;
}

static bool begins_plain_values(const reader *r) {
    return !r->needs_header && r->filled && r->cells[0][0] &&
           strchr("+-.0123456789\xe2", r->cells[0][0]);
}

static void on_trial_row(int ending, void *context) {
    reader *r = context;
    if (!r->has_header && !r->met_values && begins_plain_values(r)) {
        r->met_values = true;
        r->has_header = r->filled == (size_t)r->result->schema->count;
        for (size_t i = 0; r->has_header && i < r->filled; ++i)
            r->has_header = !strpbrk(r->cells[i], " \t;");
    }
    r->has_header = r->has_header || (!r->met_values && is_header(r));
    end_row(r, ending);
}

/* Without a header, the columns are the schema's, in its order. */
static throng_status take_first_plain_values(reader *r) {
    number_table *t = r->result;
    r->has_header = true;
    r->header_cells = (size_t)t->schema->count;
    t->width = r->header_cells + 1;
    for (int i = 0; i < t->schema->count; ++i) r->column_of[i] = t->place[i] = i;
    return take_values(r);
}

/* A row of numbers above the header would be lost without a word. */
static throng_status skip_title(reader *r) {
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

/* A spreadsheet's #N/A is a bad value, and must not make its row vanish. */
static bool is_comment(const reader *r) {
    return r->cells[0][0] == '#' && !r->result->schema->plain &&
           (r->filled == 1 || r->cells[0][1] == ' ');
}

static void on_row(int ending, void *context) {
    reader *r = context;
    const bool may_skip = is_comment(r) || (r->result->schema->plain && !r->has_header);
    if (r->status == THRONG_OK && r->filled && may_skip && r->line > r->row_line)
        r->status = INVALID("%s:%zu: a quote in this remark does not end on its line", r->path,
                            r->row_line);
    if (r->status == THRONG_OK && r->filled && !is_comment(r)) {
        r->status = r->has_header            ? take_values(r)
                    : is_header(r)           ? take_header(r)
                    : begins_plain_values(r) ? take_first_plain_values(r)
                                             : skip_title(r);
        if (r->status != THRONG_OK)
            throng_set_error("%s:%zu: %s", r->path, r->line, throng_last_error());
    }
    end_row(r, ending);
}

static int is_blank(unsigned char c) { return c == ' '; }

static int is_tab(unsigned char c) { return c == '\t'; }

static void start_parser(struct csv_parser *parser, unsigned char delimiter) {
    csv_init(parser, CSV_REPALL_NL);
    csv_set_delim(parser, delimiter);
    csv_set_blk_size(parser, CHUNK);
    if (delimiter == '\t') csv_set_space_func(parser, is_blank);
    if (delimiter == ' ') csv_set_space_func(parser, is_tab);
}

/* The delimiter is the one under which the text has a header. */
static bool try_delimiters(reader *r, const char *text, size_t size) {
    const table_schema *schema = r->result->schema;
    for (const char *delimiter = schema->plain ? ",\t; " : ",;\t"; *delimiter; ++delimiter) {
        r->delimiter = (unsigned char)*delimiter;
        reader trial = *r;
        struct csv_parser parser;
        start_parser(&parser, (unsigned char)*delimiter);
        csv_parse(&parser, text, size, on_cell, on_trial_row, &trial);
        csv_fini(&parser, on_cell, on_trial_row, &trial);
        csv_free(&parser);
        if (trial.has_header) return true;
    }
    return false;
}

static throng_status find_delimiter(reader *r, const char *text, size_t size) {
    const table_schema *schema = r->result->schema;
    if (schema->plain && try_delimiters(r, text, size)) return THRONG_OK;
    r->needs_header = true;
    if (try_delimiters(r, text, size)) return THRONG_OK;
    r->needs_header = false;
    if (schema->plain) return THRONG_OK;
    char needed[LONGEST_CELL + 1] = "";
    for (int i = 0; i < schema->required; ++i)
        snprintf(needed + strlen(needed), sizeof needed - strlen(needed), "%s%s",
                 !i                         ? ""
                 : i + 1 < schema->required ? ", "
                                            : " and ",
                 schema->names[i]);
    return INVALID("%s: no header row with the columns %s, in UTF-8 and with commas, "
                   "semicolons or tabs between them",
                   r->path, needed);
}

static throng_status check_decimal_marks(const reader *r) {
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

/* Such as #N/A and #DIV/0!. */
static bool is_error_cell(const char *text) {
    const size_t length = 1 + strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    return !strncmp(text, "#N/A", 4) ||
           (length > 1 && (text[length] == '!' || text[length] == '?'));
}

/* In a plain table, a comment may start anywhere, and must not open a quote. */
static size_t read_chunk(reader *r, FILE *file, char *chunk) {
    const size_t size = fread(chunk, 1, CHUNK, file);
    chunk[size] = '\0';
    for (char *at = chunk; r->result->schema->plain && at < chunk + size; ++at) {
        if (*at == '#' && !is_error_cell(at)) r->in_comment = true;
        if (*at == '\n' || *at == '\r') r->in_comment = false;
        if (r->in_comment) *at = ' ';
    }
    return size;
}

static throng_status parse(reader *r, FILE *file, char *chunk) {
    size_t size = read_chunk(r, file, chunk);
    THRONG_TRY(find_delimiter(r, chunk, size));
    struct csv_parser parser;
    start_parser(&parser, r->delimiter);
    for (; size && r->status == THRONG_OK; size = read_chunk(r, file, chunk)) {
        for (char *tab = chunk;
             r->delimiter == ' ' && (tab = memchr(tab, '\t', size - (size_t)(tab - chunk)));)
            *tab = ' ';
        if (csv_parse(&parser, chunk, size, on_cell, on_row, r) != size)
            r->status = OUT_OF_MEMORY();
        if (r->status == THRONG_OK && csv_get_buffer_size(&parser) > CHUNK)
            r->status =
                INVALID("%s:%zu: a cell does not end; is a quote missing?", r->path, r->line);
        if (r->status == THRONG_OK && r->line - r->value_line > MOST_IDLE_LINES)
            r->status = INVALID("%s:%zu: over %d lines on end have no values", r->path,
                                r->value_line + 1, MOST_IDLE_LINES);
    }
    csv_fini(&parser, on_cell, on_row, r);
    csv_free(&parser);
    THRONG_TRY(r->status);
    if (r->has_title && !r->has_header)
        return INVALID("%s: there is text, but no row of numbers; it must be ASCII or UTF-8",
                       r->path);
    return check_decimal_marks(r);
}

throng_status throng_read_table(const char *path, const table_schema *schema, number_table *read) {
    IN_C_LOCALE;
    *read = (number_table){.schema = schema};
    for (int column = 0; column < MOST_TABLE_COLUMNS; ++column) read->place[column] = -1;
    text_file file;
    THRONG_TRY(throng_open_text(path, LARGEST_TABLE, &file));
    reader r = {.path = path, .result = read, .line = 1, .row_line = 1};
    char *chunk = malloc(CHUNK + 1);
    const throng_status status = chunk ? parse(&r, file.stream, chunk) : OUT_OF_MEMORY();
    free(chunk);
    return throng_close_text(&file, status);
}

void throng_free_table(number_table *read) {
    free(read->cells);
    free(read->texts);
}

double throng_table_cell(const number_table *read, size_t row, int column) {
    return read->place[column] < 0 ? NAN
                                   : read->cells[row * read->width + (size_t)read->place[column]];
}

const char *throng_table_text(const number_table *read, size_t row, int column) {
    const double place = throng_table_cell(read, row, column);
    const word_list *list = read->schema->allowed + column;
    if (isnan(place)) return NULL;
    return list->any_text ? read->texts + (size_t)place : list->words[(size_t)place];
}

size_t throng_table_line(const number_table *read, size_t row) {
    return (size_t)read->cells[(row + 1) * read->width - 1];
}
