#include "engine/scenario/text_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <throng/catalog.h>

#include "engine/support/error.h"

static _Thread_local void (*file_watcher)(void *context, const char *path);
static _Thread_local void *watcher_context;

void throng_watch_files(void (*watcher)(void *context, const char *path), void *context) {
    file_watcher = watcher;
    watcher_context = context;
}

static FILE *open_input(const char *path) {
    FILE *file = fopen(path, "rbe");
    if (file && file_watcher) file_watcher(watcher_context, path);
    return file;
}

throng_status throng_open_text(const char *path, FILE **file) {
    *file = open_input(path);
    if (!*file) return FAIL(THRONG_ERROR_FILE, "%s: %s", path, strerror(errno));

    static const unsigned char mark[] = {0xef, 0xbb, 0xbf};
    size_t matched = 0;
    int byte = 0;
    while (matched < sizeof mark && (byte = getc(*file)) == mark[matched]) ++matched;
    if (matched < sizeof mark) ungetc(byte, *file);
    if (!ferror(*file)) return THRONG_OK;

    throng_set_error("%s: %s", path, strerror(errno));
    fclose(*file);
    return THRONG_ERROR_FILE;
}

throng_status throng_read_whole(const char *path, size_t most, char **bytes, size_t *size) {
    FILE *file = open_input(path);
    if (!file) return FAIL(THRONG_ERROR_FILE, "%s: %s", path, strerror(errno));
    struct stat about;
    throng_status status = THRONG_OK;
    *bytes = NULL;
    if (fstat(fileno(file), &about) != 0 || !S_ISREG(about.st_mode))
        status = FAIL(THRONG_ERROR_FILE, "%s is not a plain file", path);
    else if ((*size = (size_t)about.st_size) > most)
        status = INVALID("%s is larger than %zu MiB", path, most >> 20);
    else if (!(*bytes = calloc(*size + 1, 1)))
        status = OUT_OF_MEMORY();
    else if (fread(*bytes, 1, *size, file) != *size)
        status = FAIL(THRONG_ERROR_FILE, "%s could not be read to its end", path);
    fclose(file);
    if (status == THRONG_OK) return status;
    free(*bytes);
    *bytes = NULL;
    return status;
}

throng_status throng_path_beside(const char *neighbor, const char *name, char **path) {
    const char *slash = strrchr(neighbor, '/');
    const int folder = slash && name[0] != '/' ? (int)(slash + 1 - neighbor) : 0;
    if (asprintf(path, "%.*s%s", folder, neighbor, name) >= 0) return THRONG_OK;
    *path = NULL;
    return OUT_OF_MEMORY();
}
