#include "bench/sweep/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool reads_back(const char *text, const json_t *value) {
    json_t *read = text ? json_loads(text, JSON_DECODE_ANY, NULL) : NULL;
    const bool same = read ? json_equal(read, value) : json_is_string(value);
    json_decref(read);
    return same;
}

char *setting_text(const json_t *value) {
    const char *word = json_string_value(value);
    bool is_plain = word && reads_back(word, value);
    for (const char *c = word; c && *c; ++c) is_plain &= (unsigned char)*c >= ' ';
    if (is_plain) return strdup(word);

    const double number = json_real_value(value);
    char *text;
    if (json_is_real(value) && number == floor(number) && fabs(number) < 1e15)
        return asprintf(&text, "%.0f", number) < 0 ? NULL : text;
    text = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(15));
    if (reads_back(text, value)) return text;
    free(text);
    return json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT);
}

json_t *parse_value(const char *text, size_t length) {
    json_t *value = json_loadb(text, length, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, NULL);
    return value ? value : json_stringn(text, length);
}

json_t *parse_values(const char *text) {
    json_t *bracketed = json_sprintf("[%s]", text);
    json_t *list = bracketed ? json_loads(json_string_value(bracketed), 0, NULL) : NULL;
    json_decref(bracketed);
    if (list) return list;
    if (!strcmp(text, "cores") || !strcmp(text, "available") || !strcmp(text, "all"))
        return json_string(text);
    list = json_array();
    for (size_t length;; text += length + 1) {
        length = strcspn(text, ",");
        if (json_array_append_new(list, parse_value(text, length)) != 0) json_array_clear(list);
        if (!text[length] || !json_array_size(list)) return list;
    }
}
