/* Planning problems: a model, its samples, a grid, limits and obstacles. docs/planning.md has the
 * keys. */
#ifndef THRONG_PROBLEM_H
#define THRONG_PROBLEM_H

#include <throng/status.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct throng_problem throng_problem;

/* `source` is the name of an example, or else the path of a JSON config or a Dynobench YAML file.
 */
throng_status throng_problem_open(const char *source, throng_problem **problem);

/* From the text of a config. Its paths are relative to the working directory. */
throng_status throng_problem_parse(const char *json, throng_problem **problem);

void throng_problem_destroy(throng_problem *problem); /* accepts NULL */

/* Sets a dotted key, such as "model.turn radius"; an underscore may stand for a space. The value is
 * JSON, or else a string. It is checked when a planner is created. */
throng_status throng_problem_set(throng_problem *problem, const char *key, const char *value);

/* A model of your own. Each callback takes `count` states or edges at once, packed one after the
 * other, and may be called from several threads at a time. Only `next_states` is required. */
typedef struct {
    int state_size;    /* up to 12 */
    int control_size;  /* up to 8 */
    int position_size; /* the first 2 or 3 components meet obstacles; 0 or 1 for none that do */
    bool has_heading;  /* after x and y, in radians; callbacks get it wrapped to +-pi */
    void *context;

    /* The body moves straight from a state to the next, and turns evenly the shorter way. */
    void (*next_states)(void *context, size_t count, const double *states, const double *controls,
                        double duration, double *next);
    /* Not negative. Each cost starts as the edge's duration. */
    void (*costs)(void *context, size_t count, const double *states, const double *controls,
                  const double *next, double *costs);
    /* At most the cost to the goal. Without it, 0. */
    void (*heuristics)(void *context, size_t count, const double *states, const double *goal,
                       double *estimates);
    /* Sets `valid` to false for edges that are forbidden. */
    void (*validity)(void *context, size_t count, const double *states, const double *controls,
                     const double *next, bool *valid);
    /* Without it, "goal threshold" and "goal tolerance" decide. */
    void (*goal_tests)(void *context, size_t count, const double *states, const double *goal,
                       bool *reached);
} throng_model_def;

#ifdef __cplusplus
}
#endif

#endif
