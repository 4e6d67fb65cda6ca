/* Models that users write. */
#include "tests/support/replay.h"

SUITE(own_model);

enum { SIDE = 24 };

/* A walk on a grid whose squares each cost their own amount to enter. */
typedef struct {
    double prices[SIDE][SIDE];
    double expanded[4 * SIDE * SIDE][2]; /* in their order, on one thread */
    int count;
    bool records;
} terrain;

static void next_states(void *context, size_t count, const double *states, const double *controls,
                        double duration, double *next) {
    terrain *t = context;
    for (size_t i = 0; i < 2 * count; ++i) next[i] = states[i] + controls[i] * duration;
    if (t->records && count == 4) memcpy(t->expanded[t->count++], states, sizeof t->expanded[0]);
}

static bool is_on_grid(const double *at) {
    return at[0] >= 0 && at[0] < SIDE && at[1] >= 0 && at[1] < SIDE;
}

static void costs(void *context, size_t count, const double *, const double *, const double *next,
                  double *edge_costs) {
    for (size_t i = 0; i < count; ++i, next += 2)
        if (is_on_grid(next))
            edge_costs[i] = ((terrain *)context)->prices[(int)next[0]][(int)next[1]];
}

static void heuristics(void *, size_t count, const double *states, const double *goal,
                       double *estimates) {
    for (size_t i = 0; i < count; ++i, states += 2)
        estimates[i] = fabs(goal[0] - states[0]) + fabs(goal[1] - states[1]);
}

static void validity(void *, size_t count, const double *, const double *, const double *next,
                     bool *valid) {
    for (size_t i = 0; i < count; ++i) valid[i] = is_on_grid(next + 2 * i);
}

static throng_status walk(terrain *t, const char *round_size, throng_backend_def where,
                          throng_plan *plan) {
    const throng_model_def model = {2,           2,     2,          false,    t,
                                    next_states, costs, heuristics, validity, NULL};
    throng_problem *problem;
    throng_planner *planner;
    OK(throng_problem_parse("{\"samples\": [[1, 0], [0, 1], [-1, 0], [0, -1]], \"grid "
                            "resolution\": [1, 1], \"goal\": [23, 23]}",
                            &problem));
    OK(throng_problem_set(problem, "round_size", round_size));
    throng_status status = throng_planner_create(problem, &model, &where, &planner);
    throng_problem_destroy(problem);
    *plan = (throng_plan){0};
    if (status == THRONG_OK) status = throng_planner_plan(planner, NULL, plan);
    throng_planner_destroy(planner);
    return status;
}

/* Fills the terrain, and finds each square's least cost by relaxing until nothing changes. */
static void lay_terrain(terrain *t, uint64_t seed, double least[SIDE][SIDE]) {
    *t = (terrain){0};
    for (int i = 0; i < SIDE * SIDE; ++i) {
        t->prices[i / SIDE][i % SIDE] = floor(uniform(&seed, 1, 5));
        least[i / SIDE][i % SIDE] = i ? INFINITY : 0;
    }
    for (int pass = 0; pass < SIDE * SIDE; ++pass)
        for (int i = 0; i < 4 * SIDE * SIDE; ++i) {
            const int x = i / 4 / SIDE, y = i / 4 % SIDE, u = x + (i % 4 == 0) - (i % 4 == 1),
                      v = y + (i % 4 == 2) - (i % 4 == 3);
            if (is_on_grid((double[]){u, v}))
                least[x][y] = fmin(least[x][y], least[u][v] + t->prices[x][y]);
        }
}

Test(own_model, every_round_size_finds_the_cheapest_path) {
    static const char *const sizes[] = {"1", "3", "40", "1000", "auto"};
    static terrain t;
    double least[SIDE][SIDE];
    for (size_t i = 0; i < 3 * COUNT(sizes); ++i) {
        lay_terrain(&t, i, least);
        throng_backend_def where = throng_default_backend_def();
        where.name = i % 2 ? "scalar" : "simd", where.threads = 1 + (int)i % 3;
        throng_plan plan;
        OK(walk(&t, sizes[i / 3], where, &plan));
        cr_expect(plan.outcome == THRONG_FOUND && plan.cost == least[SIDE - 1][SIDE - 1]);
        for (size_t j = 2; j < 2 * plan.count; ++j)
            cr_expect_eq(plan.states[j], plan.states[j - 2] + plan.controls[j]);
        throng_plan_free(&plan);
    }
}

/* Then a consistent heuristic has each square expanded once, by rising f, and by rising h among
 * those of one f that are already in the queue. */
Test(own_model, a_round_size_of_1_is_classic_a_star) {
    static terrain t;
    double least[SIDE][SIDE], f[SIDE * SIDE], h[SIDE * SIDE];
    lay_terrain(&t, 9, least);
    t.records = true;
    throng_plan plan;
    OK(walk(&t, "1", throng_default_backend_def(), &plan));
    cr_assert((uint64_t)t.count == plan.profile.expansions && t.count <= SIDE * SIDE &&
              !plan.profile.reopened);
    int below = 0, cheaper = 0;
    for (int i = 0; i < t.count; ++i) {
        const int x = (int)t.expanded[i][0], y = (int)t.expanded[i][1];
        h[i] = 2 * (SIDE - 1) - x - y, f[i] = least[x][y] + h[i];
        below += f[i] < plan.cost;
        const bool is_child =
            i && fabs(x - t.expanded[i - 1][0]) + fabs(y - t.expanded[i - 1][1]) == 1;
        cr_expect(!i || f[i] > f[i - 1] || (f[i] == f[i - 1] && (h[i] >= h[i - 1] || is_child)),
                  "%d", i);
    }
    for (int i = 0; i < SIDE * SIDE; ++i) {
        const int x = i / SIDE, y = i % SIDE;
        cheaper += least[x][y] + 2 * (SIDE - 1) - x - y < plan.cost;
    }
    cr_expect_eq(below, cheaper);
    throng_plan_free(&plan);
}

Test(own_model, faults_are_named) {
    static terrain t;
    throng_plan plan;
    t.prices[1][0] = -1;
    REFUSED(walk(&t, "1", throng_default_backend_def(), &plan), "the cost -1");
    throng_plan_free(&plan);
    FOR_EACH_TARGET (on)
        if (!strcmp(on->backend.name, "opencl"))
            REFUSED(walk(&t, "1", on->backend, &plan), "callbacks");
}

Test(own_model, the_example_crosses_its_river) {
    FILE *boat = popen(THRONG_BOAT, "r");
    cr_assert(boat);
    char line[80], *end;
    int states = 0;
    for (; fgets(line, sizeof line, boat) && !strstr(line, "found"); ++states) {
        const double x = strtod(line, &end), y = strtod(end, NULL);
        cr_expect_gt(hypot(x - 2, y - 30), 6.6);
    }
    cr_expect(pclose(boat) == 0 && states > 28);
}
