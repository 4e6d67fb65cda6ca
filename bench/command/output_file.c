#include "bench/command/output_file.h"

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int cannot_write(int exit_status, const char *path) {
    return complain(exit_status, "cannot write %s: %s", path, strerror(errno));
}

static bool is_stream(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

/* The descriptor of the standard output or error, if that is where the path leads; else -1. */
static int own_descriptor(const char *path) {
    struct stat named, opened;
    if (stat(path, &named) != 0) return -1;
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; ++descriptor)
        if (fstat(descriptor, &opened) == 0 && opened.st_dev == named.st_dev &&
            opened.st_ino == named.st_ino)
            return descriptor;
    return -1;
}

static bool open_output(const char *path, output *out) {
    *out = (output){.path = path};
    /* Replacing that file, or opening it again, would lose whatever else goes there. */
    const int descriptor = own_descriptor(path);
    if (descriptor >= 0) {
        const int copy = dup(descriptor);
        return copy >= 0 && (out->file = fdopen(copy, "w")) != NULL;
    }
    if (is_stream(path)) return (out->file = fopen(path, "we")) != NULL;

    /* Opening, which changes nothing, refuses a folder or a file that is read-only. */
    FILE *existing = fopen(path, "r+e");
    if (!existing && (errno != ENOENT || !*path)) return false;
    struct stat old;
    const bool replaces = existing && fstat(fileno(existing), &old) == 0;
    if (existing) fclose(existing);

    if (!realpath(path, out->target)) snprintf(out->target, sizeof out->target, "%s", path);
    snprintf(out->draft, sizeof out->draft, "%s.%ld.part", out->target, (long)getpid());
    out->file = fopen(out->draft, "wxe");
    if (out->file && replaces) fchmod(fileno(out->file), old.st_mode & ALLPERMS);
    return out->file != NULL;
}

int check_output_path(const char *path) {
    if (is_stream(path) || own_descriptor(path) >= 0) return EXIT_SUCCESS;
    output out;
    if (!open_output(path, &out)) return cannot_write(EXIT_BAD_INPUT, path);
    fclose(out.file);
    remove(out.draft);
    return EXIT_SUCCESS;
}

int begin_output(const char *path, output *out) {
    return open_output(path, out) ? EXIT_SUCCESS : cannot_write(EXIT_BROKE_DOWN, path);
}

int end_output(output *out, bool keep) {
    /* NOLINTNEXTLINE(clang-analyzer-unix.Stream): cannot_write returns the status it is given */
    const bool failed = ferror(out->file);
    /* The cause has left errno by now. Another write tells it again, if it lasts. */
    if (failed) errno = EIO, fputc('\n', out->file);
    int status = (fclose(out->file) != 0 || failed) && keep
                     ? cannot_write(EXIT_BROKE_DOWN, out->path)
                     : EXIT_SUCCESS;
    if (!out->draft[0]) return status;

    if (keep && status == EXIT_SUCCESS && rename(out->draft, out->target) != 0)
        status = cannot_write(EXIT_BROKE_DOWN, out->path);
    if (!keep || status != EXIT_SUCCESS) remove(out->draft);
    return status;
}

int write_output(const char *path, int (*write)(FILE *file, void *context), void *context) {
    output out;
    if (begin_output(path, &out) != EXIT_SUCCESS) return EXIT_BROKE_DOWN;
    const int status = write(out.file, context), ended = end_output(&out, status == EXIT_SUCCESS);
    return status == EXIT_SUCCESS ? ended : status;
}

static char *resolve(const char *path) {
    char *whole = realpath(path, NULL), *copy = strdup(path);
    char *folder = copy && !whole ? realpath(dirname(copy), NULL) : NULL;
    const char *slash = strrchr(path, '/');
    if (folder && asprintf(&whole, "%s/%s", folder, slash ? slash + 1 : path) < 0) whole = NULL;
    free(folder);
    free(copy);
    return whole;
}

bool is_same_output(const char *a, const char *b) {
    char *first = resolve(a), *second = resolve(b);
    const bool same = first && second && !strcmp(first, second) && strcmp(first, "/dev/null") != 0;
    free(first);
    free(second);
    return same;
}
