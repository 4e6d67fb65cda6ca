#include "engine/planning/pages.h"

#include <stdlib.h>

#include "engine/support/error.h"
#include "engine/support/system.h"

enum { SLAB_PAGES = (32 << 20) / PAGE_BYTES };

static throng_status take_page(page_pool *pool, void **page) {
    if (pool->returned) {
        *page = pool->returned;
        pool->returned = *(void **)*page;
        return THRONG_OK;
    }
    page_list *slabs = &pool->slabs;
    if (pool->cut == slabs->count * SLAB_PAGES) {
        THRONG_TRY(throng_grow(&slabs->items, &slabs->capacity, slabs->count + 1, sizeof(void *)));
        THRONG_TRY(throng_reserve((size_t)SLAB_PAGES * PAGE_BYTES, slabs->items + slabs->count));
        slabs->count += 1;
    }
    *page = (char *)slabs->items[pool->cut / SLAB_PAGES] + pool->cut % SLAB_PAGES * PAGE_BYTES;
    pool->cut += 1;
    return THRONG_OK;
}

throng_status throng_add_page(page_pool *pool, page_list *list) {
    THRONG_TRY(throng_grow(&list->items, &list->capacity, list->count + 1, sizeof(void *)));
    pthread_mutex_lock(&pool->lock);
    const throng_status status = take_page(pool, list->items + list->count);
    pool->in_use += status == THRONG_OK;
    pthread_mutex_unlock(&pool->lock);
    list->count += status == THRONG_OK;
    return status;
}

void throng_drop_pages(page_pool *pool, page_list *list, size_t kept) {
    pthread_mutex_lock(&pool->lock);
    for (; list->count > kept; --pool->in_use) {
        void *page = list->items[--list->count];
        *(void **)page = pool->returned;
        pool->returned = page;
    }
    pthread_mutex_unlock(&pool->lock);
}

void throng_rewind_pool(page_pool *pool) {
    pool->cut = pool->in_use = 0;
    pool->returned = NULL;
}

void throng_free_pool(page_pool *pool) {
    for (size_t i = 0; i < pool->slabs.count; ++i) free(pool->slabs.items[i]);
    free(pool->slabs.items);
}
