/* Adding obstacles to a set and removing them, for worlds and planners alike. */
#include <inttypes.h>
#include <stdlib.h>

#include "engine/obstacles/obstacles.h"
#include "engine/support/error.h"
#include "engine/support/system.h"

void throng_truncate_set(obstacle_set *set, size_t count) {
    set->next_id -= set->count - count;
    while (set->count > count) free(set->items[--set->count].vertices);
}

void throng_obstacles_free(obstacle_set *set) {
    throng_truncate_set(set, 0);
    free(set->items);
}

throng_status throng_add_to_set(obstacle_set *set, const throng_obstacle_def *polygons,
                                const throng_solid_def *solids, size_t count) {
    THRONG_TRY(throng_grow(&set->items, &set->capacity, set->count + count, sizeof(obstacle)));
    for (size_t i = 0; i < count; ++i) {
        obstacle *added = set->items + set->count;
        const throng_status status = polygons ? throng_make_polygon(polygons + i, added)
                                              : throng_make_solid(solids + i, added);
        if (status != THRONG_OK) {
            throng_set_error("obstacle %" PRIu64 ": %s", set->next_id, throng_last_error());
            throng_truncate_set(set, set->count - i);
            return status;
        }
        added->id = set->next_id++;
        set->count += 1;
    }
    return THRONG_OK;
}

static int compare_id(const void *id, const void *item) {
    const throng_obstacle_id a = *(const throng_obstacle_id *)id, b = ((const obstacle *)item)->id;
    return (a > b) - (a < b);
}

obstacle *throng_find_obstacle(const obstacle_set *set, throng_obstacle_id id) {
    return set->count ? bsearch(&id, set->items, set->count, sizeof(obstacle), compare_id) : NULL;
}

throng_status throng_check_obstacle_ids(const obstacle_set *set, const throng_obstacle_id *ids,
                                        size_t count) {
    for (size_t i = 0; i < count; ++i)
        if (!throng_find_obstacle(set, ids[i]))
            return INVALID("there is no obstacle %" PRIu64 " in this world", ids[i]);
    return THRONG_OK;
}

void throng_remove_from_set(obstacle_set *set, const throng_obstacle_id *ids, size_t count) {
    for (size_t i = 0; i < count; ++i) throng_find_obstacle(set, ids[i])->removed = true;
    size_t kept = 0;
    for (size_t i = 0; i < set->count; ++i) {
        if (!set->items[i].removed)
            set->items[kept++] = set->items[i];
        else
            free(set->items[i].vertices);
    }
    set->count = kept;
    set->stale = true;
}
