/* The inside of a world. */
#ifndef THRONG_ENGINE_WORLD_WORLD_H
#define THRONG_ENGINE_WORLD_WORLD_H

#include <throng/throng.h>

#include "engine/backend/backend.h"
#include "engine/bodies/bodies.h"
#include "engine/custom/customs.h"
#include "engine/equipment/kits.h"
#include "engine/events/events.h"
#include "engine/metrics/record.h"
#include "engine/obstacles/obstacles.h"
#include "engine/routing/routing.h"
#include "engine/sensing/memories.h"
#include "engine/split/split.h"
#include "engine/support/pace.h"
#include "engine/swarming/links.h"
#include "engine/tours/tours.h"
#include "engine/world/ids.h"
#include "engine/world/store.h"
#include "engine/yielding/yielding.h"

enum { MOST_STEPS = 2000000000, MOST_READERS = 64 };

struct throng_world {
    backend *backend;
    void *buffers[BUFFER_COUNT];
    step_params params;
    column_store store;
    id_table ids;
    obstacle_set obstacles;
    routing_state routes;
    metric_record record;

    /* The optional parts. */
    kit_table kits;
    mesh_set meshes;
    object_set objects;
    tour_set tours;
    link_set links;
    event_log events;
    yielding_state yielding;
    custom_list customs;
    custom_state custom;
    label_list labels[THRONG_WAYPOINT + 1]; /* by kind */
    int most_remembered;
    split_state *split; /* NULL in a single process */
    size_t first_id;    /* of the run of agents that this rank has made */

    double time_step;
    double origin[AXES];
    bool origin_given;
    bool metrics;
    int algorithm;       /* of the agents that name none */
    uint32_t algorithms; /* a bit for each that an agent runs */
    float longest_sight; /* in a split world */
    int threads_asked, threads;
    pace pace;

    /* What edits have left for throng_world_prepare. */
    bool agents_changed;
    size_t placed_since_tuning;
    bool needs_survey;
    bool remembers_removed, outliers_chosen;

    int edit_step; /* of the last edit that may have freed a stuck agent */
    int steps_since_census;
    uint64_t agent_steps;
    double step_seconds;
    uint64_t unplanned; /* agents for which the scenario's planner found no path */
    char unplanned_cause[200];
    char warning[320];
    char default_name[48];
    char breakdown[512]; /* its cause, once the world can only be destroyed */
};

/* In this process, with its ghosts. */
static inline size_t agent_count(const throng_world *world) {
    return (size_t)world->params.agents.count;
}

/* On all ranks. */
static inline size_t swarm_size(const throng_world *world) {
    return world->split ? world->ids.count : agent_count(world);
}

static inline post_office *post_of(const throng_world *world) {
    return world->split ? &world->split->post : NULL;
}

/* With the flags open. */
static inline bool is_ghost(const throng_world *world, size_t slot) {
    return world->store.host[COLUMN_FLAGS][slot].whole & FLAG_GHOST;
}

static inline int dimensions_of(const throng_world *world) { return world->params.dimensions; }

/* Where a vector starts in a packed array. */
static inline size_t packed_at(const throng_world *world, size_t index) {
    return (size_t)dimensions_of(world) * index;
}

/* For an open column, or a constant one. */
static inline word throng_store_get(const throng_world *world, int column, size_t slot) {
    if (world->params.varying & COLUMN_BIT(column)) return world->store.host[column][slot];
    return (word){.whole = shared_value(&world->params, column)};
}

/* An open vector column as users see it: a point in world coordinates, and no minus zero. */
static inline void throng_store_read(const throng_world *world, int column, size_t slot,
                                     bool is_point, double *vector) {
    for (int axis = 0; axis < (dimensions_of(world) == 3 ? 3 : 2); ++axis)
        vector[axis] =
            world->store.host[column + axis][slot].real + (is_point ? world->origin[axis] : 0);
}

static inline float to_local(const throng_world *world, int axis, double coordinate) {
    return (float)(coordinate - world->origin[axis]);
}

/* After an edit, stuck agents get their time again before a run gives them up. */
static inline void throng_renew_hope(throng_world *world) { world->edit_step = world->params.step; }

static inline kernel_id avoid_kernel(const throng_world *world) {
    return world->algorithms == 1 && !(world->params.features & ~FEATURE_EVENTS)
               ? KERNEL_avoid_plainly
               : KERNEL_avoid;
}

/* Launches a kernel on all threads, or on one. */
throng_status throng_launch(throng_world *world, kernel_id kernel, stage_id stage, bool alone);

/* The same as a survey: on a step in which nobody moves, and which is not timed. */
throng_status throng_launch_standing(throng_world *world, kernel_id kernel);

/* After a failure that has left the world half changed. Keeps its message for all later calls. */
throng_status throng_break_down(throng_world *world);

/* Fails while a user's callback runs. */
throng_status throng_refuse_in_callback(const throng_world *world);

/* The same, and also for a split world. */
throng_status throng_check_editable(const throng_world *world);
throng_status throng_refuse_if_split(const throng_world *world, const char *what);

size_t throng_bytes_for_agents(const throng_world *world);

/* With positions, flags and max_speed open: no further apart than this can two agents that are next
 * to each other in storage be after so many seconds. Those are mostly close. */
float throng_least_distance_in_storage(const throng_world *world, float seconds);

/* Puts the agents in the order of the spatial hash. */
throng_status throng_sort_agents(throng_world *world, stage_id stage);

/* Chooses the threads for that many agents, and gives each its workspace. */
throng_status throng_reserve_workers(throng_world *world, size_t count, int most_neighbors);

/* How many threads the host should take to read that many agents. */
int throng_threads_for_reading(const throng_world *world, size_t count);

/* Takes a step. A world that chooses its threads learns from its time. */
throng_status throng_pace_step(throng_world *world, throng_status (*step)(throng_world *world));

/* The origin for agents whose coordinates are `values`, which it reorders. */
double throng_origin_among(double *values, size_t count);

#endif
