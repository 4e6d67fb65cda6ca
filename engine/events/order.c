/* Putting a step's pairs in their fixed order. There can be several for each agent, and a
 * comparison sort would then cost more than the step. */
#include <stdlib.h>

#include "engine/support/error.h"
#include "engine/support/system.h"
#include "engine/world/world.h"

/* With more bodies for each pair, counting costs more than comparing. */
enum { MOST_BODIES_A_PAIR = 32 };

static int compare_pairs(const void *a, const void *b) {
    const pair_record *first = a, *second = b;
    return first->agent != second->agent ? first->agent - second->agent
                                         : first->other - second->other;
}

void throng_sort_pairs(pair_record *records, size_t count) {
    qsort(records, count, sizeof *records, compare_pairs);
}

/* Numbers agents, objects and waypoints without gaps. */
static inline uint32_t place_of(int id, uint32_t agents, uint32_t solids) {
    return (uint32_t)id - (id < FIRST_OBJECT     ? 0
                           : id < FIRST_WAYPOINT ? FIRST_OBJECT - agents
                                                 : FIRST_WAYPOINT - solids);
}

static void sum_counts(uint32_t *counts, size_t count) {
    for (uint32_t i = 0, sum = 0; i < count; ++i) {
        sum += counts[i];
        counts[i] = sum - counts[i];
    }
}

/* A counting sort by the other body, and then one by the agent. */
throng_status throng_order_pairs(const throng_world *world, pair_list *list, size_t count) {
    const uint32_t agents = (uint32_t)world->ids.count,
                   solids = agents + (uint32_t)world->objects.count;
    const size_t bodies = solids + world->tours.count;
    pair_record *records = list->records, *scratch = list->scratch;
    /* A rank keeps nothing for each id of the whole swarm. */
    if (count * MOST_BODIES_A_PAIR < bodies || world->split) {
        throng_sort_pairs(records, count);
        return THRONG_OK;
    }
    THRONG_TRY(
        throng_grow(&list->counts, &list->count_capacity, bodies + agents, sizeof *list->counts));
    uint32_t *by_other = memset(list->counts, 0, (bodies + agents) * sizeof *list->counts),
             *by_agent = by_other + bodies;
    for (const pair_record *record = records; record < records + count; ++record) {
        by_other[place_of(record->other, agents, solids)] += 1;
        by_agent[record->agent] += 1;
    }
    sum_counts(by_other, bodies);
    sum_counts(by_agent, agents);
    for (size_t i = 0; i < count; ++i)
        scratch[by_other[place_of(records[i].other, agents, solids)]++] = records[i];
    for (size_t i = 0; i < count; ++i) records[by_agent[scratch[i].agent]++] = scratch[i];
    return THRONG_OK;
}
