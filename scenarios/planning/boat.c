/* A model of one's own: a boat crosses a river that flows fastest in its middle, past an island.
 * State (x, y, heading), control the rate of turn. */
#include <math.h>
#include <stdio.h>
#include <throng/throng.h>

typedef struct {
    double speed, current, width;
} river;

static void next_states(void *context, size_t count, const double *states, const double *controls,
                        double duration, double *next) {
    const river *r = context;
    for (size_t i = 0; i < count; ++i, states += 3, next += 3) {
        const double across = states[1] / r->width;
        next[2] = states[2] + controls[i] * duration;
        next[0] = states[0] +
                  (r->speed * cos(next[2]) + 4 * r->current * across * (1 - across)) * duration;
        next[1] = states[1] + r->speed * sin(next[2]) * duration;
    }
}

/* Seconds, and a little for the rudder. */
static void costs(void *context, size_t count, const double *states, const double *controls,
                  const double *next, double *edge_costs) {
    (void)context, (void)states, (void)next;
    for (size_t i = 0; i < count; ++i) edge_costs[i] *= 1 + controls[i] * controls[i];
}

static void heuristics(void *context, size_t count, const double *states, const double *goal,
                       double *estimates) {
    const river *r = context;
    for (size_t i = 0; i < count; ++i) estimates[i] = (goal[1] - states[3 * i + 1]) / r->speed;
}

static void validity(void *context, size_t count, const double *states, const double *controls,
                     const double *next, bool *valid) {
    const river *r = context;
    (void)states, (void)controls;
    for (size_t i = 0; i < count; ++i)
        valid[i] = next[3 * i + 1] >= 0 && next[3 * i + 1] <= r->width;
}

/* Anywhere along a landing stage 4 m long. */
static void goal_tests(void *context, size_t count, const double *states, const double *goal,
                       bool *reached) {
    (void)context;
    for (size_t i = 0; i < count; ++i, states += 3)
        reached[i] = fabs(states[0] - goal[0]) < 2 && states[1] >= goal[1];
}

int main(void) {
    static const char config[] =
        "{\"samples\": [[0], [0.3], [-0.3]], \"sampling time\": 1,"
        " \"grid resolution\": [0.5, 0.5, 0.1], \"start\": [0, 1, 1.5708], \"goal\": [0, 57],"
        " \"model\": {\"bounding box\": {\"length\": 3, \"width\": 1.2}}}";
    static const double island[] = {2, 30, 6};
    river r = {.speed = 2, .current = 1.5, .width = 60};
    const throng_model_def boat = {.state_size = 3,
                                   .control_size = 1,
                                   .position_size = 2,
                                   .has_heading = true,
                                   .context = &r,
                                   .next_states = next_states,
                                   .costs = costs,
                                   .heuristics = heuristics,
                                   .validity = validity,
                                   .goal_tests = goal_tests};

    throng_problem *problem = NULL;
    throng_planner *planner = NULL;
    throng_plan plan = {0};
    throng_status status = throng_problem_parse(config, &problem);
    if (status == THRONG_OK) status = throng_planner_create(problem, &boat, NULL, &planner);
    if (status == THRONG_OK) status = throng_planner_add_circles(planner, island, 1, NULL);
    if (status == THRONG_OK) status = throng_planner_plan(planner, NULL, &plan);
    if (status != THRONG_OK) fprintf(stderr, "boat: %s\n", throng_last_error());

    for (size_t i = 0; i < plan.count; ++i)
        printf("%6.2f %6.2f %5.2f\n", plan.states[3 * i], plan.states[3 * i + 1],
               plan.states[3 * i + 2]);
    printf("%s, at a cost of %g\n", throng_outcome_string(plan.outcome), plan.cost);
    const bool found = plan.outcome == THRONG_FOUND;
    throng_plan_free(&plan);
    throng_planner_destroy(planner);
    throng_problem_destroy(problem);
    return found ? 0 : 1;
}
