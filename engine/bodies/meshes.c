/* Meshes, scaled to a radius of 1 about the middle of their bounds. */
#include <stdlib.h>

#include "engine/obstacles/tree.h"
#include "engine/scenario/text_file.h"
#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/world/world.h"

enum { TRIANGLE_WORDS = 9, NODE_WORDS = sizeof(tree_node) / sizeof(word) };

static void bound_corners(const float *corners, size_t count, tree_node *bounds) {
    for (int axis = 0; axis < AXES; ++axis) {
        bounds->low[axis] = bounds->high[axis] = corners[axis];
        for (size_t i = 1; i < count; ++i) {
            bounds->low[axis] = fminf(bounds->low[axis], corners[AXES * i + (size_t)axis]);
            bounds->high[axis] = fmaxf(bounds->high[axis], corners[AXES * i + (size_t)axis]);
        }
    }
}

static throng_status normalize(mesh *read) {
    float *values = read->triangles;
    const size_t count = TRIANGLE_WORDS * read->count;
    for (size_t i = 0; i < count; ++i)
        if (!isfinite(values[i]))
            return INVALID("%s: triangle %zu is not finite", read->path, i / TRIANGLE_WORDS + 1);
    tree_node bounds;
    bound_corners(values, count / AXES, &bounds);
    double middle[AXES], furthest = 0;
    for (int axis = 0; axis < AXES; ++axis)
        middle[axis] = ((double)bounds.low[axis] + bounds.high[axis]) / 2;
    for (const float *v = values; v < values + count; v += AXES) {
        const double distance =
            sqrt(pow(v[0] - middle[0], 2) + pow(v[1] - middle[1], 2) + pow(v[2] - middle[2], 2));
        furthest = fmax(furthest, distance);
    }
    if (furthest == 0) return INVALID("%s has no triangle of any size", read->path);
    for (size_t i = 0; i < count; ++i)
        values[i] = (float)((values[i] - middle[i % AXES]) / furthest);
    return THRONG_OK;
}

throng_status throng_take_mesh(throng_world *world, const char *path, int *number) {
    mesh_set *set = &world->meshes;
    *number = 0;
    if (!path) return THRONG_OK;
    THRONG_TRY(throng_grow(&set->items, &set->capacity, set->count + 1, sizeof *set->items));
    mesh read = {0};
    THRONG_TRY(throng_path_beside(set->beside ? set->beside : "", path, &read.path));
    for (size_t i = 0; i < set->count && !*number; ++i)
        if (!strcmp(set->items[i].path, read.path)) *number = (int)i + 1;
    throng_status status =
        *number ? THRONG_OK : throng_read_stl(read.path, &read.triangles, &read.count);
    if (status == THRONG_OK && !*number) status = normalize(&read);
    if (status != THRONG_OK || *number) {
        free(read.path);
        free(read.triangles);
        return status;
    }
    set->items[set->count++] = read;
    set->stale = true;
    *number = (int)set->count;
    return THRONG_OK;
}

static throng_status pack_mesh(const mesh *source, const mesh_record *record, float *buffer) {
    tree_node *leaves = calloc(source->count, sizeof *leaves);
    if (!leaves) return OUT_OF_MEMORY();
    for (size_t i = 0; i < source->count; ++i) {
        bound_corners(source->triangles + TRIANGLE_WORDS * i, 3, leaves + i);
        leaves[i].item = (int)i;
    }
    throng_build_tree(leaves, source->count, (tree_node *)(buffer + record->tree));
    memcpy(buffer + record->triangles, source->triangles,
           source->count * TRIANGLE_WORDS * sizeof(float));
    free(leaves);
    return THRONG_OK;
}

throng_status throng_upload_meshes(throng_world *world) {
    mesh_set *set = &world->meshes;
    if (!set->stale) return THRONG_OK;
    const size_t head = set->count * sizeof(mesh_record) / sizeof(word);
    size_t words = head;
    for (size_t i = 0; i < set->count; ++i)
        words += set->items[i].count * (2 * NODE_WORDS + TRIANGLE_WORDS);
    if (words > INT32_MAX) return INVALID("the meshes have too many triangles in all");
    void *buffer;
    THRONG_TRY(throng_allocate(words * sizeof(word), &buffer));
    throng_status status = THRONG_OK;
    for (size_t i = 0, next = head; i < set->count && status == THRONG_OK; ++i) {
        mesh_record *record = (mesh_record *)buffer + i;
        *record = (mesh_record){(int)next, (int)(next + set->items[i].count * 2 * NODE_WORDS)};
        next = (size_t)record->triangles + set->items[i].count * TRIANGLE_WORDS;
        status = pack_mesh(set->items + i, record, buffer);
    }
    if (status == THRONG_OK)
        status = throng_store_upload(world, BUFFER_MESHES, buffer, words * sizeof(word));
    free(buffer);
    set->stale = status != THRONG_OK;
    return status;
}

void throng_free_meshes(mesh_set *set) {
    for (size_t i = 0; i < set->count; ++i) {
        free(set->items[i].path);
        free(set->items[i].triangles);
    }
    free(set->items);
}

throng_status throng_world_get_mesh(throng_world *world, throng_body body, const float **triangles,
                                    size_t *count) {
    REQUIRE(triangles);
    REQUIRE(count);
    size_t place;
    THRONG_TRY(throng_find_body(world, body, &place));
    THRONG_TRY(throng_store_open(world, COLUMN_BIT(COLUMN_KIT), false));
    const int number = body.kind == THRONG_AGENT
                           ? throng_kit_at(world, place)->words[KIT_mesh].whole
                       : body.kind == THRONG_OBJECT ? world->objects.items[place].mesh
                                                    : 0;
    *triangles = number ? world->meshes.items[number - 1].triangles : NULL;
    *count = number ? world->meshes.items[number - 1].count : 0;
    return THRONG_OK;
}
