/* Making a folder a study's own, beside other processes that may want it too. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/command/output_file.h"
#include "bench/output/folder.h"
#include "bench/sweep/lines.h"
#include "bench/sweep/sweep.h"

/* Its first byte guards the folder's other files, and the rest stand for the runs. The system
 * drops a process's locks when that ends, however it does. */
#define LOCK_FILE ".sweep-lock"
enum { LOCK_SPAN = 1 << 30 };

static const char *const own_names[] = {MANIFEST,      JOURNAL_FOLDER,     "runs.csv",
                                        "summary.csv", "runs.partial.csv", "summary.partial.csv",
                                        NULL};

static int cannot(const sweep *s, const char *verb) {
    return complain(EXIT_BAD_INPUT, "cannot %s %s: %s", verb, s->folder, strerror(errno));
}

int lock_folder(sweep *s, bool locked) {
    const struct flock range = {.l_type = locked ? F_WRLCK : F_UNLCK, .l_len = 1};
    return fcntl(s->lock_file, F_SETLKW, &range) == 0 ? EXIT_SUCCESS : cannot(s, "lock");
}

static int lock_shard(sweep *s) {
    const off_t length = LOCK_SPAN / s->shards;
    const struct flock range = {
        .l_type = F_WRLCK, .l_start = 1 + s->shard * length, .l_len = length};
    if (fcntl(s->lock_file, F_SETLK, &range) == 0) return EXIT_SUCCESS;
    return errno == EACCES || errno == EAGAIN
               ? complain(EXIT_BAD_INPUT, "another sweep is at work in %s", s->folder)
               : cannot(s, "lock");
}

int write_in_folder(const sweep *s, const char *name, int (*write)(FILE *file, void *context),
                    void *context) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", s->folder, name);
    output out;
    if (begin_output(path, &out) != EXIT_SUCCESS) return EXIT_BROKE_DOWN;
    int status = write(out.file, context);
    /* After a power cut, the name must not lead to contents that never reached the disk. */
    if (status == EXIT_SUCCESS && (fflush(out.file) != 0 || fdatasync(fileno(out.file)) != 0))
        status = complain(EXIT_BROKE_DOWN, "cannot write %s: %s", path, strerror(errno));
    const int ended = end_output(&out, status == EXIT_SUCCESS);
    return status == EXIT_SUCCESS ? ended : status;
}

static int write_manifest(FILE *file, void *manifest) {
    /* With all digits only if it needs them, to run again as it did. */
    char *text = json_dumps(manifest, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    json_t *read = text ? json_loads(text, 0, NULL) : NULL;
    if (json_equal(read, manifest))
        fputs(text, file);
    else
        json_dumpf(manifest, file, JSON_INDENT(2));
    putc('\n', file);
    json_decref(read);
    free(text);
    return EXIT_SUCCESS;
}

static bool holds(int folder, const char *name) { return faccessat(folder, name, F_OK, 0) == 0; }

/* Those of output_file.h that a killed sweep left. */
static void remove_drafts(const sweep *s) {
    char path[PATH_MAX];
    struct dirent **entries;
    const int count = scandir(s->folder, &entries, NULL, NULL);
    for (int i = 0; i < count; ++i) {
        for (const char *const *name = own_names; *name; ++name) {
            snprintf(path, sizeof path, "%s.[0-9]*.part", *name);
            if (fnmatch(path, entries[i]->d_name, 0) != 0) continue;
            snprintf(path, sizeof path, "%s/%s", s->folder, entries[i]->d_name);
            unlink(path);
        }
        free(entries[i]);
    }
    if (count >= 0) free(entries);
}

static int begin_or_resume(sweep *s, int folder) {
    int status = EXIT_SUCCESS;
    const bool resumes = holds(folder, MANIFEST);
    if (resumes) {
        json_t *stored;
        status = load_manifest(s->folder, &stored);
        const char *difference = status == EXIT_SUCCESS ? difference_from(s, stored) : NULL;
        json_decref(stored);
        if (difference)
            return complain(EXIT_BAD_INPUT, "%s holds results %s; name another folder", s->folder,
                            difference);
    }
    /* A sweep writes them in this order, so these are results that it could not vouch for. */
    for (const char *const *name = own_names; name[1] && status == EXIT_SUCCESS; ++name)
        for (const char *const *later = name + 1; *later && name < own_names + 2; ++later)
            if (!holds(folder, *name) && holds(folder, *later))
                return complain(EXIT_BAD_INPUT, "%s has %s but no %s; name another folder",
                                s->folder, *later, *name);
    if (status == EXIT_SUCCESS) status = lock_shard(s);
    if (status == EXIT_SUCCESS) remove_drafts(s);
    if (status == EXIT_SUCCESS && !resumes)
        status = write_in_folder(s, MANIFEST, write_manifest, s->manifest);
    if (status == EXIT_SUCCESS && mkdirat(folder, JOURNAL_FOLDER, ACCESSPERMS) && errno != EEXIST)
        status = cannot(s, "write");
    return status;
}

int claim_sweep(sweep *s) {
    if (mkdir(s->folder, ACCESSPERMS) != 0 && errno != EEXIST) return cannot(s, "write");
    const int folder = open(s->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) return cannot(s, "write");
    s->lock_file = openat(folder, LOCK_FILE, O_RDWR | O_CREAT | O_CLOEXEC, DEFFILEMODE);
    int status = s->lock_file < 0 ? cannot(s, "write") : lock_folder(s, true);
    if (status == EXIT_SUCCESS) {
        status = claim_folder(s->folder, FOLDER_SWEEP, own_names);
        if (status != EXIT_SUCCESS && !holds(folder, JOURNAL_FOLDER))
            unlinkat(folder, LOCK_FILE, 0);
    }
    if (status == EXIT_SUCCESS) status = begin_or_resume(s, folder);
    close(folder);
    return status == EXIT_SUCCESS ? lock_folder(s, false) : status;
}
