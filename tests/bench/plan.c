/* throng plan, and the planner's benchmarks. */
#include "tests/bench/launch.h"

SUITE(plan_command);

static const char yard[] = THRONG_SCENARIO_DIR "/planning/yard.json";

Test(plan_command, it_needs_no_file) {
    cr_expect(THRONG("plan") == 0 && strstr(out, "found") && strstr(out, "expansions/s") && !*err);
    cr_expect(THRONG("plan", "parking", "--follow") == 0 && strstr(out, "to the end") &&
              strstr(out, "without contact"));
    cr_assert_eq(THRONG("list", "--json"), 0);
    cr_expect(length_of("models") == 8 && length_of("planning_examples") >= 8);
}

Test(plan_command, it_writes_the_original_layout) {
    const char *folder = scratch_path("results");
    cr_assert_eq(THRONG("plan", yard, "--json", "--out", folder), 0, "%s", err);
    cr_expect(!strcmp(text("outcome"), "found") && !strcmp(text("sample form"), "yaw rate"));
    cr_expect(number(printed, "cost") > 0 && number(printed, "computation time") > 0 &&
              number(printed, "successors") == 5 * number(printed, "expansions"));
    const json_t *first = item("trajectory", 0);
    cr_expect(json_number_value(json_array_get(json_object_get(first, "state"), 5)) == 1000 &&
              json_array_size(json_object_get(first, "control")) == 2);
    char *written = read_file(scratch_path("results/results.json"));
    cr_expect_str_eq(written, out);
    free(written);
}

Test(plan_command, the_profile_adds_up) {
    cr_assert_eq(THRONG("plan", yard, "--json", "--profile", "--round-size", "1"), 0);
    const json_t *profile = json_object_get(printed, "profile"),
                 *frontier = json_object_get(profile, "frontier");
    double seconds = 0;
    static const char *const stages[] = {"pop", "propagate", "collide", "assess", "merge"};
    for (size_t i = 0; i < COUNT(stages); ++i) {
        cr_expect_gt(number(json_object_get(profile, "stage seconds"), stages[i]), 0);
        seconds += number(json_object_get(profile, "stage seconds"), stages[i]);
    }
    cr_expect(seconds < number(printed, "computation time") &&
              number(profile, "share collided") > 0);
    cr_expect(json_array_size(frontier) >= 512 && json_array_size(frontier) <= 1024);
    const json_t *round = json_array_get(frontier, 100);
    cr_expect(number(round, "round") == number(round, "expansions") &&
              number(round, "frontier") > 0);
    cr_expect(THRONG("plan", yard, "--profile") == 0 && strstr(out, "pruned") &&
              strstr(out, "frontier"));
}

Test(plan_command, exit_statuses) {
    cr_expect(THRONG("plan", yard, "--set", "max_iterations=9", "--json") == 1 &&
              !strcmp(text("outcome"), "limit") &&
              json_is_true(json_object_get(printed, "partial")) && length_of("trajectory") > 1);
    cr_expect(THRONG("plan", yard, "--set", "start=[2.5,0.25]") == 2 &&
              only_complained("inside obstacle 0"));
    cr_expect(THRONG("plan", yard, "--set", "model.obstacle_file=gone.txt", "--json") == 2 &&
              only_complained("gone.txt"));
    cr_expect(THRONG("plan", write_file("bad.json", "{\"start\": [0,")) == 2 &&
              only_complained("bad.json:1"));
    cr_expect(THRONG("plan", yard, "--follow") == 2 && only_complained("\"car\""));
    cr_expect(THRONG("plan", yard, "--json", "--changes", "[{\"remove\": [99]}]") == 2 &&
              only_complained("no obstacle 99"));
    const char *config =
        write_file("results.json", "{\"model\": {\"type\": \"car\"}, \"goal\": [9, 0, 0]}");
    cr_expect(THRONG("plan", config, "--out", scratch_path(".")) == 2 &&
              only_complained("overwrite"));
}

Test(plan_command, changes_and_batches) {
    cr_assert_eq(THRONG("plan", yard, "--changes", "yard-changes.json", "--json"), 0, "%s", err);
    cr_expect(length_of("earlier plans") == 2 && number(printed, "obstacles") == 8);
    cr_assert_eq(THRONG("plan", yard, "--queries", "[{}, {\"goal\": [1e30, 0]}]", "--json"), 1,
                 "%s", err);
    cr_expect(number(printed, "found") == 1 && number(printed, "error") == 1 &&
              strstr(text_in(item("plans", 1), "error"), "goal's x"));
}

Test(plan_command, the_suite_covers_each_axis) {
    cr_assert_eq(THRONG("bench", "--backend", "simd", "--threads", "2", "--benchmark_list_tests"),
                 0);
    cr_expect(strstr(out, "crowd/") && strstr(out, "plan/car/samples:64/round:1024/simd/") &&
              strstr(out, "plan/batch/"));
    cr_assert_eq(THRONG("bench", "--plan", "--backend", "scalar", "--threads", "1", "--rounds", "1",
                        "--json", "--benchmark_filter=air-conditioner/samples:4/round:64"),
                 0, "%s", err);
    const json_t *row = item("benchmarks", 0);
    cr_expect_float_eq(number(row, "expansions_per_second") * number(row, "real_time") * 1e-3,
                       number(row, "expansions"), 1);
    cr_expect(length_of("benchmarks") == 1 && number(row, "merge%") > 0);
    cr_expect_eq(
        THRONG("bench", "--backend", "simd", "--threads", "1", "--rounds", "1", "--steps", "1",
               "--benchmark_format=csv",
               "--benchmark_filter=agents:1000/density:1/|integrator/samples:4/round:auto"),
        0, "%s", err);
    cr_expect(THRONG("bench", "--plan", yard, "--backend", "simd", "--rounds", "1") == 0 &&
              strstr(out, "M exp/s"));
    cr_expect(THRONG("bench", "--plan", "gone.json") == 2 && only_complained("gone.json"));
}
