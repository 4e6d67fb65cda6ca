/* The JSON documents behind scenarios and planning problems. */
#ifndef THRONG_ENGINE_SCENARIO_DOCUMENT_H
#define THRONG_ENGINE_SCENARIO_DOCUMENT_H

#include <errno.h>
#include <jansson.h>

#include "engine/support/error.h"

/* Whether a source that names no file was rather meant as the name of something built in. */
bool throng_is_bare_name(const char *source);

/* `bulk_advice` follows the message if the file is too large. Release `root` also on failure. */
throng_status throng_load_json(const char *path, const char *bulk_advice, json_t **root);

/* A planning config's keys have spaces, for which a shell's user may type underscores. From malloc,
 * or NULL. */
char *throng_spaced_key(const char *key);

/* A copy of the document with a dotted key set. The value is JSON, or else a string. */
throng_status throng_with_setting(json_t *root, const char *source, const char *key,
                                  const char *value, json_t **changed);

/* As json_dumps and json_copy, which would leave out what they have no memory for. */
char *throng_json_text(const json_t *value, size_t flags);
json_t *throng_shallow_copy(json_t *node);

/* For a call of Jansson that failed, before which errno was cleared. */
throng_status throng_bad_json(const char *source, const json_error_t *error);
#define INVALID_UNLESS_NO_MEMORY(...) (errno == ENOMEM ? OUT_OF_MEMORY() : INVALID(__VA_ARGS__))

/* Puts a place before the message of a failure. */
static inline throng_status throng_within(const char *place, throng_status status) {
    return status == THRONG_OK ? status : FAIL(status, "%s: %s", place, throng_last_error());
}

#endif
