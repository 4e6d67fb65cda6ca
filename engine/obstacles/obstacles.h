/* A world's obstacles, as the host keeps them: in double precision and world coordinates. */
#ifndef THRONG_ENGINE_OBSTACLES_OBSTACLES_H
#define THRONG_ENGINE_OBSTACLES_OBSTACLES_H

#include <throng/obstacles.h>

typedef struct {
    double x, y;
} point;

typedef struct {
    throng_obstacle_id id;
    point *vertices; /* counter-clockwise from the lowest x; two for a wall */
    size_t count;
    point low, high;
} obstacle;

typedef struct {
    obstacle *items; /* by id */
    size_t count, capacity;
    throng_obstacle_id next_id;
    float range; /* the furthest that any agent has looked for edges */
    bool stale;  /* the edge grid must be built again */
} obstacle_set;

void throng_obstacles_free(obstacle_set *set);

/* Checks a polygon and brings it to its one normal form, so that the winding, the first vertex and
 * repeated vertices cannot change a result. */
throng_status throng_make_obstacle(const throng_obstacle_def *def, obstacle *made);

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

typedef struct {
    const double *first; /* x, then y */
    size_t count;
    size_t stride; /* in bytes */
} point_array;

/* Finds the first point that is inside one of the polygons or on its outline. `holder` is NULL if
 * there is none. */
throng_status throng_find_enclosed(const obstacle *obstacles, size_t count, point_array points,
                                   size_t *index, const obstacle **holder);
throng_status throng_fail_enclosed(uint64_t agent, const double *position, const obstacle *holder);

throng_status throng_build_edge_grid(throng_world *world);

#endif
