#include "engine/support/error.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "engine/support/c_locale.h"
#include "kernels/lanes/dialect.h"

enum { MESSAGE_SIZE = 2048, LONGEST_NAME = 64 };

static thread_local char last_error[MESSAGE_SIZE];

const char *throng_last_error(void) { return last_error; }

const char *throng_status_string(throng_status status) {
    switch (status) {
    case THRONG_OK: return "no error";
    case THRONG_ERROR_INVALID_ARGUMENT: return "invalid input";
    case THRONG_ERROR_OUT_OF_MEMORY: return "out of memory";
    case THRONG_ERROR_FILE: return "cannot read a file";
    case THRONG_ERROR_UNAVAILABLE: return "back end unavailable";
    case THRONG_ERROR_BREAKDOWN: return "the run broke down";
    }
    return "unknown status";
}

void throng_set_error(const char *format, ...) {
    IN_C_LOCALE;
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    /* Messages quote files, whose control characters must not reach a terminal. */
    for (char *c = message; *c; ++c)
        if ((unsigned char)*c < ' ' || *c == 0x7f) *c = '?';
    memcpy(last_error, message, strlen(message) + 1);
}

static size_t edit_distance(const char *a, const char *b) {
    const size_t length = strnlen(b, LONGEST_NAME);
    size_t row[LONGEST_NAME + 1];
    for (size_t j = 0; j <= length; ++j) row[j] = j;
    for (size_t i = 0; i < LONGEST_NAME && a[i]; ++i) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; ++j) {
            const size_t replace = diagonal + (tolower((unsigned char)a[i]) != b[j - 1]);
            diagonal = row[j];
            row[j] = LESSER(replace, LESSER(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

throng_status throng_unknown_name(const char *kind, const char *name, const char *const *known,
                                  size_t count) {
    IN_C_LOCALE;
    size_t nearest = 0, used = 0;
    char all[MESSAGE_SIZE / 2] = "";
    for (size_t i = 0; i < count; ++i) {
        if (edit_distance(name, known[i]) < edit_distance(name, known[nearest])) nearest = i;
        if (used < sizeof all)
            used +=
                (size_t)snprintf(all + used, sizeof all - used, "%s%s", i ? ", " : "", known[i]);
    }
    if (edit_distance(name, known[nearest]) <= GREATER(strlen(known[nearest]), 4U) / 2)
        return INVALID("unknown %s \"%.64s\"; did you mean \"%s\"?", kind, name, known[nearest]);
    return INVALID("unknown %s \"%.64s\"; the nearest is \"%s\", of: %s", kind, name,
                   known[nearest], all);
}
