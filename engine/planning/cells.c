#include "engine/planning/cells.h"

#include <stdlib.h>

#include "engine/support/error.h"

static_assert(SPARE_CELLS * 4 < PAGE_LINES * LINE_CELLS, "a probe must always find a free place");

/* Lines follow the keys' order, so both tables are walked from end to end. */
static void move_cells(const cell_table *from, const cell_table *to) {
    for (uint32_t line = 0; line < from->lines; ++line) {
        const cell_line *old = line_at(from, line);
        for (uint32_t i = 0; i < old->count; ++i) {
            uint32_t home = home_of(to, old->key[i]);
            while (line_at(to, home)->count == LINE_CELLS)
                home = home + 1 < to->lines ? home + 1 : 0;
            cell_line *place = line_at(to, home);
            place->key[place->count] = old->key[i];
            place->merit[place->count++] = old->merit[i];
        }
    }
}

void throng_empty_cells(cell_table *table) {
    for (size_t i = 0; i < table->pages.count; ++i) memset(table->pages.items[i], 0, PAGE_BYTES);
    table->count = 0;
}

throng_status throng_grow_cells(cell_table *table, page_pool *pool) {
    const size_t pages = table->pages.count + table->pages.count / 2 + 1;
    cell_table grown = {.lines = (uint32_t)(pages * PAGE_LINES), .fullest = table->fullest};
    grown.most = (size_t)((double)grown.lines * LINE_CELLS * table->fullest);
    throng_status status;
    do status = throng_add_page(pool, &grown.pages);
    while (status == THRONG_OK && grown.pages.count < pages);
    page_list unused = grown.pages;
    if (status == THRONG_OK) {
        throng_empty_cells(&grown);
        move_cells(table, &grown);
        grown.count = table->count;
        unused = table->pages;
        *table = grown;
    }
    throng_drop_pages(pool, &unused, 0);
    free(unused.items);
    return status;
}
