/* Quickselect. */
#ifndef THRONG_ENGINE_SUPPORT_SELECTION_H
#define THRONG_ENGINE_SUPPORT_SELECTION_H

#include <stddef.h>

/* The value that sorting would put at `nth`. It reorders them. */
double throng_nth_least(double *values, size_t count, size_t nth);

#endif
