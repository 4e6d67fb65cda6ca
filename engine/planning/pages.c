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
    if (pool->cut == pool->slab_count * SLAB_PAGES) {
        THRONG_TRY(
            throng_grow(&pool->slabs, &pool->slab_capacity, pool->slab_count + 1, sizeof(void *)));
        THRONG_TRY(throng_reserve((size_t)SLAB_PAGES * PAGE_BYTES, pool->slabs + pool->slab_count));
        pool->slab_count += 1;
    }
    *page = (char *)pool->slabs[pool->cut / SLAB_PAGES] + pool->cut % SLAB_PAGES * PAGE_BYTES;
    pool->cut += 1;
    return THRONG_OK;
}

void *throng_take_page(page_pool *pool) {
    void *page = NULL;
    pthread_mutex_lock(&pool->lock);
    const throng_status status = take_page(pool, &page);
    pthread_mutex_unlock(&pool->lock);
    return status == THRONG_OK ? page : NULL;
}

void throng_give_page(page_pool *pool, void *page) {
    pthread_mutex_lock(&pool->lock);
    *(void **)page = pool->returned;
    pool->returned = page;
    pthread_mutex_unlock(&pool->lock);
}

void *throng_resize_array(page_pool *, void *old, size_t, size_t bytes) {
    return reallocarray(old, bytes, 1);
}

void throng_give_array(page_pool *, void *array) { free(array); }

void throng_rewind_pool(page_pool *pool) {
    pool->cut = 0;
    pool->returned = NULL;
}

void throng_free_pool(page_pool *pool) {
    for (size_t i = 0; i < pool->slab_count; ++i) free(pool->slabs[i]);
    free(pool->slabs);
}
