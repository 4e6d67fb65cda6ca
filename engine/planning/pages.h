/* A search's memory, in equal pages. They are cut from huge pages of the system, since faulting in
 * small ones would take longer than the search. */
#ifndef THRONG_ENGINE_PLANNING_PAGES_H
#define THRONG_ENGINE_PLANNING_PAGES_H

#include <pthread.h>
#include <throng/status.h>

enum { PAGE_BYTES = 1 << 14 };

typedef struct {
    void **items;
    size_t count, capacity;
} page_list;

/* Threads may take and give at the same time. */
typedef struct {
    pthread_mutex_t lock;
    page_list slabs;
    size_t cut, in_use; /* pages */
    void *returned;     /* a chain through their first words */
} page_pool;

/* Appends a page, whose contents are undefined. */
throng_status throng_add_page(page_pool *pool, page_list *list);

/* Gives back all but the first `kept`. */
void throng_drop_pages(page_pool *pool, page_list *list, size_t kept);

/* Takes back every page. The lists must be emptied too. */
void throng_rewind_pool(page_pool *pool);
void throng_free_pool(page_pool *pool);

#endif
