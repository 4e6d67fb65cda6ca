#include "bench/output/renewal.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

static bool is_listed(const char *folder, const char *name) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" FOLDER_MARK, folder);
    json_t *mark = json_load_file(path, 0, NULL);
    const json_t *files = json_object_get(mark, "files");
    bool listed = false;
    for (size_t i = 0; i < json_array_size(files); ++i) {
        const char *file = json_string_value(json_array_get(files, i));
        listed |= file && !strcmp(file, name);
    }
    json_decref(mark);
    return listed;
}

/* Those that a killed run left. */
static void remove_drafts(const char *folder, const char *name) {
    char pattern[NAME_MAX];
    snprintf(pattern, sizeof pattern, "%s.+([0-9]).part", name);
    DIR *listing = opendir(folder);
    if (!listing) return;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (!fnmatch(pattern, entry->d_name, FNM_EXTMATCH))
            unlinkat(dirfd(listing), entry->d_name, 0); // NOLINT(*StdCLibraryFunctions): it is open
    closedir(listing);
}

int reserve_folder(const char *folder, folder_kind kind, const char *const *names) {
    const int status = claim_folder(folder, kind, names);
    if (status != EXIT_SUCCESS) return status;
    if (flock(open(folder, O_RDONLY | O_CLOEXEC), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return complain(EXIT_BAD_INPUT, "another throng is writing to %s", folder);
    for (; *names; ++names) {
        if (folder_holds(folder, *names) && !is_listed(folder, *names))
            return complain(EXIT_BAD_INPUT,
                            "%s/%s is not from throng; move it, or name another folder", folder,
                            *names);
        remove_drafts(folder, *names);
    }
    return EXIT_SUCCESS;
}

int renew_folder(const char *folder, folder_kind kind, const char *const *names,
                 const char *const *coming) {
    if (discard_report(folder) != EXIT_SUCCESS) return EXIT_BAD_INPUT;
    for (; *names; ++names) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folder, *names);
        if (unlink(path) != 0 && errno != ENOENT)
            return complain(EXIT_BAD_INPUT, "cannot replace %s: %s", path, strerror(errno));
    }
    json_t *files = json_array();
    for (; *coming; ++coming) json_array_append_new(files, json_string(*coming));
    const int status = mark_folder(folder, kind, files);
    json_decref(files);
    return status;
}

static const char *const only_summary[] = {SUMMARY_FILE, NULL};

int reserve_for_summary(const char *folder, folder_kind kind) {
    return reserve_folder(folder, kind, only_summary);
}

int give_summary(json_t *summary, bool print, const char *folder, folder_kind kind) {
    const int printed = print ? dump_json(summary, stdout) : EXIT_SUCCESS;
    /* A run has renewed its folder before its first step. */
    int status = folder && kind != FOLDER_RUN
                     ? renew_folder(folder, kind, only_summary + 1, only_summary)
                     : EXIT_SUCCESS;
    if (folder && status == EXIT_SUCCESS) status = write_folder_json(folder, SUMMARY_FILE, summary);
    json_decref(summary);
    return printed == EXIT_SUCCESS && status == EXIT_SUCCESS ? EXIT_SUCCESS : EXIT_BROKE_DOWN;
}
