/* The obstacles as the planning kernels find them. */
#ifndef THRONG_ENGINE_PLANNING_FIELD_H
#define THRONG_ENGINE_PLANNING_FIELD_H

#include "engine/obstacles/obstacles.h"
#include "engine/planning/settings.h"

typedef struct {
    double origin[3];
    obstacle_shape shape;
    raster_shape raster; /* in the plane */
    float *buffer;       /* NULL without obstacles */
    size_t bytes;
} plan_field;

/* The median of the obstacles, as a world takes that of its agents. There must be some. */
throng_status throng_choose_origin(const obstacle_set *set, double *origin);

/* For a field whose origin is set. Free its buffer afterwards, also on failure. */
throng_status throng_build_field(const obstacle_set *set, const plan_settings *settings,
                                 plan_field *field);

/* Sets the raster but for its offset. */
void throng_shape_raster(const obstacle_set *set, const plan_settings *settings, plan_field *field);

/* Writes the distance from each cell's middle to the nearest outline: negative inside an obstacle,
 * and capped where no edge could reach that far. */
throng_status throng_fill_clearances(const obstacle_set *set, const plan_settings *settings,
                                     const plan_field *field);

/* A wall has one, and a circle none. */
static inline size_t edges_of(const obstacle *o) {
    return !o->vertices ? 0 : o->count == 2 ? 1 : o->count;
}

/* How far the body usually gets from the middle of an edge. */
static inline double edge_extent(const plan_settings *settings) {
    const body_shape *body = &settings->params.body;
    return body->swing + body->radius + settings->setup.reach / 2;
}

static inline float *clearances_of(const plan_field *field) {
    return field->buffer + (size_t)field->raster.clearances * LINE_WORDS;
}

static inline size_t raster_cells(const raster_shape *raster) {
    return (size_t)raster->columns * (size_t)raster->rows;
}

#endif
