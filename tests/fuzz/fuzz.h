/* Fuzzing the readers with libFuzzer. An input is saved as a file, in a working directory that has
 * the examples which it may name, and is then used as the command would use it. */
#ifndef THRONG_TESTS_FUZZ_FUZZ_H
#define THRONG_TESTS_FUZZ_FUZZ_H

#include <throng/throng.h>

/* Each opens a file, and if that is accepted, does a little work with it. */
void try_scenario(const char *source);
void try_problem(const char *source);
void try_rules(const char *path);
void try_soccer(const char *path);
void try_study(const char *path);
/* The file has a manifest on its first line, and then rows of a journal without their checksums. */
void try_sweep(const char *path);

void save(const char *path, const void *bytes, size_t size);

#endif
