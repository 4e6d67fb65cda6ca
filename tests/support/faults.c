#include "tests/support/faults.h"

#include <errno.h>
#include <jansson.h>
#include <stdarg.h>
#include <stdatomic.h>

static atomic_long calls[2], doomed[2];
static fault_kind failing;
static long nth;
static const char *struck; /* the call that met the fault */

long calls_so_far(fault_kind kind) { return calls[kind]; }

bool must_fail(fault_kind kind) {
    if (++calls[kind] != doomed[kind]) return false;
    errno = ENOMEM;
    return true;
}

#define FALLIBLE(type, name, parameters, arguments, failure)                                       \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters {                                                                \
        return must_fail(ALLOCATION) ? failure : __real_##name arguments;                          \
    }
FALLIBLE(void *, malloc, (size_t size), (size), NULL)
FALLIBLE(void *, calloc, (size_t count, size_t size), (count, size), NULL)
FALLIBLE(void *, reallocarray, (void *old, size_t count, size_t size), (old, count, size), NULL)
FALLIBLE(int, posix_memalign, (void **memory, size_t alignment, size_t size),
         (memory, alignment, size), ENOMEM)
FALLIBLE(char *, strdup, (const char *text), (text), NULL)
FALLIBLE(void *, tsearch, (const void *key, void **root, void *compare), (key, root, compare), NULL)
FALLIBLE(FILE *, fopencookie, (void *cookie, const char *mode, cookie_io_functions_t functions),
         (cookie, mode, functions), NULL)

[[gnu::format(printf, 2, 3)]] int __wrap_asprintf(char **text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = must_fail(ALLOCATION) ? -1 : vasprintf(text, format, arguments);
    va_end(arguments);
    return length;
}

/* Jansson 2.14 does not check the growth of its buffers, whose sizes are powers of two. */
static void *allocate_for_json(size_t size) {
    return size & (size - 1) ? __wrap_malloc(size) : __real_malloc(size);
}

bool may_retry(throng_status status, const char *call) {
    if (!struck && doomed[failing] && calls[failing] >= doomed[failing]) struck = call;
    if (status == THRONG_OK) return false;
    cr_assert(struck && (status == THRONG_ERROR_OUT_OF_MEMORY || status == THRONG_ERROR_BREAKDOWN),
              "fault %ld, %s: status %d, %s", nth, call, status, throng_last_error());
    return true;
}

bool broke_down(throng_status status, const char *call) {
    if (status == THRONG_OK) return false;
    cr_assert_eq(status, THRONG_ERROR_BREAKDOWN, "fault %ld, %s again: %s", nth, call,
                 throng_last_error());
    return true;
}

void fail_each_call(fault_kind kind, job *run, const void *input, const throng_backend_def *where) {
    if (kind == ALLOCATION) json_set_alloc_funcs(allocate_for_json, free);
    failing = kind, nth = 0, struck = NULL;
    job_result clean = {0};
    run(input, where, &clean);
    cr_assert(clean.digest && !clean.broke_down);
    for (bool reached = true; reached;) {
        job_result result = {0};
        struck = NULL;
        doomed[kind] = calls[kind] + ++nth;
        run(input, where, &result);
        reached = calls[kind] >= doomed[kind];
        doomed[kind] = 0;
        if (!result.broke_down && result.digest != clean.digest)
            cr_expect_fail("fault %ld, in %s, changed the result", nth, struck);
        if (device_objects()) cr_assert_fail("fault %ld left OpenCL objects", nth);
    }
    cr_expect_gt(nth, 5);
    cr_log_info("%ld faults", nth - 1);
}
