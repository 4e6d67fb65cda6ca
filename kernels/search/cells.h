/* The implicit grid: a hash table from a cell's key to the best rank that has reached it. Five
 * cells share a cache line, and a full line spills into the next. */
#ifndef THRONG_KERNELS_SEARCH_CELLS_H
#define THRONG_KERNELS_SEARCH_CELLS_H

#include "kernels/planning/params.h"
#include "kernels/search/pages.h"

/* A probe must always find a free place, so the spare cells are under a quarter of a page's. */
enum { LINE_CELLS = 5, SPARE_CELLS = 256 };

/* Zeroed memory is an empty line: keys are never 0, and a merit of 0 is worse than any node. */
typedef struct __attribute__((aligned(64))) {
    uint64_t key[LINE_CELLS];
    uint32_t merit[LINE_CELLS];
    uint32_t count;
} cell_line;

enum { PAGE_LINES = PAGE_BYTES / sizeof(cell_line) };

/* In a merit: the cell's node has been expanded. */
#define CELL_CLOSED 0x80000000U

/* A cell goes to the least cost + estimate. By cost alone it would favour the state that has come
 * least far, and among equal costs the result would hang on the order of arrival. */
KERNEL uint32_t merit_of(uint32_t rank) { return ~rank >> SHARE_BITS; }

typedef struct {
    page_list pages;
    uint32_t lines;
    uint32_t eighths;   /* of its places that it fills, up to 6 */
    size_t count, most; /* up to `most`, it has room for SPARE_CELLS more */
} cell_table;

KERNEL uint32_t home_of(GLOBAL const cell_table *table, uint64_t key) {
    return (uint32_t)((key >> 32) * table->lines >> 32);
}

KERNEL GLOBAL cell_line *line_in(page_list pages, uint32_t line) {
    return (GLOBAL cell_line *)pages.items[line / PAGE_LINES] + line % PAGE_LINES;
}

typedef struct {
    GLOBAL cell_line *line;
    uint32_t at; /* the line's count, if the cell is new */
} cell_place;

/* One more than the key's place in the line, or 0. A sum, since a compiler would turn choices into
 * branches, and these cannot be predicted. */
KERNEL uint32_t match_in(GLOBAL const cell_line *line, uint64_t key) {
    uint32_t match = 0;
    for (uint32_t i = 0; i < LINE_CELLS; ++i) match += (line->key[i] == key) * (i + 1);
    return match;
}

KERNEL GLOBAL cell_line *home_line(GLOBAL const cell_table *table, uint64_t key) {
    return line_in(table->pages, home_of(table, key));
}

/* `line` is the key's home line. */
KERNEL cell_place find_cell(GLOBAL const cell_table *table, GLOBAL cell_line *line, uint64_t key) {
    for (uint32_t spilled = 1;; ++spilled) {
        const cell_place place = {line, LESSER(match_in(line, key) - 1, line->count)};
        if (place.at < LINE_CELLS) return place;
        const uint32_t number = home_of(table, key) + spilled;
        line = line_in(table->pages, number < table->lines ? number : number - table->lines);
    }
}

KERNEL bool beats(uint32_t merit, uint32_t old) {
    return (merit & ~CELL_CLOSED) > (old & ~CELL_CLOSED) + 1;
}

/* Gives the cell to that merit if it is better by more than rounding, and returns its old one. The
 * table must have room. */
KERNEL uint32_t claim_cell(GLOBAL cell_table *table, GLOBAL cell_line *home, uint64_t key,
                           uint32_t merit, uint32_t *wins) {
    const cell_place place = find_cell(table, home, key);
    const uint32_t old = place.line->merit[place.at], is_new = place.at == place.line->count;
    *wins = beats(merit, old);
    place.line->key[place.at] = key;
    place.line->merit[place.at] = old ^ ((old ^ merit) & -*wins);
    place.line->count += is_new;
    table->count += is_new;
    return old;
}

/* Keeps its size. */
KERNEL void empty_cells(GLOBAL cell_table *table) {
    const cell_line empty = {{0}, {0}, 0};
    for (uint32_t i = 0; i < table->pages.count; ++i) {
        GLOBAL cell_line *page = (GLOBAL cell_line *)table->pages.items[i];
        for (uint32_t line = 0; line < PAGE_LINES; ++line) page[line] = empty;
    }
    table->count = 0;
}

/* Lines follow the keys' order, so both tables are walked from end to end. */
KERNEL void move_cells(page_list from, GLOBAL cell_table *to) {
    for (uint32_t line = 0; line < from.count * PAGE_LINES; ++line) {
        GLOBAL const cell_line *old = line_in(from, line);
        for (uint32_t i = 0; i < old->count; ++i) {
            uint32_t home = home_of(to, old->key[i]);
            while (line_in(to->pages, home)->count == LINE_CELLS)
                home = home + 1 < to->lines ? home + 1 : 0;
            GLOBAL cell_line *place = line_in(to->pages, home);
            place->key[place->count] = old->key[i];
            place->merit[place->count++] = old->merit[i];
        }
        to->count += old->count;
    }
}

/* Also gives a new table its first page. A failure leaves it as it was. */
KERNEL_APART bool grow_cells(GLOBAL cell_table *table, GLOBAL page_pool *pool) {
    const page_list none = {0, 0, 0}, old = table->pages;
    const uint32_t pages = old.count + old.count / 2 + 1;
    table->pages = none;
    bool grown;
    do grown = add_page(pool, &table->pages);
    while (grown && table->pages.count < pages);
    const page_list unused = grown ? old : table->pages;
    if (grown) {
        table->lines = pages * PAGE_LINES;
        table->most = (size_t)table->lines * LINE_CELLS * table->eighths / 8;
        empty_cells(table);
        move_cells(old, table);
    } else {
        table->pages = old;
    }
    for (uint32_t i = unused.count; i-- > 0;) throng_give_page(pool, unused.items[i]);
    throng_give_array(pool, unused.items);
    return grown;
}

#endif
