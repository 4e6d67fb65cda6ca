/* Takes the place of the OpenCL files in a build without OpenCL. */
#include <throng/catalog.h>

#include "engine/backend/backend.h"
#include "engine/support/error.h"

static throng_status absent(void) {
    return FAIL(THRONG_ERROR_UNAVAILABLE,
                "the opencl back end is not in this build: install ocl-icd-opencl-dev and rebuild");
}

throng_status throng_opencl_backend_create(const throng_backend_def *, backend **) {
    return absent();
}

bool throng_get_device(int, throng_device *) { return false; }

throng_status throng_probe_device(int, bool *exact) {
    if (exact) *exact = false;
    return absent();
}
