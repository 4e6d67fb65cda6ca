/* Stands in for stl.c in a build without Assimp. */
#include "engine/bodies/bodies.h"
#include "engine/support/error.h"

throng_status throng_read_stl(const char *path, float **triangles, size_t *count) {
    *triangles = NULL;
    *count = 0;
    return FAIL(THRONG_ERROR_UNAVAILABLE,
                "%s: this build cannot read meshes; install libassimp-dev and build again", path);
}
