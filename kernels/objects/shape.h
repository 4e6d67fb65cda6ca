/* How objects and meshes lie in their buffers. Shared with the host. */
#ifndef THRONG_KERNELS_OBJECTS_SHAPE_H
#define THRONG_KERNELS_OBJECTS_SHAPE_H

#include "kernels/obstacles/shape.h"

/* Two quads. */
typedef struct {
    float at[3], radius;
    float attitude[4];
} object_pose;

/* The buffer has one for each object, and then a tree whose bounds hold both poses. Six quads. */
typedef struct {
    object_pose poses[2]; /* as the step begins and ends */
    float half_extents[3];
    int hit_box;
    float velocity[3];
    int mesh; /* as in a kit */
} object_record;

enum { OBJECT_QUADS = 6, OBJECT_BOX_QUAD = 4, OBJECT_VELOCITY_QUAD = 5 };

/* The buffer starts with one for each mesh. A mesh's furthest vertex is 1 from its origin. */
typedef struct {
    int tree, triangles; /* offsets in words; a triangle is three times x, y and z */
} mesh_record;

#endif
