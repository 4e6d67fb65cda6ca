/* Obstacles on their way from a document to a world or a planner. */
#ifndef THRONG_ENGINE_SCENARIO_OBSTACLE_LIST_H
#define THRONG_ENGINE_SCENARIO_OBSTACLE_LIST_H

#include <jansson.h>
#include <throng/obstacles.h>

/* The defs get their pointers last, because `vertices` moves as it grows. */
typedef struct {
    throng_obstacle_def *defs;
    size_t count, capacity;
    double *vertices;
    size_t vertex_count, vertex_capacity;
    throng_solid_def *solids;
    size_t solid_count, solid_capacity;
} obstacle_list;

/* With `for_planner`, the plane has boxes too, and circles, which become solids. */
throng_status throng_read_obstacle(json_t *object, int dimensions, bool for_planner,
                                   obstacle_list *list);

/* An outline_sink. */
throng_status throng_take_outline(void *list, const double *corners, size_t count);
throng_status throng_take_solid(obstacle_list *list, const throng_solid_def *solid);
/* In the plane it becomes a polygon. */
throng_status throng_take_box(obstacle_list *list, const throng_solid_def *box, int dimensions);

void throng_point_at_vertices(obstacle_list *list);
void throng_free_obstacle_list(obstacle_list *list);

#endif
