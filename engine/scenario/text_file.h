/* Opening the files that users write. */
#ifndef THRONG_ENGINE_SCENARIO_TEXT_FILE_H
#define THRONG_ENGINE_SCENARIO_TEXT_FILE_H

#include <stdio.h>
#include <throng/status.h>

/* Opens for reading, past any UTF-8 byte order mark. */
throng_status throng_open_text(const char *path, FILE **file);

/* All of a file's bytes and a 0 after them, from malloc. */
throng_status throng_read_whole(const char *path, size_t most, char **bytes, size_t *size);

/* The path, from malloc, of a name that is relative to the folder of `neighbor`. */
throng_status throng_path_beside(const char *neighbor, const char *name, char **path);

#endif
