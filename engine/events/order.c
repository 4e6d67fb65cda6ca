/* Putting a step's pairs in their fixed order. There is about one for each agent, so a comparison
 * sort would cost more than the step. */
#include <stdlib.h>

#include "engine/world/world.h"

enum { WIDEST_DIGIT = 11, FEW = 48 };

/* Numbers the bodies without gaps, so that keys are short. */
typedef struct {
    uint32_t object_gap, waypoint_gap;
    int other_bits;
} key_maker;

static inline uint64_t key_of(const key_maker *maker, const pair_record *record) {
    const uint32_t other = (uint32_t)record->other;
    const uint32_t gap = other < FIRST_OBJECT     ? 0
                         : other < FIRST_WAYPOINT ? maker->object_gap
                                                  : maker->waypoint_gap;
    return (uint64_t)record->agent << maker->other_bits | (other - gap);
}

static int compare_pairs(const void *a, const void *b) {
    const pair_record *first = a, *second = b;
    return first->agent != second->agent ? first->agent - second->agent
                                         : first->other - second->other;
}

static void sort_by_digit(key_maker maker, const pair_record *from, pair_record *to, size_t count,
                          int shift, int width) {
    uint32_t places[1 << WIDEST_DIGIT] = {0};
    const uint64_t mask = ((uint64_t)1 << width) - 1;
    for (size_t i = 0; i < count; ++i) places[key_of(&maker, from + i) >> shift & mask] += 1;
    for (uint32_t digit = 0, sum = 0; digit <= mask; ++digit) {
        sum += places[digit];
        places[digit] = sum - places[digit];
    }
    for (size_t i = 0; i < count; ++i)
        to[places[key_of(&maker, from + i) >> shift & mask]++] = from[i];
}

const pair_record *throng_order_pairs(const throng_world *world, pair_list *list, size_t count) {
    pair_record *from = list->records, *to = list->scratch;
    if (count < FEW) {
        qsort(from, count, sizeof *from, compare_pairs);
        return from;
    }
    const uint32_t agents = (uint32_t)world->ids.count,
                   solids = agents + (uint32_t)world->objects.count;
    const key_maker maker = {FIRST_OBJECT - agents, FIRST_WAYPOINT - solids,
                             highest_bit(solids + (uint32_t)world->tours.count) + 1};
    const int bits = maker.other_bits + highest_bit(agents) + 1;
    const int passes = (bits + WIDEST_DIGIT - 1) / WIDEST_DIGIT,
              width = (bits + passes - 1) / passes;
    for (int pass = 0; pass < passes; ++pass) {
        sort_by_digit(maker, from, to, count, pass * width, width);
        pair_record *sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}
