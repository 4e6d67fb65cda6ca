/* Adding and changing waypoints. */
#include <inttypes.h>
#include <stdlib.h>

#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/world/world.h"

static int compare_owners(const void *a, const void *b) {
    const throng_agent_id first = ((const throng_owner *)a)->agent,
                          second = ((const throng_owner *)b)->agent;
    return (first > second) - (first < second);
}

const throng_owner *throng_find_owner(const waypoint *mark, throng_agent_id agent) {
    const throng_owner key = {agent, 0};
    return mark->owner_count
               ? bsearch(&key, mark->owners, mark->owner_count, sizeof key, compare_owners)
               : NULL;
}

/* Free the copy also on failure. */
static throng_status copy_owners(throng_world *world, const throng_owner *owners, size_t count,
                                 waypoint *mark) {
    mark->owners = NULL;
    mark->owner_count = count;
    if (!count) return THRONG_OK;
    REQUIRE(owners);
    if (!(mark->owners = calloc(count, sizeof *owners))) return OUT_OF_MEMORY();
    qsort(memcpy(mark->owners, owners, count * sizeof *owners), count, sizeof *owners,
          compare_owners);
    for (const throng_owner *owner = mark->owners; owner < mark->owners + count; ++owner) {
        THRONG_TRY(throng_check_ids(world, &owner->agent, 1));
        THRONG_TRY(throng_check_vector("priority", &owner->priority, 1, 1e15));
        if (owner > mark->owners && owner->agent == owner[-1].agent)
            return INVALID("agent %" PRIu64 " owns it twice", owner->agent);
    }
    return THRONG_OK;
}

static throng_status make_waypoint(throng_world *world, const throng_waypoint_def *def,
                                   size_t number) {
    waypoint *made = world->tours.items + number;
    *made = (waypoint){.radius = def->radius};
    memcpy(made->position, def->position, sizeof made->position);
    THRONG_TRY(
        throng_check_field("position", def->position, dimensions_of(world), MOST_COORDINATE));
    THRONG_TRY(throng_check_value("radius", def->radius, (value_range){0, 1e9, false}));
    THRONG_TRY(copy_owners(world, def->owners, def->owner_count, made));
    return throng_set_label(world->labels + THRONG_WAYPOINT, number, &def->label);
}

throng_status throng_world_add_waypoints(throng_world *world, const throng_waypoint_def *waypoints,
                                         size_t count, uint64_t *ids) {
    THRONG_TRY(throng_check_editable(world));
    if (!count) return THRONG_OK;
    REQUIRE(waypoints);
    tour_set *set = &world->tours;
    if (count > MOST_WAYPOINTS - set->count)
        return INVALID("a world holds at most %d waypoints", MOST_WAYPOINTS);
    THRONG_TRY(throng_grow(&set->items, &set->capacity, set->count + count, sizeof *set->items));
    for (size_t i = 0; i < count; ++i) {
        const throng_status status = make_waypoint(world, waypoints + i, set->count + i);
        if (status == THRONG_OK) continue;
        for (size_t made = 0; made <= i; ++made) free(set->items[set->count + made].owners);
        return FAIL(status, "waypoint %zu: %s", set->count + i, throng_last_error());
    }
    for (size_t i = 0; ids && i < count; ++i) ids[i] = set->count + i;
    set->count += count;
    set->stale = true;
    return THRONG_OK;
}

static throng_status check_waypoint(const throng_world *world, uint64_t number) {
    REQUIRE(world);
    if (number < world->tours.count && !world->tours.items[number].removed) return THRONG_OK;
    return INVALID("there is no waypoint %" PRIu64 " in this world", number);
}

static throng_status change_waypoint(throng_world *world, uint64_t number,
                                     const throng_owner *owners, size_t count, bool removed) {
    THRONG_TRY(throng_check_editable(world));
    THRONG_TRY(check_waypoint(world, number));
    waypoint *mark = world->tours.items + number, after = *mark;
    after.removed = removed;
    throng_status status = copy_owners(world, owners, count, &after);
    if (status == THRONG_OK) status = throng_drop_stops(world, number, &after);
    free(status == THRONG_OK ? mark->owners : after.owners);
    THRONG_TRY(status);
    *mark = after;
    world->tours.stale = true;
    return THRONG_OK;
}

throng_status throng_world_set_owners(throng_world *world, uint64_t waypoint_id,
                                      const throng_owner *owners, size_t count) {
    return change_waypoint(world, waypoint_id, owners, count, false);
}

throng_status throng_world_remove_waypoint(throng_world *world, uint64_t waypoint_id) {
    return change_waypoint(world, waypoint_id, NULL, 0, true);
}

size_t throng_world_waypoint_count(const throng_world *world) {
    return world ? world->tours.count : 0;
}

throng_status throng_world_get_waypoint(const throng_world *world, uint64_t waypoint_id,
                                        throng_waypoint_def *def) {
    REQUIRE(def);
    THRONG_TRY(check_waypoint(world, waypoint_id));
    const waypoint *mark = world->tours.items + waypoint_id;
    const label_list *labels = world->labels + THRONG_WAYPOINT;
    *def = (throng_waypoint_def){
        .radius = mark->radius, .owners = mark->owners, .owner_count = mark->owner_count};
    if (waypoint_id < labels->count) def->label = labels->items[waypoint_id];
    memcpy(def->position, mark->position, sizeof def->position);
    return THRONG_OK;
}

void throng_free_tours(tour_set *set) {
    for (size_t i = 0; i < set->count; ++i) free(set->items[i].owners);
    free(set->items);
    *set = (tour_set){0};
}
