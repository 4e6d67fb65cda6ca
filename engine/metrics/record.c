#include <inttypes.h>

#include "engine/support/error.h"
#include "engine/world/trips.h"

throng_status throng_collect_tallies(throng_world *world, tally *reported) {
    *reported = (tally){{0}};
    THRONG_TRY(world->backend->ops->drain(world->backend, reported));
    const void *all;
    THRONG_TRY(throng_gather(post_of(world), reported, sizeof *reported, &all));
    for (int rank = 0; rank < rank_count_of(post_of(world)); ++rank)
        if (rank != rank_of(post_of(world))) merge_tally(reported, (const tally *)all + rank);
    metric_record *record = &world->record;
    for (int kind = 0; kind < FIRST_CENSUS_TALLY; ++kind)
        record->sums[kind] += reported->value[kind];
    record->closeness = GREATER(record->closeness, reported->value[TALLY_CLOSENESS]);
    world->params.separation_bound = separation_of(record->closeness);
    world->events.closeness =
        GREATER(world->events.closeness, reported->value[TALLY_CENTRE_CLOSENESS]);
    if (!reported->value[TALLY_FAULT]) return THRONG_OK;
    const uint64_t fault = ~reported->value[TALLY_FAULT];
    throng_set_error("agent %" PRIu64 ", in step %d: its velocity is not finite",
                     id_at(&world->ids, (uint32_t)fault), (int)(fault >> 32));
    return throng_break_down(world);
}

static throng_status measure_standing(throng_world *world) {
    const obstacle_set *set = &world->obstacles;
    size_t old = set->count;
    while (old && set->items[old - 1].id >= set->first_fresh) --old;
    world->params.first_fresh_obstacle = (int)old;
    world->params.first_fresh_object = world->objects.surveyed;
    const throng_status status = throng_launch_standing(world, KERNEL_measure);
    world->params.first_fresh_obstacle = world->params.first_fresh_object = 0;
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
    throng_agent_status status;
    throng_read_status(world, slot, &status);
    sums->stuck += status.stuck;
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
