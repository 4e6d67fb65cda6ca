/* The id table of a rank, which has only some of the ids: a hash table with linear probing. */
#ifndef THRONG_ENGINE_SPLIT_ROSTER_H
#define THRONG_ENGINE_SPLIT_ROSTER_H

#include <throng/status.h>

typedef struct {
    uint32_t key; /* one more than the id; 0 for an empty place */
    int32_t slot;
    double due; /* as in an id_entry */
} roster_entry;

typedef struct {
    roster_entry *entries;
    size_t count, places;
} roster;

/* Makes room for that many more ids. */
throng_status throng_reserve_roster(roster *list, size_t more);
void throng_clear_roster(roster *list);

/* NULL if it is not there. */
roster_entry *throng_look_up(const roster *list, uint32_t id);

/* Its entry, which is made if it is not there. */
roster_entry *throng_enrol(roster *list, uint32_t id);

/* For an entry of the list. Others may move. */
void throng_strike_off(roster *list, roster_entry *entry);

#endif
