#include "bench/sweep/journal.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/sweep/inputs.h"

#define EXTENSION ".rows"

static void write_check(const char *row, size_t size, uint64_t study_id, char *check) {
    uint64_t hash = hash_bytes(row, size, study_id);
    for (int i = CHECK_WIDTH - 1; i-- > 0; hash >>= 4) check[i] = "0123456789abcdef"[hash & 15];
    check[CHECK_WIDTH - 1] = ',';
}

bool open_journal(const char *folder, int writer, uint64_t study_id, journal *opened) {
    *opened = (journal){.lock = PTHREAD_MUTEX_INITIALIZER, .file = -1, .study_id = study_id};
    for (int attempt = 0; opened->file < 0; ++attempt) {
        snprintf(opened->path, sizeof opened->path, "%s/" JOURNAL_FOLDER "/%d-%d" EXTENSION, folder,
                 writer, attempt);
        opened->file = open(opened->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
        if (opened->file < 0 && errno != EEXIST) return false;
    }
    return true;
}

bool append_line(journal *to, char *line, size_t size) {
    write_check(line + CHECK_WIDTH, size - CHECK_WIDTH - 1, to->study_id, line);
    pthread_mutex_lock(&to->lock);
    /* So that a line cut short does not take the next one with it. */
    bool whole = !to->torn || write(to->file, "\n", 1) == 1;
    for (size_t done = 0; whole && done < size;) {
        const ssize_t count = write(to->file, line + done, size - done);
        whole = count > 0;
        done += (size_t)count;
    }
    to->torn = !whole;
    to->written |= whole;
    pthread_mutex_unlock(&to->lock);
    return whole;
}

bool sync_journal(journal *of) { return fdatasync(of->file) == 0; }

bool close_journal(journal *of) {
    if (of->file < 0) return true;
    if (!of->written) unlink(of->path);
    const bool synced = sync_journal(of), closed = close(of->file) == 0;
    of->file = -1;
    return synced && closed;
}

static int read_journal(const char *path, uint64_t study_id, row_taker *take, void *context) {
    FILE *file = fopen(path, "re");
    /* Its writer may just have removed it, for being empty. */
    if (!file && errno == ENOENT) return EXIT_SUCCESS;
    char *line = NULL, check[CHECK_WIDTH];
    size_t capacity = 0;
    bool taken = true;
    for (ssize_t length; file && taken && (length = getline(&line, &capacity, file)) > 0;) {
        while (length && (line[length - 1] == '\n' || line[length - 1] == '\r')) --length;
        if (length <= CHECK_WIDTH) continue;
        const size_t size = (size_t)length - CHECK_WIDTH;
        write_check(line + CHECK_WIDTH, size, study_id, check);
        if (!memcmp(check, line, CHECK_WIDTH)) taken = take(context, line + CHECK_WIDTH, size);
    }
    const int status = file && feof(file) && taken
                           ? EXIT_SUCCESS
                           : complain(EXIT_BROKE_DOWN, "cannot read %s: %s", path, strerror(errno));
    free(line);
    if (file) fclose(file);
    return status;
}

static int is_journal(const struct dirent *entry) {
    const char *dot = strrchr(entry->d_name, '.');
    return dot && !strcmp(dot, EXTENSION);
}

int read_journals(const char *folder, uint64_t study_id, row_taker *take, void *context) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" JOURNAL_FOLDER, folder);
    struct dirent **entries;
    const int count = scandir(path, &entries, is_journal, versionsort);
    if (count < 0) return complain(EXIT_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    int status = EXIT_SUCCESS;
    for (int i = 0; i < count; ++i) {
        snprintf(path, sizeof path, "%s/" JOURNAL_FOLDER "/%s", folder, entries[i]->d_name);
        if (status == EXIT_SUCCESS) status = read_journal(path, study_id, take, context);
        free(entries[i]);
    }
    free(entries);
    return status;
}
