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

static throng_status count_visit(throng_world *world, const pair_record *record) {
    const visit made = {id_at(&world->ids, (uint32_t)record->agent), (uint64_t)record->other};
    if (tfind(&made, &world->events.reached, compare_visits)) return THRONG_OK;
    visit *kept = malloc(sizeof *kept);
    if (!kept ||
        !tsearch(memcpy(kept, &made, sizeof made), &world->events.reached, compare_visits)) {
        free(kept);
        return OUT_OF_MEMORY();
    }
    world->events.stats.waypoints_achieved += 1;
    return THRONG_OK;
}

static throng_status count_meeting(throng_world *world, const pair_record *record) {
    event_log *log = &world->events;
    if (record->changes & WAYPOINT_BIT) return count_visit(world, record);
    /* Two agents each have the event, and an object's id is above all of theirs. */
    log->stats.unique_collisions += record->agent < record->other;
    const uint32_t mark = world->ids.entries[record->agent].generation + 1;
    log->stats.collided_agents += log->collided[record->agent] != mark;
    log->collided[record->agent] = mark;
    return THRONG_OK;
}

/* Each of the eight bits in a byte of its own, so that one addition counts all types. */
static uint64_t spread_bits(int changes) {
    return (((uint64_t)changes * 0x0101010101010101U & 0x8040201008040201U) +
            0x7f7f7f7f7f7f7f7fU) >>
               7 &
           0x0101010101010101U;
}

throng_status throng_count_events(throng_world *world, const pair_record *records, size_t count) {
    event_log *log = &world->events;
    THRONG_TRY(throng_grow_zeroed(&log->collided, &log->collided_count, world->ids.count,
                                  sizeof *log->collided));
    for (size_t first = 0; first < count; first += UINT8_MAX) {
        uint64_t sums = 0;
        /* Listed first, because no branch on them could be foreseen. */
        const pair_record *meetings[UINT8_MAX + 1], **end = meetings;
        for (size_t i = first; i < LESSER(first + UINT8_MAX, count); ++i) {
            sums += spread_bits(records[i].changes);
            *end = records + i;
            end += (records[i].changes & (WAYPOINT_BIT | COLLISION_BIT)) != 0;
        }
        for (const pair_record **each = meetings; each < end; ++each)
            THRONG_TRY(count_meeting(world, *each));
        for (int type = THRONG_DETECTION; type < THRONG_EVENT_TYPES; ++type, sums >>= 8) {
            log->stats.counts[type] += sums & UINT8_MAX;
            log->stats.total += sums & UINT8_MAX;
        }
    }
    return THRONG_OK;
}

/* Agents share vectors and threads, so one agent's time is its share of the stage's. */
void throng_time_avoidance(throng_world *world) {
    event_log *log = &world->events;
    const double seconds = (world->backend->stage_seconds[STAGE_AVOID] - log->avoid_seconds) /
                           (double)agent_count(world);
    log->avoid_seconds = world->backend->stage_seconds[STAGE_AVOID];
    log->stats.min_computation =
        log->timed_steps++ ? fmin(log->stats.min_computation, seconds) : seconds;
    log->stats.max_computation = fmax(log->stats.max_computation, seconds);
    log->computation_sum += seconds;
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
