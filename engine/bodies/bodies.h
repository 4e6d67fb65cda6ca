/* A world's objects, meshes and labels, and agents' attitudes. */
#ifndef THRONG_ENGINE_BODIES_BODIES_H
#define THRONG_ENGINE_BODIES_BODIES_H

#include <throng/bodies.h>

#include "engine/world/store.h"
#include "kernels/objects/shape.h"

#define ATTITUDE_BITS ((column_set)15 << COLUMN_ATTITUDE)

/* Those of ATTITUDE_BITS that are not always 0. */
static inline column_set attitude_columns(int dimensions) {
    return dimensions == 3 ? ATTITUDE_BITS : (column_set)9 << COLUMN_ATTITUDE;
}

static inline bool has_attitude(const double *attitude) {
    return attitude[0] != 0 || attitude[1] != 0 || attitude[2] != 0 || attitude[3] != 0;
}

/* It may be of any length, and all zeros. */
throng_status throng_check_attitude(const double *attitude, int dimensions);
/* All zeros become no turn. */
void throng_normalize_attitude(const double *attitude, double *unit);
/* Level, with its nose along the direction. */
void throng_face(const double *direction, double *attitude);

/* With the attitude columns open. */
void throng_read_attitude(const throng_world *world, size_t slot, double *attitude);
void throng_write_attitude(throng_world *world, size_t slot, const double *attitude);

#define POSE_COLUMNS (VECTOR_BITS(COLUMN_POSITION) | VECTOR_BITS(COLUMN_VELOCITY) | ATTITUDE_BITS)
throng_pose throng_pose_at(const throng_world *world, size_t slot);

/* Labels by the low half of an id. There is no memory for them until one is given. */
typedef struct {
    throng_label *items;
    size_t count;
    void *texts; /* a search tree of all that it has held, since callers may still point to them */
} label_list;

static inline bool has_label(const throng_label *label) {
    return label->name || label->color || label->symbol;
}

throng_status throng_set_label(label_list *list, size_t index, const throng_label *label);
void throng_drop_label(label_list *list, size_t index);
void throng_free_labels(label_list *list);

typedef struct {
    char *path;
    float *triangles;
    size_t count;
} mesh;

typedef struct {
    mesh *items;
    size_t count, capacity;
    const char *beside; /* a file, to whose folder paths are relative; NULL for the working one */
    bool stale;
} mesh_set;

/* Reads the file unless the world has it. `number` is as in a kit, and 0 for a NULL path. */
throng_status throng_take_mesh(throng_world *world, const char *path, int *number);
throng_status throng_upload_meshes(throng_world *world);
void throng_free_meshes(mesh_set *set);

/* The triangles as the file has them, from malloc. */
throng_status throng_read_stl(const char *path, float **triangles, size_t *count);

enum { MOST_OBJECTS = 1 << 24 };

typedef struct {
    throng_object_def def; /* with a path of its own, and no strings */
    int hit_box, mesh;
    int added; /* the step */
} scene_object;

typedef struct {
    scene_object *items;
    size_t count, capacity;
    tree_node *leaves;
    bool moves, has_boxes; /* any of them */
    bool stale;
    int placed;   /* the step for which the kernels have them */
    int surveyed; /* those from here on are fresh */
} object_set;

bool throng_object_moves(const throng_object_def *def);
throng_status throng_object_pose(const throng_world *world, size_t number, int step,
                                 throng_pose *pose);

/* Gives the kernels the objects' poses for the coming step. */
throng_status throng_place_objects(throng_world *world);
void throng_free_objects(object_set *set);

/* Gives an agent's slot, or else the body's number. */
throng_status throng_find_body(throng_world *world, throng_body body, size_t *place);

/* From a memory's or a pair record's id. */
throng_body throng_body_of(const throng_world *world, int id);

#endif
