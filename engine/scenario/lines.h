/* A text file line by line, with any line ending. */
#ifndef THRONG_ENGINE_SCENARIO_LINES_H
#define THRONG_ENGINE_SCENARIO_LINES_H

#include "engine/scenario/text_file.h"

enum { LONGEST_LINE = 16384, LARGEST_LINE_FILE = 256 << 20 };

typedef struct {
    const char *path;
    text_file file;
    size_t number;
    char *text; /* without blanks at either end; NULL past the last line */
    char buffer[LONGEST_LINE + 1];
} line_reader;

/* Close `file` afterwards, unless this fails. */
throng_status throng_open_lines(const char *path, line_reader *lines);

/* Goes to the next line that is not blank. */
throng_status throng_next_line(line_reader *lines);

/* Puts the file and the line before the message of a failure. */
throng_status throng_at_line(const line_reader *lines, throng_status status);

/* Reads digits, and nothing else, as a number from `low` to `high`. */
throng_status throng_parse_whole(const char *name, const char *text, int low, int high,
                                 int *number);

#endif
