/* Adding and removing agents. */
#include <stdlib.h>

#include "engine/support/error.h"
#include "engine/world/parameters.h"
#include "engine/world/trips.h"

#define ORIGIN_GRAIN 1024.0

/* The lower median, by quickselect. */
double throng_origin_among(double *values, size_t count) {
    const ptrdiff_t middle = (ptrdiff_t)(count - 1) / 2;
    for (ptrdiff_t low = 0, high = (ptrdiff_t)count - 1; low < high;) {
        const double pivot = values[middle];
        ptrdiff_t i = low, j = high;
        while (i <= j) {
            while (values[i] < pivot) ++i;
            while (pivot < values[j]) --j;
            if (i > j) break;
            const double swapped = values[i];
            values[i++] = values[j];
            values[j--] = swapped;
        }
        if (j < middle) low = i;
        if (middle < i) high = j;
    }
    return round(values[middle] / ORIGIN_GRAIN) * ORIGIN_GRAIN + 0.0;
}

static throng_status choose_origin(throng_world *world, const throng_agent_def *agents,
                                   size_t count) {
    double *values = calloc(count, sizeof *values);
    if (!values) return OUT_OF_MEMORY();
    for (int axis = 0; axis < dimensions_of(world); ++axis) {
        for (size_t i = 0; i < count; ++i) values[i] = agents[i].position[axis];
        const double origin = throng_origin_among(values, count);
        world->obstacles.stale |= origin != world->origin[axis];
        world->origin[axis] = origin;
    }
    free(values);
    return THRONG_OK;
}

static throng_status check_agents(const throng_world *world, const throng_agent_def *agents,
                                  size_t count) {
    const size_t first = agent_count(world);
    for (size_t i = 0; i < count; ++i)
        if (throng_check_agent(agents + i, dimensions_of(world)) != THRONG_OK)
            return INVALID("agent %zu: %s", first + i, throng_last_error());

    size_t agent;
    const obstacle *holder;
    const point_array points = {agents->position, count, sizeof *agents};
    THRONG_TRY(throng_find_enclosed(world->obstacles.items, world->obstacles.count, points, &agent,
                                    &holder));
    return holder ? throng_fail_enclosed(first + agent, agents[agent].position, holder) : THRONG_OK;
}

/* Takes all the memory that the agents need, so that nothing can fail half-way. */
static throng_status make_room(throng_world *world, const throng_agent_def *agents, size_t count) {
    step_params *params = &world->params;
    const size_t total = agent_count(world) + count;
    column_set varying = 0;
    int most_neighbors = params->most_neighbors, traits = 0;
    for (size_t i = 0; i < count; ++i) {
        word words[COLUMN_COUNT];
        throng_parameter_words(world, agents + i, words);
        for (int column = COLUMN_ALGORITHM; column < COLUMN_COUNT; ++column) {
            if (i == 0 && total == count) params->shared_value[column] = words[column].whole;
            if (words[column].whole != params->shared_value[column]) varying |= COLUMN_BIT(column);
        }
        traits |= traits_of(words[COLUMN_ALGORITHM].whole);
        most_neighbors = GREATER(most_neighbors, agents[i].max_neighbors);
    }
    for (int axis = 0; traits & INERTIAL && axis < dimensions_of(world); ++axis)
        varying |= COLUMN_BIT(COLUMN_SURGE + axis);
    THRONG_TRY(throng_store_reserve(world, total, varying));
    THRONG_TRY(throng_ids_reserve(&world->ids, agent_count(world), count));
    THRONG_TRY(throng_reserve_workers(world, total, LESSER(most_neighbors, (int)total - 1)));
    return throng_store_open(world, ALL_COLUMNS, true);
}

static throng_agent_id write_agent(throng_world *world, size_t slot,
                                   const throng_agent_def *agent) {
    word values[COLUMN_COUNT] = {{0}};
    const throng_agent_id id = throng_ids_issue(&world->ids, slot);
    values[COLUMN_ID].whole = (int32_t)(id & INT32_MAX);
    values[COLUMN_FLAGS].whole = FLAG_FRESH;
    for (int axis = 0; axis < dimensions_of(world); ++axis) {
        values[COLUMN_POSITION + axis].real = to_local(world, axis, agent->position[axis]);
        values[COLUMN_VELOCITY + axis].real = (float)agent->velocity[axis];
    }
    throng_parameter_words(world, agent, values);
    world->algorithms = (slot ? world->algorithms : 0) | 1U << values[COLUMN_ALGORITHM].whole;
    for (int column = 0; column < COLUMN_COUNT; ++column)
        if (world->store.host[column]) world->store.host[column][slot] = values[column];
    throng_set_target(world, slot, agent->has_goal,
                      agent->has_goal ? agent->goal : agent->pref_velocity);
    return id;
}

throng_status throng_world_add_agents(throng_world *world, const throng_agent_def *agents,
                                      size_t count, throng_agent_id *ids) {
    REQUIRE(world);
    if (!count) return THRONG_OK;
    REQUIRE(agents);
    if (count > THRONG_MAX_AGENTS) return throng_store_reserve(world, count, 0);
    THRONG_TRY(check_agents(world, agents, count));
    THRONG_TRY(make_room(world, agents, count));
    const size_t first = agent_count(world);
    if (first == 0 && !world->origin_given) THRONG_TRY(choose_origin(world, agents, count));

    for (size_t i = 0; i < count; ++i) {
        const throng_agent_id id = write_agent(world, first + i, agents + i);
        if (ids) ids[i] = id;
    }
    throng_store_set_count(world, first + count);
    world->placed_since_tuning += count;
    world->record.agents += count;
    return THRONG_OK;
}

/* The last agent fills the hole. */
static void remove_slot(throng_world *world, size_t slot) {
    word *const *host = world->store.host;
    const size_t last = agent_count(world) - 1;
    throng_count_trip(world, slot, &world->record.removed);
    const uint32_t index = (uint32_t)host[COLUMN_ID][slot].whole;
    world->ids.entries[host[COLUMN_ID][last].whole].slot = (int32_t)slot;
    throng_ids_retire(&world->ids, index);
    for (int column = 0; column < COLUMN_COUNT; ++column)
        if (host[column]) host[column][slot] = host[column][last];
    throng_store_set_count(world, last);
    throng_renew_hope(world);
}

throng_status throng_world_remove_agents(throng_world *world, const throng_agent_id *ids,
                                         size_t count) {
    selection chosen;
    THRONG_TRY(throng_select(world, ids, count, &chosen));
    THRONG_TRY(throng_store_open(world, ALL_COLUMNS, true));
    for (size_t i = 0; i < count; ++i) {
        const size_t slot = next_slot(&chosen);
        /* An id that is listed twice is already gone. */
        if (world->ids.entries[chosen.index].slot >= 0) remove_slot(world, slot);
    }
    return THRONG_OK;
}

throng_status throng_world_clear_agents(throng_world *world) {
    REQUIRE(world);
    tally discarded = {{0}};
    THRONG_TRY(world->backend->ops->drain(world->backend, &discarded));
    throng_ids_retire_all(&world->ids);
    throng_store_set_count(world, 0);
    world->record = (metric_record){0};
    world->params.step = world->edit_step = 0;
    world->params.separation_bound = separation_of(0);
    world->agent_steps = world->unplanned = 0;
    world->step_seconds = 0;
    memset(world->backend->stage_seconds, 0, sizeof world->backend->stage_seconds);
    return THRONG_OK;
}

size_t throng_world_agent_count(const throng_world *world) {
    return world ? agent_count(world) : 0;
}
