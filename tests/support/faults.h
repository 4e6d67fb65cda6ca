/* Failures on purpose. The linker routes the library's allocations and OpenCL calls through
 * wrappers that count them, and fail the chosen one. */
#ifndef THRONG_TESTS_SUPPORT_FAULTS_H
#define THRONG_TESTS_SUPPORT_FAULTS_H

#include "tests/support/support.h"

typedef enum { ALLOCATION, DEVICE_CALL } fault_kind;

long calls_so_far(fault_kind kind);
/* For a wrapper: counts a call, and says whether it is to fail. */
bool must_fail(fault_kind kind);

/* What a job has found, and how it ended. */
typedef struct {
    uint64_t digest;
    bool broke_down;
} job_result;

/* Runs the job once as it is, and then with the n-th call failing, for every n. Each run must give
 * the first one's digest, or else have broken down. */
typedef void job(const void *input, const throng_backend_def *where, job_result *result);
void fail_each_call(fault_kind kind, job *run, const void *input, const throng_backend_def *where);

/* In a job: a call that fails is made again, and must then succeed or say that it broke down. */
#define PERSIST(call)                                                                              \
    if (!result->broke_down && may_retry(call, #call)) result->broke_down = broke_down(call, #call)
bool may_retry(throng_status status, const char *call);
bool broke_down(throng_status status, const char *call);

/* The OpenCL objects that the library holds. */
long device_objects(void);
/* From now on, each program is built once. All must have the same options as the first time. */
void share_device_programs(void);

#endif
