/* Results of calls that can fail. */
#ifndef THRONG_STATUS_H
#define THRONG_STATUS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    THRONG_OK,
    THRONG_ERROR_INVALID_ARGUMENT, /* bad input, in a call or in a file */
    THRONG_ERROR_OUT_OF_MEMORY,
    THRONG_ERROR_FILE,        /* a file cannot be read */
    THRONG_ERROR_UNAVAILABLE, /* the back end or device that was asked for is missing */
    THRONG_ERROR_BREAKDOWN /* a device failed, or a step could not be completed; the world can only
                              be destroyed */
} throng_status;

const char *throng_status_string(throng_status status);

/* The cause of the calling thread's last failure. Valid until its next call into the library. */
const char *throng_last_error(void);

#ifdef __cplusplus
}
#endif

#endif
