/* Seeded scenes for the property tests. All coordinates are floats, and the origin is (0, 0). */
#ifndef THRONG_TESTS_SUPPORT_SCENES_H
#define THRONG_TESTS_SUPPORT_SCENES_H

#include "tests/support/oracle.h"
#include "tests/support/support.h"

enum { MOST_AGENTS = 2600, MOST_POLYGONS = 16, MOST_VERTICES = 12 };

typedef enum {
    UNIFORM,
    LATTICE, /* full of exact ties */
    RING,
    CLUSTERS,
    LINE,
    HEAPS, /* many agents at each of a few points */
    OUTLIERS,
    LAYOUT_COUNT
} layout;

typedef struct {
    throng_agent_def agents[MOST_AGENTS];
    size_t count;
    double vertices[MOST_POLYGONS][2 * MOST_VERTICES];
    throng_obstacle_def polygons[MOST_POLYGONS];
    size_t polygon_count;
} scene;

/* About one agent in `area` square metres where they are dense, with random velocities. The scene
 * is static, and the next call replaces it. */
scene *random_scene(uint64_t *seed, layout kind, size_t count, double area);

/* Adds polygons over a UNIFORM scene, and drops the agents within `clearance` of one. */
void scatter_polygons(uint64_t *seed, scene *s, double extent, double clearance);

throng_world *scene_world(throng_world_def def);
/* Replaces all that is in the world. */
void load_scene(throng_world *world, const scene *s);

/* Negative inside. */
double distance_to_polygon(xy p, const throng_obstacle_def *polygon);

#endif
