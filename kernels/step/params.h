/* All that a kernel is told, passed by value at each launch. Shared with the host. */
#ifndef THRONG_KERNELS_STEP_PARAMS_H
#define THRONG_KERNELS_STEP_PARAMS_H

#include "kernels/avoidance/table.h"
#include "kernels/events/shape.h"
#include "kernels/obstacles/shape.h"
#include "kernels/sensing/shape.h"
#include "kernels/step/columns.h"
#include "kernels/step/scope.h"

/* Each kernel, and whether it reports a tally. kernels.h has a run_<name> for each. */
#define THRONG_KERNELS(X)                                                                          \
    X(tally_buckets, false)                                                                        \
    X(plan_blocks, false)                                                                          \
    X(tally_cells, false)                                                                          \
    X(sum_cells, false)                                                                            \
    X(place_points, false)                                                                         \
    X(reorder, false)                                                                              \
    X(sort_alone, false)                                                                           \
    X(list_outliers, false)                                                                        \
    X(route, false)                                                                                \
    X(follow, false)                                                                               \
    X(list_conflicts, false)                                                                       \
    X(observe, false)                                                                              \
    X(avoid, false)                                                                                \
    X(avoid_plainly, false)                                                                        \
    X(drive, false)                                                                                \
    X(move, true)                                                                                  \
    X(pack_border, false)                                                                          \
    X(unpack_border, false)                                                                        \
    X(tour, false)                                                                                 \
    X(find_events, true)                                                                           \
    X(bound_separation, true)                                                                      \
    X(measure, true)                                                                               \
    X(census, true)                                                                                \
    X(list_neighbors, false)

#define KERNEL_ID(name, tallies) KERNEL_##name,
typedef enum { THRONG_KERNELS(KERNEL_ID) KERNEL_COUNT } kernel_id;
#undef KERNEL_ID

/* In the order of the kernels' arguments. */
#define THRONG_BUFFERS(X)                                                                          \
    X(columns, COLUMNS)                                                                            \
    X(work, WORK)                                                                                  \
    X(obstacles, OBSTACLES)                                                                        \
    X(atlas, ATLAS)                                                                                \
    X(paths, PATHS)                                                                                \
    X(output, OUTPUT)                                                                              \
    X(kits, KITS)                                                                                  \
    X(meshes, MESHES)                                                                              \
    X(outliers, OUTLIERS)                                                                          \
    X(objects, OBJECTS)                                                                            \
    X(tours, TOURS)                                                                                \
    X(links, LINKS)                                                                                \
    X(memory, MEMORY)                                                                              \
    X(old_memory, OLD_MEMORY)                                                                      \
    X(notes, NOTES)                                                                                \
    X(events, EVENTS)                                                                              \
    X(conflicts, CONFLICTS)                                                                        \
    X(border, BORDER)

#define BUFFER_ID(name, id) BUFFER_##id,
enum { THRONG_BUFFERS(BUFFER_ID) BUFFER_COUNT };
#undef BUFFER_ID

/* The optional parts of a step. */
enum {
    FEATURE_BELIEFS = 1,  /* avoidance acts on each agent's memory */
    FEATURE_VEHICLES = 2, /* the drive stage turns its answer into motion */
    FEATURE_CONDUCT = 4,  /* some prefer another velocity than that straight for the goal */
    FEATURE_TOURS = 8,    /* there are waypoints */
    FEATURE_IDLING = 16,
    FEATURE_NOTES = 32,   /* there are users' algorithms */
    FEATURE_SHAPES = 64,  /* some agent has a mesh, or another hit box than its sphere */
    FEATURE_MESHES = 128, /* some agent has a mesh */
    FEATURE_FLOCKS = 256, /* or formations */
    FEATURE_EVENTS = 512,
    FEATURE_YIELDING = 1024, /* agents in conflict agree on who goes */
    /* With any of these, the avoid stage only gives orders, and the move stage follows. */
    FEATURES_OF_ORDERS = FEATURE_VEHICLES | FEATURE_NOTES
};

enum { MOST_CUSTOM_ALGORITHMS = 8, NOTE_WORDS = 8 };

/* The stages whose workers take over each other's tiles, each with a counter a worker. */
enum { CLAIM_ROUTE, CLAIM_AVOID, CLAIM_AVOID_BORDER, CLAIM_MEASURE, CLAIM_KINDS };

/* Banks of motion: position and velocity before the step, and two for glide.h. */
enum { BANK_START, BANK_GLIDE, BANK_COUNT = BANK_GLIDE + 2 };

/* Of kept_neighbors.h. A tile with more neighbours searches again in each slice. */
enum { KEPT_ROWS = 1 + 12 };

/* The few agents that are so much larger or faster than the rest that searching for them would cost
 * more than going through a list. Their buffer has an id and a slot for each, by id. */
typedef struct {
    int count;
    float least_extent;               /* of theirs: radius + max_speed * dt */
    float usual_radius, usual_extent; /* the most of any other agent */
} outlier_shape;

/* A split swarm moves its border first, so that the news travels while the interior moves. */
enum { PASS_ALL, PASS_BORDER, PASS_INTERIOR };

typedef struct {
    column_set columns; /* in a row of the border buffer; none for the glide of a slice */
    int rows;
    short words; /* of a row */
    short pass;
} border_shape;

#define GLIDE_WORDS(dimensions) (2 * (dimensions))

/* The second banks follow the first in reverse, so each bank is the other's mirror image. All zeros
 * make them one. */
typedef struct {
    uint32_t flip, shift;
} bank_mirror;

typedef struct {
    uint64_t seed;
    column_set varying; /* the columns that have memory */
    border_shape border;
    int dimensions;
    int step; /* steps done before this one */
    float dt;
    int slice, slices; /* of the step; see glide.h */
    int traits;        /* of any agent's algorithm */
    float tuning[TUNING_COUNT];
    int features;
    /* For each user's algorithm: the built-in one that it starts from, or its own number. */
    int rules[MOST_CUSTOM_ALGORITHMS];
    int break_symmetry, routing;
    int arrival_flags;        /* that an agent gets when it arrives */
    int idle_steps;           /* for which a run goes on when all have come to rest */
    int patience;             /* steps without progress after which an agent is stuck */
    int surveying;            /* measure the agents where they stand, for initial overlaps */
    int first_fresh_obstacle; /* 0 outside a survey */
    float largest_radius, largest_speed;
    float typical_reach;    /* the search's first guess for an agent without a history */
    float small_extent;     /* at least radius + speed * dt, for most agents */
    float separation_bound; /* the least separation known so far */
    int unequal_shares;     /* of responsibility */
    int most_neighbors, most_fences;
    int routed; /* there is a roadmap */
    int has_paths;
    int new_roadmaps; /* so every route is out of date */

    /* In the column buffer. */
    uint32_t column[COLUMN_COUNT];
    bank_mirror mirror;
    int shared_values[COLUMN_COUNT - COLUMN_ALGORITHM];

    /* In the work buffer. */
    hash_shape agents;
    uint32_t motion[BANK_COUNT][2]; /* a quad a slot, or two in space */
    uint32_t kept_neighbors;        /* KEPT_ROWS lines for each line of slots */
    uint32_t claims;                /* a line a worker */
    int claimants;

    obstacle_shape obstacles;
    int object_count, first_fresh_object;
    int linked_ids; /* agents from this id on have no link of a formation */
    outlier_shape outliers;
    memory_shape memory;
    event_shape events;
} step_params;

KERNEL uint32_t spare_line(const step_params *params, int column) {
    return (params->column[column] ^ params->mirror.flip) + params->mirror.shift;
}

/* The bits of a column that does not vary. Without an attitude, an agent faces along x. */
KERNEL int shared_value(const step_params *params, int column) {
    if (column >= COLUMN_ALGORITHM) return params->shared_values[column - COLUMN_ALGORITHM];
    return column == COLUMN_ATTITUDE ? float_bits(1.0f) : 0;
}

/* What the avoid stage runs for an algorithm. */
KERNEL int rule_of(const step_params *params, int algorithm) {
    return algorithm < ALGORITHM_COUNT ? algorithm : params->rules[algorithm - ALGORITHM_COUNT];
}

#endif
