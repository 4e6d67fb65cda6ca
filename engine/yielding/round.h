/* One round of agreeing, as its stages see it. */
#ifndef THRONG_ENGINE_YIELDING_ROUND_H
#define THRONG_ENGINE_YIELDING_ROUND_H

#include "engine/world/world.h"
#include "kernels/yielding/shape.h"

enum { ACTION_GO, ACTION_YIELD, ACTION_COUNT };

typedef struct {
    int count;                          /* of slots */
    const int32_t *rows[CONFLICT_ROWS]; /* as the kernel has listed them */
    const word *ids;
    member *members;
    wait_record *records;
    int step;
    double seconds; /* from one round to the next */
} round_view;

static inline wait_record *record_at(const round_view *round, int slot) {
    return round->records + round->ids[slot].whole;
}

/* The coordinator's agent that decides for a slot, or NO_SLOT. For after throng_form_files. */
static inline int file_number(const round_view *round, int slot) {
    return round->members[round->members[slot].file].number;
}

/* Groups the agents, and numbers the files that a conflict concerns. Returns how many they are. */
size_t throng_form_files(const round_view *round, selection by_id);

/* States what each file gains by going and by yielding. */
throng_status throng_add_yielding_rules(const round_view *round, throng_coordinator *coordinator);

#endif
