/* Turning the record into the metrics that users see. */
#define XXH_INLINE_ALL
#include <inttypes.h>
#include <xxhash.h>

#include "engine/support/error.h"
#include "engine/support/threads.h"
#include "engine/world/trips.h"

/* SteerSuite's model of a walker's effort for each kilogram: J/s, and J s/m^2. */
#define RESTING_POWER 2.23
#define POWER_PER_SPEED_SQUARED 1.26

typedef struct {
    trip_sums trips;
    uint64_t hash;
    uint64_t broken; /* the complement of the least id whose state is not finite, or 0 */
} survey_of_state;

/* One hash an agent, summed, so that no global order is needed. */
static void hash_agent(const throng_world *world, size_t slot, survey_of_state *sums) {
    const int id = world->store.host[COLUMN_ID][slot].whole;
    double values[1 + 2 * AXES] = {id};
    throng_store_read(world, COLUMN_POSITION, slot, true, values + 1);
    throng_store_read(world, COLUMN_VELOCITY, slot, false, values + 1 + dimensions_of(world));
    for (size_t i = 1; i < COUNT_OF(values); ++i)
        if (!isfinite(values[i])) sums->broken = GREATER(sums->broken, ~(uint64_t)id);
    sums->hash += dimensions_of(world) == 2 ? XXH3_64bits(values, 5 * sizeof *values)
                                            : XXH3_64bits(values, sizeof values);
}

static void add_survey(survey_of_state *whole, const survey_of_state *part) {
    trip_sums *trips = &whole->trips;
    whole->hash += part->hash;
    whole->broken = GREATER(whole->broken, part->broken);
    trips->stuck += part->trips.stuck;
    trips->with_goal += part->trips.with_goal;
    trips->arrived += part->trips.arrived;
    trips->collided += part->trips.collided;
    trips->succeeded += part->trips.succeeded;
    trips->last_arrival_step = GREATER(trips->last_arrival_step, part->trips.last_arrival_step);
    trips->arrival_steps += part->trips.arrival_steps;
    trips->extra_time += part->trips.extra_time;
    trips->extra_distance += part->trips.extra_distance;
}

typedef struct {
    const throng_world *world;
    survey_of_state parts[MOST_READERS];
} shared_survey;

static void survey_share(void *context, int share, int shares) {
    shared_survey *survey = context;
    const throng_world *world = survey->world;
    const size_t count = agent_count(world), end = count * (size_t)(share + 1) / (size_t)shares;
    survey_of_state sums = {0};
    for (size_t slot = count * (size_t)share / (size_t)shares; slot < end; ++slot) {
        if (is_ghost(world, slot)) continue;
        hash_agent(world, slot, &sums);
        throng_count_trip(world, slot, &sums.trips);
    }
    survey->parts[share] = sums;
}

static throng_status survey_state(throng_world *world, survey_of_state *whole) {
    const int shares = throng_threads_for_reading(world, agent_count(world));
    shared_survey survey;
    survey.world = world;
    throng_share_out(shares, survey_share, &survey);
    survey_of_state own = {0};
    for (int share = 0; share < shares; ++share) add_survey(&own, survey.parts + share);
    const void *all;
    THRONG_TRY(throng_gather(post_of(world), &own, sizeof own, &all));
    *whole = (survey_of_state){.trips = world->record.removed};
    whole->trips.stuck = 0;
    for (int rank = 0; rank < rank_count_of(post_of(world)); ++rank)
        add_survey(whole, (const survey_of_state *)all + rank);
    if (!whole->broken) return THRONG_OK;
    return FAIL(THRONG_ERROR_BREAKDOWN, "the state of agent %" PRIu64 " is no longer finite",
                ~whole->broken);
}

static double mean(double sum, double count) { return count > 0 ? sum / count : NAN; }

static double fixed_point_sum(const wide_sum *parts) {
    return (double)parts[0] * COARSE_UNIT + (double)parts[1] / FRACTION_UNITS;
}

static void add_measurements(const throng_world *world, const trip_sums *trips,
                             throng_metrics *metrics) {
    const metric_record *record = &world->record;
    const wide_sum *sums = record->sums;
    metrics->measured = true;
    metrics->collisions = (uint64_t)sums[TALLY_COLLISIONS];
    metrics->obstacle_collisions = (uint64_t)sums[TALLY_OBSTACLE_COLLISIONS];
    metrics->initial_overlaps = (uint64_t)sums[TALLY_INITIAL_OVERLAPS];
    metrics->initial_obstacle_overlaps = (uint64_t)sums[TALLY_INITIAL_OBSTACLE_OVERLAPS];
    metrics->collided_agents = trips->collided;
    metrics->success_rate = mean((double)trips->succeeded, (double)trips->with_goal);
    if (record->closeness) {
        metrics->min_separation = separation_of(record->closeness);
        metrics->max_penetration = metrics->min_separation < 0 ? -metrics->min_separation : 0;
    }
    metrics->extra_time = mean((double)trips->extra_time / FRACTION_UNITS, (double)trips->arrived);
    metrics->extra_distance =
        mean((double)trips->extra_distance / FRACTION_UNITS, (double)trips->arrived);

    const double agent_steps = (double)sums[TALLY_AGENT_STEPS];
    const double power = RESTING_POWER * agent_steps +
                         POWER_PER_SPEED_SQUARED * fixed_point_sum(sums + TALLY_SPEED_SQUARED);
    metrics->energy = mean(power * world->time_step, (double)record->agents);
    metrics->mean_acceleration =
        mean(fixed_point_sum(sums + TALLY_VELOCITY_CHANGE) / world->time_step, agent_steps);
}

throng_status throng_world_get_metrics(throng_world *world, throng_metrics *metrics) {
    REQUIRE(metrics);
    THRONG_TRY(throng_world_prepare(world));
    tally reported;
    THRONG_TRY(throng_collect_tallies(world, &reported));
    THRONG_TRY(throng_store_open(world, TRIP_COLUMNS | VECTOR_BITS(COLUMN_VELOCITY), false));

    throng_metrics result = {0};
    result.makespan = result.flowtime = result.success_rate = NAN;
    result.max_penetration = result.min_separation = NAN;
    result.extra_time = result.extra_distance = result.energy = result.mean_acceleration = NAN;
    survey_of_state found;
    THRONG_TRY(survey_state(world, &found));
    const trip_sums trips = found.trips;
    result.state_hash = found.hash;
    result.stuck = trips.stuck;
    result.arrived = trips.arrived;
    if (trips.arrived && trips.arrived == trips.with_goal) {
        result.makespan = trips.last_arrival_step * world->time_step;
        result.flowtime = (double)trips.arrival_steps * world->time_step;
    }
    if (world->metrics) add_measurements(world, &trips, &result);
    *metrics = result;
    return THRONG_OK;
}
