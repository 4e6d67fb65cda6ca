/* Replays plans in double precision, with equations and geometry of its own. */
#ifndef THRONG_TESTS_SUPPORT_REPLAY_H
#define THRONG_TESTS_SUPPORT_REPLAY_H

#include "tests/support/support.h"

/* `source` is an example, a path, or a config with ' for ". `settings` holds keys and values by
 * turns, and ends with NULL. `on` may be NULL. */
throng_status build_planner(const char *source, const target *on, const char *const *settings,
                            throng_planner **planner);
#define SETTINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

throng_planner *make_planner(const char *source, const char *const *settings);
throng_plan plan_of(throng_planner *planner);

/* Its controls give its states and its cost, touch nothing, and keep within the bounds and the
 * model's limits. If it was found, they end in the goal, which may be NULL for the problem's. */
void expect_replay(const throng_planner *planner, const throng_plan *plan, const double *goal);

/* Plans, replays and frees. Returns the plan without its arrays. */
throng_plan solve(const char *source, const char *const *settings);

bool same_plans(const throng_plan *a, const throng_plan *b);

typedef struct {
    double length, width, offset, radius;
} test_body;

/* Between a body at a pose and a segment, less the body's radius. */
double gap_to_segment(test_body body, const double *pose, const double *a, const double *b);

#endif
