/* The statistics of events. */
#include <search.h>
#include <stdlib.h>

#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/world/world.h"

typedef struct {
    uint64_t agent, waypoint;
} visit;

static int compare_visits(const void *a, const void *b) { return memcmp(a, b, sizeof(visit)); }

/* What a step adds to the statistics, after the count of each type. */
enum { UNIQUE_COLLISIONS = THRONG_EVENT_TYPES, COLLIDED_AGENTS, WAYPOINTS_ACHIEVED, SUMS };

static throng_status count_visit(throng_world *world, const pair_record *record, uint64_t *sums) {
    const visit made = {id_at(&world->ids, (uint32_t)record->agent), (uint64_t)record->other};
    if (tfind(&made, &world->events.reached, compare_visits)) return THRONG_OK;
    visit *kept = malloc(sizeof *kept);
    if (!kept ||
        !tsearch(memcpy(kept, &made, sizeof made), &world->events.reached, compare_visits)) {
        free(kept);
        return OUT_OF_MEMORY();
    }
    sums[WAYPOINTS_ACHIEVED] += 1;
    return THRONG_OK;
}

/* An agent's meetings are counted by one rank, wherever it goes. */
static throng_status count_meetings(throng_world *world, uint64_t *sums) {
    event_log *log = &world->events;
    const int ranks = rank_count_of(post_of(world));
    THRONG_TRY(throng_grow_zeroed(&log->collided, &log->collided_count,
                                  world->ids.count / (size_t)ranks + 1, sizeof *log->collided));
    const void *all;
    size_t bytes;
    THRONG_TRY(
        throng_gather_lists(post_of(world), log->meetings.data, log->meetings.size, &all, &bytes));
    for (size_t i = 0; i < bytes / sizeof(pair_record); ++i) {
        const pair_record *record = (const pair_record *)all + i;
        if (record->agent % ranks != rank_of(post_of(world))) continue;
        if (record->changes & WAYPOINT_BIT) {
            THRONG_TRY(count_visit(world, record, sums));
            continue;
        }
        /* Two agents each have the event, and an object's id is above all of theirs. */
        sums[UNIQUE_COLLISIONS] += record->agent < record->other;
        const uint32_t mark = generation_at(&world->ids, (size_t)record->agent) + 1;
        sums[COLLIDED_AGENTS] += log->collided[record->agent / ranks] != mark;
        log->collided[record->agent / ranks] = mark;
    }
    return THRONG_OK;
}

/* Each of the eight bits in a byte of its own, so that one addition counts all types. */
static uint64_t spread_bits(int changes) {
    return (((uint64_t)changes * 0x0101010101010101U & 0x8040201008040201U) +
            0x7f7f7f7f7f7f7f7fU) >>
               7 &
           0x0101010101010101U;
}

static throng_status count_types(const pair_record *records, size_t count, uint64_t *sums,
                                 parcel *meetings) {
    for (size_t first = 0; first < count; first += UINT8_MAX) {
        uint64_t bytes = 0;
        /* No branch on what is a meeting could be foreseen. */
        pair_record found[UINT8_MAX + 1], *end = found;
        for (size_t i = first; i < LESSER(first + UINT8_MAX, count); ++i) {
            bytes += spread_bits(records[i].changes);
            *end = records[i];
            end += (records[i].changes & (WAYPOINT_BIT | COLLISION_BIT)) != 0;
        }
        THRONG_TRY(throng_append(meetings, found, (size_t)(end - found) * sizeof *found));
        for (int type = THRONG_DETECTION; type < THRONG_EVENT_TYPES; ++type, bytes >>= 8)
            sums[type] += bytes & UINT8_MAX;
    }
    return THRONG_OK;
}

throng_status throng_count_events(throng_world *world, const pair_record *records, size_t count) {
    event_log *log = &world->events;
    uint64_t sums[SUMS] = {0};
    log->meetings.size = 0;
    THRONG_TRY(count_types(records, count, sums, &log->meetings));
    THRONG_TRY(count_meetings(world, sums));
    THRONG_TRY(throng_sum_over_ranks(post_of(world), sums, SUMS));
    for (int type = THRONG_DETECTION; type < THRONG_EVENT_TYPES; ++type) {
        log->stats.counts[type] += sums[type];
        log->stats.total += sums[type];
    }
    log->stats.unique_collisions += sums[UNIQUE_COLLISIONS];
    log->stats.collided_agents += sums[COLLIDED_AGENTS];
    log->stats.waypoints_achieved += sums[WAYPOINTS_ACHIEVED];
    return THRONG_OK;
}

/* Agents share vectors and threads, so one agent's time is its share of the stage's. */
throng_status throng_time_avoidance(throng_world *world) {
    event_log *log = &world->events;
    double seconds = world->backend->stage_seconds[STAGE_AVOID] - log->avoid_seconds;
    THRONG_TRY(throng_most_over_ranks(post_of(world), &seconds, 1));
    seconds /= (double)swarm_size(world);
    log->avoid_seconds = world->backend->stage_seconds[STAGE_AVOID];
    log->stats.min_computation =
        log->timed_steps++ ? fmin(log->stats.min_computation, seconds) : seconds;
    log->stats.max_computation = fmax(log->stats.max_computation, seconds);
    log->computation_sum += seconds;
    return THRONG_OK;
}

static double share(size_t part, size_t whole) {
    return whole ? (double)part / (double)GREATER(part, whole) : NAN;
}

throng_event_stats throng_world_get_event_stats(const throng_world *world) {
    static const event_log none;
    const event_log *log = world ? &world->events : &none;
    throng_event_stats stats = log->stats;
    stats.watched = log->on;
    stats.detections = log->on && throng_has_detections(world);
    stats.collided_share =
        share(stats.collided_agents, world && log->on ? world->record.agents : 0);
    stats.waypoint_share =
        share(stats.waypoints_achieved, world && log->on ? world->tours.issued : 0);
    stats.min_separation = log->closeness ? separation_of(log->closeness) : NAN;
    stats.max_separation =
        log->closeness ? fmax(sqrt(log->spread.square), stats.min_separation) : NAN;
    stats.mean_computation = log->timed_steps ? log->computation_sum / log->timed_steps : NAN;
    if (!log->timed_steps) stats.min_computation = stats.max_computation = NAN;
    return stats;
}
