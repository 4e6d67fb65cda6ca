#include "tests/bench/sweep_folder.h"

#include <csv.h>
#include <ftw.h>
#include <limits.h>
#include <unistd.h>

static json_t *folders, *tables;

static int remove_entry(const char *path, const struct stat *, int, struct FTW *) {
    return remove(path);
}

static void remove_tree(const char *path) { nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS); }

static void remove_folders(void) {
    for (size_t i = 0; i < json_array_size(folders); ++i)
        remove_tree(json_string_value(json_array_get(folders, i)));
}

const char *fresh_folder(const char *name) {
    const char *path = scratch_path(name);
    if (!folders) folders = json_array(), atexit(remove_folders);
    json_array_append_new(folders, json_string(path));
    remove_tree(path);
    return path;
}

const char *path_in(const char *folder, const char *name) {
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

bool has_file(const char *folder, const char *name) { return !access(path_in(folder, name), F_OK); }

void overwrite(const char *path, const char *text) {
    FILE *file = fopen(path, "we");
    cr_assert(file, "%s", path);
    fputs(text, file);
    fclose(file);
}

typedef struct {
    json_t *rows, *names, *cells;
} table_reader;

static void take_cell(void *text, size_t size, void *context) {
    const table_reader *reader = context;
    json_array_append_new(reader->cells, json_stringn(size ? text : "", size));
}

static void take_row(int, void *context) {
    table_reader *reader = context;
    if (!reader->names) {
        reader->names = json_copy(reader->cells);
    } else {
        json_t *row = json_object();
        for (size_t i = 0; i < json_array_size(reader->cells); ++i)
            json_object_set(row, json_string_value(json_array_get(reader->names, i)),
                            json_array_get(reader->cells, i));
        cr_assert_eq(json_array_size(reader->cells), json_array_size(reader->names));
        cr_assert_eq(json_object_size(row), json_array_size(reader->names));
        json_array_append_new(reader->rows, row);
    }
    json_array_clear(reader->cells);
}

const json_t *table_of(const char *folder, const char *name) {
    char *text = read_file(path_in(folder, name));
    if (!text) return NULL;
    table_reader reader = {json_array(), NULL, json_array()};
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    cr_assert_eq(csv_parse(&parser, text, strlen(text), take_cell, take_row, &reader),
                 strlen(text));
    cr_assert_eq(csv_fini(&parser, take_cell, take_row, &reader), 0);
    csv_free(&parser);
    free(text), json_decref(reader.names), json_decref(reader.cells);
    if (!tables) tables = json_array();
    json_array_append_new(tables, reader.rows);
    return reader.rows;
}

const char *cell(const json_t *table, size_t row, const char *column) {
    const char *text = json_string_value(json_object_get(json_array_get(table, row), column));
    cr_assert(text, "row %zu has no %s", row, column);
    return text;
}

double value(const json_t *table, size_t row, const char *column) {
    const char *text = cell(table, row, column);
    return *text ? strtod(text, NULL) : NAN;
}

size_t summary_row(const json_t *summary, int point, const char *metric) {
    size_t row = 0;
    while (value(summary, row, "point") != point ||
           strcmp(cell(summary, row, "metric"), metric) != 0)
        ++row;
    return row;
}

static bool depends_on_the_machine(const char *name) {
    return strstr(name, "second") || strstr(name, "_share") || strstr(name, "threads");
}

static void expect_same_table(const char *folder, const char *reference, const char *name) {
    const json_t *found = table_of(folder, name), *wanted = table_of(reference, name);
    cr_assert_gt(json_array_size(wanted), 0);
    cr_assert_eq(json_array_size(found), json_array_size(wanted), "%s", name);
    for (size_t i = 0; i < json_array_size(wanted); ++i) {
        json_t *row = json_array_get(wanted, i), *text;
        const char *column;
        if (depends_on_the_machine(text_in(row, "metric"))) continue;
        json_object_foreach(row, column, text) {
            const json_t *other = json_object_get(json_array_get(found, i), column);
            if (!depends_on_the_machine(column) && !json_equal(text, other))
                cr_assert_fail("%s, row %zu, %s", name, i, column);
        }
    }
}

void expect_same_outcomes(const char *folder, const char *reference) {
    expect_same_table(folder, reference, "runs.csv");
    expect_same_table(folder, reference, "summary.csv");
    cr_expect(!has_file(folder, "runs.partial.csv") && !has_file(folder, "summary.partial.csv"));
}

glob_t journal_files(const char *folder) {
    glob_t found = {0};
    glob(path_in(folder, "journal/*"), 0, NULL, &found);
    return found;
}

int journal_lines(const char *folder) {
    glob_t files = journal_files(folder);
    int count = 0;
    for (size_t i = 0; i < files.gl_pathc; ++i) {
        char *text = read_file(files.gl_pathv[i]);
        for (const char *at = text; at && (at = strchr(at, '\n')); ++at) ++count;
        free(text);
    }
    globfree(&files);
    return count;
}

void await_lines(const char *folder, int count) {
    while (journal_lines(folder) < count) usleep(200);
}
