/* Typed reads from a JSON object. A missing key leaves the result as it is. A message names the
 * key; callers put the place before it. */
#ifndef THRONG_ENGINE_SCENARIO_FIELDS_H
#define THRONG_ENGINE_SCENARIO_FIELDS_H

#include <jansson.h>

#include "engine/world/parameters.h"

#define ANGLE_RANGE ((value_range){-1e6, 1e6, false})

throng_status throng_check_keys(json_t *object, const char *const *known, size_t count);
throng_status throng_read_number(const json_t *object, const char *key, value_range range,
                                 double *number);
/* The same, but "auto" gives THRONG_AUTO. */
throng_status throng_read_number_or_auto(const json_t *object, const char *key, value_range range,
                                         double *number);
throng_status throng_read_seed(const json_t *object, uint64_t *seed);
throng_status throng_read_flag(const json_t *object, const char *key, bool *flag);
throng_status throng_read_text(const json_t *object, const char *key, const char **text);

/* `value` is the vector itself, or NULL. */
throng_status throng_read_vector(const json_t *value, const char *name, int dimensions,
                                 double *vector);

/* The same by its key. In the plane it may have a z of 0, so that one list serves both. */
throng_status throng_read_point(const json_t *object, const char *key, int dimensions,
                                double *point);

/* As throng_unknown_name, for names that the scenario defines: it may have none. */
throng_status throng_unknown_word(const char *kind, const char *name, const char *const *known,
                                  size_t count);

/* Fails with "<name> must be <expected>, not <what it is>". */
throng_status throng_wrong_type(const char *name, const char *expected, const json_t *value);

#endif
