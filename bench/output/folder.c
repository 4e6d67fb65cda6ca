#include "bench/output/folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/command/output_file.h"

const char *folder_kind_name(folder_kind kind) {
    static const char *const names[FOLDER_KINDS] = {"run", "compare", "plan", "bench", "sweep"};
    return names[kind];
}

int check_format_version(const char *path, long long version, int newest) {
    if (version <= newest) return EXIT_SUCCESS;
    return complain(EXIT_BAD_INPUT,
                    "%s has format version %lld, and throng %s reads up to %d; use a newer throng",
                    path, version, throng_version(), newest);
}

bool folder_holds(const char *folder, const char *name) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return access(path, F_OK) == 0;
}

int read_folder_kind(const char *folder, folder_kind *kind) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" FOLDER_MARK, folder);
    json_error_t error;
    json_t *mark = json_load_file(path, 0, &error);
    json_int_t version;
    const char *name;
    int status = json_unpack(mark, "{sI}", "format_version", &version)
                     ? complain(EXIT_BAD_INPUT, "%s is not a folder that --out wrote: %s", folder,
                                mark ? FOLDER_MARK " has no format_version" : error.text)
                     : check_format_version(path, version, FOLDER_FORMAT_VERSION);
    name = json_string_value(json_object_get(mark, "kind"));
    for (*kind = 0; *kind < FOLDER_KINDS; ++*kind)
        if (name && !strcmp(name, folder_kind_name(*kind))) break;
    if (status == EXIT_SUCCESS && *kind == FOLDER_KINDS)
        status = complain(EXIT_BAD_INPUT, "%s names no known kind of folder", path);
    json_decref(mark);
    return status;
}

static int write_json(FILE *file, void *object) { return dump_json(object, file); }

int write_folder_json(const char *folder, const char *name, const json_t *object) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return write_output(path, write_json, (void *)object);
}

int mark_folder(const char *folder, folder_kind kind, json_t *files) {
    json_t *mark = json_pack("{ss si sO*}", "kind", folder_kind_name(kind), "format_version",
                             FOLDER_FORMAT_VERSION, "files", files);
    const int status = write_folder_json(folder, FOLDER_MARK, mark);
    json_decref(mark);
    return status;
}

int claim_folder(const char *folder, folder_kind kind, const char *const *names) {
    if (mkdir(folder, ACCESSPERMS) != 0 && errno != EEXIST)
        return complain(EXIT_BAD_INPUT, "cannot write %s: %s", folder, strerror(errno));
    if (folder_holds(folder, FOLDER_MARK)) {
        folder_kind found;
        const int status = read_folder_kind(folder, &found);
        if (status != EXIT_SUCCESS || found == kind) return status;
        return complain(EXIT_BAD_INPUT, "%s holds the results of throng %s; name another folder",
                        folder, folder_kind_name(found));
    }
    for (; *names; ++names)
        if (folder_holds(folder, *names))
            return complain(EXIT_BAD_INPUT, "--out would overwrite %s/%s", folder, *names);
    return mark_folder(folder, kind, NULL) == EXIT_SUCCESS ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
