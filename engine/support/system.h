/* What the library asks of the operating system. */
#ifndef THRONG_ENGINE_SUPPORT_SYSTEM_H
#define THRONG_ENGINE_SUPPORT_SYSTEM_H

#include <throng/status.h>

/* On a monotonic clock. */
double throng_seconds(void);

/* Fails if the machine cannot spare that much now. The system would promise it anyway, and kill
 * the process on first use. */
throng_status throng_check_memory(size_t bytes);

/* Aligned for any lane width, and not yet touched. Release it with free(). */
throng_status throng_reserve(size_t bytes, void **memory);

/* The same, but zeroed and so resident. */
throng_status throng_allocate(size_t bytes, void **memory);

/* Makes room for `needed` elements in an array from malloc, with growth to spare. */
throng_status throng_grow(void *array_pointer, size_t *capacity, size_t needed,
                          size_t element_size);

/* The same for an array that is always full, whose new elements are zeros. */
throng_status throng_grow_zeroed(void *array_pointer, size_t *count, size_t needed,
                                 size_t element_size);

#endif
