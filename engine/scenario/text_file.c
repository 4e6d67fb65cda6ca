#include "engine/scenario/text_file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <throng/catalog.h>
#include <unistd.h>

#include "engine/support/error.h"
#include "kernels/lanes/dialect.h"

enum { WRITER_SECONDS = 3 };

static thread_local void (*file_watcher)(void *context, const char *path);
static thread_local void *watcher_context;

void throng_watch_files(void (*watcher)(void *context, const char *path), void *context) {
    file_watcher = watcher;
    watcher_context = context;
}

/* A pipe or a device tells no size, so every input counts the bytes that it gives. */
static ssize_t read_counted(void *context, char *bytes, size_t size) {
    text_file *file = context;
    if (file->error || file->given > file->most) return -1;
    const ssize_t count = TEMP_FAILURE_RETRY(read(file->descriptor, bytes, size));
    if (count < 0)
        file->error = errno;
    else
        file->given += (size_t)count;
    return count;
}

static throng_status check_input(const text_file *file) {
    errno = file->error;
    if (file->error) return FAIL(THRONG_ERROR_FILE, "%s: %m", file->path);
    if (GREATER(file->size, file->given) <= file->most) return THRONG_OK;
    return INVALID("%s is larger than the limit of %zu MiB", file->path, file->most >> 20);
}

/* Without O_NONBLOCK, opening a pipe would wait for a writer for ever. */
static throng_status open_input(const char *path, size_t most, text_file *file) {
    *file = (text_file){.path = path, .most = most};
    file->descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat about;
    if (file->descriptor < 0 || fstat(file->descriptor, &about) != 0 ||
        fcntl(file->descriptor, F_SETFL, 0) != 0) {
        file->error = errno;
        return check_input(file);
    }
    file->kind = about.st_mode;
    file->size = S_ISREG(file->kind) ? (size_t)about.st_size : 0;
    THRONG_TRY(check_input(file));
    if (file_watcher) file_watcher(watcher_context, path);
    file->stream = fopencookie(file, "r", (cookie_io_functions_t){.read = read_counted});
    return file->stream ? THRONG_OK : OUT_OF_MEMORY();
}

static throng_status begin_text(text_file *file) {
    static const unsigned char mark[] = {0xef, 0xbb, 0xbf};
    struct pollfd wait = {file->descriptor, POLLIN, 0};
    /* After this, a read waits as long as there is a writer, and ends at once if there is none. */
    if (S_ISFIFO(file->kind)) TEMP_FAILURE_RETRY(poll(&wait, 1, WRITER_SECONDS * 1000));
    size_t matched = 0;
    int byte = 0;
    /* NOLINTNEXTLINE(clang-analyzer-unix.Stream): a failed open sets errno */
    while (matched < sizeof mark && (byte = getc(file->stream)) == mark[matched]) ++matched;
    if (matched < sizeof mark) ungetc(byte, file->stream);
    if (S_ISFIFO(file->kind) && !file->given)
        return FAIL(THRONG_ERROR_FILE, "%s is a pipe that nothing writes to", file->path);
    return check_input(file);
}

throng_status throng_open_text(const char *path, size_t most, text_file *file) {
    throng_status status = open_input(path, most, file);
    if (status == THRONG_OK) status = begin_text(file);
    return status == THRONG_OK ? status : throng_close_text(file, status);
}

throng_status throng_close_text(text_file *file, throng_status status) {
    if (file->stream) fclose(file->stream);
    if (file->descriptor >= 0) close(file->descriptor);
    THRONG_TRY(check_input(file));
    return status;
}

static throng_status read_all(const text_file *file, char **bytes) {
    if (!S_ISREG(file->kind)) return FAIL(THRONG_ERROR_FILE, "%s is not a plain file", file->path);
    if (!(*bytes = calloc(file->size + 1, 1))) return OUT_OF_MEMORY();
    if (fread(*bytes, 1, file->size, file->stream) == file->size) return THRONG_OK;
    return FAIL(THRONG_ERROR_FILE, "%s could not be read to its end", file->path);
}

throng_status throng_read_whole(const char *path, size_t most, char **bytes, size_t *size) {
    text_file file;
    *bytes = NULL;
    throng_status status = open_input(path, most, &file);
    if (status == THRONG_OK) status = read_all(&file, bytes);
    status = throng_close_text(&file, status);
    *size = file.size;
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
