/* The host's pool for kernels/search/pages.h. Its pages are cut from huge pages of the system,
 * since faulting in small ones would take longer than the search. */
#ifndef THRONG_ENGINE_PLANNING_PAGES_H
#define THRONG_ENGINE_PLANNING_PAGES_H

#include <pthread.h>

#include "kernels/search/pages.h"

struct page_pool {
    pthread_mutex_t lock;
    void **slabs;
    size_t slab_count, slab_capacity;
    size_t cut;     /* pages */
    void *returned; /* a chain through their first words */
};

/* Takes back every page. */
void throng_rewind_pool(page_pool *pool);
void throng_free_pool(page_pool *pool);

#endif
