/* The CSV tables that the commands wrote, a row at a time. */
#ifndef THRONG_BENCH_REPORT_CSV_ROWS_H
#define THRONG_BENCH_REPORT_CSV_ROWS_H

typedef enum { ROW_TAKEN, ROW_LAST_WANTED, ROW_DAMAGED } row_verdict;

typedef row_verdict row_taker(void *context, char *const *cells);

/* The file must start with these columns, which commas part, and its rows must have at least
 * `width` cells. One that is missing has no rows. Returns an exit status. */
int read_csv_rows(const char *folder, const char *name, const char *columns, unsigned width,
                  row_taker *take, void *context);

/* NaN unless the whole text is a finite number. */
double parse_number(const char *text);

#endif
