/* A world's or a planner's obstacles, as the host keeps them: in double precision and world
 * coordinates. */
#ifndef THRONG_ENGINE_OBSTACLES_OBSTACLES_H
#define THRONG_ENGINE_OBSTACLES_OBSTACLES_H

#include <throng/obstacles.h>

#include "kernels/obstacles/shape.h"

typedef struct {
    double x, y;
} point;

typedef struct {
    throng_obstacle_id id;
    point *vertices; /* counter-clockwise from the lowest x; two for a wall; NULL for a solid */
    size_t count;
    throng_solid_def solid;
    bool removed;
    point low, high; /* as seen from above */
} obstacle;

typedef struct {
    obstacle *items; /* by id */
    size_t count, capacity;
    throng_obstacle_id next_id;
    throng_obstacle_id first_fresh; /* those from here on were added since the last survey */
    float range;                    /* the furthest that any agent has looked for edges */
    bool stale;                     /* their index must be built again */
} obstacle_set;

void throng_obstacles_free(obstacle_set *set);

/* All or none. One of the two arrays is NULL. */
throng_status throng_add_to_set(obstacle_set *set, const throng_obstacle_def *polygons,
                                const throng_solid_def *solids, size_t count);
/* Takes back the last additions, and their ids. */
void throng_truncate_set(obstacle_set *set, size_t count);

/* NULL if there is none. */
obstacle *throng_find_obstacle(const obstacle_set *set, throng_obstacle_id id);
throng_status throng_check_obstacle_ids(const obstacle_set *set, const throng_obstacle_id *ids,
                                        size_t count);
/* For ids that are checked. */
void throng_remove_from_set(obstacle_set *set, const throng_obstacle_id *ids, size_t count);

/* Checks a polygon and brings it to its one normal form, so that the winding, the first vertex and
 * repeated vertices cannot change a result. */
throng_status throng_make_polygon(const throng_obstacle_def *def, obstacle *made);

throng_status throng_make_solid(const throng_solid_def *def, obstacle *made);
/* The squared distance to its box, without its radius. */
double throng_square_to_core(const throng_solid_def *solid, const double *position, int axes);
bool throng_solid_holds(const throng_solid_def *solid, const double *position);

/* A sphere or box as kernels see it, and its leaf for a tree. */
void throng_describe_solid(const obstacle_set *set, const double *origin, size_t number,
                           solid_record *record, tree_node *leaf);

/* The buffer in which kernels find spheres and boxes. Release it with free(). */
throng_status throng_pack_solids(const obstacle_set *set, const double *origin,
                                 obstacle_shape *shape, void **buffer, size_t *bytes);

/* For a counter-clockwise polygon. */
throng_status throng_check_crossings(const obstacle *polygon);

/* Positive if a, b, c turn counter-clockwise. */
static inline double turn_of(point a, point b, point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* A point with its place in some list, for sweeps along x. */
typedef struct {
    point at;
    size_t index;
} indexed_point;

void throng_sort_by_x(indexed_point *points, size_t count);

/* For shapes within a box, whose widths and heights sum to `extents`: whether fewer of them overlap
 * along y than along x. */
static inline bool sweeps_along_y(point extents, point low, point high) {
    return extents.y * (high.x - low.x) < extents.x * (high.y - low.y);
}

/* The point with the sweep's axis as its x. */
static inline point swept(point p, bool along_y) { return along_y ? (point){p.y, p.x} : p; }

typedef struct {
    const double *first; /* x, y and z */
    size_t count;
    size_t stride; /* in bytes */
} point_array;

/* Finds the first point that is inside one of the obstacles or on its outline. `holder` is NULL if
 * there is none. */
throng_status throng_find_enclosed(const obstacle *obstacles, size_t count, point_array points,
                                   size_t *index, const obstacle **holder);
throng_status throng_fail_enclosed(uint64_t agent, const double *position, const obstacle *holder);

/* No edge up to this many metres is divided. */
#define SHORT_EDGE 256.0

typedef struct {
    edge_record *records;
    size_t count, capacity;
} edge_list;

/* Free `records` afterwards, also on failure. */
throng_status throng_list_edges(const throng_world *world, edge_list *list);

/* At most the distance to the segment. */
double throng_distance_from_origin(point a, point b);

/* Long outlines get longer pieces rather than more than this many extra ones. */
enum { SPARE_PIECES = 1 << 22 };

/* Lays out the pieces' midpoints, records and hash from `line` on, and returns the line after them.
 * Queries read nothing from the hash's `tallies` on. */
uint32_t throng_lay_out_pieces(obstacle_shape *shape, size_t count, double piece_length,
                               size_t record_bytes, uint32_t line);
/* Fills those parts of a zeroed buffer. */
void throng_sort_pieces(const obstacle_shape *shape, float *buffer, const float *x, const float *y,
                        const void *records, size_t record_bytes);

/* The most edges, or spheres and boxes. */
enum { MOST_OBSTACLE_PARTS = 1 << 26 };

/* Builds the buffer in which kernels find obstacles, by one of the other two. */
throng_status throng_index_obstacles(throng_world *world);
throng_status throng_index_edges(throng_world *world, obstacle_shape *shape);
throng_status throng_index_solids(throng_world *world, obstacle_shape *shape);

#endif
