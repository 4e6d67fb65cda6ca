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

throng_status throng_count_events(throng_world *world, const pair_record *records, size_t count) {
    event_log *log = &world->events;
    THRONG_TRY(throng_grow_zeroed(&log->collided, &log->collided_count, world->ids.count,
                                  sizeof *log->collided));
    uint32_t kinds[1 << 2 * CONDITIONS] = {0};
    for (const pair_record *record = records; record < records + count; ++record) {
        kinds[record->changes] += 1;
        if (record->changes & WAYPOINT_BIT) THRONG_TRY(count_visit(world, record));
        if (!(record->changes & COLLISION_BIT)) continue;
        /* Two agents each have the event, and an object's id is above all of theirs. */
        log->stats.unique_collisions += record->agent < record->other;
        const uint32_t mark = world->ids.entries[record->agent].generation + 1;
        log->stats.collided_agents += log->collided[record->agent] != mark;
        log->collided[record->agent] = mark;
    }
    for (unsigned changes = 1; count && changes < COUNT_OF(kinds); ++changes) {
        for (unsigned bits = kinds[changes] ? changes : 0; bits; bits &= bits - 1) {
            log->stats.counts[__builtin_ctz(bits) + 1] += kinds[changes];
            log->stats.total += kinds[changes];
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
    stats.collided_share = share(stats.collided_agents, log->on ? world->record.agents : 0);
    stats.waypoint_share = share(stats.waypoints_achieved, log->on ? world->tours.stops : 0);
    stats.min_separation = log->closeness ? separation_of(log->closeness) : NAN;
    stats.max_separation =
        log->closeness ? fmax(sqrt(log->spread.square), stats.min_separation) : NAN;
    stats.mean_computation = log->timed_steps ? log->computation_sum / log->timed_steps : NAN;
    if (!log->timed_steps) stats.min_computation = stats.max_computation = NAN;
    return stats;
}
