/* Running the throng command, and reading what it printed. */
#ifndef THRONG_TESTS_BENCH_LAUNCH_H
#define THRONG_TESTS_BENCH_LAUNCH_H

#include <jansson.h>
#include <sys/types.h>

#include "tests/support/support.h"

/* Of the last command that finished. `printed` is NULL unless `out` is JSON. */
extern char *out, *err;
extern json_t *printed;

/* The arguments end with NULL. finish() returns the exit status, or -1 after a signal. */
pid_t start(const char *const *arguments);
/* As the last arguments of another program, whose path comes first in `launcher`. */
pid_t start_under(const char *const *launcher, const char *const *arguments);
int finish(pid_t child);
#define THRONG(...) finish(start((const char *[]){__VA_ARGS__, NULL}))

/* A warning comes once the input is checked and Ctrl-C is caught. */
void await_warning(void);

/* There was no output, and one line on stderr with this text. */
bool only_complained(const char *cause);

/* NaN and "" for what is missing or null. */
double number(const json_t *object, const char *key);
const char *text_in(const json_t *object, const char *key);

/* These look in `printed`. */
const char *text(const char *key);
const json_t *item(const char *list, int index);
int length_of(const char *list);

#endif
