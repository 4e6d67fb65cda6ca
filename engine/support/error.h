/* Reporting failures. */
#ifndef THRONG_ENGINE_SUPPORT_ERROR_H
#define THRONG_ENGINE_SUPPORT_ERROR_H

#include <throng/status.h>

/* Returns any failure to the caller. */
#define THRONG_TRY(call)                                                                           \
    do {                                                                                           \
        const throng_status tried = (call);                                                        \
        if (tried != THRONG_OK) return tried;                                                      \
    } while (0)

/* The arguments may include throng_last_error(), to put a place before a cause. */
[[gnu::format(printf, 1, 2)]] void throng_set_error(const char *format, ...);

/* These set the message and give the status. */
#define FAIL(status, ...) (throng_set_error(__VA_ARGS__), (status))
#define INVALID(...) FAIL(THRONG_ERROR_INVALID_ARGUMENT, __VA_ARGS__)
#define OUT_OF_MEMORY() FAIL(THRONG_ERROR_OUT_OF_MEMORY, "out of memory")

#define REQUIRE(pointer)                                                                           \
    do {                                                                                           \
        if (!(pointer)) return INVALID("%s: %s is NULL", __func__, #pointer);                      \
    } while (0)

/* Fails with "unknown <kind> ...", and the nearest of the known names, or all of them. */
throng_status throng_unknown_name(const char *kind, const char *name, const char *const *known,
                                  size_t count);

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
