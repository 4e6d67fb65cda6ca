#include "engine/world/placement.h"

#include <stdlib.h>

#include "engine/support/error.h"
#include "engine/world/trips.h"

static bool is_at_stake(const throng_world *world, size_t slot, size_t i, agent_edit edit) {
    const bool gone = world->store.host[COLUMN_FLAGS][slot].whole & FLAG_GONE;
    if (!edit.targets) return !gone;
    return gone && !(edit.targets_are_goals &&
                     throng_has_goal(world, slot, edit.targets + packed_at(world, i)));
}

throng_status throng_check_placement(throng_world *world, const obstacle *obstacles,
                                     size_t obstacle_count, selection chosen, size_t count,
                                     agent_edit edit) {
    if (!obstacle_count || !count || (edit.targets && !(world->params.arrival_flags & FLAG_GONE)))
        return THRONG_OK;
    THRONG_TRY(throng_store_open(world, TRIP_COLUMNS, false));
    struct {
        double position[AXES];
        throng_agent_id id;
    } *agents = calloc(count, sizeof *agents);
    if (!agents) return OUT_OF_MEMORY();

    size_t kept = 0;
    for (size_t i = 0; i < count; ++i) {
        const size_t slot = next_slot(&chosen);
        if (!is_at_stake(world, slot, i, edit)) continue;
        if (edit.positions)
            memcpy(agents[kept].position, edit.positions + packed_at(world, i),
                   packed_at(world, 1) * sizeof(double));
        else
            throng_store_read(world, COLUMN_POSITION, slot, true, agents[kept].position);
        agents[kept++].id = world->first_id + id_at(chosen.table, chosen.index);
    }

    size_t found;
    const obstacle *holder;
    throng_status status = throng_find_enclosed(
        obstacles, obstacle_count, (point_array){agents->position, kept, sizeof *agents}, &found,
        &holder);
    if (holder) status = throng_fail_enclosed(agents[found].id, agents[found].position, holder);
    free(agents);
    return status;
}
