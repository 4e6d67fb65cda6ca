/* A search's memory, mostly in equal pages. Whoever runs the search supplies the pool. */
#ifndef THRONG_KERNELS_SEARCH_PAGES_H
#define THRONG_KERNELS_SEARCH_PAGES_H

#include "kernels/lanes/dialect.h"

enum { PAGE_BYTES = 1 << 14 };

typedef struct page_pool page_pool;

/* Workers may call these at the same time. New memory has any contents, and is null if there is
 * none to be had. */
GLOBAL void *throng_take_page(GLOBAL page_pool *pool);
void throng_give_page(GLOBAL page_pool *pool, GLOBAL void *page);
/* Keeps the first `kept` bytes, a multiple of 8. A failure leaves the old array as it was. */
GLOBAL void *throng_resize_array(GLOBAL page_pool *pool, GLOBAL void *old, size_t kept,
                                 size_t bytes);
void throng_give_array(GLOBAL page_pool *pool, GLOBAL void *array);

typedef struct {
    GLOBAL void *GLOBAL *items;
    uint32_t count, capacity;
} page_list;

KERNEL_APART bool add_page(GLOBAL page_pool *pool, GLOBAL page_list *list) {
    if (list->count == list->capacity) {
        const uint32_t capacity = 2 * list->capacity + 8;
        GLOBAL void *grown =
            throng_resize_array(pool, list->items, list->capacity * sizeof *list->items,
                                capacity * sizeof *list->items);
        if (!grown) return false;
        list->items = (GLOBAL void *GLOBAL *)grown, list->capacity = capacity;
    }
    GLOBAL void *page = throng_take_page(pool);
    if (page) list->items[list->count++] = page;
    return page != 0;
}

/* Gives back all but the first `kept`. */
KERNEL void drop_pages(GLOBAL page_pool *pool, GLOBAL page_list *list, uint32_t kept) {
    while (list->count > kept) throng_give_page(pool, list->items[--list->count]);
}

#endif
