/* All that a kernel is told, passed by value at each launch. Shared with the host. */
#ifndef THRONG_KERNELS_STEP_PARAMS_H
#define THRONG_KERNELS_STEP_PARAMS_H

#include "kernels/avoidance/table.h"
#include "kernels/obstacles/shape.h"
#include "kernels/step/columns.h"

/* Each kernel, and whether it reports a tally. kernels.h has a run_<name> for each. */
#define THRONG_KERNELS(X)                                                                          \
    X(tally_buckets, false)                                                                        \
    X(plan_blocks, false)                                                                          \
    X(tally_cells, false)                                                                          \
    X(sum_cells, false)                                                                            \
    X(place_points, false)                                                                         \
    X(reorder, false)                                                                              \
    X(sort_alone, false)                                                                           \
    X(route, false)                                                                                \
    X(follow, false)                                                                               \
    X(avoid, false)                                                                                \
    X(avoid_plainly, false)                                                                        \
    X(bound_separation, true)                                                                      \
    X(measure, true)                                                                               \
    X(census, true)                                                                                \
    X(list_neighbors, false)

#define KERNEL_ID(name, tallies) KERNEL_##name,
typedef enum { THRONG_KERNELS(KERNEL_ID) KERNEL_COUNT } kernel_id;
#undef KERNEL_ID

/* The stages whose workers take over each other's tiles, each with a counter a worker. */
enum { CLAIM_ROUTE, CLAIM_AVOID, CLAIM_MEASURE, CLAIM_KINDS };

/* Banks of motion: position and velocity before the step, and two for glide.h. */
enum { BANK_START, BANK_GLIDE, BANK_COUNT = BANK_GLIDE + 2 };

typedef struct {
    uint64_t seed;
    column_set varying; /* the columns that have memory */
    int dimensions;
    int step; /* steps done before this one */
    float dt;
    int slice, slices; /* of the step; see glide.h */
    int traits;        /* of any agent's algorithm */
    float tuning[TUNING_COUNT];
    int break_symmetry, leave_on_arrival;
    int patience;             /* steps without progress after which an agent is stuck */
    int surveying;            /* measure the agents where they stand, for initial overlaps */
    int first_fresh_obstacle; /* 0 outside a survey */
    float largest_radius, largest_speed;
    float typical_reach;    /* the search's first guess for an agent without a history */
    float small_extent;     /* at least radius + speed * dt, for most agents */
    float separation_bound; /* the least separation known so far */
    int unequal_shares;     /* of responsibility */
    int most_neighbors;
    int routed; /* there is a roadmap */
    int has_paths;
    int new_roadmaps; /* so every route is out of date */

    /* In the column buffer. */
    uint32_t column[COLUMN_COUNT], spare[COLUMN_COUNT];
    int shared_value[COLUMN_COUNT]; /* of a column that does not vary */

    /* In the work buffer. */
    hash_shape agents;
    uint32_t motion[BANK_COUNT][2]; /* a quad a slot, or two in space */
    uint32_t claims;                /* a line a worker */
    int claimants;

    obstacle_shape obstacles;
} step_params;

#endif
