/* A priority queue of distinct 64-bit keys that gives up many at once.
 *
 * It is a quicksort that goes only as far as it must: the keys lie in tiers, each below the next,
 * and only the first tier is ever split. Source: Navarro and Paredes, "On sorting, heaps, and
 * minimum spanning trees" (2010). */
#ifndef THRONG_KERNELS_SEARCH_QUEUE_H
#define THRONG_KERNELS_SEARCH_QUEUE_H

#include "kernels/search/pages.h"

enum { MOST_TIERS = 32 };

typedef struct {
    GLOBAL uint64_t *keys;
    size_t head, end, capacity;
    int borders; /* between tiers, from the last one forward */
    uint64_t pivot[MOST_TIERS];
    size_t start[MOST_TIERS]; /* of the keys that are not below the pivot */
} open_queue;

KERNEL size_t queue_length(GLOBAL const open_queue *q) { return q->end - q->head; }
KERNEL void clear_queue(GLOBAL open_queue *q) { q->head = q->end = q->borders = 0; }

KERNEL_APART bool widen_queue(GLOBAL open_queue *q, GLOBAL page_pool *pool) {
    const size_t head = q->head, length = queue_length(q);
    GLOBAL uint64_t *keys = q->keys;
    if (head > q->capacity / 8) {
        for (size_t i = 0; i < length; ++i) keys[i] = keys[head + i];
        for (int i = 0; i < q->borders; ++i) q->start[i] -= head;
        q->head = 0, q->end = length;
        return true;
    }
    const size_t capacity = q->capacity + q->capacity / 2 + 256;
    keys = (GLOBAL uint64_t *)throng_resize_array(pool, keys, q->end * sizeof *keys,
                                                  capacity * sizeof *keys);
    if (keys) q->keys = keys, q->capacity = capacity;
    return keys != 0;
}

/* False if memory has run out, as for all that takes a pool. */
KERNEL bool push_key(GLOBAL open_queue *q, GLOBAL page_pool *pool, uint64_t key) {
    if (q->end == q->capacity && !widen_queue(q, pool)) return false;
    GLOBAL uint64_t *keys = q->keys;
    size_t hole = q->end++;
    for (int i = 0; i < q->borders && key < q->pivot[i]; ++i) {
        const size_t first = q->start[i]++;
        keys[hole] = keys[first];
        hole = first;
    }
    keys[hole] = key;
    return true;
}

/* Never the least key, so that both sides get one. */
KERNEL uint64_t choose_pivot(GLOBAL const uint64_t *keys, size_t count) {
    const uint64_t a = keys[0], b = keys[count - 1], c = keys[count / 2];
    return count == 2 ? GREATER(a, b) : GREATER(LESSER(a, b), LESSER(GREATER(a, b), c));
}

/* Without a branch on the keys. Returns how many are below the pivot. */
KERNEL size_t partition_keys(GLOBAL uint64_t *keys, size_t count, uint64_t pivot) {
    size_t below = 0;
    for (size_t i = 0; i < count; ++i) {
        const uint64_t key = keys[i];
        keys[i] = keys[below];
        keys[below] = key;
        below += key < pivot;
    }
    return below;
}

/* A search that dives would pile up borders, and each slows a push. */
KERNEL void add_border(GLOBAL open_queue *q, uint64_t pivot, size_t start) {
    if (q->borders == MOST_TIERS) {
        q->borders = MOST_TIERS / 2;
        for (size_t i = 0; i < MOST_TIERS / 2; ++i)
            q->pivot[i] = q->pivot[2 * i], q->start[i] = q->start[2 * i];
    }
    q->pivot[q->borders] = pivot;
    q->start[q->borders++] = start;
}

/* Moves the least `count`, or all there are, to `least`, in no special order. Returns how many. */
KERNEL size_t take_least(GLOBAL open_queue *q, size_t count, uint64_t *least) {
    count = LESSER(count, queue_length(q));
    if (!count) return 0;
    GLOBAL uint64_t *keys = q->keys;
    const size_t head = q->head, target = head + count;
    size_t low = head;
    while (q->borders && q->start[q->borders - 1] <= target) low = q->start[--q->borders];
    size_t high = q->borders ? q->start[q->borders - 1] : q->end;
    while (low < target && target < high) {
        const uint64_t pivot = choose_pivot(keys + low, high - low);
        const size_t middle = low + partition_keys(keys + low, high - low, pivot);
        if (middle > target)
            add_border(q, pivot, high = middle);
        else
            low = middle;
    }
    for (size_t i = 0; i < count; ++i) least[i] = keys[head + i];
    q->head = target;
    return count;
}

#endif
