/* Running the events stage, and handing its events to the callback. */
#include <search.h>
#include <stdlib.h>

#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/world/trips.h"

enum { BATCH = 512 };
/* The ranks pool the events of so many ids at a time. */
enum { WINDOW = 1 << 14 };

const char *throng_event_name(throng_event_type type) {
    static const char *const names[] = {"detection",     "warning",       "collision",
                                        "waypoint",      "detection_end", "warning_end",
                                        "collision_end", "waypoint_end"};
    return type >= THRONG_DETECTION && type < THRONG_EVENT_TYPES ? names[type - 1] : NULL;
}

throng_events_def throng_default_events_def(void) {
    return (throng_events_def){.warning_distance = 5, .detections = (int)THRONG_AUTO};
}

throng_status throng_world_watch_events(throng_world *world, const throng_events_def *def) {
    THRONG_TRY(throng_refuse_in_callback(world));
    REQUIRE(def);
    if (world->events.started)
        return INVALID("the events have begun, so their settings can no longer change");
    THRONG_TRY(throng_check_value("warning_distance", def->warning_distance,
                                  (value_range){0, MOST_COORDINATE, false}));
    THRONG_TRY(
        throng_check_value("detections", def->detections, (value_range){THRONG_AUTO, 1, true}));
    world->events.def = *def;
    world->events.on = world->events.newcomers = true;
    if (world->split) throng_widen_halo(world->split);
    world->events.avoid_seconds = world->backend->stage_seconds[STAGE_AVOID];
    return THRONG_OK;
}

throng_status throng_world_set_event_callback(throng_world *world, throng_event_callback *callback,
                                              void *context) {
    REQUIRE(world);
    const throng_events_def def = throng_default_events_def();
    if (!world->events.on) THRONG_TRY(throng_world_watch_events(world, &def));
    world->events.callback = callback;
    world->events.context = context;
    return THRONG_OK;
}

bool throng_has_detections(const throng_world *world) {
    if (world->events.started) return world->params.events.detections;
    if (world->events.def.detections != THRONG_AUTO) return world->events.def.detections;
    return swarm_size(world) <= MOST_WHO_SEE_ALL || !world->kits.needs.some_see_all;
}

static throng_status make_room(throng_world *world, size_t count) {
    pair_list *list = &world->events.pairs;
    if (count <= list->capacity) return THRONG_OK;
    const size_t capacity = LESSER(count + count / 4, (size_t)MOST_PAIR_RECORDS);
    void *memory = NULL;
    throng_status status = count > capacity
                               ? INVALID("a step may have at most %d", MOST_PAIR_RECORDS)
                               : throng_check_memory(3 * capacity * sizeof(pair_record));
    if (status == THRONG_OK) status = throng_reserve(2 * capacity * sizeof(pair_record), &memory);
    if (status == THRONG_OK)
        status = throng_store_resize(world, BUFFER_EVENTS, (capacity + 1) * sizeof(pair_record), 0);
    free(status == THRONG_OK ? list->records : memory);
    if (status != THRONG_OK)
        return FAIL(
            status,
            "no room for the events of %zu pairs in one step (%s); lower detection_radius or "
            "events.warning_distance, or turn events.detections off",
            count, throng_last_error());
    list->records = memory;
    list->scratch = list->records + capacity;
    list->capacity = capacity;
    world->params.events.capacity = (int)capacity;
    return THRONG_OK;
}

/* The kernel changes nothing else, so where its records do not fit it simply runs again. */
static throng_status collect_pairs(throng_world *world, bool standing, size_t *count) {
    pair_list *list = &world->events.pairs;
    world->params.events.watched_objects = world->events.watched_objects;
    for (size_t wanted = LINE_WORDS;; wanted = *count) {
        THRONG_TRY(make_room(world, wanted));
        THRONG_TRY(standing ? throng_launch_standing(world, KERNEL_find_events)
                            : throng_launch(world, KERNEL_find_events, STAGE_EVENTS, false));
        backend *b = world->backend;
        void *buffer = world->buffers[BUFFER_EVENTS], *host;
        THRONG_TRY(b->ops->map(b, buffer, 0, sizeof(int), true, &host));
        *count = (size_t)*(int *)host;
        *(int *)host = 0;
        b->ops->unmap(b, buffer, host);
        if (*count <= list->capacity) return THRONG_OK;
    }
}

/* Only a callback needs a copy of the records, to put them in order. */
static throng_status read_pairs(throng_world *world, size_t count) {
    event_log *log = &world->events;
    if (!count) return throng_count_events(world, log->pairs.records, 0);
    backend *b = world->backend;
    void *buffer = world->buffers[BUFFER_EVENTS], *host;
    const size_t bytes = count * sizeof(pair_record);
    THRONG_TRY(b->ops->map(b, buffer, sizeof(pair_record), bytes, false, &host));
    const throng_status status = throng_count_events(world, host, count);
    if (log->callback) memcpy(log->pairs.records, host, bytes);
    b->ops->unmap(b, buffer, host);
    return status;
}

static throng_status bound_least_distance(throng_world *world) {
    THRONG_TRY(throng_store_open(world,
                                 VECTOR_BITS(COLUMN_POSITION) | COLUMN_BIT(COLUMN_FLAGS) |
                                     COLUMN_BIT(COLUMN_MAX_SPEED),
                                 false));
    world->params.events.least_distance =
        fminf(separation_of(world->events.closeness),
              throng_least_distance_in_storage(world, world->params.dt));
    return THRONG_OK;
}

throng_status throng_prepare_events(throng_world *world) {
    const event_log *log = &world->events;
    if (!log->on || log->started) return THRONG_OK;
    /* Refused now, and not after the time that counting them takes. */
    const size_t count = agent_count(world);
    const bool all_pairs = throng_has_detections(world) && !world->kits.needs.some_do_not;
    return make_room(world,
                     all_pairs ? count * count : LESSER(count, (size_t)MOST_PAIR_RECORDS / 2));
}

throng_status throng_find_events(throng_world *world, size_t *count) {
    event_log *log = &world->events;
    event_shape *shape = &world->params.events;
    shape->detections = throng_has_detections(world);
    shape->warning_distance = (float)log->def.warning_distance;
    shape->swept = log->def.swept;
    shape->turnover = log->newcomers || world->params.arrival_flags & FLAG_GONE;
    shape->least_distance = separation_of(log->closeness);
    log->started = true;
    if (log->newcomers) THRONG_TRY(bound_least_distance(world));
    THRONG_TRY(collect_pairs(world, false, count));
    tally reported;
    return throng_collect_tallies(world, &reported);
}

/* So that the callback's reads of these agents need not ask the other ranks one by one. */
static throng_status fetch_agents_of(throng_world *world, const throng_event *events,
                                     size_t count) {
    throng_agent_id ids[2 * (BATCH + 2 * CONDITIONS)], *id = ids;
    for (const throng_event *event = events; event < events + count; ++event) {
        *id++ = event->agent;
        if (event->other.kind == THRONG_AGENT) *id++ = event->other.id;
    }
    return throng_fetch_guests(world, ids, (size_t)(id - ids));
}

static throng_status call_back(throng_world *world, const pair_record *records, size_t count,
                               uint64_t *numbered) {
    event_log *log = &world->events;
    throng_event batch[BATCH + 2 * CONDITIONS], *event = batch;
    const double time = world->params.step * world->time_step;
    const bool renumbered = world->ids.any_retired;
    uint64_t number = *numbered;
    for (const pair_record *record = records; record < records + count; ++record) {
        throng_agent_id agent = (uint32_t)record->agent;
        throng_body other = {THRONG_AGENT, (uint32_t)record->other};
        if (renumbered) agent = id_at(&world->ids, (uint32_t)agent);
        if (renumbered || record->other >= FIRST_OBJECT)
            other = throng_body_of(world, record->other);
        unsigned bits = (unsigned)record->changes;
        do {
            event->number = number++;
            event->time = time;
            event->type = (throng_event_type)(__builtin_ctz(bits) + 1);
            event->agent = agent;
            event->other.kind = other.kind;
            event->other.id = other.id;
            event++->distance = record->distance;
        } while (bits &= bits - 1);
        if (event < batch + BATCH && record + 1 < records + count) continue;
        if (world->split) THRONG_TRY(fetch_agents_of(world, batch, (size_t)(event - batch)));
        log->delivering = true;
        if (log->callback) log->callback(log->context, world, batch, (size_t)(event - batch));
        log->delivering = false;
        event = batch;
    }
    *numbered = number;
    return THRONG_OK;
}

/* Every rank gets all events in their order, and holds few at a time. Its own are in order. */
static throng_status call_back_pooled(throng_world *world, size_t count, uint64_t *numbered,
                                      parcel *pooled) {
    const pair_record *next = world->events.pairs.records, *end = next + count;
    for (size_t first = 0; first < swarm_size(world); first += WINDOW) {
        const pair_record *own = next;
        while (next < end && (size_t)next->agent < first + WINDOW) ++next;
        const void *all;
        size_t bytes;
        THRONG_TRY(throng_gather_lists(post_of(world), own, (size_t)(next - own) * sizeof *own,
                                       &all, &bytes));
        pooled->size = 0;
        THRONG_TRY(throng_append(pooled, all, bytes));
        pair_record *records = (pair_record *)pooled->data;
        throng_sort_pairs(records, bytes / sizeof *records);
        THRONG_TRY(call_back(world, records, bytes / sizeof *records, numbered));
    }
    return THRONG_OK;
}

static throng_status publish(throng_world *world, size_t count) {
    event_log *log = &world->events;
    uint64_t numbered = log->stats.total;
    THRONG_TRY(read_pairs(world, count));
    if (!log->callback) return THRONG_OK;
    THRONG_TRY(throng_order_pairs(world, &log->pairs, count));
    if (!world->split) return call_back(world, log->pairs.records, count, &numbered);
    parcel pooled = {0};
    const throng_status status = call_back_pooled(world, count, &numbered, &pooled);
    free(pooled.data);
    return status;
}

static throng_status change_flags(throng_world *world, int having, int set, int clear) {
    THRONG_TRY(throng_store_open(world, COLUMN_BIT(COLUMN_FLAGS), true));
    word *flags = world->store.host[COLUMN_FLAGS];
    for (size_t slot = 0; slot < agent_count(world); ++slot)
        if ((flags[slot].whole & having) == having)
            flags[slot].whole = (flags[slot].whole | set) & ~clear;
    return THRONG_OK;
}

throng_status throng_deliver_events(throng_world *world, size_t count) {
    event_log *log = &world->events;
    THRONG_TRY(world->backend->ops->finish(world->backend));
    const double start = throng_seconds();
    if (log->newcomers || log->watched_objects < world->params.object_count)
        log->spread.quiet_until = 0;
    if (log->newcomers) THRONG_TRY(change_flags(world, 0, FLAG_WATCHED, 0));
    log->newcomers = false;
    log->watched_objects = world->params.object_count;
    THRONG_TRY(throng_time_avoidance(world));
    THRONG_TRY(throng_measure_spread(world));
    THRONG_TRY(publish(world, count));
    world->backend->stage_seconds[STAGE_EVENTS] += throng_seconds() - start;
    return THRONG_OK;
}

static throng_status survey(throng_world *world) {
    THRONG_TRY(throng_sort_agents(world, NO_STAGE));
    world->params.events.turnover = true;
    world->params.events.least_distance = 0;
    size_t count;
    THRONG_TRY(collect_pairs(world, true, &count));
    THRONG_TRY(change_flags(world, FLAG_LEAVING, 0, FLAG_LEAVING | FLAG_WATCHED));
    return publish(world, count);
}

/* Events that were found and not counted cannot be found again. */
throng_status throng_survey_events(throng_world *world) {
    return survey(world) == THRONG_OK ? THRONG_OK : throng_break_down(world);
}

throng_status throng_end_conditions(throng_world *world, const throng_agent_id *ids, size_t count,
                                    edit_test *keeps, const double *values) {
    if (!world->events.started || !count) return THRONG_OK;
    THRONG_TRY(throng_world_prepare(world));
    selection chosen;
    THRONG_TRY(throng_select(world, ids, count, &chosen));
    THRONG_TRY(throng_store_open(
        world, POSE_COLUMNS | COLUMN_BIT(COLUMN_KIT) | COLUMN_BIT(COLUMN_FLAGS), true));
    bool any = false;
    for (size_t i = 0; i < count; ++i) {
        const size_t slot = next_slot(&chosen);
        if (keeps && keeps(world, slot, values, i)) continue;
        world->store.host[COLUMN_FLAGS][slot].whole |= FLAG_LEAVING;
        any = world->events.newcomers = true;
    }
    return any ? throng_survey_events(world) : THRONG_OK;
}

void throng_reset_events(event_log *log) {
    free(log->pairs.records);
    free(log->pairs.counts);
    free(log->collided);
    free(log->meetings.data);
    free(log->spread.leaves);
    tdestroy(log->reached, free);
    *log = (event_log){.on = log->on,
                       .def = log->def,
                       .callback = log->callback,
                       .context = log->context,
                       .newcomers = true};
}
