/* Reading STL files, text or binary, with Assimp. */
#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <stdlib.h>

#include "engine/bodies/bodies.h"
#include "engine/scenario/text_file.h"
#include "engine/support/error.h"
#include "engine/support/system.h"

enum { LARGEST_STL = 1 << 28, SCENE_BYTES_PER_BYTE = 8 };

static throng_status copy_triangles(const struct aiScene *scene, float **triangles, size_t *count) {
    size_t faces = 0;
    for (unsigned m = 0; m < scene->mNumMeshes; ++m) faces += scene->mMeshes[m]->mNumFaces;
    float *corner = *triangles = calloc(faces + 1, 9 * sizeof *corner);
    if (!corner) return OUT_OF_MEMORY();
    for (unsigned m = 0; m < scene->mNumMeshes; ++m) {
        const struct aiMesh *part = scene->mMeshes[m];
        for (const struct aiFace *face = part->mFaces; face < part->mFaces + part->mNumFaces;
             ++face) {
            for (unsigned i = 0; i < 3; ++i) {
                const struct aiVector3D *vertex = part->mVertices + face->mIndices[i];
                *corner++ = vertex->x, *corner++ = vertex->y, *corner++ = vertex->z;
            }
        }
    }
    *count = faces;
    return THRONG_OK;
}

/* From memory, so that the file is taken for nothing but STL, and leads to no other. */
throng_status throng_read_stl(const char *path, float **triangles, size_t *count) {
    char *bytes;
    size_t size;
    THRONG_TRY(throng_read_whole(path, LARGEST_STL, &bytes, &size));
    throng_status status =
        size ? throng_check_memory(size * SCENE_BYTES_PER_BYTE) : INVALID("%s is empty", path);
    const struct aiScene *scene =
        status == THRONG_OK ? aiImportFileFromMemory(bytes, (unsigned)size, 0, "stl") : NULL;
    if (status == THRONG_OK)
        status = scene ? copy_triangles(scene, triangles, count)
                       : INVALID("%s is not a whole STL file: %s", path, aiGetErrorString());
    aiReleaseImport(scene);
    free(bytes);
    return status;
}
