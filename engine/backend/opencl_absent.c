/* Takes the place of the OpenCL files in a build without OpenCL. */
#include <throng/catalog.h>

#include "engine/backend/backend.h"
#include "engine/support/error.h"

static throng_status absent(void) {
    return FAIL(THRONG_ERROR_UNAVAILABLE,
                "the opencl back end is not in this build: install ocl-icd-opencl-dev and rebuild");
}

throng_status throng_opencl_backend_create(const throng_backend_def *def, backend **created) {
    (void)def, (void)created;
    return absent();
}

bool throng_get_device(int index, throng_device *device) {
    (void)index, (void)device;
    return false;
}

throng_status throng_probe_device(int index, bool *exact) {
    (void)index;
    if (exact) *exact = false;
    return absent();
}
