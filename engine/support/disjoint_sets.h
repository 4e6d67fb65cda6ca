/* The search of a union-find. */
#ifndef THRONG_ENGINE_SUPPORT_DISJOINT_SETS_H
#define THRONG_ENGINE_SUPPORT_DISJOINT_SETS_H

#include <stddef.h>
#include <stdint.h>

/* In an array whose items have `size` bytes, and their parent at `offset`. It halves the path. */
static inline int32_t find_root(void *items, size_t size, size_t offset, int32_t item) {
#define PARENT_OF(index) (*(int32_t *)((char *)items + (size_t)(index) * size + offset))
    for (int32_t parent; (parent = PARENT_OF(item)) != item; item = PARENT_OF(item)) {
        if (PARENT_OF(parent) == parent) return parent;
        PARENT_OF(item) = PARENT_OF(parent);
    }
    return item;
#undef PARENT_OF
}

#endif
