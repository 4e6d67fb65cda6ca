/* Making a folder a study's own, beside other processes that may want it too. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/command/output_file.h"
#include "bench/output/folder.h"
#include "bench/sweep/lines.h"
#include "bench/sweep/sweep.h"

/* Its first byte guards the folder's other files, a span stands for the runs, and another for
 * machines. The system drops a process's locks when that ends, however it does. */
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

/* Shards of a timing study that a scheduler has put on one machine take turns. */
static int lock_machine(sweep *s) {
    const off_t place = (off_t)(hash_bytes(s->host, strlen(s->host), 0) % (LOCK_SPAN - 1));
    const struct flock range = {.l_type = F_WRLCK, .l_start = LOCK_SPAN + 1 + place, .l_len = 1};
    if (fcntl(s->lock_file, F_SETLK, &range) == 0) return EXIT_SUCCESS;
    complain(0, "waiting for another shard, whose times on %s this one would disturb", s->host);
    return fcntl(s->lock_file, F_SETLKW, &range) == 0 ? EXIT_SUCCESS : cannot(s, "lock");
}

int write_in_folder(const sweep *s, const char *name, int (*write)(FILE *file, void *context),
                    void *context) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", s->folder, name);
    output out;
    if (begin_output(path, &out) != EXIT_SUCCESS) return EXIT_BROKE_DOWN;
    __fsetlocking(out.file, FSETLOCKING_BYCALLER);
    int status = write(out.file, context);
    /* After a power cut, the name must not lead to contents that never reached the disk. */
    if (status == EXIT_SUCCESS && (fflush(out.file) != 0 || fdatasync(fileno(out.file)) != 0))
        status = complain(EXIT_BROKE_DOWN, "cannot write %s: %s", path, strerror(errno));
    const int ended = end_output(&out, status == EXIT_SUCCESS);
    return status == EXIT_SUCCESS ? ended : status;
}

void remove_in_folder(const sweep *s, const char *name) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", s->folder, name);
    unlink(path);
}

static int write_manifest(FILE *file, void *manifest) {
    /* With all digits only if it needs them, to run again as it did. */
    char *text = json_dumps(manifest, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    json_t *read = text ? json_loads(text, 0, NULL) : NULL;
    if (text && json_equal(read, manifest))
        fputs(text, file);
    else
        json_dumpf(manifest, file, JSON_INDENT(2));
    putc('\n', file);
    json_decref(read);
    free(text);
    return EXIT_SUCCESS;
}

/* Those of output_file.h that a killed sweep left. */
static void remove_drafts(const sweep *s) {
    char path[PATH_MAX];
    struct dirent **entries;
    const int count = scandir(s->folder, &entries, NULL, NULL);
    for (int i = 0; i < count; ++i) {
        for (size_t j = 0; j < sizeof own_names / sizeof *own_names; ++j) {
            snprintf(path, sizeof path, "%s.[0-9]*.part",
                     own_names[j] ? own_names[j] : FOLDER_MARK);
            if (fnmatch(path, entries[i]->d_name, 0) == 0) remove_in_folder(s, entries[i]->d_name);
        }
        free(entries[i]);
    }
    if (count >= 0) free(entries);
}

/* A sweep writes the manifest, then the journal, then the tables. Results without what comes before
 * them may be anyone's, and the only copy. */
static int check_order(const sweep *s) {
    for (const char *const *first = own_names; first < own_names + 2; ++first)
        for (const char *const *later = first + 1; *later; ++later)
            if (!folder_holds(s->folder, *first) && folder_holds(s->folder, *later))
                return complain(EXIT_BAD_INPUT, "%s has %s but no %s; name another folder",
                                s->folder, *later, *first);
    return EXIT_SUCCESS;
}

static int check_stored_study(const sweep *s) {
    json_t *stored;
    const int status = load_manifest(s->folder, &stored);
    const char *difference = status == EXIT_SUCCESS ? difference_from(s, stored) : NULL;
    json_decref(stored);
    return difference ? complain(EXIT_BAD_INPUT, "%s holds results %s; name another folder",
                                 s->folder, difference)
                      : status;
}

static int begin_or_resume(sweep *s) {
    const bool resumes = folder_holds(s->folder, MANIFEST);
    int status = resumes ? check_stored_study(s) : EXIT_SUCCESS;
    if (status == EXIT_SUCCESS) status = check_order(s);
    if (status == EXIT_SUCCESS) status = lock_shard(s);
    if (status != EXIT_SUCCESS) return status;
    remove_drafts(s);
    if (!resumes && write_in_folder(s, MANIFEST, write_manifest, s->manifest) != EXIT_SUCCESS)
        return EXIT_BROKE_DOWN;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" JOURNAL_FOLDER, s->folder);
    return mkdir(path, ACCESSPERMS) == 0 || errno == EEXIST ? EXIT_SUCCESS : cannot(s, "write");
}

static int open_lock(sweep *s) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" LOCK_FILE, s->folder);
    s->lock_file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, DEFFILEMODE);
    return s->lock_file < 0 ? cannot(s, "write") : EXIT_SUCCESS;
}

int claim_sweep(sweep *s) {
    if (mkdir(s->folder, ACCESSPERMS) != 0 && errno != EEXIST) return cannot(s, "write");
    if (open_lock(s) != EXIT_SUCCESS || lock_folder(s, true) != EXIT_SUCCESS) return EXIT_BAD_INPUT;
    int status = claim_folder(s->folder, FOLDER_SWEEP, own_names);
    if (status != EXIT_SUCCESS && !folder_holds(s->folder, JOURNAL_FOLDER))
        remove_in_folder(s, LOCK_FILE);
    if (status == EXIT_SUCCESS) status = begin_or_resume(s);
    if (status == EXIT_SUCCESS) status = lock_folder(s, false);
    return status == EXIT_SUCCESS && s->study.timing ? lock_machine(s) : status;
}

int enter_sweep(sweep *s) {
    folder_kind kind;
    if (read_folder_kind(s->folder, &kind) != EXIT_SUCCESS) return EXIT_BAD_INPUT;
    return kind == FOLDER_SWEEP ? open_lock(s)
                                : complain(EXIT_BAD_INPUT, "%s holds the results of throng %s",
                                           s->folder, folder_kind_name(kind));
}
