#include "bench/report/store.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/command/output_file.h"
#include "bench/output/renewal.h"

#define LIST ".throng-figures.json"

enum { LIST_VERSION = 1, LARGEST_FIGURE = 1 << 28 };

/* The list is a set of these. */
static char *entry_for(const char *name, GBytes *content) {
    g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, content);
    return g_strconcat(sum, " ", name, NULL);
}

/* NULL for anything but a plain file. */
static GBytes *content_of(const char *path) {
    struct stat status;
    char *data;
    gsize size;
    return lstat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                   status.st_size < LARGEST_FIGURE && g_file_get_contents(path, &data, &size, NULL)
               ? g_bytes_new_take(data, size)
               : NULL;
}

static int in_the_way(const char *path) {
    return complain(EXIT_BAD_INPUT,
                    "the report would overwrite %s, which is not as it wrote it; move that away",
                    path);
}

static bool is_our_page(const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0) return false;
    char start[sizeof PAGE_START] = "";
    FILE *file = S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
    const bool ours = file && fread(start, sizeof start - 1, 1, file) && !strcmp(start, PAGE_START);
    if (file) fclose(file);
    return ours;
}

static int check_page(const char *path) {
    struct stat status;
    return lstat(path, &status) != 0 || is_our_page(path) ? check_output_path(path)
                                                          : in_the_way(path);
}

static bool is_figure(const char *name) {
    return g_str_has_suffix(name, ".svg") || g_str_has_suffix(name, ".pdf") ||
           g_str_has_suffix(name, ".png");
}

/* Finds the files of an earlier report that this one does not have. */
static int find_stale(const char *figures, const json_t *listed, const page *sheet,
                      GPtrArray *stale) {
    g_autoptr(GDir) folder = g_dir_open(figures, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(figures, name, NULL);
        g_autoptr(GBytes) content = is_figure(name) ? content_of(path) : NULL;
        g_autofree char *entry = content ? entry_for(name, content) : NULL;
        const bool ours = entry && json_object_get(listed, entry);
        const bool wanted = g_hash_table_contains(sheet->files, name);
        if (wanted && !ours) return in_the_way(path);
        if (ours && !wanted) g_ptr_array_add(stale, g_strdup(path));
    }
    return EXIT_SUCCESS;
}

static int write_bytes(FILE *file, void *bytes) {
    fwrite(g_bytes_get_data(bytes, NULL), 1, g_bytes_get_size(bytes), file);
    return EXIT_SUCCESS;
}

static int write_entries(FILE *file, void *entries) {
    g_autoptr(json_t) list = json_pack("{si sO}", "format_version", LIST_VERSION, "files", entries);
    return dump_json(list, file);
}

/* The list first gains the new files and only then loses the old, so that a report which is
 * killed midway leaves none that the next takes for a user's. */
static int write_figures(const char *figures, const char *list, json_t *listed, const page *sheet,
                         const GPtrArray *stale) {
    if (mkdir(figures, ACCESSPERMS) != 0 && errno != EEXIST)
        return complain(EXIT_BROKE_DOWN, "cannot write %s: %s", figures, strerror(errno));
    g_autoptr(json_t) entries = json_object();
    GHashTableIter files;
    void *name, *content;
    for (g_hash_table_iter_init(&files, sheet->files);
         g_hash_table_iter_next(&files, &name, &content);) {
        g_autofree char *entry = entry_for(name, content);
        json_object_set_new(entries, entry, json_true());
    }
    json_object_update(listed, entries);
    int status = write_output(list, write_entries, listed);
    for (g_hash_table_iter_init(&files, sheet->files);
         status == EXIT_SUCCESS && g_hash_table_iter_next(&files, &name, &content);) {
        g_autofree char *path = g_build_filename(figures, name, NULL);
        status = write_output(path, write_bytes, content);
    }
    FOR_EACH (char, path, stale)
        if (status == EXIT_SUCCESS && unlink(path) != 0)
            status = complain(EXIT_BROKE_DOWN, "cannot remove %s: %s", path, strerror(errno));
    return status == EXIT_SUCCESS ? write_output(list, write_entries, entries) : status;
}

int store_report(const char *folder, const page *sheet) {
    g_autofree char *html = g_build_filename(folder, "report.html", NULL);
    g_autofree char *figures = g_build_filename(folder, "figures", NULL);
    g_autofree char *list = g_build_filename(figures, LIST, NULL);
    g_autoptr(json_t) old = json_load_file(list, 0, NULL), listed = json_object();
    json_object_update(listed, json_object_get(old, "files"));
    g_autoptr(GPtrArray) stale = g_ptr_array_new_with_free_func(g_free);

    int status = check_format_version(
        list, json_integer_value(json_object_get(old, "format_version")), LIST_VERSION);
    if (status == EXIT_SUCCESS) status = check_page(html);
    if (status == EXIT_SUCCESS) status = find_stale(figures, listed, sheet, stale);
    if (status == EXIT_SUCCESS) status = write_figures(figures, list, listed, sheet, stale);
    if (status != EXIT_SUCCESS) return status;
    g_autoptr(GBytes) content = finish_page(sheet);
    return write_output(html, write_bytes, content);
}

int discard_report(const char *folder) {
    g_autofree char *html = g_build_filename(folder, "report.html", NULL);
    g_autofree char *figures = g_build_filename(folder, "figures", NULL);
    g_autofree char *list = g_build_filename(figures, LIST, NULL);
    g_autoptr(json_t) old = json_load_file(list, 0, NULL);
    g_autoptr(GPtrArray) stale = g_ptr_array_new_with_free_func(g_free);
    page empty = new_page();
    find_stale(figures, json_object_get(old, "files"), &empty, stale);
    free_page(&empty);
    if (is_our_page(html)) g_ptr_array_add(stale, g_strdup(html));
    if (old) g_ptr_array_add(stale, g_strdup(list));
    FOR_EACH (char, path, stale)
        if (unlink(path) != 0)
            return complain(EXIT_BAD_INPUT, "cannot remove %s: %s", path, strerror(errno));
    if (old) rmdir(figures);
    return EXIT_SUCCESS;
}
