/* Reading and writing agents in bulk. */
#include <inttypes.h>

#include "engine/support/error.h"
#include "engine/support/threads.h"
#include "engine/world/algorithms.h"
#include "engine/world/parameters.h"
#include "engine/world/placement.h"
#include "engine/world/prepare.h"
#include "engine/world/trips.h"

/* What to read of the chosen agents. Any of the arrays may be NULL. */
typedef struct {
    const throng_world *world;
    selection chosen;
    size_t count;
    double *positions, *velocities;
    throng_agent_status *statuses;
} reading;

static void read_share(void *context, int share, int shares) {
    reading r = *(const reading *)context;
    const size_t end = r.count * (size_t)(share + 1) / (size_t)shares;
    r.chosen.next = r.count * (size_t)share / (size_t)shares;
    for (size_t i = r.chosen.next; i < end; ++i) {
        const size_t slot = next_slot(&r.chosen), at = packed_at(r.world, i);
        if (r.positions) throng_store_read(r.world, COLUMN_POSITION, slot, true, r.positions + at);
        if (r.velocities)
            throng_store_read(r.world, COLUMN_VELOCITY, slot, false, r.velocities + at);
        if (r.statuses) throng_read_status(r.world, slot, r.statuses + i);
    }
}

static void read_on_threads(reading r) {
    /* With gaps among the ids, only counting from the first finds the nth. */
    const bool divisible = r.chosen.ids || !r.chosen.table->any_retired;
    throng_share_out(divisible ? throng_threads_for_reading(r.world, r.count) : 1, read_share, &r);
}

throng_status throng_world_get_state(throng_world *world, const throng_agent_id *ids, size_t count,
                                     double *positions, double *velocities) {
    selection chosen;
    THRONG_TRY(throng_select(world, ids, count, &chosen));
    if (positions) THRONG_TRY(throng_store_open(world, VECTOR_BITS(COLUMN_POSITION), false));
    if (velocities) THRONG_TRY(throng_store_open(world, VECTOR_BITS(COLUMN_VELOCITY), false));
    read_on_threads((reading){world, chosen, count, positions, velocities, NULL});
    return THRONG_OK;
}

static throng_agent_id nth_id(selection chosen, size_t n) {
    for (size_t i = 0; i <= n; ++i) next_slot(&chosen);
    return id_at(chosen.table, chosen.index);
}

static throng_status check_vectors(const throng_world *world, selection chosen, const char *name,
                                   const double *vectors, size_t count, double limit) {
    for (size_t i = 0; vectors && i < packed_at(world, count); ++i)
        if (!(fabs(vectors[i]) <= limit) &&
            throng_check_vector(name, vectors + i, 1, limit) != THRONG_OK)
            return INVALID("agent %" PRIu64 ": %s", nth_id(chosen, i / packed_at(world, 1)),
                           throng_last_error());
    return THRONG_OK;
}

static bool keeps_place(const throng_world *world, size_t slot, const double *positions,
                        size_t nth) {
    return throng_stands_at(world, slot, positions + packed_at(world, nth));
}

static throng_status place_agents(throng_world *world, selection chosen, size_t count,
                                  const double *positions) {
    THRONG_TRY(throng_check_placement(world, world->obstacles.items, world->obstacles.count, chosen,
                                      count, (agent_edit){.positions = positions}));
    THRONG_TRY(throng_end_conditions(world, chosen.ids, count, keeps_place, positions));
    THRONG_TRY(throng_select(world, chosen.ids, count, &chosen));
    THRONG_TRY(throng_store_open(world, TRIP_COLUMNS | VECTOR_BITS(COLUMN_CARRY), true));
    for (size_t i = 0; i < count; ++i)
        throng_place_agent(world, next_slot(&chosen), positions + packed_at(world, i));
    return THRONG_OK;
}

throng_status throng_world_set_state(throng_world *world, const throng_agent_id *ids, size_t count,
                                     const double *positions, const double *velocities) {
    THRONG_TRY(throng_check_editable(world));
    selection chosen;
    THRONG_TRY(throng_select(world, ids, count, &chosen));
    THRONG_TRY(check_vectors(world, chosen, "position", positions, count, MOST_COORDINATE));
    THRONG_TRY(check_vectors(world, chosen, "velocity", velocities, count, MOST_SPEED));
    if (positions) THRONG_TRY(place_agents(world, chosen, count, positions));
    if (!velocities) return THRONG_OK;

    THRONG_TRY(throng_store_open(
        world, VECTOR_BITS(COLUMN_VELOCITY) | VECTOR_BITS(COLUMN_SURGE) | COLUMN_BIT(COLUMN_FLAGS),
        true));
    for (size_t i = 0; i < count; ++i) {
        const size_t slot = next_slot(&chosen);
        for (int axis = 0; axis < dimensions_of(world); ++axis) {
            word *const *host = world->store.host + axis;
            const float value = (float)*velocities++;
            if (value != host[COLUMN_VELOCITY][slot].real) {
                if (host[COLUMN_SURGE]) host[COLUMN_SURGE][slot].real = 0;
                world->store.host[COLUMN_FLAGS][slot].whole &= ~FLAG_UNDER_POWER;
            }
            host[COLUMN_VELOCITY][slot].real = value;
        }
    }
    return THRONG_OK;
}

static throng_status refuse_touring(throng_world *world, const throng_agent_id *ids, size_t count) {
    THRONG_TRY(throng_world_prepare(world));
    selection chosen;
    THRONG_TRY(throng_select(world, ids, count, &chosen));
    THRONG_TRY(throng_store_open(world, COLUMN_BIT(COLUMN_FLAGS), false));
    for (size_t i = 0; i < count; ++i)
        if (world->store.host[COLUMN_FLAGS][next_slot(&chosen)].whole & FLAG_TOURING)
            return INVALID("agent %" PRIu64
                           " still has waypoints, so a pref_velocity would have no effect",
                           id_at(chosen.table, chosen.index));
    return THRONG_OK;
}

static throng_status set_targets(throng_world *world, const throng_agent_id *ids, size_t count,
                                 bool are_goals, const double *targets) {
    THRONG_TRY(throng_check_editable(world));
    selection chosen;
    THRONG_TRY(throng_select(world, ids, count, &chosen));
    THRONG_TRY(check_vectors(world, chosen, are_goals ? "goal" : "pref_velocity", targets, count,
                             are_goals ? MOST_COORDINATE : MOST_SPEED));
    THRONG_TRY(throng_check_placement(world, world->obstacles.items, world->obstacles.count, chosen,
                                      count, (agent_edit){NULL, targets, are_goals}));
    if (!are_goals && world->tours.count) THRONG_TRY(refuse_touring(world, ids, count));
    THRONG_TRY(throng_select(world, ids, count, &chosen));
    THRONG_TRY(throng_store_open(world, TRIP_COLUMNS, true));
    for (size_t i = 0; i < count; ++i)
        throng_set_target(world, next_slot(&chosen), are_goals, targets + packed_at(world, i));
    return THRONG_OK;
}

throng_status throng_world_set_goals(throng_world *world, const throng_agent_id *ids, size_t count,
                                     const double *goals) {
    if (count) REQUIRE(goals);
    return set_targets(world, ids, count, true, goals);
}

throng_status throng_world_set_pref_velocities(throng_world *world, const throng_agent_id *ids,
                                               size_t count, const double *velocities) {
    if (count) REQUIRE(velocities);
    return set_targets(world, ids, count, false, velocities);
}

static throng_agent_def read_agent(const throng_world *world, size_t slot) {
    throng_agent_def agent = {.has_goal =
                                  world->store.host[COLUMN_FLAGS][slot].whole & FLAG_HAS_GOAL};
    throng_store_read(world, COLUMN_POSITION, slot, true, agent.position);
    throng_store_read(world, COLUMN_VELOCITY, slot, false, agent.velocity);
    throng_store_read(world, COLUMN_TARGET, slot, agent.has_goal,
                      agent.has_goal ? agent.goal : agent.pref_velocity);
    for (int p = 0; p < PARAMETER_COUNT; ++p) {
        const word value = throng_store_get(world, FIRST_PARAMETER_COLUMN + p, slot);
        throng_set_parameter(
            &agent, p, throng_agent_parameters[p].range.whole ? (double)value.whole : value.real);
    }
    const int algorithm = throng_store_get(world, COLUMN_ALGORITHM, slot).whole;
    if (algorithm != world->algorithm)
        agent.algorithm = throng_algorithm_name(&world->customs, algorithm);
    agent.neighbor_dist = throng_neighbor_dist(world, slot);

    const kit_row *own = throng_kit_at(world, slot);
    const int mesh_number = own->words[KIT_mesh].whole;
    const size_t index = (size_t)world->store.host[COLUMN_ID][slot].whole;
    agent.equipment = world->kits.needs.features || world->kits.needs.usage.given
                          ? throng_describe_kit(own)
                          : throng_no_equipment;
    if (mesh_number) agent.equipment.mesh = world->meshes.items[mesh_number - 1].path;
    if (world->store.host[COLUMN_ATTITUDE]) throng_read_attitude(world, slot, agent.attitude);
    if (index < world->labels[THRONG_AGENT].count)
        agent.label = world->labels[THRONG_AGENT].items[index];
    return agent;
}

throng_status throng_world_get_agents(throng_world *world, const throng_agent_id *ids, size_t count,
                                      throng_agent_def *agents) {
    if (count) REQUIRE(agents);
    selection chosen;
    THRONG_TRY(throng_select(world, ids, count, &chosen));
    THRONG_TRY(throng_find_extremes(world));
    THRONG_TRY(throng_store_open(world, ALL_COLUMNS, false));
    for (size_t i = 0; i < count; ++i) agents[i] = read_agent(world, next_slot(&chosen));
    return THRONG_OK;
}

throng_status throng_world_get_statuses(throng_world *world, const throng_agent_id *ids,
                                        size_t count, throng_agent_status *statuses) {
    if (count) REQUIRE(statuses);
    THRONG_TRY(throng_world_prepare(world));
    selection chosen;
    THRONG_TRY(throng_select(world, ids, count, &chosen));
    THRONG_TRY(throng_store_open(world, TRIP_COLUMNS, false));
    read_on_threads((reading){world, chosen, count, .statuses = statuses});
    return THRONG_OK;
}
