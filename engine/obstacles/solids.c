/* Spheres and boxes: checking them, and building their buffer of kernels/obstacles/shape.h. */
#include <stdlib.h>

#include "engine/obstacles/tree.h"
#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/world/parameters.h"
#include "engine/world/world.h"

throng_status throng_make_solid(const throng_solid_def *def, obstacle *made) {
    THRONG_TRY(throng_check_vector("a coordinate", def->min, 3, MOST_COORDINATE));
    THRONG_TRY(throng_check_vector("a coordinate", def->max, 3, MOST_COORDINATE));
    THRONG_TRY(throng_check_value("radius", def->radius, (value_range){0, 1e6, false}));
    for (int axis = 0; axis < 3; ++axis)
        if (def->min[axis] > def->max[axis])
            return INVALID("its min is above its max along %c: %g and %g", 'x' + axis,
                           def->min[axis], def->max[axis]);
    *made = (obstacle){.solid = *def,
                       .low = {def->min[0] - def->radius, def->min[1] - def->radius},
                       .high = {def->max[0] + def->radius, def->max[1] + def->radius}};
    return THRONG_OK;
}

double throng_square_to_core(const throng_solid_def *solid, const double *position, int axes) {
    double square = 0;
    for (int axis = 0; axis < axes; ++axis) {
        const double nearest = fmin(fmax(position[axis], solid->min[axis]), solid->max[axis]);
        square += (nearest - position[axis]) * (nearest - position[axis]);
    }
    return square;
}

bool throng_solid_holds(const throng_solid_def *solid, const double *position) {
    return throng_square_to_core(solid, position, 3) <= solid->radius * solid->radius;
}

void throng_describe_solid(const obstacle_set *set, const double *origin, size_t number,
                           solid_record *record, tree_node *leaf) {
    const throng_solid_def *solid = &set->items[number].solid;
    *record = (solid_record){.radius = (float)solid->radius};
    *leaf = (tree_node){.item = (int)number};
    for (int axis = 0; axis < 3; ++axis) {
        record->low[axis] = (float)(solid->min[axis] - origin[axis]);
        record->high[axis] = (float)(solid->max[axis] - origin[axis]);
        const float reach = record->radius * 1.00001f;
        leaf->low[axis] = nextafterf(record->low[axis] - reach, -INFINITY);
        leaf->high[axis] = nextafterf(record->high[axis] + reach, INFINITY);
    }
}

throng_status throng_pack_solids(const obstacle_set *set, const double *origin,
                                 obstacle_shape *shape, void **buffer, size_t *bytes) {
    const size_t count = set->count;
    if (count > MOST_OBSTACLE_PARTS)
        return INVALID("there are more than %d spheres and boxes", MOST_OBSTACLE_PARTS);
    shape->count = (int)count;
    shape->most_in_range = LESSER(shape->count, MOST_SOLIDS_SEEN);
    shape->tree = throng_lines_for(count * sizeof(solid_record) / sizeof(word));
    *bytes = shape->tree * LINE_BYTES + 2 * count * sizeof(tree_node);

    THRONG_TRY(throng_allocate(*bytes + count * sizeof(tree_node), buffer));
    tree_node *tree = (tree_node *)((char *)*buffer + shape->tree * LINE_BYTES);
    tree_node *leaves = tree + 2 * count;
    for (size_t i = 0; i < count; ++i)
        throng_describe_solid(set, origin, i, (solid_record *)*buffer + i, leaves + i);
    throng_build_tree(leaves, count, tree);
    return THRONG_OK;
}

throng_status throng_index_solids(throng_world *world, obstacle_shape *shape) {
    void *buffer;
    size_t bytes;
    THRONG_TRY(throng_pack_solids(&world->obstacles, world->origin, shape, &buffer, &bytes));
    const throng_status status = throng_store_upload(world, BUFFER_OBSTACLES, buffer, bytes);
    free(buffer);
    return status;
}
