/* Adding, removing, reading and writing agents between steps.
 *
 * Bulk calls take `count` ids, or NULL for all agents in the order of throng_world_get_ids().
 * Vectors are packed: x0, y0, x1, y1, ... in the plane, and x0, y0, z0, x1, ... in space. */
#ifndef THRONG_AGENTS_H
#define THRONG_AGENTS_H

#include <throng/equipment.h>
#include <throng/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Agents count from 0 until one is removed. An id never comes to mean another agent: the low 32
 * bits are used again, and the high ones tell the uses apart. */
typedef uint64_t throng_agent_id;

#define THRONG_NO_AGENT UINT64_MAX
#define THRONG_MAX_AGENTS 1000000000

typedef struct {
    double position[3], velocity[3]; /* in the plane, each vector's z must be 0 */
    bool has_goal;
    double goal[3];
    double pref_velocity[3]; /* for an agent without a goal */

    double radius;
    double pref_speed;
    double max_speed; /* THRONG_AUTO: twice pref_speed */
    double goal_radius;
    /* THRONG_AUTO: radius + the largest radius + max_speed * time_horizon, at least 5, and more
     * where that is unsafe; see docs/scenarios.md */
    double neighbor_dist;
    int max_neighbors;
    double time_horizon, time_horizon_obstacles;
    double responsibility; /* a pair shares its avoidance in the ratio of these */
    const char *algorithm; /* NULL for the world's */

    /* A quaternion; see bodies.h. If it is all zeros, an agent that has a front faces along its
     * velocity or toward its goal, and any other along x. */
    double attitude[4];
    throng_equipment equipment;
    throng_label label;
} throng_agent_def;

throng_agent_def throng_default_agent_def(void);

/* `ids` receives the new agents' ids, and may be NULL. */
throng_status throng_world_add_agents(throng_world *world, const throng_agent_def *agents,
                                      size_t count, throng_agent_id *ids);

/* What removed agents did stays in the metrics. */
throng_status throng_world_remove_agents(throng_world *world, const throng_agent_id *ids,
                                         size_t count);

/* Removes all agents, and starts the clock and the metrics again. Obstacles stay. */
throng_status throng_world_clear_agents(throng_world *world);

size_t throng_world_agent_count(const throng_world *world);

/* All ids, in the order of their low 32 bits. */
throng_status throng_world_get_ids(throng_world *world, throng_agent_id *ids, size_t count);

/* In both, either array may be NULL. */
throng_status throng_world_get_state(throng_world *world, const throng_agent_id *ids, size_t count,
                                     double *positions, double *velocities);
throng_status throng_world_set_state(throng_world *world, const throng_agent_id *ids, size_t count,
                                     const double *positions, const double *velocities);

/* A goal other than the present one starts a new trip, also for an agent that has arrived. */
throng_status throng_world_set_goals(throng_world *world, const throng_agent_id *ids, size_t count,
                                     const double *goals);

typedef struct {
    const double *points; /* packed */
    size_t count;         /* 0 for no path */
} throng_path;

/* The agents steer along these, and then for their goals. It replaces all paths in the world. An
 * agent loses its path when it is given another goal or position. */
throng_status throng_world_set_paths(throng_world *world, const throng_agent_id *ids, size_t count,
                                     const throng_path *paths);

/* Takes away the agents' goals. It refuses an agent that still has waypoints. */
throng_status throng_world_set_pref_velocities(throng_world *world, const throng_agent_id *ids,
                                               size_t count, const double *velocities);

/* The agents as they are now, with no parameter left at THRONG_AUTO but for equipment that follows
 * max_neighbors or is not in use. The goal of one that heads for a waypoint is that waypoint. */
throng_status throng_world_get_agents(throng_world *world, const throng_agent_id *ids, size_t count,
                                      throng_agent_def *agents);

typedef struct {
    bool arrived, stuck;
    bool gone;     /* arrived in a world with leave_on_arrival */
    bool collided; /* false while metrics are off */
    bool idle;
} throng_agent_status;

throng_status throng_world_get_statuses(throng_world *world, const throng_agent_id *ids,
                                        size_t count, throng_agent_status *statuses);

/* Writes `width` ids for each agent: its max_neighbors nearest within its neighbor_dist, ordered by
 * (distance, id), and then THRONG_NO_AGENT. */
throng_status throng_world_get_neighbors(throng_world *world, const throng_agent_id *ids,
                                         size_t count, size_t width, throng_agent_id *neighbors);

#ifdef __cplusplus
}
#endif

#endif
