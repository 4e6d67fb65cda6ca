/* Reading a .scen file. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "engine/scenario/lines.h"
#include "engine/scenario/tasks.h"
#include "engine/scenario/text_file.h"
#include "engine/support/c_locale.h"
#include "engine/support/error.h"
#include "engine/support/system.h"

/* After the bucket and the map's name. The length is that of a path on the grid, which agents do
 * not keep to, so it is not used. */
enum { WIDTH, HEIGHT, START_X, START_Y, GOAL_X, GOAL_Y, LENGTH, LAST_FIELDS };
enum { START_TAKEN = 1, GOAL_TAKEN = 2 };

typedef struct {
    const char *map_name; /* NULL past the last task */
    int number[LENGTH];
} task_line;

/* Cuts the last word off the text, which ends in no blank. Gives NULL if that is its only word. */
static char *cut_last_word(char *text) {
    size_t word = strlen(text);
    while (word && !strchr(" \t", text[word - 1])) --word;
    if (!word) return NULL;
    for (size_t i = word; i && strchr(" \t", text[i - 1]); --i) text[i - 1] = '\0';
    return text + word;
}

/* From the right, since the map's name may have spaces in it. */
static throng_status parse_task(char *text, task_line *task) {
    static const char *const names[LENGTH] = {"the map's width", "the map's height", "start x",
                                              "start y",         "goal x",           "goal y"};
    const char *fields[LAST_FIELDS];
    for (int i = LAST_FIELDS; i-- > 0;) fields[i] = cut_last_word(text);
    const char *gap = strpbrk(text, " \t");
    if (!gap || !fields[0])
        return INVALID("a task has 9 fields, with tabs or spaces between them: bucket, map, width, "
                       "height, start x, start y, goal x, goal y and length");
    task->map_name = gap + strspn(gap, " \t");
    for (int i = 0; i < LENGTH; ++i)
        THRONG_TRY(throng_parse_whole(names[i], fields[i], 0, MOST_MAP_SIDE, task->number + i));
    return THRONG_OK;
}

static throng_status check_version(const char *text) {
    const char *version = text + strspn(text, " \t");
    if (!strcmp(version, "1") || !strcmp(version, "1.0")) return THRONG_OK;
    return INVALID("the version must be 1, not \"%.40s\"", version);
}

static throng_status next_task(line_reader *lines, task_line *task) {
    IN_C_LOCALE;
    static const char version[] = "version";
    for (task->map_name = NULL; !task->map_name;) {
        THRONG_TRY(throng_next_line(lines));
        if (!lines->text) break;
        if (!strncasecmp(lines->text, version, strlen(version)))
            THRONG_TRY(throng_at_line(lines, check_version(lines->text + strlen(version))));
        else if (lines->text[0] != '#')
            THRONG_TRY(throng_at_line(lines, parse_task(lines->text, task)));
    }
    return THRONG_OK;
}

static const char *without_folders(const char *name) {
    for (const char *mark; (mark = strpbrk(name, "/\\"));) name = mark + 1;
    return name;
}

static throng_status look_for_map(line_reader *lines, char **map_path) {
    task_line task;
    THRONG_TRY(next_task(lines, &task));
    if (!task.map_name) return INVALID("%s: there is no task, and so no map", lines->path);
    const char *const names[] = {task.map_name, without_folders(task.map_name)};
    for (size_t i = 0; i < COUNT_OF(names); ++i) {
        THRONG_TRY(throng_path_beside(lines->path, names[i], map_path));
        if (access(*map_path, F_OK) == 0) return THRONG_OK;
        free(*map_path);
        *map_path = NULL;
    }
    return throng_at_line(lines, FAIL(THRONG_ERROR_FILE,
                                      "its map, %s, is not beside it; put it there, or set \"map\"",
                                      names[1]));
}

throng_status throng_find_task_map(const char *path, char **map_path) {
    *map_path = NULL;
    line_reader lines;
    THRONG_TRY(throng_open_lines(path, &lines));
    return throng_close_text(&lines.file, look_for_map(&lines, map_path));
}

static throng_status find_cell(const grid_map *map, const char *name, const int *xy,
                               cell_index *cell) {
    if (xy[0] >= map->width || xy[1] >= map->height)
        return INVALID("the %s (%d, %d) is off the map", name, xy[0], xy[1]);
    *cell = cell_at(map, xy[0], xy[1]);
    if (map->cells[*cell] == CELL_FREE) return THRONG_OK;
    return INVALID("the %s (%d, %d) is a blocked cell", name, xy[0], xy[1]);
}

static throng_status place_task(const grid_map *map, const char *first_map, const task_line *line,
                                map_task *task) {
    if (strcmp(without_folders(line->map_name), first_map) != 0)
        return INVALID("this task is on %s, and the first is on %s; a world has one map",
                       line->map_name, first_map);
    if (line->number[WIDTH] != map->width || line->number[HEIGHT] != map->height)
        return INVALID("the task is for a map %d wide and %d high, and the map is %d by %d",
                       line->number[WIDTH], line->number[HEIGHT], map->width, map->height);
    THRONG_TRY(find_cell(map, "start", line->number + START_X, &task->start));
    THRONG_TRY(find_cell(map, "goal", line->number + GOAL_X, &task->goal));
    if (map->region_of[task->start] == map->region_of[task->goal]) return THRONG_OK;
    return INVALID("no way leads from the start to the goal on this map");
}

/* `taken` is by cell, or NULL to keep every task. */
static throng_status gather_tasks(line_reader *lines, const grid_map *map, size_t count,
                                  unsigned char *taken, task_list *tasks) {
    char first_map[LONGEST_LINE + 1];
    while (tasks->count < count) {
        task_line line;
        THRONG_TRY(next_task(lines, &line));
        if (!line.map_name) break;
        if (!tasks->count)
            snprintf(first_map, sizeof first_map, "%s", without_folders(line.map_name));
        map_task task = {};
        THRONG_TRY(throng_at_line(lines, place_task(map, first_map, &line, &task)));
        if (taken) {
            if (taken[task.start] & START_TAKEN || taken[task.goal] & GOAL_TAKEN) continue;
            taken[task.start] |= START_TAKEN;
            taken[task.goal] |= GOAL_TAKEN;
        }
        THRONG_TRY(throng_grow(&tasks->items, &tasks->capacity, tasks->count + 1, sizeof task));
        tasks->items[tasks->count++] = task;
    }
    if (count && !tasks->count) return INVALID("%s: there is no task", lines->path);
    if (count == ANY_TASK_COUNT || tasks->count == count) return THRONG_OK;
    return INVALID("%s: %zu agents were asked for, and it has %zu %stasks", lines->path, count,
                   tasks->count, taken ? "distinct " : "");
}

throng_status throng_read_tasks(const char *path, const grid_map *map, size_t count, bool distinct,
                                task_list *tasks) {
    line_reader lines;
    THRONG_TRY(throng_open_lines(path, &lines));
    unsigned char *taken = distinct ? calloc((size_t)map->cell_count, 1) : NULL;
    const throng_status status =
        distinct && !taken ? OUT_OF_MEMORY() : gather_tasks(&lines, map, count, taken, tasks);
    free(taken);
    return throng_close_text(&lines.file, status);
}
