/* The algorithms of kernels/avoidance/table.h by name, and their parameters. */
#ifndef THRONG_ENGINE_WORLD_ALGORITHMS_H
#define THRONG_ENGINE_WORLD_ALGORITHMS_H

#include <throng/world.h>

#include "engine/custom/customs.h"

/* In both, `customs` may be NULL. */
const char *throng_algorithm_name(const custom_list *customs, int algorithm);

/* Fails for an unknown name, or for an algorithm that has no form in that many dimensions. */
throng_status throng_find_algorithm(const custom_list *customs, const char *name, int dimensions,
                                    int *algorithm);

void throng_default_tuning(float tuning[TUNING_COUNT]);

#endif
