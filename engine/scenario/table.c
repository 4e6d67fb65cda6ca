#include "engine/scenario/table.h"

#include <csv.h>
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/scenario/table_reader.h"
#include "engine/scenario/text_file.h"
#include "engine/support/c_locale.h"
#include "engine/support/error.h"

/* Four times the rows of a whole sheet. */
enum { MOST_IDLE_LINES = 1 << 22 };
#define LARGEST_TABLE ((size_t)64 << 30)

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
    table_reader *r = context;
    const char *text = data;
    /* Most cells are ASCII without a blank or a control character, and need no care. */
    size_t simple = 0;
    while (simple < length && (signed char)text[simple] > ' ') ++simple;
    const bool is_simple = simple == length;
    for (size_t i = simple; i < length; ++i) r->line += text[i] == '\n';
    if (!is_simple) trim(&text, &length);
    if (!length && r->delimiter == ' ') return;
    if (r->cell_count < MOST_CELLS) {
        char *cell = r->cells[r->cell_count];
        const size_t kept = length < LONGEST_CELL ? length : LONGEST_CELL;
        if (kept) memcpy(cell, text, kept);
        for (size_t i = 0; !is_simple && i < kept; ++i)
            if (!cell[i]) cell[i] = '?';
        cell[kept] = '\0';
    }
    r->cell_count += 1;
    if (length) r->filled = r->cell_count;
}

static void end_row(table_reader *r, int ending) {
    r->line += !(ending == '\n' && r->last_ending == '\r' && !r->cell_count);
    r->row_line = r->line;
    r->last_ending = ending;
    r->cell_count = r->filled = 0;
}

static void on_trial_row(int ending, void *context) {
    table_reader *r = context;
    throng_look_for_header(r);
    end_row(r, ending);
}

/* A spreadsheet's #N/A is a bad value, and must not make its row vanish. */
static bool is_comment(const table_reader *r) {
    return r->cells[0][0] == '#' && !r->result->schema->plain &&
           (r->filled == 1 || r->cells[0][1] == ' ');
}

static void on_row(int ending, void *context) {
    table_reader *r = context;
    const bool may_skip = is_comment(r) || (r->result->schema->plain && !r->has_header);
    if (r->status == THRONG_OK && r->filled && may_skip && r->line > r->row_line)
        r->status = INVALID("%s:%zu: a quote in this remark does not end on its line", r->path,
                            r->row_line);
    if (r->status == THRONG_OK && r->filled && !is_comment(r)) {
        r->status = throng_take_row(r);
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
static bool try_delimiters(table_reader *r, const char *text, size_t size) {
    const table_schema *schema = r->result->schema;
    for (const char *delimiter = schema->plain ? ",\t; " : ",;\t"; *delimiter; ++delimiter) {
        r->delimiter = (unsigned char)*delimiter;
        table_reader trial = *r;
        struct csv_parser parser;
        start_parser(&parser, (unsigned char)*delimiter);
        csv_parse(&parser, text, size, on_cell, on_trial_row, &trial);
        csv_fini(&parser, on_cell, on_trial_row, &trial);
        csv_free(&parser);
        if (trial.has_header) return true;
    }
    return false;
}

static throng_status find_delimiter(table_reader *r, const char *text, size_t size) {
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

/* Such as #N/A and #DIV/0!. */
static bool is_error_cell(const char *text) {
    const size_t length = 1 + strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    return !strncmp(text, "#N/A", 4) ||
           (length > 1 && (text[length] == '!' || text[length] == '?'));
}

/* In a plain table, a comment may start anywhere, and must not open a quote. */
static size_t read_chunk(table_reader *r, FILE *file, char *chunk) {
    const size_t size = fread(chunk, 1, CHUNK, file);
    chunk[size] = '\0';
    for (char *at = chunk; r->result->schema->plain && at < chunk + size; ++at) {
        if (*at == '#' && !is_error_cell(at)) r->in_comment = true;
        if (*at == '\n' || *at == '\r') r->in_comment = false;
        if (r->in_comment) *at = ' ';
    }
    return size;
}

static throng_status parse(table_reader *r, FILE *file, char *chunk) {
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
    return throng_check_decimal_marks(r);
}

throng_status throng_read_table(const char *path, const table_schema *schema, number_table *read) {
    IN_C_LOCALE;
    *read = (number_table){.schema = schema};
    for (int column = 0; column < MOST_TABLE_COLUMNS; ++column) read->place[column] = -1;
    text_file file;
    THRONG_TRY(throng_open_text(path, LARGEST_TABLE, &file));
    table_reader r = {.path = path, .result = read, .line = 1, .row_line = 1};
    char *chunk = malloc(CHUNK + 1);
    const throng_status status = chunk ? parse(&r, file.stream, chunk) : OUT_OF_MEMORY();
    free(chunk);
    return throng_close_text(&file, status);
}

void throng_free_table(number_table *read) {
    free(read->cells);
    free(read->texts);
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
