/* The host's side of agents' memories. kernels/sensing/shape.h has their layout. */
#ifndef THRONG_ENGINE_SENSING_MEMORIES_H
#define THRONG_ENGINE_SENSING_MEMORIES_H

#include <throng/sensing.h>

#include "engine/world/store.h"

/* Gives the two buffers room for the world as it is, and keeps what agents remember of those
 * that are still there. */
throng_status throng_prepare_memories(throng_world *world);

/* Whether an agent has an entry for that index. With COLUMN_MEMORY open, and the old buffer. */
bool throng_remembers(const throng_world *world, word *memories, size_t slot, uint32_t index);

/* A row of a memory, or of a part of one. */
static inline word *memory_row(word *rows, int row) { return rows + (size_t)row * LINE_WORDS; }

/* What a packet is made from. OBSERVER_COLUMNS must be open. */
typedef struct {
    const throng_world *world;
    size_t slot;
    word *memory;      /* the agent's; may be NULL */
    const void *tours; /* the buffer; NULL to leave out waypoints */
} observer;

#define OBSERVER_COLUMNS                                                                           \
    (POSE_COLUMNS | COLUMN_BIT(COLUMN_ID) | COLUMN_BIT(COLUMN_KIT) | COLUMN_BIT(COLUMN_STOP) |     \
     COLUMN_BIT(COLUMN_FLAGS))

throng_pose throng_believed_pose(const observer *who);
size_t throng_most_observations(const observer *who);

/* In the order of its memory, and then its waypoints. Returns their number. */
size_t throng_observe(const observer *who, throng_observation *observations);
void throng_sort_observations(throng_observation *observations, size_t count);

/* Writes back what a sensor callback has made of the measurements of this step. */
void throng_revise_memory(const observer *who, const throng_observation *observations,
                          size_t count);

#endif
