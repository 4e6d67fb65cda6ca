/* A scenario's "kernels". */
#ifndef THRONG_ENGINE_SCENARIO_KERNEL_FILES_H
#define THRONG_ENGINE_SCENARIO_KERNEL_FILES_H

#include "engine/scenario/scenario.h"

/* The scenario's algorithms: those that a program has added, and then its kernels. */
typedef struct {
    custom_list list;
    struct {
        char *path, *text;
        throng_constant *parameters;
        const char *channels[NOTE_WORDS];
    } owned[MOST_CUSTOM_ALGORITHMS + 1];
} kernel_set;

/* Free the set after a failure too. */
throng_status throng_read_kernels(const throng_scenario *scenario, kernel_set *set);
void throng_free_kernels(kernel_set *set);

/* The "file" of one entry, or NULL. */
const char *throng_kernel_file(const json_t *entry);

#endif
