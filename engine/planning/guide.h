/* The guide: for each cell of the raster, about how far the goal is round the obstacles. */
#ifndef THRONG_ENGINE_PLANNING_GUIDE_H
#define THRONG_ENGINE_PLANNING_GUIDE_H

#include "engine/planning/field.h"

/* One more than the longest step. */
enum { GUIDE_RINGS = 12 };

typedef struct {
    float *distances;
    size_t capacity;
    struct {
        int32_t *cells;
        size_t count, capacity;
    } rings[GUIDE_RINGS];
} plan_guide;

/* `start` is the words of a node. */
throng_status throng_draw_guide(plan_guide *guide, const plan_field *field,
                                const plan_params *params, const float *start);
void throng_free_guide(plan_guide *guide);

#endif
