/* Kinodynamic planning by sampled controls (SBMPO). A problem and a query give the same plan on
 * every back end and thread count, unless a time limit ends the search. */
#ifndef THRONG_PLANNER_H
#define THRONG_PLANNER_H

#include <throng/obstacles.h>
#include <throng/plan.h>
#include <throng/problem.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct throng_planner throng_planner;

/* Reads the files that the problem names. `model` is NULL for the problem's built-in one, and
 * `where` for the default. Neither they nor the problem are needed afterwards. */
throng_status throng_planner_create(const throng_problem *problem, const throng_model_def *model,
                                    const throng_backend_def *where, throng_planner **planner);
void throng_planner_destroy(throng_planner *planner); /* accepts NULL */

/* Whole states. Either may be NULL for the problem's own. */
typedef struct {
    const double *start, *goal;
    int goal_size; /* its first so many components bind; 0 for as many as the problem's goal has */
} throng_query;

/* `query` may be NULL. Not reaching the goal is an outcome, and no failure. Free the plan in either
 * case. The search before it can no longer be repaired, even if this call fails. */
throng_status throng_planner_plan(throng_planner *planner, const throng_query *query,
                                  throng_plan *plan);

/* Repairs the search of the last throng_planner_plan() for the obstacles that have changed since,
 * and goes on with it. */
throng_status throng_planner_replan(throng_planner *planner, throng_plan *plan);

/* Shares the queries among the threads. Each plan is what throng_planner_plan() would give, and a
 * bad query fails alone, with its `status` and `note`. */
throng_status throng_planner_plan_batch(throng_planner *planner, const throng_query *queries,
                                        size_t count, throng_plan *plans);

/* Obstacles count on from the problem's. `ids` may be NULL. A circle is x, y and its radius. */
throng_status throng_planner_add_circles(throng_planner *planner, const double *circles,
                                         size_t count, throng_obstacle_id *ids);
throng_status throng_planner_add_polygons(throng_planner *planner,
                                          const throng_obstacle_def *polygons, size_t count,
                                          throng_obstacle_id *ids);
throng_status throng_planner_add_solids(throng_planner *planner, const throng_solid_def *solids,
                                        size_t count, throng_obstacle_id *ids);
throng_status throng_planner_remove_obstacles(throng_planner *planner,
                                              const throng_obstacle_id *ids, size_t count);
/* `by` has as many numbers as the obstacles have dimensions. */
throng_status throng_planner_move_obstacle(throng_planner *planner, throng_obstacle_id id,
                                           const double *by);

/* Applies one of the problem's "changes". */
throng_status throng_planner_apply_change(throng_planner *planner, size_t index);

/* Indexes the obstacles now. Optional; it keeps that work out of a timed call. */
throng_status throng_planner_prepare(throng_planner *planner);

/* Searches call this between rounds, from any thread, and end as at their time limit if it returns
 * true. It may be NULL. */
void throng_planner_watch(throng_planner *planner, bool (*should_stop)(void));

/* Later plans have their profile's history, without the cost of timing each stage. */
void throng_planner_keep_history(throng_planner *planner);

/* A step of the search, from a node's parent to the node. Each end is the first three components of
 * a state, of which those that a node does not store are NaN. */
typedef struct {
    double from[3], to[3];
    double cost; /* from the start */
    bool expanded;
} throng_tree_edge;

/* The tree of the last single query or repair, or an even sample of at most `most` of its edges.
 * Returns how many it gave. `total` gets how many there are, and may be NULL. */
size_t throng_planner_get_tree(const throng_planner *planner, throng_tree_edge *edges, size_t most,
                               size_t *total);

typedef struct {
    throng_obstacle_id id;
    throng_obstacle_def polygon; /* without vertices for a circle, sphere or box in space */
    throng_solid_def solid;
} throng_planner_obstacle;

/* By index. Returns false past the last. The vertices are valid until the obstacles change. */
bool throng_planner_get_obstacle(const throng_planner *planner, size_t index,
                                 throng_planner_obstacle *found);

/* What really runs. All of it lives as long as the planner. */
typedef struct {
    const char *model;
    const char *sample_form; /* NULL unless the model has a choice */
    const char *const *state_names, *const *control_names;
    int state_size, control_size, sample_count;
    const double *samples;
    double goal_threshold;
    const double *goal_tolerance; /* of the problem's goal, by component; INFINITY for any value */
    size_t obstacle_count;
    const throng_query *queries; /* the problem's batch */
    size_t query_count, change_count;
    const char *config;    /* with its defaults, in JSON, and without its lists of obstacles */
    bool verbose, profile; /* it asks to be echoed; to be profiled */

    const char *backend, *device;
    int threads, lanes;
    bool exact;
    double set_up_seconds; /* of indexing the obstacles, when that was last done */

    int position_size; /* the state's first so many components meet obstacles, if they are 2 or 3 */
    bool has_heading;  /* after x and y */
    /* The points within `radius` of a box, whose middle lies `offset` ahead of the position. */
    struct {
        double length, width, offset, radius;
    } body;
    const double *goal; /* the problem's, or NULL */
} throng_planner_info;

throng_planner_info throng_planner_get_info(const throng_planner *planner);

/* Returns NULL past the last one. */
const char *throng_planner_get_warning(const throng_planner *planner, int index);

/* A steering controller for the car. From its pose (x, y, heading), gives the steering and the
 * speed to hold for the next `dt` seconds. `*progress` starts at 0, and is the plan's count, with a
 * speed of 0, at the end. */
throng_status throng_planner_steer(const throng_planner *planner, const throng_plan *plan,
                                   const double *pose, double dt, size_t *progress,
                                   double *steering, double *speed);

typedef struct {
    bool finished, touched; /* it came to the path's end; it met an obstacle on the way */
    double seconds;
    double largest_offset;     /* m beside the path */
    double miss, heading_miss; /* from the path's last pose */
} throng_drive;

/* Drives a simulated car from `pose` under that controller. */
throng_status throng_planner_follow(throng_planner *planner, const throng_plan *plan,
                                    const double *pose, double dt, throng_drive *result);

#ifdef __cplusplus
}
#endif

#endif
