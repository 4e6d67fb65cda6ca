#include "engine/scenario/lines.h"

#include <stdlib.h>
#include <string.h>

#include "engine/support/error.h"

throng_status throng_open_lines(const char *path, line_reader *lines) {
    *lines = (line_reader){.path = path};
    return throng_open_text(path, LARGEST_LINE_FILE, &lines->file);
}

throng_status throng_at_line(const line_reader *lines, throng_status status) {
    if (status == THRONG_OK) return status;
    return FAIL(status, "%s:%zu: %s", lines->path, lines->number, throng_last_error());
}

static throng_status read_line(line_reader *lines) {
    size_t length = 0;
    int byte;
    lines->number += 1;
    while ((byte = getc_unlocked(lines->file.stream)) != EOF && byte != '\n' && byte != '\r') {
        if (!byte) return INVALID("this is not plain text; save it as ASCII or UTF-8");
        if (length == LONGEST_LINE) return INVALID("the line has over %d bytes", LONGEST_LINE);
        lines->buffer[length++] = (char)byte;
    }
    if (byte == '\r' && (byte = getc_unlocked(lines->file.stream)) != '\n')
        ungetc(byte, lines->file.stream);
    if (ferror(lines->file.stream)) return FAIL(THRONG_ERROR_FILE, "cannot be read to its end");

    while (length && strchr(" \t", lines->buffer[length - 1])) --length;
    lines->buffer[length] = '\0';
    lines->text = length ? lines->buffer + strspn(lines->buffer, " \t") : NULL;
    return THRONG_OK;
}

throng_status throng_next_line(line_reader *lines) {
    lines->text = NULL;
    while (!lines->text && !feof(lines->file.stream))
        THRONG_TRY(throng_at_line(lines, read_line(lines)));
    return THRONG_OK;
}

throng_status throng_parse_whole(const char *name, const char *text, int low, int high,
                                 int *number) {
    const long value = strtol(text, NULL, 10);
    if (!*text || text[strspn(text, "0123456789")] || value < low || value > high)
        return INVALID("%s must be a whole number from %d to %d, not \"%.40s\"", name, low, high,
                       text);
    *number = (int)value;
    return THRONG_OK;
}
