/* From an agent's id to its slot. The low half of an id is its index here, and is all that kernels
 * know of it; the high half is the index's generation. */
#ifndef THRONG_ENGINE_WORLD_IDS_H
#define THRONG_ENGINE_WORLD_IDS_H

#include <throng/agents.h>

#include "engine/split/roster.h"

typedef struct {
    uint32_t generation;
    /* The agent's slot. For a free index, -2 minus the next free index, or -1 for none. */
    int32_t slot;
    double due; /* s: when it would reach its goal in a straight line. No kernel needs this. */
} id_entry;

typedef struct {
    id_entry *entries; /* a split world has none, and keeps rosters instead */
    size_t count, capacity;
    int32_t free_list; /* in the form of a free entry's slot */
    bool any_retired;  /* until then, an id is its index */
    bool stale;        /* a sort has moved the agents */
} id_table;

/* Makes sure that `more` ids can be issued. */
throng_status throng_ids_reserve(id_table *table, size_t agents, size_t more);
throng_agent_id throng_ids_issue(id_table *table, size_t slot);
void throng_ids_retire(id_table *table, uint32_t index);
/* Retires all ids, so that the next ones count from index 0 again. */
void throng_ids_retire_all(id_table *table);

static inline uint32_t generation_at(const id_table *table, size_t index) {
    return table->any_retired ? table->entries[index].generation : 0;
}

static inline throng_agent_id id_at(const id_table *table, uint32_t index) {
    return (uint64_t)generation_at(table, index) << 32 | index;
}

static inline bool is_live(const id_table *table, throng_agent_id id) {
    const uint32_t index = (uint32_t)id;
    return index < table->count && (!table->any_retired || table->entries[index].slot >= 0) &&
           id_at(table, index) == id;
}

/* The agents that a bulk call is about. */
typedef struct {
    const id_table *table;
    const roster *guests; /* of a split world */
    const throng_agent_id *ids;
    size_t next;
    uint32_t index; /* of the agent that next_slot() last gave */
} selection;

/* NULL is for all agents, and then `count` must be their number. */
throng_status throng_check_ids(const throng_world *world, const throng_agent_id *ids, size_t count);

/* Checks the ids. In a split world, it is one selection at a time, on all ranks. */
throng_status throng_select(throng_world *world, const throng_agent_id *ids, size_t count,
                            selection *chosen);

static inline size_t next_slot(selection *chosen) {
    if (chosen->ids) {
        chosen->index = (uint32_t)chosen->ids[chosen->next++];
    } else {
        while (chosen->table->any_retired && chosen->table->entries[chosen->next].slot < 0)
            ++chosen->next;
        chosen->index = (uint32_t)chosen->next++;
    }
    return (size_t)(chosen->guests ? throng_look_up(chosen->guests, chosen->index)->slot
                                   : chosen->table->entries[chosen->index].slot);
}

#endif
