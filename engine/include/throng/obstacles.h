/* Static obstacles. They can be added and removed between steps, and count from the next one. */
#ifndef THRONG_OBSTACLES_H
#define THRONG_OBSTACLES_H

#include <throng/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Obstacles count from 0, and no id is used again. */
typedef uint64_t throng_obstacle_id;

/* A solid polygon in either winding, whose outline does not cross itself. Two vertices make a wall.
 */
typedef struct {
    const double *vertices; /* x0, y0, x1, y1, ... */
    size_t vertex_count;
} throng_obstacle_def;

/* Fails if an agent stands inside one of them. `ids` may be NULL. */
throng_status throng_world_add_obstacles(throng_world *world, const throng_obstacle_def *obstacles,
                                         size_t count, throng_obstacle_id *ids);

throng_status throng_world_remove_obstacles(throng_world *world, const throng_obstacle_id *ids,
                                            size_t count);

size_t throng_world_obstacle_count(const throng_world *world);

/* The obstacle at an index below the count: counter-clockwise, without needless vertices. Valid
 * until it is removed. */
throng_status throng_world_get_obstacle(const throng_world *world, size_t index,
                                        throng_obstacle_def *def);

#ifdef __cplusplus
}
#endif

#endif
