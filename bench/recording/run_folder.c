#include "bench/recording/run_folder.h"

#include <stdlib.h>
#include <string.h>

#include "bench/command/output_file.h"
#include "bench/output/renewal.h"

/* The summary goes first and comes last, so a folder that has one is whole. */
static const char *const names[] = {SUMMARY_FILE, SCENARIO_FILE, EVENTS_FILE, RECORDING_FILE,
                                    CSV_FILE,     PEDPY_FILE,    NULL};

static const char *path_in(const char *folder, const char *name, char path[PATH_MAX]) {
    snprintf(path, PATH_MAX, "%s/%s", folder, name);
    return path;
}

bool is_folder_file(const char *folder, const char *path, bool but_for_events) {
    char own[PATH_MAX];
    for (const char *const *name = names; folder && *name; ++name)
        if (is_same_output(path_in(folder, *name, own), path))
            return !but_for_events || strcmp(*name, EVENTS_FILE) != 0;
    return folder && is_same_output(path_in(folder, FOLDER_MARK, own), path);
}

int reserve_run_files(const char *folder, input_test *reads, const void *source) {
    char path[PATH_MAX];
    for (const char *const *name = names; *name; ++name)
        if (reads(source, path_in(folder, *name, path)))
            return complain(EXIT_BAD_INPUT, "--out would overwrite %s, an input of this run", path);
    return reserve_folder(folder, FOLDER_RUN, names);
}

static int write_line(FILE *file, void *text) {
    fprintf(file, "%s\n", (const char *)text);
    return EXIT_SUCCESS;
}

int begin_run_files(const char *folder, const char *scenario, bool with_events,
                    const recording_layout *layout, recording_writer **writer) {
    const char *coming[sizeof names / sizeof *names] = {SUMMARY_FILE, SCENARIO_FILE};
    const char **next = coming + 2;
    if (with_events) *next++ = EVENTS_FILE;
    for (int format = 0; format < FORMAT_COUNT; ++format)
        if (layout->formats & BIT(format)) *next++ = format_files[format];

    char path[PATH_MAX];
    int status = renew_folder(folder, FOLDER_RUN, names, coming);
    if (status == EXIT_SUCCESS)
        status = write_output(path_in(folder, SCENARIO_FILE, path), write_line, (void *)scenario);
    return status == EXIT_SUCCESS ? begin_recording(folder, layout, writer) : status;
}
