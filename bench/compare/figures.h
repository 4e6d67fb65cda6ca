/* The figures that a comparison reports, and which runs each of them covers. */
#ifndef THRONG_BENCH_COMPARE_FIGURES_H
#define THRONG_BENCH_COMPARE_FIGURES_H

#include "bench/compare/trials.h"
#include "bench/statistics/statistics.h"

typedef enum {
    FIGURE_ARRIVED,
    FIGURE_SUCCESS,
    FIGURE_COLLISIONS,
    FIGURE_OBSTACLE_COLLISIONS,
    FIGURE_SEPARATION,
    FIGURE_MAKESPAN,
    FIGURE_EXTRA_TIME,
    FIGURE_EXTRA_DISTANCE,
    FIGURE_ENERGY,
    FIGURE_ACCELERATION,
    FIGURE_THROUGHPUT,
    FIGURE_EVENT_COLLISIONS,
    FIGURE_EVENT_SEPARATION,
    FIGURE_EVENT_WAYPOINTS,
    FIGURE_EVENT_COMPUTATION,
    FIGURE_COUNT
} figure_id;

typedef enum {
    KIND_SHARE,   /* of the agents with a goal; one that did not arrive counts against it */
    KIND_CONTACT, /* flatters agents that stand still */
    KIND_COST,    /* of getting there, so it exists only for a run that finished */
    KIND_SPEED,
    KIND_EVENT /* of event_stats; it flatters them too */
} figure_kind;

typedef struct {
    const char *key, *heading, *unit;
    double scale; /* from the JSON's unit to the table's */
    figure_kind kind;
    bool more_is_better;
    const char *si_unit; /* the JSON's */
} figure;

extern const figure figures[FIGURE_COUNT];

/* It varies from run to run, whatever the seed. */
static inline bool is_timing(figure_id id) {
    return id == FIGURE_THROUGHPUT || id == FIGURE_EVENT_COMPUTATION;
}

/* In any scenario. */
number_range bounds_of(figure_id id);

typedef struct {
    double low, high;
    double grain; /* of which every value is a multiple, or 0 */
} figure_range;

figure_range range_of(const trial_set *set, figure_id id);

/* It was neither interrupted nor broke down. */
bool ran_to_its_end(const trial *result);

/* It ran to its end, and every agent with a goal arrived. */
bool finished(const trial *result);

/* Whether or not the run finished. NaN if it has no such figure. */
double figure_in(const run_summary *run, bool has_obstacles, figure_id id);

/* NaN if the figure does not cover this trial. */
double value_of(const trial_set *set, const trial *result, figure_id id);

#endif
