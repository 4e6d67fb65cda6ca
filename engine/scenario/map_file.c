/* Reading a .map file. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "engine/scenario/lines.h"
#include "engine/scenario/map.h"
#include "engine/support/c_locale.h"
#include "engine/support/error.h"
#include "engine/support/system.h"

/* Swamp can be entered from plain ground, and water cannot. */
#define FREE_MARKS ".GS"
#define BLOCKED_MARKS "@OTW"

static throng_status read_side(const char *name, const char *text, int *side) {
    if (*side) return INVALID("%s appears twice", name);
    return throng_parse_whole(name, text, 1, MOST_MAP_SIDE, side);
}

static throng_status read_header_line(char *text, grid_map *map) {
    char *gap = text + strcspn(text, " \t");
    const char *value = gap + strspn(gap, " \t");
    *gap = '\0';
    if (!strcasecmp(text, "height")) return read_side("height", value, &map->height);
    if (!strcasecmp(text, "width")) return read_side("width", value, &map->width);
    if (strcasecmp(text, "type") != 0)
        return INVALID("a map begins with the lines \"type octile\", \"height N\", \"width N\" and "
                       "\"map\", not \"%.40s\"",
                       text);
    if (!strcasecmp(value, "octile") || !strcasecmp(value, "tile")) return THRONG_OK;
    return INVALID("type must be octile or tile, not \"%.40s\"", value);
}

static throng_status read_header(line_reader *lines, grid_map *map) {
    for (;;) {
        THRONG_TRY(throng_next_line(lines));
        if (!lines->text) return INVALID("%s: there is no line \"map\"", lines->path);
        if (!strcasecmp(lines->text, "map")) break;
        if (lines->text[0] != '#')
            THRONG_TRY(throng_at_line(lines, read_header_line(lines->text, map)));
    }
    if (map->width && map->height) return THRONG_OK;
    return throng_at_line(
        lines, INVALID("%s must be given before \"map\"", map->height ? "width" : "height"));
}

static throng_status make_frame(grid_map *map) {
    map->stride = map->width + 2 * MAP_MARGIN;
    map->cell_count = map->stride * (map->height + 2 * MAP_MARGIN);
    void *cells;
    THRONG_TRY(throng_allocate((size_t)map->cell_count, &cells));
    map->cells = cells;
    for (int row = -1; row <= map->height; ++row)
        memset(map->cells + cell_at(map, -1, row), CELL_BLOCKED, (size_t)map->width + 2);
    return THRONG_OK;
}

static throng_status read_row(const char *text, int row, grid_map *map) {
    if (row == map->height) return INVALID("the map has more rows than its height, %d", row);
    const size_t length = strspn(text, FREE_MARKS BLOCKED_MARKS);
    if (text[length])
        return INVALID("character %zu, \"%c\", is neither free (" FREE_MARKS
                       ") nor blocked (" BLOCKED_MARKS ")",
                       length + 1, text[length] & 0x80 ? '?' : text[length]);
    if (length != (size_t)map->width)
        return INVALID("the row has %zu cells, and the width is %d", length, map->width);
    for (int column = 0; column < map->width; ++column)
        if (strchr(FREE_MARKS, text[column])) map->cells[cell_at(map, column, row)] = CELL_FREE;
    return THRONG_OK;
}

static throng_status read_grid(line_reader *lines, grid_map *map) {
    THRONG_TRY(read_header(lines, map));
    THRONG_TRY(make_frame(map));
    for (int row = 0;; ++row) {
        THRONG_TRY(throng_next_line(lines));
        if (!lines->text && row == map->height) return THRONG_OK;
        if (!lines->text)
            return throng_at_line(lines, INVALID("the map ends after %d rows, and its height is %d",
                                                 row, map->height));
        THRONG_TRY(throng_at_line(lines, read_row(lines->text, row, map)));
    }
}

throng_status throng_read_map(const char *path, double cell_size, grid_map *map) {
    IN_C_LOCALE;
    *map = (grid_map){.cell_size = cell_size};
    line_reader lines;
    THRONG_TRY(throng_open_lines(path, &lines));
    THRONG_TRY(throng_close_text(&lines.file, read_grid(&lines, map)));
    return throng_find_regions(map);
}

void throng_free_map(grid_map *map) {
    free(map->cells);
    free(map->reached);
    free(map->regions);
}
