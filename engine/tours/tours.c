/* From waypoints and their owners to each agent's tour. */
#include <stdlib.h>

#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/world/trips.h"

enum { MOST_STOPS = 1 << 28 };

#define TOUR_COLUMNS (TRIP_COLUMNS | COLUMN_BIT(COLUMN_STOP))

/* A buffer's records, which are all of one size. */
typedef union {
    tour_record tour;
    stop_record stop;
} record;

static stop_record *stop_at(record *buffer, int place) { return &buffer[place / STOP_QUADS].stop; }

/* A rank makes the tours of its own run of ids, once. */
static size_t tour_count(const throng_world *world) {
    return world->split ? agent_count(world) : world->ids.count;
}

static bool has_tour(const throng_world *world, throng_agent_id agent) {
    return is_live(&world->ids, agent) && (uint32_t)agent - world->first_id < tour_count(world);
}

/* Without a buffer, it counts each agent's stops in `ends`. With one, it writes them there. */
static void hand_out_stops(const throng_world *world, int *ends, record *buffer) {
    for (size_t number = 0; number < world->tours.count; ++number) {
        const waypoint *mark = world->tours.items + number;
        const size_t owners = mark->removed       ? 0
                              : mark->owner_count ? mark->owner_count
                                                  : tour_count(world);
        stop_record stop = {
            .radius = (float)mark->radius, .waypoint = (int)number, .since = world->params.step};
        for (int axis = 0; axis < dimensions_of(world); ++axis)
            stop.at[axis] = to_local(world, axis, mark->position[axis]);
        for (size_t i = 0; i < owners; ++i) {
            const throng_owner owner =
                mark->owners
                    ? mark->owners[i]
                    : (throng_owner){id_at(&world->ids, (uint32_t)(world->first_id + i)), 0};
            if (!has_tour(world, owner.agent)) continue;
            int *end = ends + ((uint32_t)owner.agent - world->first_id);
            stop.priority = (float)owner.priority;
            if (buffer) *stop_at(buffer, *end) = stop;
            *end += STOP_QUADS;
        }
    }
}

static throng_status count_stops(const throng_world *world, size_t *bound) {
    *bound = 0;
    for (size_t number = 0; number < world->tours.count; ++number) {
        const waypoint *mark = world->tours.items + number;
        if (!mark->removed && !mark->owner_count) *bound += agent_count(world);
        for (size_t i = 0; !mark->removed && i < mark->owner_count; ++i)
            *bound += has_tour(world, mark->owners[i].agent);
    }
    if (*bound + tour_count(world) <= MOST_STOPS) return THRONG_OK;
    return INVALID("the agents have %zu waypoints in all, counting an open one for each agent; at "
                   "most %d are allowed",
                   *bound, MOST_STOPS);
}

/* Returns the new place of the stop that was at `target`, or 0. `issued` is not to count those that
 * it carries over again. */
static int carry_over(record *old, record *new, size_t index, int target, uint64_t *issued) {
    tour_record *tour = &new[index].tour;
    const tour_record *was = &old[index].tour;
    tour->has_goal = was->has_goal;
    memcpy(tour->goal, was->goal, sizeof tour->goal);
    int kept = 0;
    for (int from = was->first, to = tour->first; from < was->end && to < tour->end;) {
        const stop_record *before = stop_at(old, from);
        stop_record *after = stop_at(new, to);
        const int order = before->waypoint - after->waypoint;
        if (!order && before->state != STOP_DROPPED) {
            after->state = before->state;
            after->since = before->since;
            *issued -= 1;
            if (from == target) kept = to;
        }
        if (order <= 0) from += STOP_QUADS;
        if (order >= 0) to += STOP_QUADS;
    }
    return kept;
}

/* Through the stops that are left in the order of their numbers, or -1 if there are none. */
static double length_left(const throng_world *world, size_t slot, record *buffer,
                          const tour_record *tour) {
    float at[AXES] = {0};
    for (int axis = 0; axis < dimensions_of(world); ++axis)
        at[axis] = world->store.host[COLUMN_POSITION + axis][slot].real;
    double length = -1;
    for (int place = tour->first; place < tour->end; place += STOP_QUADS) {
        const stop_record *stop = stop_at(buffer, place);
        if (stop->state == STOP_ACHIEVED) continue;
        length = fmax(length, 0) + sqrt((double)square_between(at, stop->at));
        memcpy(at, stop->at, sizeof at);
    }
    return length;
}

/* Its trip starts with a goal at its own feet, which the tour stage then replaces. */
static void start_tour(throng_world *world, size_t slot, tour_record *tour) {
    word *const *host = world->store.host;
    tour->has_goal =
        (host[COLUMN_FLAGS][slot].whole & (FLAG_HAS_GOAL | FLAG_ARRIVED)) == FLAG_HAS_GOAL;
    for (int axis = 0; axis < dimensions_of(world); ++axis) {
        tour->goal[axis] = host[COLUMN_TARGET + axis][slot].real;
        host[COLUMN_TARGET + axis][slot] = host[COLUMN_POSITION + axis][slot];
    }
    throng_start_trip(world, slot, true);
    host[COLUMN_FLAGS][slot].whole |= FLAG_TOURING;
    host[COLUMN_STOP][slot].whole = 0;
}

static void update_agents(throng_world *world, record *old, record *new) {
    word *const *host = world->store.host;
    tour_set *set = &world->tours;
    set->longest = 0;
    for (size_t slot = 0; slot < agent_count(world); ++slot) {
        const size_t index = (size_t)host[COLUMN_ID][slot].whole - world->first_id;
        tour_record *tour = &new[index].tour;
        int32_t *target = &host[COLUMN_STOP][slot].whole;
        *target = old && index < set->ids && old[index].tour.generation == tour->generation
                      ? carry_over(old, new, index, *target, &set->issued)
                      : 0;
        const double length = length_left(world, slot, new, tour);
        if (length < 0) continue;
        if (!(host[COLUMN_FLAGS][slot].whole & FLAG_TOURING)) start_tour(world, slot, tour);
        const double speed = fminf(throng_store_get(world, COLUMN_PREF_SPEED, slot).real,
                                   throng_store_get(world, COLUMN_MAX_SPEED, slot).real);
        const int stops = (tour->end - tour->first) / STOP_QUADS;
        if (speed > 0)
            set->longest = fmax(
                set->longest, length / speed + stops * (double)world->kits.needs.slowest_manoeuvre);
    }
}

static throng_status rebuild(throng_world *world, int *ends, record *new, size_t records) {
    const size_t ids = tour_count(world);
    hand_out_stops(world, ends, NULL);
    int next = (int)ids * STOP_QUADS;
    for (size_t index = 0; index < ids; ++index) {
        new[index].tour = (tour_record){.first = next,
                                        .end = next + ends[index],
                                        .generation = generation_at(&world->ids, index)};
        ends[index] = next;
        next = new[index].tour.end;
    }
    hand_out_stops(world, ends, new);

    void *old = NULL;
    THRONG_TRY(throng_store_open(world, TOUR_COLUMNS | COLUMN_BIT(COLUMN_MAX_SPEED), true));
    if (world->tours.ids) THRONG_TRY(throng_store_map(world, BUFFER_TOURS, false, &old));
    world->tours.issued += (size_t)next / STOP_QUADS - ids;
    update_agents(world, old, new);
    world->tours.ids = ids;
    const throng_status status =
        throng_store_upload(world, BUFFER_TOURS, new, records * sizeof *new);
    /* The agents already point into the new buffer. */
    return status == THRONG_OK ? status : throng_break_down(world);
}

/* Those that have no stop left and no goal are about to arrive, and so perhaps to leave. */
static throng_status mark_leaving(throng_world *world) {
    void *buffer;
    THRONG_TRY(throng_store_open(world, TOUR_COLUMNS | COLUMN_BIT(COLUMN_ID), true));
    THRONG_TRY(throng_store_map(world, BUFFER_TOURS, false, &buffer));
    word *const *host = world->store.host;
    for (size_t slot = 0; slot < agent_count(world); ++slot) {
        const tour_record *tour = &((record *)buffer)[host[COLUMN_ID][slot].whole].tour;
        if (host[COLUMN_FLAGS][slot].whole & FLAG_TOURING && !tour->has_goal &&
            length_left(world, slot, buffer, tour) < 0)
            host[COLUMN_FLAGS][slot].whole |= FLAG_LEAVING;
    }
    return THRONG_OK;
}

throng_status throng_prepare_tours(throng_world *world) {
    if (!world->tours.count || !world->tours.stale || world->events.delivering) return THRONG_OK;
    const bool ends_conditions = world->tours.has_dropped && world->events.started;
    if (ends_conditions) THRONG_TRY(throng_survey_events(world));
    world->tours.has_dropped = false;
    size_t stops;
    THRONG_TRY(count_stops(world, &stops));
    const size_t records = tour_count(world) + stops + 1;
    void *memory;
    THRONG_TRY(
        throng_allocate(records * sizeof(record) + tour_count(world) * sizeof(int), &memory));
    const throng_status status =
        rebuild(world, (int *)((record *)memory + records), memory, records);
    free(memory);
    THRONG_TRY(status);
    THRONG_TRY(throng_sum_over_ranks(post_of(world), &world->tours.issued, 1));
    THRONG_TRY(throng_most_over_ranks(post_of(world), &world->tours.longest, 1));
    world->tours.stale = false;
    if (ends_conditions && world->params.arrival_flags & FLAG_GONE) {
        THRONG_TRY(mark_leaving(world));
        THRONG_TRY(throng_survey_events(world));
    }
    /* The tours are no longer stale, so no later call would give the agents their targets. */
    return throng_launch_standing(world, KERNEL_tour) == THRONG_OK ? THRONG_OK
                                                                   : throng_break_down(world);
}

throng_status throng_drop_stops(throng_world *world, size_t number, const waypoint *after) {
    if (!agent_count(world) || !world->tours.ids || (!after->removed && !after->owner_count))
        return THRONG_OK;
    void *mapped;
    THRONG_TRY(throng_store_map(world, BUFFER_TOURS, true, &mapped));
    record *buffer = mapped;
    const waypoint *before = world->tours.items + number;
    for (size_t i = 0; i < (before->owners ? before->owner_count : world->tours.ids); ++i) {
        const uint32_t index = (uint32_t)(before->owners ? before->owners[i].agent : i);
        if (index >= world->tours.ids || throng_find_owner(after, id_at(&world->ids, index)))
            continue;
        for (int place = buffer[index].tour.first; place < buffer[index].tour.end;
             place += STOP_QUADS)
            if (stop_at(buffer, place)->waypoint == (int)number)
                stop_at(buffer, place)->state = STOP_DROPPED;
    }
    world->tours.has_dropped = true;
    return THRONG_OK;
}
