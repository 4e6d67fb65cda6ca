/* All that a planning kernel is told, and how its buffers are laid out. Shared with the host.
 *
 * A batch has parents and slots, both as rows of 32-bit words. Slot s is sample s % samples applied
 * to parent s / samples. */
#ifndef THRONG_KERNELS_PLANNING_PARAMS_H
#define THRONG_KERNELS_PLANNING_PARAMS_H

#include "kernels/obstacles/shape.h"
#include "kernels/planning/models/table.h"

enum {
    MOST_COMPONENTS = 12,
    MOST_BUILT_IN_COMPONENTS = 6,
    /* A state begins with its position. A heading follows x and y, in the form of angle.h. */
    HEADING = 2,
    CONTROL_WORDS = 8,
    MOST_MODEL_TUNING = 8,
    MOST_SLIDES = 32
};

typedef enum { PLAN_PROPAGATE, PLAN_COLLIDE, PLAN_ASSESS, PLAN_STAGE_COUNT } plan_stage;

/* The words of a node, which are also the rows of the parents. */
enum {
    NODE_COST,  /* from the start */
    NODE_LINK,  /* the host's; a slot inherits its parent's */
    NODE_CARRY, /* what rounding left out of the position */
    NODE_STATE
};

enum {
    SLOT_FATE, /* once assessed, the shard of its cell, unless it is one of those below */
    SLOT_KEY,  /* of its cell: two words, the second well mixed */
    SLOT_RANK = SLOT_KEY + 2, /* its place in the queue; for one that collided, the obstacle */
    SLOT_ESTIMATE,            /* of the cost to go */
    SLOT_EDGE_COST,
    SLOT_TRAVEL, /* m along the edge */
    SLOT_NODE
};

enum { FATE_VALID, FATE_INVALID = 1 << 16, FATE_COLLIDED };

/* The sample table has CONTROL_WORDS rows and this one. Each repeats past its end, so that a tile
 * can load from any sample on. */
enum { SAMPLE_PARENT = CONTROL_WORDS };

/* A rank has 16 bits of the mantissa of cost + estimate, and then 8 for the estimate's share.
 * A share with all its bits set marks a node in the goal. */
enum { RANK_SHIFT = 7, SHARE_BITS = 8, IN_GOAL = (1 << SHARE_BITS) - 1 };

/* The points within `radius` of a segment: part of an edge, or a circle. */
typedef struct {
    float a[2], b[2], radius;
    int obstacle;
} capsule;

/* Square cells over the obstacles. The outer RASTER_FRAME only spare a walk its bounds checks. */
typedef struct {
    float low[2], cell, per_metre;
    int columns, rows;
    uint32_t clearances; /* an offset in the field buffer */
} raster_shape;

enum { RASTER_FRAME = 2 };
/* In cells: no point of one is further from its middle. */
#define HALF_DIAGONAL 0.7072f

/* The points within `radius` of a box, whose middle lies `offset` ahead of the position. */
typedef struct {
    float half_length, half_width, offset, radius;
    float swing; /* from the position to the box's furthest corner */
    float inner; /* the radius of the largest disc round the position that the body holds */
} body_shape;

typedef struct {
    int samples, sample_stride;
    int parents, parent_stride, slot_stride;
    int shard_mask;

    int axes, has_heading;
    int kept;    /* the components that a node stores; the rest follow from the last control */
    int written; /* those that a slot gets */
    int substeps, substeps_taken, slides;
    float duration;
    float tuning[MOST_MODEL_TUNING];

    float low[MOST_COMPONENTS], high[MOST_COMPONENTS]; /* of valid states */
    float cells_per_unit[MOST_COMPONENTS];             /* or per turn; 0 outside the cell key */
    float goal[MOST_COMPONENTS];
    float tolerance[MOST_COMPONENTS]; /* FAR for any value, and for the position */
    float goal_radius;
    float world_zero[2];
    float weight; /* of the estimate */
    int guided;

    body_shape body;
    float margin, margin_per_metre; /* cover the rounding of states, the second from the origin */
    obstacle_shape obstacles;       /* in the plane, the pieces are capsules */
    raster_shape raster;
} plan_params;

#endif
