#include "engine/scenario/document.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "engine/scenario/text_file.h"
#include "engine/support/c_locale.h"
#include "engine/support/error.h"
#include "engine/support/system.h"

/* Jansson's tree takes up to about this many times the size of the text. */
enum { TREE_BYTES_PER_BYTE = 24, LARGEST_JSON = 512 << 20 };

bool throng_is_bare_name(const char *source) {
    struct stat status;
    return stat(source, &status) != 0 && !strpbrk(source, "./");
}

static throng_status parse_file(const text_file *file, const char *bulk_advice, json_t **root) {
    IN_C_LOCALE;
    if (throng_check_memory(file->size * TREE_BYTES_PER_BYTE) != THRONG_OK)
        return FAIL(THRONG_ERROR_OUT_OF_MEMORY, "%s: %s; %s", file->path, throng_last_error(),
                    bulk_advice);
    json_error_t error;
    errno = 0;
    if ((*root = json_loadf(file->stream, JSON_REJECT_DUPLICATES, &error))) return THRONG_OK;
    return throng_bad_json(file->path, &error);
}

throng_status throng_bad_json(const char *source, const json_error_t *error) {
    /* Jansson reports most failed allocations as errors of syntax. */
    if (errno == ENOMEM) return FAIL(THRONG_ERROR_OUT_OF_MEMORY, "%s: out of memory", source);
    if (json_error_code(error) == json_error_stack_overflow)
        return INVALID("%s:%d:%d: it is nested deeper than the limit of %d levels", source,
                       error->line, error->column, JSON_PARSER_MAX_DEPTH);
    return INVALID("%s:%d:%d: not valid JSON in UTF-8: %s", source, error->line, error->column,
                   error->text);
}

throng_status throng_load_json(const char *path, const char *bulk_advice, json_t **root) {
    text_file file;
    *root = NULL;
    THRONG_TRY(throng_open_text(path, LARGEST_JSON, &file));
    const throng_status status = throng_close_text(&file, parse_file(&file, bulk_advice, root));
    if (status == THRONG_OK) return status;
    json_decref(*root);
    *root = NULL;
    return status;
}

static bool parse_index(const char *text, size_t length, const json_t *list, size_t *index) {
    if (!length || length > 10 || strspn(text, "0123456789") < length) return false;
    *index = strtoull(text, NULL, 10);
    return *index < json_array_size(list);
}

char *throng_json_text(const json_t *value, size_t flags) {
    IN_C_LOCALE;
    errno = 0;
    char *text = json_dumps(value, flags);
    if (errno != ENOMEM) return text;
    free(text);
    return NULL;
}

json_t *throng_shallow_copy(json_t *node) {
    json_t *copy = json_copy(node);
    if (json_object_size(copy) == json_object_size(node) &&
        json_array_size(copy) == json_array_size(node))
        return copy;
    json_decref(copy);
    return NULL;
}

/* Walks a copy of each object and list on the way, so that a failure changes nothing. */
static json_t *with_value(json_t *node, const char *key, json_t *value, int depth) {
    enum { DEEPEST = 16 };
    const size_t length = strcspn(key, ".");
    size_t index = 0;
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)length, key);
    if (!length || depth > DEEPEST) return NULL;
    if (node && !json_is_object(node) && !parse_index(key, length, node, &index)) return NULL;

    json_t *old = json_is_array(node) ? json_array_get(node, index) : json_object_get(node, name);
    json_t *child =
        key[length] ? with_value(old, key + length + 1, value, depth + 1) : json_incref(value);
    if (!child) return NULL;
    json_t *copy = node ? throng_shallow_copy(node) : json_object();
    if (json_is_array(copy) ? json_array_set_new(copy, index, child)
                            : json_object_set_new(copy, name, child)) {
        json_decref(copy);
        return NULL;
    }
    return copy;
}

char *throng_spaced_key(const char *key) {
    char *spaced = strdup(key);
    for (char *gap = spaced; gap && (gap = strchr(gap, '_'));) *gap = ' ';
    return spaced;
}

throng_status throng_with_setting(json_t *root, const char *source, const char *key,
                                  const char *value, json_t **changed) {
    IN_C_LOCALE;
    errno = 0;
    json_t *parsed = json_loads(value, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, NULL);
    if (!parsed && errno != ENOMEM) parsed = json_string(value);
    if (!parsed) return INVALID_UNLESS_NO_MEMORY("the value for \"%s\" is not UTF-8", key);
    *changed = with_value(root, key, parsed, 0);
    json_decref(parsed);
    return *changed ? THRONG_OK
                    : INVALID_UNLESS_NO_MEMORY("%s has no place \"%s\" to set", source, key);
}
