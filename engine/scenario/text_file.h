/* Opening the files that users write. */
#ifndef THRONG_ENGINE_SCENARIO_TEXT_FILE_H
#define THRONG_ENGINE_SCENARIO_TEXT_FILE_H

#include <stdio.h>
#include <sys/types.h>
#include <throng/status.h>

/* It must stay in place while it is open. */
typedef struct {
    FILE *stream; /* fails once it has given more than `most` bytes */
    const char *path;
    mode_t kind;
    size_t size; /* 0 unless it is a plain file */
    size_t most, given;
    int descriptor, error;
} text_file;

/* Opens for reading, past any UTF-8 byte order mark. Close it unless this fails. */
throng_status throng_open_text(const char *path, size_t most, text_file *file);

/* Passes on the reader's status, unless the file failed or was too large, which is then the cause.
 */
throng_status throng_close_text(text_file *file, throng_status status);

/* All of a file's bytes and a 0 after them, from malloc. */
throng_status throng_read_whole(const char *path, size_t most, char **bytes, size_t *size);

/* The path, from malloc, of a name that is relative to the folder of `neighbor`. */
throng_status throng_path_beside(const char *neighbor, const char *name, char **path);

#endif
