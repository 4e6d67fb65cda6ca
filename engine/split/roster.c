#include "engine/split/roster.h"

#include <stdlib.h>
#include <string.h>

#include "engine/support/error.h"
#include "engine/support/system.h"

/* Golden steps spread a run of ids evenly. */
static size_t home_of(const roster *list, uint32_t key) {
    return (size_t)((uint64_t)(key * 0x9e3779b9U) * list->places >> 32);
}

static size_t place_after(const roster *list, size_t place) {
    return place + 1 == list->places ? 0 : place + 1;
}

static roster_entry *probe(const roster *list, uint32_t key) {
    size_t place = home_of(list, key);
    while (list->entries[place].key && list->entries[place].key != key)
        place = place_after(list, place);
    return list->entries + place;
}

throng_status throng_reserve_roster(roster *list, size_t more) {
    const size_t needed = list->count + more;
    if (needed + needed / 3 < list->places) return THRONG_OK;
    roster grown = {.count = list->count, .places = needed + needed * 3 / 4 + 16};
    void *memory;
    THRONG_TRY(throng_allocate(grown.places * sizeof *grown.entries, &memory));
    grown.entries = memory;
    for (size_t place = 0; place < list->places; ++place)
        if (list->entries[place].key)
            *probe(&grown, list->entries[place].key) = list->entries[place];
    free(list->entries);
    *list = grown;
    return THRONG_OK;
}

void throng_clear_roster(roster *list) {
    free(list->entries);
    *list = (roster){0};
}

roster_entry *throng_look_up(const roster *list, uint32_t id) {
    roster_entry *entry = list->count ? probe(list, id + 1) : NULL;
    return entry && entry->key ? entry : NULL;
}

roster_entry *throng_enrol(roster *list, uint32_t id) {
    roster_entry *entry = probe(list, id + 1);
    list->count += !entry->key;
    entry->key = id + 1;
    return entry;
}

/* The entries that follow it may have passed over its place, so they are placed again. */
void throng_strike_off(roster *list, roster_entry *entry) {
    *entry = (roster_entry){0};
    list->count -= 1;
    for (size_t place = place_after(list, (size_t)(entry - list->entries));
         list->entries[place].key; place = place_after(list, place)) {
        const roster_entry moved = list->entries[place];
        list->entries[place] = (roster_entry){0};
        *probe(list, moved.key) = moved;
    }
}
