/* Adding and removing agents. */
#include <stdlib.h>

#include "engine/support/error.h"
#include "engine/support/selection.h"
#include "engine/world/parameters.h"
#include "engine/world/trips.h"

#define ORIGIN_GRAIN 1024.0
enum { KITS_RECALLED = 8 };

double throng_origin_among(double *values, size_t count) {
    return round(throng_nth_least(values, count, (count - 1) / 2) / ORIGIN_GRAIN) * ORIGIN_GRAIN +
           0.0;
}

static throng_status choose_origin(throng_world *world, const throng_agent_def *agents,
                                   size_t count) {
    double *values = calloc(count, sizeof *values);
    if (!values) return OUT_OF_MEMORY();
    for (int axis = 0; axis < dimensions_of(world); ++axis) {
        for (size_t i = 0; i < count; ++i) values[i] = agents[i].position[axis];
        const double origin = throng_origin_among(values, count);
        world->obstacles.stale |= origin != world->origin[axis];
        world->objects.stale |= origin != world->origin[axis];
        world->origin[axis] = origin;
    }
    free(values);
    return THRONG_OK;
}

static throng_status check_agents(const throng_world *world, const throng_agent_def *agents,
                                  size_t count) {
    const size_t first = world->first_id + agent_count(world);
    for (size_t i = 0; i < count; ++i)
        if (throng_check_agent(agents + i, dimensions_of(world), &world->customs) != THRONG_OK)
            return INVALID("agent %zu: %s", first + i, throng_last_error());

    size_t agent;
    const obstacle *holder;
    const point_array points = {agents->position, count, sizeof *agents};
    THRONG_TRY(throng_find_enclosed(world->obstacles.items, world->obstacles.count, points, &agent,
                                    &holder));
    return holder ? throng_fail_enclosed(first + agent, agents[agent].position, holder) : THRONG_OK;
}

/* Whether the two certainly have one kit. */
static bool share_kit(const throng_agent_def *a, const throng_agent_def *b) {
    return a->algorithm == b->algorithm && same_equipment(&a->equipment, &b->equipment) &&
           ((a->radius == b->radius && a->pref_speed == b->pref_speed &&
             a->max_speed == b->max_speed) ||
            !throng_has_equipment(a));
}

static throng_status take_kits(throng_world *world, const throng_agent_def *agents, size_t count,
                               int *rows) {
    for (size_t i = 0; i < count; ++i) {
        /* Groups are dealt in turn, so the same kit is seldom far back. */
        size_t back = 1;
        while (back <= LESSER(i, (size_t)KITS_RECALLED) &&
               !share_kit(agents + i, agents + i - back))
            ++back;
        if (back <= LESSER(i, (size_t)KITS_RECALLED)) {
            rows[i] = rows[i - back];
            continue;
        }
        word words[COLUMN_COUNT];
        throng_parameter_words(world, agents + i, words);
        THRONG_TRY(throng_check_custom(world, words[COLUMN_ALGORITHM].whole));
        const throng_status status =
            throng_take_kit(world, agents + i, words[COLUMN_ALGORITHM].whole, rows + i);
        if (status != THRONG_OK)
            return FAIL(status, "agent %zu: %s", world->first_id + agent_count(world) + i,
                        throng_last_error());
    }
    return THRONG_OK;
}

static bool has_front(const throng_world *world, const word *words) {
    const throng_algorithm_def *custom =
        custom_algorithm(&world->customs, words[COLUMN_ALGORITHM].whole);
    return (custom && !custom->kernel) ||
           throng_kit_has_front(world->kits.rows + words[COLUMN_KIT].whole);
}

/* Takes all the memory that the agents need, so that nothing can fail half-way. */
static throng_status make_room(throng_world *world, const throng_agent_def *agents, const int *rows,
                               size_t count) {
    step_params *params = &world->params;
    const size_t total = agent_count(world) + count;
    column_set varying = 0;
    int most_neighbors = params->most_neighbors, traits = 0;
    for (size_t i = 0; i < count; ++i) {
        word words[COLUMN_COUNT];
        throng_parameter_words(world, agents + i, words);
        words[COLUMN_KIT].whole = rows[i];
        for (int column = COLUMN_ALGORITHM; column < COLUMN_COUNT; ++column) {
            if (i == 0 && total == count)
                params->shared_values[column - COLUMN_ALGORITHM] = words[column].whole;
            if (words[column].whole != shared_value(params, column)) varying |= COLUMN_BIT(column);
        }
        if (has_attitude(agents[i].attitude) || has_front(world, words))
            varying |= attitude_columns(dimensions_of(world));
        traits |= traits_of(rule_of(params, words[COLUMN_ALGORITHM].whole));
        most_neighbors = GREATER(most_neighbors, agents[i].max_neighbors);
    }
    for (int axis = 0; traits & INERTIAL && axis < dimensions_of(world); ++axis)
        varying |= COLUMN_BIT(COLUMN_SURGE + axis);
    THRONG_TRY(throng_store_reserve(world, total, varying));
    THRONG_TRY(throng_ids_reserve(&world->ids, agent_count(world), count));
    THRONG_TRY(throng_reserve_workers(world, total, LESSER(most_neighbors, (int)total - 1)));
    return throng_store_open(world, ALL_COLUMNS, true);
}

static void write_attitude(throng_world *world, size_t slot, const throng_agent_def *agent,
                           bool faces) {
    double attitude[4], way[AXES];
    memcpy(attitude, agent->attitude, sizeof attitude);
    const bool moves =
        agent->velocity[0] != 0 || agent->velocity[1] != 0 || agent->velocity[2] != 0;
    for (int axis = 0; axis < AXES; ++axis)
        way[axis] = moves             ? agent->velocity[axis]
                    : agent->has_goal ? agent->goal[axis] - agent->position[axis]
                                      : agent->pref_velocity[axis];
    if (faces && !has_attitude(attitude))
        throng_face_with_kit(throng_kit_at(world, slot), way, attitude);
    throng_write_attitude(world, slot, attitude);
}

/* `values` has zeros in the columns that no agent sets. */
static throng_agent_id write_agent(throng_world *world, size_t slot, const throng_agent_def *agent,
                                   int row, word values[COLUMN_COUNT]) {
    const throng_agent_id id = throng_ids_issue(&world->ids, slot);
    values[COLUMN_ID].whole = (int32_t)(id & INT32_MAX);
    values[COLUMN_FLAGS].whole =
        FLAG_FRESH | (throng_kit_is_restless(world->kits.rows + row) ? FLAG_RESTLESS : 0);
    values[COLUMN_KIT].whole = row;
    for (int axis = 0; axis < dimensions_of(world); ++axis) {
        values[COLUMN_POSITION + axis].real = to_local(world, axis, agent->position[axis]);
        values[COLUMN_VELOCITY + axis].real = (float)agent->velocity[axis];
    }
    throng_parameter_words(world, agent, values);
    world->algorithms = (slot ? world->algorithms : 0) | 1U << values[COLUMN_ALGORITHM].whole;
    for (column_set left = world->params.varying; left; left &= left - 1)
        world->store.host[__builtin_ctzll(left)][slot] = values[__builtin_ctzll(left)];
    if (world->store.host[COLUMN_ATTITUDE])
        write_attitude(world, slot, agent, has_front(world, values));
    throng_set_target(world, slot, agent->has_goal,
                      agent->has_goal ? agent->goal : agent->pref_velocity);
    return id;
}

/* Under the indices that the agents are about to get. */
static throng_status keep_labels(throng_world *world, const throng_agent_def *agents,
                                 size_t count) {
    const id_table *table = &world->ids;
    size_t unused = table->count;
    int32_t free_list = table->free_list;
    for (size_t i = 0; i < count; ++i) {
        const size_t index = free_list == -1 ? unused++ : (size_t)(-2 - free_list);
        if (free_list != -1) free_list = table->entries[index].slot;
        THRONG_TRY(throng_set_label(world->labels + THRONG_AGENT, index, &agents[i].label));
    }
    return THRONG_OK;
}

static throng_status admit_agents(throng_world *world, const throng_agent_def *agents, size_t count,
                                  int *rows, throng_agent_id *ids) {
    THRONG_TRY(check_agents(world, agents, count));
    THRONG_TRY(take_kits(world, agents, count, rows));
    THRONG_TRY(make_room(world, agents, rows, count));
    THRONG_TRY(keep_labels(world, agents, count));
    const size_t first = agent_count(world);
    if (first == 0 && !world->origin_given) THRONG_TRY(choose_origin(world, agents, count));

    word values[COLUMN_COUNT] = {{0}};
    for (size_t i = 0; i < count; ++i) {
        const throng_agent_id id = write_agent(world, first + i, agents + i, rows[i], values);
        if (ids) ids[i] = id;
    }
    throng_store_set_count(world, first + count);
    world->placed_since_tuning += count;
    world->record.agents += count;
    world->tours.stale = true;
    return THRONG_OK;
}

throng_status throng_world_add_agents(throng_world *world, const throng_agent_def *agents,
                                      size_t count, throng_agent_id *ids) {
    THRONG_TRY(throng_check_editable(world));
    if (!count) return THRONG_OK;
    REQUIRE(agents);
    if (count > THRONG_MAX_AGENTS) return throng_store_reserve(world, count, 0);
    int *rows = calloc(count, sizeof *rows);
    if (!rows) return OUT_OF_MEMORY();
    const kit_needs before = world->kits.needs;
    const throng_status status = admit_agents(world, agents, count, rows, ids);
    if (status != THRONG_OK) world->kits.needs = before;
    free(rows);
    return status;
}

/* The last agent fills the hole. */
static void remove_slot(throng_world *world, size_t slot) {
    word *const *host = world->store.host;
    const size_t last = agent_count(world) - 1;
    throng_count_trip(world, slot, &world->record.removed);
    const uint32_t index = (uint32_t)host[COLUMN_ID][slot].whole;
    world->ids.entries[host[COLUMN_ID][last].whole].slot = (int32_t)slot;
    throng_ids_retire(&world->ids, index);
    throng_drop_label(world->labels + THRONG_AGENT, index);
    world->links.stale = world->remembers_removed = true;
    for (int column = 0; column < COLUMN_COUNT; ++column)
        if (host[column]) host[column][slot] = host[column][last];
    throng_store_set_count(world, last);
    throng_renew_hope(world);
}

throng_status throng_world_remove_agents(throng_world *world, const throng_agent_id *ids,
                                         size_t count) {
    THRONG_TRY(throng_check_editable(world));
    THRONG_TRY(throng_end_conditions(world, ids, count, NULL, NULL));
    selection chosen;
    THRONG_TRY(throng_select(world, ids, count, &chosen));
    THRONG_TRY(throng_store_open(world, ALL_COLUMNS, true));
    for (size_t i = 0; i < count; ++i) {
        const size_t slot = next_slot(&chosen);
        THRONG_TRY(throng_clear_notes(world, chosen.index));
        /* An id that is listed twice is already gone. */
        if (world->ids.entries[chosen.index].slot >= 0) remove_slot(world, slot);
    }
    return THRONG_OK;
}

static throng_status restart_features(throng_world *world) {
    throng_free_kits(&world->kits);
    world->tours.issued = 0;
    throng_reset_events(&world->events);
    world->links.stale = world->objects.stale = true;
    for (size_t number = 0; number < world->objects.count; ++number)
        world->objects.items[number].added = 0;
    const size_t notes = world->store.sizes[BUFFER_NOTES];
    return notes ? throng_store_resize(world, BUFFER_NOTES, notes, 0) : THRONG_OK;
}

throng_status throng_world_clear_agents(throng_world *world) {
    THRONG_TRY(throng_check_editable(world));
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
    return restart_features(world);
}

size_t throng_world_agent_count(const throng_world *world) { return world ? swarm_size(world) : 0; }
