#include "bench/report/csv_rows.h"

#include <csv.h>
#include <errno.h>
#include <glib.h>
#include <math.h>

#include "bench/command/command.h"

typedef struct {
    const char *columns;
    unsigned width;
    row_taker *take;
    void *context;
    GPtrArray *cells;
    size_t rows;
    bool done, damaged;
} reading;

double parse_number(const char *text) {
    char *end;
    const double value = strtod(text, &end);
    return end > text && !*end && isfinite(value) ? value : NAN;
}

static void end_cell(void *text, size_t length, void *context) {
    g_ptr_array_add(((reading *)context)->cells, g_strndup(length ? text : "", length));
}

static void end_row(int, void *context) {
    reading *now = context;
    if (!now->done) {
        now->damaged = now->cells->len < now->width;
        g_ptr_array_add(now->cells, NULL);
        char **cells = (char **)now->cells->pdata;
        g_autofree char *header = now->rows++ ? NULL : g_strjoinv(",", cells);
        now->damaged |= header && !g_str_has_prefix(header, now->columns);
        const row_verdict verdict = now->damaged ? ROW_DAMAGED
                                    : header     ? ROW_TAKEN
                                                 : now->take(now->context, cells);
        now->damaged = verdict == ROW_DAMAGED;
        now->done = verdict != ROW_TAKEN;
    }
    g_ptr_array_set_size(now->cells, 0);
}

int read_csv_rows(const char *folder, const char *name, const char *columns, unsigned width,
                  row_taker *take, void *context) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    FILE *file = fopen(path, "re");
    if (!file && errno == ENOENT) return EXIT_SUCCESS;
    if (!file) return complain(EXIT_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    reading now = {columns, width, take, context, .cells = cells};
    struct csv_parser parser;
    csv_init(&parser, 0);
    char block[BUFSIZ];
    while (!now.done && !feof(file) && !ferror(file))
        csv_parse(&parser, block, fread(block, 1, sizeof block, file), end_cell, end_row, &now);
    csv_fini(&parser, end_cell, end_row, &now);
    csv_free(&parser);
    now.damaged |= ferror(file) != 0;
    fclose(file);
    return now.damaged
               ? complain(EXIT_BAD_INPUT, "%s is damaged: row %zu is not as throng wrote it", path,
                          now.rows)
               : EXIT_SUCCESS;
}
