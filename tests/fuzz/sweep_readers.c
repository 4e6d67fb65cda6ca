/* The command's readers of a study, and of the folder that a sweep wrote. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/sweep/journal.h"
#include "bench/sweep/lines.h"
#include "bench/sweep/study.h"
#include "tests/fuzz/fuzz.h"

/* In place of the command's, which prints. */
int complain(int exit_status, const char *, ...) { return exit_status; }

static void open_as(const study_request *request) {
    json_t *definition = NULL, *settings, *labels;
    if (define_study(request, &definition) != EXIT_SUCCESS) {
        json_decref(definition);
        return;
    }
    study opened;
    if (open_study(request->source, definition, &opened) == EXIT_SUCCESS) {
        describe_point(&opened, opened.point_count - 1, &settings, &labels);
        json_decref(settings);
        json_decref(labels);
    }
    free_study(&opened);
}

void try_study(const char *path) {
    open_as(&(study_request){.source = path});
    open_as(&(study_request){.source = path, .quick = true});
}

/* Changed rows would all fail their checksums, so they get new ones. The raw text is kept too. */
static void write_journal(FILE *rows, uint64_t study_id, journal *to) {
    if (!open_journal(".", 0, study_id, to)) abort();
    char line[4096] = "";
    while (!feof(rows) && !ferror(rows) &&
           fgets(line + CHECK_WIDTH, sizeof line - CHECK_WIDTH, rows))
        append_line(to, line, CHECK_WIDTH + strlen(line + CHECK_WIDTH) + !line[CHECK_WIDTH]);
    close(to->file);
}

void try_sweep(const char *path) {
    mkdir(JOURNAL_FOLDER, S_IRWXU);
    FILE *file = fopen(path, "rbe");
    char text[16384] = "";
    if (!file) abort();
    save(MANIFEST, text, fgets(text, sizeof text, file) ? strlen(text) : 0);
    json_t *manifest = json_loads(text, 0, NULL);
    journal written;
    write_journal(file, id_in(manifest), &written);
    json_decref(manifest);
    fclose(file);
    rename(path, JOURNAL_FOLDER "/raw.rows");

    sweep_results results;
    if (read_sweep(".", &results) == EXIT_SUCCESS)
        for (size_t row = 0; row < results.row_count; ++row)
            for (int column = 0; column < results.column_count; ++column)
                sweep_number(&results, row, column);
    free_sweep(&results);
    remove(written.path);
}
