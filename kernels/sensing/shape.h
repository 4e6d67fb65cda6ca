/* How agents' memories lie in their buffer. Shared with the host.
 *
 * A memory is a header and then its entries, each with its samples, newest first. The entries that
 * were just measured come first, nearest first, and the others follow from the most recent on.
 *
 * Memories are too large for the sort to move. Each step writes them anew in the order of its
 * slots, to one of two buffers that take turns, and a column says where the last step left each.
 * Their words are interleaved in lines, so that a tile reads and writes whole rows. */
#ifndef THRONG_KERNELS_SENSING_SHAPE_H
#define THRONG_KERNELS_SENSING_SHAPE_H

#include "kernels/hash/shape.h"

typedef struct {
    int entries, depth; /* the most of any agent */
    int rows;           /* words an agent */
    int counts;         /* samples are counted */
    int shares;         /* of avoidance have differed, and are kept */
    uint32_t key;       /* of the sensors' random numbers */
    int measured;       /* the observe stage has run, so the avoid stage need not measure */
    float largest_range_noise;
} memory_shape;

/* The header: when the agent last sampled, and what it then got wrong about itself and its goal. */
enum { HEAD_STEP, HEAD_POSITION_ERROR };
#define HEAD_VELOCITY_ERROR(dimensions) (HEAD_POSITION_ERROR + (dimensions))
#define HEAD_GOAL_NORMALS(dimensions) (HEAD_POSITION_ERROR + 2 * (dimensions))
#define HEAD_ROWS(dimensions) (HEAD_POSITION_ERROR + 3 * (dimensions))

enum {
    ENTRY_ID,    /* an agent's, or one of those below */
    ENTRY_COUNT, /* of samples since it was last forgotten; only written where they are counted */
    ENTRY_SHARE, /* only written where shares are kept */
    ENTRY_SLOT,  /* of an agent that is known exactly, or -1; only for algorithms that need it */
    ENTRY_SAMPLES
};

/* In the world's frame, as the agent believes it. */
enum { SAMPLE_STEP, SAMPLE_RADIUS, SAMPLE_POSITION };
#define SAMPLE_VELOCITY(dimensions) (SAMPLE_POSITION + (dimensions))
#define SAMPLE_ROWS(dimensions) (SAMPLE_POSITION + 2 * (dimensions))

/* Agents' ids are below the first, and objects' and waypoints' numbers count on from these. */
enum { FIRST_OBJECT = 0x40000000, FIRST_WAYPOINT = 0x60000000 };
/* Only NOBODY follows NOBODY. */
enum { NOBODY = -1, FORGOTTEN = -2 };

/* Kernels ask for the memories of so many slots ahead, and the buffers have room for that. */
enum { MEMORY_LEAD = 2 * LINE_WORDS };

KERNEL int entry_row(const memory_shape *shape, int dimensions, int entry) {
    return HEAD_ROWS(dimensions) + entry * (ENTRY_SAMPLES + shape->depth * SAMPLE_ROWS(dimensions));
}

/* Of a slot's first word, for lanes and plain numbers alike. Its rows are LINE_WORDS apart. */
#define MEMORY_AT(shape, slot)                                                                     \
    (((slot) & -LINE_WORDS) * (shape)->rows + ((slot) & (LINE_WORDS - 1)))

#endif
