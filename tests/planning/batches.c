/* Many queries at once, on the host's threads and whole on a device. */
#include "engine/planning/planner.h"
#include "tests/support/replay.h"

SUITE(batches);

enum { MOST_QUERIES = 80 };

Test(batches, a_bad_query_fails_alone) {
    static const double goals[][3] = {{6, 2}, {NAN, 2}, {1e30, 2}, {6, 30}, {3, 5}};
    static const char *const causes[] = {NULL, "goal's x must be a finite number", "1e+30",
                                         "off the map", NULL};
    throng_query queries[COUNT(goals)];
    for (size_t i = 0; i < COUNT(goals); ++i) queries[i] = (throng_query){NULL, goals[i], 0};
    FOR_EACH_TARGET (t) {
        throng_planner *planner;
        throng_plan plans[COUNT(goals)];
        OK(build_planner("{'model': {'type': 'unicycle'}, 'bounds': {'min': [-9, -9], 'max': [9, "
                         "9]}, 'round size': 64,"
                         " 'obstacles': [{'circle': {'center': [2, 2], 'radius': 1}}]}",
                         t, NULL, &planner));
        OK(throng_planner_plan_batch(planner, queries, COUNT(goals), plans));
        for (size_t i = 0; i < COUNT(goals); ++i) {
            cr_expect_eq(plans[i].outcome, causes[i] ? THRONG_NO_PLAN : THRONG_FOUND);
            cr_expect(!causes[i] || (plans[i].status == THRONG_ERROR_INVALID_ARGUMENT &&
                                     strstr(plans[i].note, causes[i])),
                      "%s", plans[i].note);
            throng_plan_free(plans + i);
        }
        throng_planner_destroy(planner);
    }
}

Test(batches, equal_their_single_queries) {
    enum { QUERIES = 40 };
    target on = *all_targets();
    on.backend.threads = 3;
    throng_planner *planner;
    OK(build_planner("batch", &on, SETTINGS("queries", "40"), &planner));
    const throng_query *queries = throng_planner_get_info(planner).queries;
    throng_plan plans[QUERIES], single;
    OK(throng_planner_plan_batch(planner, queries, QUERIES, plans));
    for (int i = 0; i < QUERIES; ++i) {
        OK(throng_planner_plan(planner, queries + i, &single));
        cr_expect(single.outcome == THRONG_FOUND && same_plans(&single, plans + i), "%d", i);
        expect_replay(planner, plans + i, queries[i].goal);
        throng_plan_free(&single);
        throng_plan_free(plans + i);
    }
    throng_planner_destroy(planner);
}

typedef struct {
    int outcomes[THRONG_LIMIT + 1], limits[THRONG_MEMORY_LIMIT + 1];
    int left; /* by the device */
} batch_census;

/* A batch that the device plans whole, or leaves in part, must equal the CPU's. */
static batch_census compare_with_cpu(target on, const char *source, const char *const *settings) {
    static throng_plan expected[MOST_QUERIES], plans[MOST_QUERIES];
    throng_planner *cpu = make_planner(source, settings), *planner;
    on.backend.threads = 1;
    OK(build_planner(source, &on, settings, &planner));
    const throng_planner_info info = throng_planner_get_info(planner);
    OK(throng_planner_plan_batch(cpu, info.queries, info.query_count, expected));

    batch_census census = {0};
    OK(throng_planner_prepare(planner));
    throng_plan_on_device(planner, info.queries, info.query_count, plans);
    for (size_t i = 0; i < info.query_count; ++i) census.left += is_unplanned(plans + i);
    for (size_t i = 0; census.left && i < info.query_count; ++i) throng_plan_free(plans + i);
    if (census.left) OK(throng_planner_plan_batch(planner, info.queries, info.query_count, plans));
    for (size_t i = 0; i < info.query_count; ++i) {
        cr_expect(same_plans(expected + i, plans + i), "%s: query %zu of %s", on.name, i, source);
        census.outcomes[plans[i].outcome] += 1, census.limits[plans[i].limit] += 1;
        throng_plan_free(expected + i);
        throng_plan_free(plans + i);
    }
    throng_planner_destroy(cpu);
    throng_planner_destroy(planner);
    return census;
}

/* Each shape of the kernel takes seconds to compile, so one lane width stands for a CPU's. */
static bool is_device(const target *t) {
    return !strcmp(t->backend.name, "opencl") && t->backend.lanes <= 8;
}

static void need_a_device(void) {
    throng_device device;
    if (!throng_get_device(0, &device)) cr_skip_test("there is no OpenCL device");
}

#define PEN                                                                                        \
    "{'model': {'type': 'unicycle'}, 'bounds': {'min': [-3, -3], 'max': [3, 3]}, 'obstacles': "    \
    "[{'box': {'min': [1, -4], 'max': [1.5, 4]}}], 'queries': [{'goal': [-2, 1]}, {'goal': [2.5, " \
    "0]}, {'goal': [0, 0]}, {'goal': [9, 0]}, {'start': [1.2, 0, 0], 'goal': [0, 0]}, {'goal': "   \
    "[1.2, 2]}]}"

Test(batches, end_in_every_way_alike_on_every_back_end) {
    need_a_device();
    FOR_EACH_TARGET (t) {
        if (!is_device(t)) continue;
        batch_census c =
            compare_with_cpu(*t, "batch", SETTINGS("queries", "80", "max iterations", "900"));
        cr_expect(!c.left && c.outcomes[THRONG_FOUND] && c.limits[THRONG_EXPANSION_LIMIT]);
        c = compare_with_cpu(*t, "batch",
                             SETTINGS("queries", "12", "memory limit", "1", "round size", "300"));
        cr_expect(!c.left && c.limits[THRONG_MEMORY_LIMIT]);
        for (const char *const *size = SETTINGS("1", "40", "1024"); *size; ++size)
            cr_expect_eq(
                compare_with_cpu(*t, "batch", SETTINGS("queries", "4", "round size", *size)).left,
                0);
        for (const char *const *guide = SETTINGS("true", "false"); *guide; ++guide) {
            c = compare_with_cpu(*t, PEN, SETTINGS("guide", *guide));
            cr_expect(!c.left && c.outcomes[THRONG_FOUND] == 2 &&
                      c.outcomes[THRONG_EXHAUSTED] == 2 && c.outcomes[THRONG_NO_PLAN] == 2);
        }
    }
}

Test(batches, finish_in_rounds_what_outgrows_a_device) {
    need_a_device();
    FOR_EACH_TARGET (t) {
        if (!is_device(t) || t->backend.lanes > 1) continue;
        const batch_census c =
            compare_with_cpu(*t,
                             "{'model': {'type': 'unicycle'}, 'heuristic weight': 0, 'max "
                             "iterations': 300000, 'queries': [{'goal': [1, 0]}, {'goal': [0, 1]}, "
                             "{'goal': [500, 0]}, {'goal': [1, 1]}]}",
                             NULL);
        cr_expect(c.left == 1 && c.outcomes[THRONG_FOUND] == 3, "%d left", c.left);
    }
}

Test(batches, fly_alike_on_a_device) {
    need_a_device();
    FOR_EACH_TARGET (t)
        if (is_device(t) && t->backend.lanes == 1)
            cr_expect_eq(
                compare_with_cpu(*t, "drone", SETTINGS("queries", "6", "max iterations", "2000"))
                    .left,
                0);
}
