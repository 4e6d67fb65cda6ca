/* The implicit grid: a hash table from a cell's key to the least cost that has reached it. Five
 * cells share a cache line, and a full line spills into the next. */
#ifndef THRONG_ENGINE_PLANNING_CELLS_H
#define THRONG_ENGINE_PLANNING_CELLS_H

#include "engine/planning/pages.h"
#include "kernels/lanes/dialect.h"

enum { LINE_CELLS = 5 };

/* Zeroed memory is an empty line: keys are never 0, and a merit of 0 is no cost at all. */
typedef struct {
    uint64_t key[LINE_CELLS];
    uint32_t merit[LINE_CELLS];
    uint32_t count;
} cell_line;

enum { PAGE_LINES = PAGE_BYTES / sizeof(cell_line) };

/* In a merit: the cell's node has been expanded. */
#define CELL_CLOSED 0x80000000U

/* Sums of the same costs in another order differ in their last places, and must tie. */
enum { MERIT_TIE = 64 };

static inline uint32_t merit_of(float cost) { return ~CELL_CLOSED - (uint32_t)float_bits(cost); }

typedef struct {
    page_list pages;
    uint32_t lines;
    size_t count, most; /* past `most`, it must grow */
} cell_table;

static inline uint32_t home_of(const cell_table *table, uint64_t key) {
    return (uint32_t)((key >> 32) * table->lines >> 32);
}

static inline cell_line *line_at(const cell_table *table, uint32_t line) {
    return (cell_line *)table->pages.items[line / PAGE_LINES] + line % PAGE_LINES;
}

typedef struct {
    cell_line *line;
    uint32_t at; /* the line's count, if the cell is new */
} cell_place;

static inline cell_place find_cell(const cell_table *table, uint64_t key) {
    for (uint32_t line = home_of(table, key);; line = line + 1 < table->lines ? line + 1 : 0) {
        cell_place place = {line_at(table, line), 0};
        place.at = place.line->count;
        for (uint32_t i = 0; i < LINE_CELLS; ++i)
            place.at = place.line->key[i] == key ? i : place.at;
        if (place.at < LINE_CELLS) return place;
    }
}

/* The merit of the cell's holder, if that has this cost; else NULL. */
static inline uint32_t *merit_held(const cell_table *table, uint64_t key, float cost) {
    const cell_place place = find_cell(table, key);
    uint32_t *merit = place.line->merit + place.at;
    return (*merit & ~CELL_CLOSED) == merit_of(cost) ? merit : NULL;
}

/* Also gives a new table its first page. A failure leaves it as it was. */
throng_status throng_grow_cells(cell_table *table, page_pool *pool);

#endif
