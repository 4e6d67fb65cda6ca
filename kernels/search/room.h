/* A device's pool: a stretch of a buffer that is handed out from its start, and never taken back
 * until the search is over. */
#ifndef THRONG_KERNELS_SEARCH_ROOM_H
#define THRONG_KERNELS_SEARCH_ROOM_H

#include "kernels/search/pages.h"

enum { ROOM_LINE = 64 };

/* It lies at the start of its room. */
struct page_pool {
    uint32_t used, size; /* in lines */
};

KERNEL uint32_t room_lines(size_t bytes) { return (uint32_t)((bytes + ROOM_LINE - 1) / ROOM_LINE); }

KERNEL GLOBAL void *take_from_room(GLOBAL page_pool *pool, size_t bytes) {
    const uint32_t lines = room_lines(bytes), start = shared_add(&pool->used, lines);
    return start + lines <= pool->size ? (GLOBAL char *)pool + (size_t)start * ROOM_LINE : 0;
}

GLOBAL void *throng_take_page(GLOBAL page_pool *pool) { return take_from_room(pool, PAGE_BYTES); }

GLOBAL void *throng_resize_array(GLOBAL page_pool *pool, GLOBAL void *old, size_t kept,
                                 size_t bytes) {
    typedef uint32_t __attribute__((may_alias)) any_word;
    GLOBAL any_word *words = (GLOBAL any_word *)take_from_room(pool, bytes);
    for (size_t i = 0; words && i < kept / sizeof *words; ++i)
        words[i] = ((GLOBAL any_word *)old)[i];
    return words;
}

void throng_give_page(GLOBAL page_pool *pool, GLOBAL void *page) {}
void throng_give_array(GLOBAL page_pool *pool, GLOBAL void *array) {}

#endif
