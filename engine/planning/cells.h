/* The implicit grid: a hash table from a cell's key to the best rank that has reached it. Five
 * cells share a cache line, and a full line spills into the next. */
#ifndef THRONG_ENGINE_PLANNING_CELLS_H
#define THRONG_ENGINE_PLANNING_CELLS_H

#include "engine/planning/pages.h"
#include "kernels/planning/params.h"

enum { LINE_CELLS = 5, SPARE_CELLS = 256 };

/* Zeroed memory is an empty line: keys are never 0, and a merit of 0 is worse than any node. */
typedef struct {
    uint64_t key[LINE_CELLS];
    uint32_t merit[LINE_CELLS];
    uint32_t count;
} cell_line;

enum { PAGE_LINES = PAGE_BYTES / sizeof(cell_line) };

/* In a merit: the cell's node has been expanded. */
#define CELL_CLOSED 0x80000000U

/* A cell goes to the least cost + estimate. By cost alone it would favour the state that has come
 * least far, and among equal costs the result would hang on the order of arrival. */
static inline uint32_t merit_of(uint32_t rank) { return ~rank >> SHARE_BITS; }

typedef struct {
    page_list pages;
    uint32_t lines;
    float fullest;      /* the share of its places, up to 0.75 */
    size_t count, most; /* up to `most`, it has room for SPARE_CELLS more */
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

/* One more than the key's place in the line, or 0. A sum, since a compiler would turn choices into
 * branches, and these cannot be predicted. */
static inline uint32_t match_in(const cell_line *line, uint64_t key) {
    uint32_t match = 0;
    for (uint32_t i = 0; i < LINE_CELLS; ++i) match += (line->key[i] == key) * (i + 1);
    return match;
}

static inline cell_line *home_line(const cell_table *table, uint64_t key) {
    return line_at(table, home_of(table, key));
}

/* `line` is the key's home line. */
static inline cell_place find_cell(const cell_table *table, cell_line *line, uint64_t key) {
    for (uint32_t spilled = 1;; ++spilled) {
        const uint32_t at = LESSER(match_in(line, key) - 1, line->count);
        if (at < LINE_CELLS) return (cell_place){line, at};
        const uint32_t number = home_of(table, key) + spilled;
        line = line_at(table, number < table->lines ? number : number - table->lines);
    }
}

static inline bool beats(uint32_t merit, uint32_t old) {
    return (merit & ~CELL_CLOSED) > (old & ~CELL_CLOSED) + 1;
}

/* Gives the cell to that merit if it is better by more than rounding, and returns its old one. The
 * table must have room. */
static inline uint32_t claim_cell(cell_table *table, cell_line *home, uint64_t key, uint32_t merit,
                                  uint32_t *wins) {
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
void throng_empty_cells(cell_table *table);

/* Also gives a new table its first page. A failure leaves it as it was. */
throng_status throng_grow_cells(cell_table *table, page_pool *pool);

#endif
