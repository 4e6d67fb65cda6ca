/* A YAML file as a JSON tree, with libyaml. Plain scalars that are numbers become numbers. */
#include <stdlib.h>
#include <yaml.h>

#include "engine/problem/problem.h"
#include "engine/scenario/text_file.h"
#include "engine/support/c_locale.h"

enum { DEEPEST = 32, MOST_VALUES = 1 << 22, LARGEST_YAML = 64 << 20 };

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    size_t values;
} yaml_reader;

static throng_status next_event(yaml_reader *r) {
    yaml_event_delete(&r->event);
    if (yaml_parser_parse(&r->parser, &r->event)) return THRONG_OK;
    r->event.start_mark = r->parser.problem_mark;
    return r->parser.problem ? INVALID("not valid YAML: %s", r->parser.problem) : OUT_OF_MEMORY();
}

static json_t *scalar_of(const yaml_reader *r) {
    const char *text = (const char *)r->event.data.scalar.value;
    char *end;
    const double number = strtod(text, &end);
    const bool plain = r->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    return plain && end != text && !*end && isfinite(number) ? json_real(number)
                                                             : json_string(text);
}

static throng_status read_node(yaml_reader *r, int depth, json_t **node);

static throng_status read_entry(yaml_reader *r, int depth, json_t *parent) {
    char key[64] = "";
    if (json_is_object(parent)) {
        if (r->event.type != YAML_SCALAR_EVENT) return INVALID("a key must be a name");
        snprintf(key, sizeof key, "%s", (const char *)r->event.data.scalar.value);
        if (json_object_get(parent, key)) return INVALID("the key \"%s\" appears twice", key);
        THRONG_TRY(next_event(r));
    }
    json_t *child = NULL;
    const throng_status status = read_node(r, depth + 1, &child);
    const int failed = json_is_object(parent) ? json_object_set_new_nocheck(parent, key, child)
                                              : json_array_append_new(parent, child);
    return status == THRONG_OK && failed ? OUT_OF_MEMORY() : status;
}

/* The current event begins it. */
static throng_status read_node(yaml_reader *r, int depth, json_t **node) {
    const yaml_event_type_t type = r->event.type;
    if (depth > DEEPEST || ++r->values > MOST_VALUES)
        return INVALID("it has over %d levels, or over %d values", DEEPEST, MOST_VALUES);
    if (type == YAML_SCALAR_EVENT) return (*node = scalar_of(r)) ? THRONG_OK : OUT_OF_MEMORY();
    if (type != YAML_MAPPING_START_EVENT && type != YAML_SEQUENCE_START_EVENT)
        return INVALID(type == YAML_ALIAS_EVENT ? "aliases are not read; write the value out"
                                                : "it is empty");
    if (!(*node = type == YAML_MAPPING_START_EVENT ? json_object() : json_array()))
        return OUT_OF_MEMORY();
    for (;;) {
        THRONG_TRY(next_event(r));
        if (r->event.type == YAML_MAPPING_END_EVENT || r->event.type == YAML_SEQUENCE_END_EVENT)
            return THRONG_OK;
        THRONG_TRY(read_entry(r, depth, *node));
    }
}

static throng_status read_document(yaml_reader *r, json_t **root) {
    /* Past the starts of the stream and of the document. */
    for (int i = 0; i < 3; ++i) THRONG_TRY(next_event(r));
    THRONG_TRY(read_node(r, 0, root));
    for (int i = 0; i < 2; ++i) THRONG_TRY(next_event(r));
    return r->event.type == YAML_STREAM_END_EVENT ? THRONG_OK : INVALID("it has a second document");
}

throng_status throng_load_yaml(const char *path, json_t **root) {
    IN_C_LOCALE;
    text_file file;
    *root = NULL;
    THRONG_TRY(throng_open_text(path, LARGEST_YAML, &file));
    yaml_reader r = {0};
    throng_status status = yaml_parser_initialize(&r.parser) ? THRONG_OK : OUT_OF_MEMORY();
    if (status == THRONG_OK) {
        yaml_parser_set_input_file(&r.parser, file.stream);
        status = read_document(&r, root);
        if (status != THRONG_OK)
            throng_set_error("%s:%zu: %s", path, r.event.start_mark.line + 1, throng_last_error());
        yaml_event_delete(&r.event);
        yaml_parser_delete(&r.parser);
    }
    return throng_close_text(&file, status);
}
