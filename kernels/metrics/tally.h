/* What kernels report. All are integers, so the order of summing cannot matter. Shared with the
 * host. */
#ifndef THRONG_KERNELS_METRICS_TALLY_H
#define THRONG_KERNELS_METRICS_TALLY_H

#include "kernels/lanes/dialect.h"

enum {
    TALLY_COLLISIONS,
    TALLY_OBSTACLE_COLLISIONS,
    TALLY_INITIAL_OVERLAPS,
    TALLY_INITIAL_OBSTACLE_OVERLAPS,
    TALLY_AGENT_STEPS, /* that the next two cover */
    /* Fixed-point sums: in COARSE_UNIT, and then the rest in units of 1 / FRACTION_UNITS. */
    TALLY_SPEED_SQUARED,
    TALLY_VELOCITY_CHANGE = TALLY_SPEED_SQUARED + 2,
    /* Of the census. */
    TALLY_WITH_GOAL = TALLY_VELOCITY_CHANGE + 2,
    TALLY_UNDER_WAY,
    TALLY_STUCK,
    TALLY_BUSY, /* neither idle nor gone */
    TALLY_REACHES,
    TALLY_REACH_BITS,
    /* Maxima, not sums. */
    TALLY_STEPS_TO_SETTLE,
    TALLY_STEPS_OF_GRACE, /* left since the last arrival */
    TALLY_LAST_REST,      /* the latest step at which one arrived or turned idle */
    TALLY_CLOSENESS,
    TALLY_CENTRE_CLOSENESS, /* the same between centres, at the ends of steps */
    TALLY_FAULT,            /* the first output that was not finite; see fault_of */
    TALLY_COUNT,
    FIRST_CENSUS_TALLY = TALLY_WITH_GOAL,
    FIRST_MAXIMUM_TALLY = TALLY_STEPS_TO_SETTLE
};

/* Both parts are small enough that a tile's sum of them fits 32 bits. */
#define COARSE_UNIT 8.0f
#define FRACTION_UNITS 0x1p24f

/* The low bits that TALLY_REACH_BITS drops from each float. */
#define REACH_SHIFT 8

typedef struct {
    uint64_t value[TALLY_COUNT];
} tally;

KERNEL uint64_t combine_tallies(int kind, uint64_t a, uint64_t b) {
    return kind < FIRST_MAXIMUM_TALLY ? a + b : GREATER(a, b);
}

KERNEL void merge_tally(GLOBAL tally *total, const tally *part) {
    for (int kind = 0; kind < TALLY_COUNT; ++kind)
        total->value[kind] = combine_tallies(kind, total->value[kind], part->value[kind]);
}

/* Larger for an earlier step, and then for a lower id. Its complement gives both back. */
KERNEL uint64_t fault_of(int step, int id) { return ~((uint64_t)step << 32 | (uint32_t)id); }

/* Closeness grows as separation falls, and 0 means that no pair was seen. */
KERNEL uint64_t closeness_of(float separation) {
    const uint32_t bits = (uint32_t)float_bits(separation);
    return bits >> 31 ? bits : bits ^ 0x7fffffffU;
}

KERNEL float separation_of(uint64_t closeness) {
    const uint32_t bits = (uint32_t)closeness;
    return closeness ? bits_float((int)(bits >> 31 ? bits : bits ^ 0x7fffffffU)) : 1e14f;
}

#endif
