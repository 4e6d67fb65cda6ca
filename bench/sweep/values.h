/* Between the values of a study and their text on a command line. */
#ifndef THRONG_BENCH_SWEEP_VALUES_H
#define THRONG_BENCH_SWEEP_VALUES_H

#include <jansson.h>

/* As --set takes it, on one line, with no more digits than it needs. From malloc. */
char *setting_text(const json_t *value);

/* JSON, or else a string. NULL if it is not UTF-8. */
json_t *parse_value(const char *text, size_t length);

/* The axis for what follows the = of --grid. */
json_t *parse_values(const char *text);

#endif
