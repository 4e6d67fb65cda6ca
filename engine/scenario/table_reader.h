/* What the parts of the table reader share. table.c cuts the text into rows of cells. */
#ifndef THRONG_ENGINE_SCENARIO_TABLE_READER_H
#define THRONG_ENGINE_SCENARIO_TABLE_READER_H

#include "engine/scenario/table.h"

/* The header must lie in the first chunk. A longer cell is cut, and so is no number or name. */
enum { CHUNK = 1 << 16, LONGEST_CELL = 255, MOST_CELLS = MOST_TABLE_COLUMNS, IGNORED = -1 };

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
} table_reader;

/* table_rows.c. The second is for a trial of a delimiter, and keeps no values. */
throng_status throng_take_row(table_reader *r);
void throng_look_for_header(table_reader *r);

/* table_numbers.c. The marks are checked once all numbers are read. */
throng_status throng_parse_table_number(table_reader *r, const char *name, const char *cell,
                                        double *number);
throng_status throng_check_decimal_marks(const table_reader *r);

#endif
