#include "engine/support/error.h"
#include "engine/world/trips.h"

throng_status throng_collect_tallies(throng_world *world, tally *reported) {
    *reported = (tally){{0}};
    THRONG_TRY(world->backend->ops->drain(world->backend, reported));
    metric_record *record = &world->record;
    for (int kind = 0; kind < FIRST_CENSUS_TALLY; ++kind)
        record->sums[kind] += reported->value[kind];
    record->closeness = GREATER(record->closeness, reported->value[TALLY_CLOSENESS]);
    world->params.separation_bound = separation_of(record->closeness);
    return THRONG_OK;
}

/* Runs the metrics stage as if on a step in which nobody moved. */
static throng_status measure_standing(throng_world *world) {
    const step_params usual = world->params;
    world->params.surveying = true;
    const obstacle_set *set = &world->obstacles;
    size_t old = set->count;
    while (old && set->items[old - 1].id >= set->first_fresh) --old;
    world->params.first_fresh_obstacle = (int)old;
    memcpy(world->params.spare, usual.column, sizeof usual.spare);
    const throng_status status = throng_launch(world, KERNEL_measure, NO_STAGE, false);
    world->params = usual;
    return status;
}

throng_status throng_survey(throng_world *world) {
    tally reported;
    THRONG_TRY(throng_sort_agents(world, NO_STAGE));
    THRONG_TRY(throng_launch(world, KERNEL_bound_separation, NO_STAGE, false));
    THRONG_TRY(throng_collect_tallies(world, &reported));
    THRONG_TRY(measure_standing(world));
    THRONG_TRY(throng_collect_tallies(world, &reported));

    THRONG_TRY(throng_store_open(world, COLUMN_BIT(COLUMN_FLAGS), true));
    word *flags = world->store.host[COLUMN_FLAGS];
    for (size_t slot = 0; slot < agent_count(world); ++slot) flags[slot].whole &= ~FLAG_FRESH;
    return THRONG_OK;
}

static wide_sum fixed_point(double value) { return (wide_sum)round(value * FRACTION_UNITS); }

void throng_count_trip(const throng_world *world, size_t slot, trip_sums *sums) {
    const throng_agent_status status = throng_agent_status_at(world, slot);
    sums->with_goal += (throng_store_get(world, COLUMN_FLAGS, slot).whole & FLAG_HAS_GOAL) != 0;
    sums->collided += status.collided;
    if (!status.arrived) return;

    const int step = throng_store_get(world, COLUMN_PROGRESS_STEP, slot).whole;
    sums->arrived += 1;
    sums->succeeded += !status.collided;
    sums->last_arrival_step = GREATER(sums->last_arrival_step, step);
    sums->arrival_steps += (uint64_t)step;
    if (!world->metrics) return;
    sums->extra_time += fixed_point(throng_extra_time(world, slot));
    sums->extra_distance += fixed_point(throng_store_get(world, COLUMN_DETOUR, slot).real);
}
