#include "bench/sweep/source.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "bench/sweep/study.h"

enum { LARGEST_STUDY = 16 << 20 };

static bool is_built_in(const char *name, bool plans) {
    throng_entry entry;
    for (int i = 0; (plans ? throng_get_example_problem : throng_get_generator)(i, &entry); ++i)
        if (!strcmp(name, entry.name)) return true;
    return false;
}

static int parse(const char *source, const char *text, size_t size, json_t **root) {
    const size_t mark = strncmp(text, "\xef\xbb\xbf", 3) ? 0 : 3;
    json_error_t error;
    *root = json_loadb(text + mark, size - mark, JSON_REJECT_DUPLICATES, &error);
    if (!*root)
        return complain(EXIT_BAD_INPUT, "%s:%d:%d: not valid JSON in UTF-8: %s", source, error.line,
                        error.column, error.text);
    return json_is_object(*root)
               ? EXIT_SUCCESS
               : complain(EXIT_BAD_INPUT, "%s: a study must be a JSON object", source);
}

static int load_file(const char *path, json_t **root) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return complain(EXIT_BAD_INPUT, "%s: %s%s", path, strerror(errno),
                        strpbrk(path, "./") ? "" : "; throng list has the ready studies");
    char *text = calloc(LARGEST_STUDY + 1, 1);
    const size_t size = text ? fread(text, 1, LARGEST_STUDY + 1, file) : 0;
    const int status =
        !text || ferror(file) ? complain(EXIT_BAD_INPUT, "%s: %s", path, strerror(errno))
        : size > LARGEST_STUDY
            ? complain(EXIT_BAD_INPUT, "%s: a study has at most %d MiB", path, LARGEST_STUDY >> 20)
            : parse(path, text, size, root);
    free(text);
    fclose(file);
    return status;
}

static bool has_any(const json_t *root, const char *const *keys) {
    while (*keys && !json_object_get(root, *keys)) ++keys;
    return *keys != NULL;
}

/* The key under which a study would name that file, or NULL if it is a study. `root` is NULL for a
 * file that has not been read. */
static const char *key_for_file(const char *path, const json_t *root) {
    const char *dot = strrchr(path, '.');
    static const char *const scenario_endings[] = {".map", ".scen", ".csv", ".tsv"};
    for (size_t i = 0; dot && i < sizeof scenario_endings / sizeof *scenario_endings; ++i)
        if (!strcasecmp(dot, scenario_endings[i])) return "scenario";
    if (dot && (!strcasecmp(dot, ".yaml") || !strcasecmp(dot, ".yml"))) return "plan";
    if (has_any(root, (const char *[]){"scenario", "plan", "grid", "set", NULL})) return NULL;
    if (has_any(root, (const char *[]){"agents", "generator", "map", "tasks", NULL}))
        return json_object_get(root, "start") ? "plan" : "scenario";
    return has_any(root, (const char *[]){"model", "start", NULL}) ? "plan" : NULL;
}

int load_study(const char *source, json_t **root) {
    const char *text = ready_study_text(source);
    if (text) return parse(source, text, strlen(text), root);
    const char *key = is_built_in(source, false)  ? "scenario"
                      : is_built_in(source, true) ? "plan"
                                                  : key_for_file(source, NULL);
    const int status = key ? EXIT_SUCCESS : load_file(source, root);
    if (status != EXIT_SUCCESS || (!key && !(key = key_for_file(source, *root)))) return status;

    json_t *own = *root, *compare = json_object_get(own, "compare");
    const char *slash = strrchr(source, '/');
    *root = json_pack("{ss s{sO*} sO*}", key, slash ? slash + 1 : source, "grid", "row",
                      json_object_get(compare, "rows"), "seeds", json_object_get(compare, "seeds"));
    json_decref(own);
    return *root ? EXIT_SUCCESS : complain(EXIT_BAD_INPUT, "%s: the name is not UTF-8", source);
}

/* So that a row's command works from any folder. */
static char *make_absolute(const char *path) {
    char *directory = path[0] == '/' ? NULL : getcwd(NULL, 0), *whole;
    if (asprintf(&whole, "%s%s%s", directory ? directory : "", directory ? "/" : "", path) < 0)
        whole = NULL;
    free(directory);
    return whole;
}

char *locate_source(const char *study_name, const char *name, bool plans) {
    if (is_built_in(name, plans)) return strdup(name);
    const char *slash = name[0] == '/' ? NULL : strrchr(study_name, '/');
    char beside[PATH_MAX];
    snprintf(beside, sizeof beside, "%.*s%s", slash ? (int)(slash + 1 - study_name) : 0, study_name,
             name);
    if (access(beside, F_OK) == 0) return make_absolute(beside);
    /* The library's message for a bare name suggests a built-in one. */
    if (access(name, F_OK) != 0) return strdup(strpbrk(name, "./") ? beside : name);
    return make_absolute(name);
}
