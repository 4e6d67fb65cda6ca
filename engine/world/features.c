/* The optional parts of the step. A world pays for none that it does not use. */
#include "engine/support/error.h"
#include "engine/world/prepare.h"

static int features_of(const throng_world *world) {
    return world->kits.needs.features | throng_custom_features(world) |
           (world->objects.count ? FEATURE_BELIEFS : 0) | (world->tours.count ? FEATURE_TOURS : 0) |
           (world->params.arrival_flags & FLAG_IDLE ? FEATURE_IDLING : 0) |
           (world->events.on ? FEATURE_EVENTS : 0) |
           (world->yielding.coordinator ? FEATURE_YIELDING : 0);
}

static column_set run_of_columns(int first, int count) { return (COLUMN_BIT(count) - 1) << first; }

static column_set columns_for(const throng_world *world, int features) {
    const int dimensions = dimensions_of(world);
    column_set columns = 0;
    if (features & FEATURE_VEHICLES)
        columns |= attitude_columns(dimensions) |
                   run_of_columns(COLUMN_CONTROL, world->kits.needs.controller_words);
    if (world->kits.needs.momentum || throng_has_hook(world, HOOK_SET_UP))
        columns |= (dimensions == 3 ? VECTOR_BITS(COLUMN_RATES) : COLUMN_BIT(COLUMN_RATES + 2)) |
                   run_of_columns(COLUMN_END_VELOCITY, dimensions);
    if (features & FEATURE_TOURS)
        columns |=
            COLUMN_BIT(COLUMN_STOP) | COLUMN_BIT(COLUMN_STOP_RADIUS) | COLUMN_BIT(COLUMN_LEGS);
    if (features & FEATURE_BELIEFS) columns |= COLUMN_BIT(COLUMN_MEMORY);
    if (features & FEATURE_FLOCKS) columns |= COLUMN_BIT(COLUMN_LYAPUNOV);
    return columns;
}

/* Vehicles that went without the columns of momentum take it from their velocity. */
static throng_status add_columns(throng_world *world, column_set columns) {
    const bool gains_momentum = columns & ~world->params.varying & COLUMN_BIT(COLUMN_END_VELOCITY);
    THRONG_TRY(throng_store_reserve(world, agent_count(world), columns));
    if (!gains_momentum) return THRONG_OK;
    THRONG_TRY(throng_store_open(
        world, VECTOR_BITS(COLUMN_VELOCITY) | VECTOR_BITS(COLUMN_END_VELOCITY), true));
    for (int axis = 0; axis < dimensions_of(world); ++axis)
        memcpy(world->store.host[COLUMN_END_VELOCITY + axis],
               world->store.host[COLUMN_VELOCITY + axis], agent_count(world) * sizeof(word));
    return THRONG_OK;
}

throng_status throng_prepare_features(throng_world *world) {
    const int features = world->params.features = features_of(world);
    world->params.memory.largest_range_noise = world->kits.needs.largest_range_noise;
    if (!features) return THRONG_OK;
    THRONG_TRY(add_columns(world, columns_for(world, features)));
    kit_table *kits = &world->kits;
    if (kits->stale)
        THRONG_TRY(
            throng_store_upload(world, BUFFER_KITS, kits->rows, kits->count * sizeof *kits->rows));
    kits->stale = false;
    THRONG_TRY(throng_upload_meshes(world));
    THRONG_TRY(throng_place_objects(world));
    if (features & FEATURE_BELIEFS) THRONG_TRY(throng_prepare_memories(world));
    if (features & FEATURE_FLOCKS) THRONG_TRY(throng_prepare_links(world));
    if (features & FEATURE_NOTES) THRONG_TRY(throng_prepare_notes(world));
    if (features & FEATURE_YIELDING) THRONG_TRY(throng_prepare_yielding(world));
    return throng_prepare_events(world);
}
