/* The inside of a planner. */
#ifndef THRONG_ENGINE_PLANNING_PLANNER_H
#define THRONG_ENGINE_PLANNING_PLANNER_H

#include <jansson.h>

#include "engine/planning/search.h"

/* Where an obstacle has come or gone. */
typedef struct {
    double low[3], high[3];
    bool added;
} obstacle_change;

struct throng_planner {
    backend *backend;
    int threads;
    bool paced; /* its rounds choose their threads by trial */
    plan_settings settings;
    round_rules rules;
    float *sample_table;
    void *shared_samples, *shared_field;
    bool (*should_stop)(void);

    obstacle_set obstacles;
    plan_field field;
    double usual_origin[3]; /* for these obstacles */
    double set_up_seconds;

    search search;            /* of the last single query */
    bool has_query;           /* that search has one, and so an origin that a repair must keep */
    obstacle_change *changes; /* since that search last ran */
    size_t change_count, change_capacity;

    /* From the problem. */
    char *config;
    json_t *listed_changes;
    throng_query *queries;
    double *query_states;
    size_t query_count;
};

/* For a planner whose settings are read. */
throng_status throng_open_planner(throng_planner *planner, const throng_backend_def *where);

/* Indexes the obstacles if they have changed, or if they lie round another origin than that of the
 * search to be repaired, which may be NULL. */
throng_status throng_index_field(throng_planner *planner, const double *origin);

/* One of the two arrays is NULL. In the plane, solids are circles. */
throng_status throng_add_to_planner(throng_planner *planner, const throng_obstacle_def *polygons,
                                    const throng_solid_def *solids, size_t count,
                                    throng_obstacle_id *ids);

static inline bool is_unplanned(const throng_plan *plan) { return !plan->outcome && !plan->status; }

/* Frees the plan of a query that has failed, and gives it the cause. Returns the status. */
throng_status throng_fail_plan(throng_status status, throng_plan *plan);

/* device_batch.c. Readies the back end to run whole searches, if it can for so many queries. */
throng_status throng_ready_device(throng_planner *planner, size_t queries, size_t *at_once);
/* Leaves unplanned what the device cannot take. */
void throng_plan_on_device(throng_planner *planner, const throng_query *queries, size_t count,
                           throng_plan *plans);

#endif
