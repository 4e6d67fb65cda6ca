/* Tables of numbers and names, as spreadsheets and scripts save them: commas, semicolons or tabs,
 * decimal points or commas, any letter case in the header, and titles above it. */
#ifndef THRONG_ENGINE_SCENARIO_TABLE_H
#define THRONG_ENGINE_SCENARIO_TABLE_H

#include <math.h>
#include <throng/status.h>

enum { MOST_TABLE_COLUMNS = 96 };

/* What a column of words may hold. Its cells are read as places in this list. */
typedef struct {
    const char *const *words; /* NULL for a column of numbers */
    size_t count;
    bool common;   /* words of that kind can be remarks, so they do not betray a misnamed column */
    bool any_text; /* it needs no list */
} word_list;

typedef struct {
    const char *const *names;
    int count;
    int required; /* the first so many; the header is the first row that has them all */
    size_t most_rows;
    word_list allowed[MOST_TABLE_COLUMNS];
    bool plain;   /* it may lack a header, have spaces between its cells, or be empty */
    bool lenient; /* a number that is not finite is read as infinity, for its row alone to fail */
} table_schema;

typedef struct {
    const table_schema *schema;
    int place[MOST_TABLE_COLUMNS]; /* of each column of the schema in a row of cells, or -1 */
    size_t width;                  /* the columns that the file has, and then the line number */
    double *cells;
    size_t rows, capacity;
    char *texts; /* of the columns of any text, whose cells are places in this */
    size_t text_size, text_capacity;
} number_table;

/* Free the table afterwards, also on failure. */
throng_status throng_read_table(const char *path, const table_schema *schema, number_table *read);
void throng_free_table(number_table *read);

/* NaN for an empty cell or a missing column. */
static inline double throng_table_cell(const number_table *read, size_t row, int column) {
    return read->place[column] < 0 ? NAN
                                   : read->cells[row * read->width + (size_t)read->place[column]];
}

/* Of a column of words or text. NULL for an empty cell or a missing column. */
const char *throng_table_text(const number_table *read, size_t row, int column);
size_t throng_table_line(const number_table *read, size_t row);

#endif
