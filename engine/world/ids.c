#include <inttypes.h>

#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/world/world.h"

throng_status throng_ids_reserve(id_table *table, size_t agents, size_t more) {
    return throng_grow(&table->entries, &table->capacity, agents + more, sizeof(id_entry));
}

throng_agent_id throng_ids_issue(id_table *table, size_t slot) {
    uint32_t index;
    if (table->free_list == -1) {
        index = (uint32_t)table->count++;
        table->entries[index].generation = 0;
    } else {
        index = (uint32_t)(-2 - table->free_list);
        table->free_list = table->entries[index].slot;
    }
    table->entries[index].slot = (int32_t)slot;
    return id_at(table, index);
}

void throng_ids_retire(id_table *table, uint32_t index) {
    table->any_retired = true;
    table->entries[index].generation += 1;
    table->entries[index].slot = table->free_list;
    table->free_list = -2 - (int32_t)index;
}

void throng_ids_retire_all(id_table *table) {
    table->free_list = -1;
    for (size_t index = table->count; index-- > 0;) throng_ids_retire(table, (uint32_t)index);
}

static throng_status find_slots(throng_world *world) {
    if (!world->ids.stale) return THRONG_OK;
    THRONG_TRY(throng_store_open(world, COLUMN_BIT(COLUMN_ID), false));
    const word *indices = world->store.host[COLUMN_ID];
    for (size_t slot = 0; slot < agent_count(world); ++slot)
        world->ids.entries[indices[slot].whole].slot = (int32_t)slot;
    world->ids.stale = false;
    return THRONG_OK;
}

throng_status throng_check_ids(const throng_world *world, const throng_agent_id *ids,
                               size_t count) {
    REQUIRE(world);
    if (!ids && count && count != swarm_size(world))
        return INVALID("without ids, the count must be that of all agents, %zu; not %zu",
                       swarm_size(world), count);
    for (size_t i = 0; ids && i < count; ++i)
        if (!is_live(&world->ids, ids[i]))
            return INVALID("there is no agent %" PRIu64 " in this world", ids[i]);
    return THRONG_OK;
}

throng_status throng_select(throng_world *world, const throng_agent_id *ids, size_t count,
                            selection *chosen) {
    THRONG_TRY(throng_check_ids(world, ids, count));
    *chosen = (selection){.table = &world->ids, .ids = ids};
    if (!world->split) return find_slots(world);
    chosen->guests = &world->split->guests;
    return throng_fetch_guests(world, ids, count);
}

throng_status throng_world_get_ids(throng_world *world, throng_agent_id *ids, size_t count) {
    if (count) REQUIRE(ids);
    THRONG_TRY(throng_check_ids(world, NULL, count));
    for (uint32_t index = 0, found = 0; found < count; ++index)
        if (is_live(&world->ids, id_at(&world->ids, index)))
            ids[found++] = id_at(&world->ids, index);
    return THRONG_OK;
}
