#include "engine/planning/queue.h"

#include <stdlib.h>

#include "kernels/lanes/dialect.h"

throng_status throng_widen_queue(open_queue *q) {
    if (q->head > q->capacity / 8) {
        memmove(q->keys, q->keys + q->head, queue_length(q) * sizeof *q->keys);
        for (int i = 0; i < q->borders; ++i) q->start[i] -= q->head;
        q->end -= q->head;
        q->head = 0;
        return THRONG_OK;
    }
    const size_t capacity = q->capacity + q->capacity / 2 + 256;
    uint64_t *keys = reallocarray(q->keys, capacity, sizeof *keys);
    if (!keys) return OUT_OF_MEMORY();
    q->keys = keys;
    q->capacity = capacity;
    return THRONG_OK;
}

/* Never the least key, so that both sides get one. */
static uint64_t choose_pivot(const uint64_t *keys, size_t count) {
    const uint64_t a = keys[0], b = keys[count - 1], c = keys[count / 2];
    return count == 2 ? GREATER(a, b) : GREATER(LESSER(a, b), LESSER(GREATER(a, b), c));
}

/* Without a branch on the keys. Returns how many are below the pivot. */
static size_t partition(uint64_t *keys, size_t count, uint64_t pivot) {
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
static void add_border(open_queue *q, uint64_t pivot, size_t start) {
    if (q->borders == MOST_TIERS) {
        q->borders = MOST_TIERS / 2;
        for (size_t i = 0; i < MOST_TIERS / 2; ++i)
            q->pivot[i] = q->pivot[2 * i], q->start[i] = q->start[2 * i];
    }
    q->pivot[q->borders] = pivot;
    q->start[q->borders++] = start;
}

size_t throng_take_least(open_queue *q, size_t count, uint64_t *least) {
    count = LESSER(count, queue_length(q));
    if (!count) return 0;
    const size_t target = q->head + count;
    size_t low = q->head;
    while (q->borders && q->start[q->borders - 1] <= target) low = q->start[--q->borders];
    size_t high = q->borders ? q->start[q->borders - 1] : q->end;
    while (low < target && target < high) {
        const uint64_t pivot = choose_pivot(q->keys + low, high - low);
        const size_t middle = low + partition(q->keys + low, high - low, pivot);
        if (middle > target)
            add_border(q, pivot, high = middle);
        else
            low = middle;
    }
    memcpy(least, q->keys + q->head, count * sizeof *least);
    q->head = target;
    return count;
}
