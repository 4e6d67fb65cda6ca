/* Tours and notes lie in their buffers by seat, and each spell has new seats. In between they are
 * kept in one parcel: for each agent its notes, its tour and its stops, as far as the world has
 * those. Its seat is then its place there, and its stops count from its tour. */
#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/world/world.h"

typedef union {
    word notes[NOTE_WORDS];
    tour_record tour;
    stop_record stop;
} item;

static_assert(sizeof(item) == sizeof(tour_record) && sizeof(item) == NOTE_WORDS * sizeof(word),
              "the buffers are arrays of these");

static bool has_notes(const throng_world *world) { return world->params.features & FEATURE_NOTES; }
static bool has_tours(const throng_world *world) { return world->params.features & FEATURE_TOURS; }

static size_t stops_of(const tour_record *tour) {
    return (size_t)(tour->end - tour->first) / STOP_QUADS;
}

/* Moves a tour's stops, and the one that the agent heads for, to start at `first`. */
static void move_stops(tour_record *tour, int32_t *heading_for, int first) {
    if (*heading_for) *heading_for += first - tour->first;
    tour->end += first - tour->first;
    tour->first = first;
}

static throng_status lodge(throng_world *world, size_t slot, const item *notes, const item *tours) {
    parcel *kept = &world->split->lodging;
    int32_t *seat = &world->store.host[COLUMN_SEAT][slot].whole;
    const size_t place = kept->size / sizeof(item);
    if (notes) THRONG_TRY(throng_append(kept, notes + *seat, sizeof(item)));
    if (tours) {
        tour_record tour = tours[*seat].tour;
        const item *stops = tours + tour.first / STOP_QUADS;
        move_stops(&tour, &world->store.host[COLUMN_STOP][slot].whole, STOP_QUADS);
        THRONG_TRY(throng_append(kept, &tour, sizeof tour));
        THRONG_TRY(throng_append(kept, stops, stops_of(&tour) * sizeof(item)));
    }
    *seat = (int32_t)place;
    return THRONG_OK;
}

throng_status throng_leave_seats(throng_world *world) {
    void *notes = NULL, *tours = NULL;
    if (!agent_count(world)) return THRONG_OK;
    if (has_notes(world)) THRONG_TRY(throng_store_map(world, BUFFER_NOTES, false, &notes));
    if (has_tours(world)) THRONG_TRY(throng_store_map(world, BUFFER_TOURS, false, &tours));
    for (size_t slot = 0; (notes || tours) && slot < agent_count(world); ++slot)
        THRONG_TRY(lodge(world, slot, notes, tours));
    return THRONG_OK;
}

static size_t lodged_bytes(const throng_world *world, const char *start) {
    const size_t before = has_notes(world) ? sizeof(item) : 0;
    tour_record tour;
    if (!has_tours(world)) return before;
    memcpy(&tour, start + before, sizeof tour);
    return before + (1 + stops_of(&tour)) * sizeof(item);
}

throng_status throng_pack_lodged(const throng_world *world, size_t slot, parcel *out) {
    if (!has_notes(world) && !has_tours(world)) return THRONG_OK;
    const char *start = world->split->lodging.data +
                        (size_t)world->store.host[COLUMN_SEAT][slot].whole * sizeof(item);
    return throng_append(out, start, lodged_bytes(world, start));
}

throng_status throng_unpack_lodged(throng_world *world, size_t slot, const char **in) {
    if (!has_notes(world) && !has_tours(world)) return THRONG_OK;
    parcel *kept = &world->split->lodging;
    const size_t bytes = lodged_bytes(world, *in);
    world->store.host[COLUMN_SEAT][slot].whole = (int32_t)(kept->size / sizeof(item));
    *in += bytes;
    return throng_append(kept, *in - bytes, bytes);
}

static throng_status open_buffer(throng_world *world, int which, size_t items, item **buffer) {
    void *host;
    if (items * sizeof(item) > world->store.sizes[which])
        THRONG_TRY(throng_store_resize(world, which, (items + items / 8) * sizeof(item), 0));
    THRONG_TRY(throng_store_map(world, which, true, &host));
    *buffer = host;
    return THRONG_OK;
}

throng_status throng_take_seats(throng_world *world, const int32_t *seats) {
    split_state *split = world->split;
    const size_t count = agent_count(world), owned = count - split->ghosts;
    const item *kept = (const item *)split->lodging.data;
    item *notes = NULL, *tours = NULL;
    size_t next = count + 1; /* no stop has the place 0 */
    if (has_notes(world)) THRONG_TRY(open_buffer(world, BUFFER_NOTES, next, &notes));
    if (has_tours(world)) {
        const size_t items = next + split->lodging.size / sizeof(item) - owned;
        if (items > INT32_MAX / sizeof(item) * 4)
            return FAIL(THRONG_ERROR_OUT_OF_MEMORY, "one rank's agents have too many waypoints");
        THRONG_TRY(open_buffer(world, BUFFER_TOURS, items, &tours));
        /* A ghost has no stops. */
        memset(tours, 0, next * sizeof(item));
    }
    word *column = world->store.host[COLUMN_SEAT];
    for (size_t slot = 0; (notes || tours) && slot < owned; ++slot) {
        const item *own = kept + column[slot].whole;
        if (notes) notes[seats[slot]] = *own++;
        if (!tours) continue;
        tour_record *tour = memcpy(tours + seats[slot], own, sizeof *own);
        move_stops(tour, &world->store.host[COLUMN_STOP][slot].whole, (int)next * STOP_QUADS);
        memcpy(tours + next, own + 1, stops_of(tour) * sizeof(item));
        next += stops_of(tour);
    }
    memcpy(column, seats, owned * sizeof *seats);
    split->lodging.size = 0;
    return THRONG_OK;
}
