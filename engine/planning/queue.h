/* A priority queue of distinct 64-bit keys that gives up many at once.
 *
 * It is a quicksort that goes only as far as it must: the keys lie in tiers, each below the next,
 * and only the first tier is ever split. Source: Navarro and Paredes, "On sorting, heaps, and
 * minimum spanning trees" (2010). */
#ifndef THRONG_ENGINE_PLANNING_QUEUE_H
#define THRONG_ENGINE_PLANNING_QUEUE_H

#include "engine/support/error.h"

enum { MOST_TIERS = 32 };

typedef struct {
    uint64_t *keys;
    size_t head, end, capacity;
    int borders; /* between tiers, from the last one forward */
    uint64_t pivot[MOST_TIERS];
    size_t start[MOST_TIERS]; /* of the keys that are not below the pivot */
} open_queue;

static inline size_t queue_length(const open_queue *q) { return q->end - q->head; }
static inline void clear_queue(open_queue *q) { q->head = q->end = q->borders = 0; }

throng_status throng_widen_queue(open_queue *q);

static inline throng_status push_key(open_queue *q, uint64_t key) {
    if (q->end == q->capacity) THRONG_TRY(throng_widen_queue(q));
    uint64_t *keys = q->keys;
    size_t hole = q->end++;
    for (int i = 0; i < q->borders && key < q->pivot[i]; ++i) {
        const size_t first = q->start[i]++;
        keys[hole] = keys[first];
        hole = first;
    }
    keys[hole] = key;
    return THRONG_OK;
}

/* Moves the least `count`, or all there are, to `least`, in no special order. Returns how many. */
size_t throng_take_least(open_queue *q, size_t count, uint64_t *least);

#endif
