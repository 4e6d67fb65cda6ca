#include "bench/output/cells.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

bool write_text_cell(FILE *file, const char *text) {
    const char first = text[strspn(text, " ")];
    char *cell;
    const int length =
        asprintf(&cell, "%s%s", first && strchr("=+-@\t\r\n", first) ? "'" : "", text);
    if (length < 0) return false;
    const bool written = csv_fwrite(file, cell, (size_t)length) == 0;
    free(cell);
    return written || ferror(file);
}
