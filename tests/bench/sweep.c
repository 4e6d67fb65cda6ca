/* throng sweep: what its tables hold, checked against run, plan and compare. */
#include <unistd.h>
#include <wordexp.h>

#include "tests/bench/sweep_folder.h"

SUITE(sweep);

static const char *folder;

/* Each into a new folder. */
#define SWEEP(...) THRONG("sweep", "--out", folder = fresh_folder("results"), __VA_ARGS__)
#define STUDY(text) write_file("study.json", text)

static const json_t *runs(void) { return table_of(folder, "runs.csv"); }

/* Runs the row's command as a shell would, with --json. */
static int repeat(const json_t *table, size_t row) {
    wordexp_t words;
    cr_assert_eq(wordexp(cell(table, row, "command"), &words, WRDE_NOCMD), 0);
    cr_assert_eq(wordexp("--json", &words, WRDE_APPEND), 0);
    const int status = finish(start((const char *const *)words.we_wordv + 1));
    wordfree(&words);
    return status;
}

Test(sweep, each_row_is_the_run_that_its_command_makes) {
    write_file("it's a pair.json", "{\"seed\": 40, \"scatter\": 0.1, \"agents\": ["
                                   "{\"position\": [-3, 0], \"goal\": [3, 0]},"
                                   "{\"position\": [3, 0], \"goal\": [-3, 0]}]}");
    cr_assert_eq(
        SWEEP(STUDY("{\"scenario\": \"it's a pair.json\", \"seeds\": 2, \"grid\": {"
                    "\"dt, agents.0.goal\": [[0.1, [3, 1]], [0.30000000000000004, [2, 2]]],"
                    "\"how\": {\"usual\": {}, \"blind\": {\"algorithm\": \"none\"}}}}")),
        0, "%s", err);
    const json_t *table = runs();
    cr_assert_eq(json_array_size(table), 8);
    const char *const metrics[] = {"steps", "makespan", "energy", "collisions", "min_separation"};
    for (size_t row = 0; row < 8; ++row) {
        cr_expect_eq(value(table, row, "run"), row);
        cr_expect_eq(value(table, row, "seed"), 40 + row % 2);
        cr_expect_str_eq(cell(table, row, "how"), row & 2 ? "blind" : "usual");
        cr_expect_str_eq(cell(table, row, "algorithm"), row & 2 ? "none" : "orca");
        cr_expect_str_eq(cell(table, row, "agents.0.goal"), row & 4 ? "[2,2]" : "[3,1]");
        cr_expect_str_eq(cell(table, row, "dt"), row & 4 ? "0.30000000000000004" : "0.1");
        cr_assert_eq(repeat(table, row), 0, "%s", err);
        cr_expect_str_eq(cell(table, row, "state_hash"), text("state_hash"));
        for (size_t i = 0; i < COUNT(metrics); ++i)
            cr_expect_eq(value(table, row, metrics[i]), number(printed, metrics[i]), "%s",
                         metrics[i]);
    }
}

Test(sweep, the_summary_is_that_of_compare_also_where_only_some_runs_finish) {
    cr_assert_eq(SWEEP("circle", "--grid", "algorithm=orca,none", "--agents", "10", "--seeds", "12",
                       "--set", "duration=14"),
                 0);
    const json_t *summary = table_of(folder, "summary.csv");
    cr_assert_eq(THRONG("compare", "circle", "--algorithms", "orca,none", "--agents", "10",
                        "--seeds", "12", "--set", "duration=14", "--json"),
                 0);
    const double finished = number(item("algorithms", 0), "finished");
    cr_assert(finished > 1 && finished < 12, "%g", finished);
    const char *const metrics[] = {"arrival_rate", "success_rate", "collisions", "makespan",
                                   "energy"};
    const char *const parts[] = {"mean", "low", "high", "deviation"};
    for (int point = 0; point < 2; ++point) {
        const json_t *theirs = item("algorithms", point);
        for (size_t i = 0; i < COUNT(metrics); ++i) {
            const json_t *figure =
                json_object_get(json_object_get(theirs, "statistics"), metrics[i]);
            const size_t row = summary_row(summary, point, metrics[i]);
            cr_expect_eq(value(summary, row, "count"), number(figure, "runs"));
            cr_expect_eq(value(summary, row, "finished"), number(theirs, "finished"));
            cr_expect_str_eq(cell(summary, row, "partial"), !point && i >= 3 ? "true" : "false");
            for (size_t j = 0; j < COUNT(parts); ++j) {
                const double own = value(summary, row, parts[j]), wanted = number(figure, parts[j]);
                cr_expect(isnan(wanted) ? isnan(own) : fabs(own - wanted) < 1e-7, "%s %s",
                          metrics[i], parts[j]);
            }
        }
    }
}

Test(sweep, a_timing_study_leaves_out_its_warm_up_and_gives_the_spread_of_its_repeats) {
    cr_assert_eq(SWEEP(STUDY("{\"scenario\": \"crowd\", \"set\": {\"agents_per_thread\": 60}, "
                             "\"grid\": {\"threads\": [1, 2]}, \"steps\": 4,"
                             "\"timing\": {\"warm_up\": 7, \"repeats\": 3}}")),
                 0, "%s", err);
    const json_t *table = runs(), *summary = table_of(folder, "summary.csv");
    cr_assert_eq(json_array_size(table), 6);
    for (size_t row = 0; row < 6; ++row) {
        const double agents = row < 3 ? 60 : 120, seconds = value(table, row, "step_seconds");
        cr_expect_eq(value(table, row, "repeat"), row % 3);
        cr_expect_eq(value(table, row, "actual_agents"), agents);
        cr_expect_eq(value(table, row, "steps"), 11);
        cr_expect_float_eq(value(table, row, "agent_steps_per_second") * seconds, 4 * agents, 0.01);
        cr_expect_float_eq(seconds / value(table, row, "seconds_per_step"), 4, 1e-3);
        cr_expect_leq(value(table, row, "sort_share") + value(table, row, "avoid_share"), 1);
    }
    cr_assert_eq(repeat(table, 5), 0);
    cr_expect_str_eq(cell(table, 5, "state_hash"), text("state_hash"));

    const double a = value(table, 0, "step_seconds"), b = value(table, 1, "step_seconds"),
                 c = value(table, 2, "step_seconds");
    const size_t row = summary_row(summary, 0, "step_seconds");
    cr_expect_eq(value(summary, row, "count"), 3);
    cr_expect_eq(value(summary, row, "min"), fmin(a, fmin(b, c)));
    cr_expect_eq(value(summary, row, "max"), fmax(a, fmax(b, c)));
    cr_expect_eq(value(summary, row, "median"), fmax(fmin(a, b), fmin(fmax(a, b), c)));
    cr_expect_eq(value(summary, summary_row(summary, 0, "collisions"), "count"), 1);
}

Test(sweep, repeats_of_a_seed_count_as_one_value) {
    cr_assert_eq(SWEEP("crowd", "--agents", "30", "--repeats", "3", "--seeds", "2", "--steps", "2"),
                 0);
    const json_t *table = runs(), *summary = table_of(folder, "summary.csv");
    double means[2] = {0};
    for (size_t row = 0; row < 6; ++row) means[row / 3] += value(table, row, "step_seconds") / 3;
    const size_t row = summary_row(summary, 0, "step_seconds");
    cr_expect_eq(value(summary, row, "count"), 2);
    cr_expect_float_eq(value(summary, row, "max") / fmax(means[0], means[1]), 1, 1e-8);
}

Test(sweep, plans_are_those_of_throng_plan_and_one_that_is_not_found_has_no_cost) {
    cr_assert_eq(SWEEP("skid-steer", "--set", "goal=[9,9]", "--grid", "max_iterations=3,100000",
                       "--grid", "threads=1,2", "--seeds", "2"),
                 0, "%s", err);
    const json_t *table = runs();
    for (size_t row = 0; row < 8; ++row) {
        cr_expect_eq(repeat(table, row), row < 4);
        cr_expect_str_eq(cell(table, row, "ended"), text("outcome"));
        cr_expect_eq(value(table, row, "expansions"), number(printed, "expansions"));
        const double cost = value(table, row, "cost");
        cr_expect(row < 4 ? isnan(cost) : cost == number(printed, "cost"));
    }
    cr_expect_str_eq(cell(table, 4, "state_hash"), cell(table, 6, "state_hash"));
    cr_expect_str_neq(cell(table, 4, "state_hash"), cell(table, 5, "state_hash"));
}

Test(sweep, a_run_that_fails_is_a_row_with_its_cause) {
    const char *study = STUDY("{\"scenario\": \"circle\", \"set\": {\"agents\": 4}, \"seeds\": 2, "
                              "\"grid\": {\"dt\": [-1, 0.1]}}");
    cr_assert_eq(SWEEP(study, "--json"), 1);
    cr_expect(strstr(err, "2 of 4 runs failed"), "%s", err);
    const json_t *table = runs(), *summary = table_of(folder, "summary.csv");
    cr_expect_str_eq(cell(table, 1, "status"), "failed");
    cr_expect(strstr(cell(table, 1, "error"), "dt must be"));
    cr_expect_str_eq(cell(table, 1, "collisions"), "");
    cr_expect_str_eq(cell(table, 2, "status"), "ok");
    cr_expect_eq(value(summary, summary_row(summary, 0, "collisions"), "failed"), 2);

    cr_expect_eq(THRONG("sweep", study, "--out", folder, "--json"), 1);
    cr_expect_eq(number(printed, "made"), 0);
    cr_expect_eq(THRONG("sweep", study, "--out", folder, "--json", "--retry-failed"), 1);
    cr_expect_eq(number(printed, "made"), 2);
    cr_expect_eq(json_array_size(runs()), 4);
}

Test(sweep, a_mistake_is_an_error_before_anything_is_written) {
    const char *const cases[][2] = {
        {"\"grid\": {\"agnets\": [4]}", "did you mean \"agents\""},
        {"\"grid\": {\"dt\": [-1, 0.1], \"a\": {\"b\": {}, \"c\": {\"agent_defaults.radus\": 1}}}",
         "did you mean \"radius\""},
        {"\"grid\": {\"algorithm\": [\"orca\", \"zzzzzzzz\"]}", "unknown algorithm"},
        {"\"grid\": {\"backend\": [\"simd\", \"cuda\"]}", "unknown back end"},
        {"\"grid\": {\"lanes\": [4, 5]}", "has no 5 lanes"},
        {"\"grid\": {\"scenario\": [\"circle\", \"lost.json\"]}", "No such file"},
        {"\"grid\": {\"scenario\": [\"soccer\"]}", "soccer has no sweeps"},
        {"\"grid\": {\"dt\": [-1, -2]}", "dt must be"},
        {"\"grid\": {\"dt\": []}", "grid.dt must be a list"},
        {"\"grid\": {\"dt\": 0.1}", "grid.dt must be a list"},
        {"\"grid\": {\"dt, agents\": [[0.1]]}", "a value for every key"},
        {"\"grid\": {\"dt\": [1], \"dt, agents\": [[1, 2]]}", "varies twice"},
        {"\"grid\": {\"agents\": [4, 8], \"size\": {\"a\": {}, \"b\": {\"agents\": 12}}}",
         "\"size\" would replace the values of agents"},
        {"\"grid\": {\"dt, agent_defaults.radius\": [[1, 1]], \"agent_defaults\": [{}]}",
         "would replace the values of agent_defaults.radius"},
        {"\"grid\": {\"seed\": [1, 2]}", "\"seeds\" says how many"},
        {"\"grid\": {\"threads\": [0]}", "threads must be"},
        {"\"grid\": {\"agents_per_thread\": [5]}", "goes with threads"},
        {"\"grid\": {\"dt\": [1, 2]}, \"seeds\": 600000", "the most is 1000000"},
        {"\"gird\\u001b\": {}", "unknown key \"gird?\""},
        {"\"seeds\": 1.5", "seeds must be"},
        {"\"timing\": {\"repeat\": 2}", "only warm_up and repeats"},
        {"\"plan\": \"car\"", "either"},
        {"\"set\": [", "not valid JSON"}};
    for (size_t i = 0; i < COUNT(cases); ++i) {
        char study[256];
        snprintf(study, sizeof study, "{\"scenario\": \"circle\", %s}", cases[i][0]);
        cr_expect_eq(SWEEP(STUDY(study)), 2, "%s", study);
        cr_expect(only_complained(cases[i][1]), "%s: %s", study, err);
        cr_expect(!has_file(folder, "."));
    }
    cr_expect_eq(SWEEP("car", "--grid", "round_sise=1,2"), 2);
    cr_expect(only_complained("did you mean \"round size\""), "%s", err);
    cr_expect_eq(SWEEP("car", "--grid", "round size=1,2", "--grid", "round_size=4"), 2);
    cr_expect(only_complained("would replace the values of round size"), "%s", err);
}

Test(sweep, a_key_may_vary_within_an_object_that_varies_before_it) {
    const char *whole = "agent_defaults={\"radius\": 0.3}";
    cr_assert_eq(SWEEP("circle", "--agents", "1", "--seeds", "1", "--grid", whole, "--grid",
                       "agent_defaults.pref_speed=1,2"),
                 0, "%s", err);
    cr_expect_gt(value(runs(), 0, "makespan"), 1.5 * value(runs(), 1, "makespan"));
    cr_expect_eq(SWEEP("circle", "--grid", whole, "--set", "agent_defaults.pref_speed=2"), 2);
    cr_expect(only_complained("which the axis \"agent_defaults\" varies"), "%s", err);
}

Test(sweep, an_option_replaces_an_axis_and_is_never_overridden_by_one) {
    const char *study =
        STUDY("\xef\xbb\xbf{\"scenario\": \"circle\", \"grid\": {\"agents\": [3, 4], "
              "\"where\": {\"a\": {\"backend\": \"scalar\"}}},\r\n"
              "\"quick\": {\"seeds\": 2, \"grid\": {\"agents\": [2]}}}");
    cr_assert_eq(SWEEP(study, "--agents", "5", "--seed", "7", "--seeds", "1"), 0, "%s", err);
    cr_expect_eq(json_array_size(runs()), 1);
    cr_expect_eq(value(runs(), 0, "agents"), 5);
    cr_expect_eq(value(runs(), 0, "seed"), 7);
    cr_assert_eq(SWEEP(study, "--quick"), 0);
    cr_expect_eq(json_array_size(runs()), 2);
    cr_expect_eq(value(runs(), 1, "agents"), 2);
    cr_expect_str_eq(cell(runs(), 1, "backend"), "scalar");
    cr_expect_eq(SWEEP(study, "--backend", "simd"), 2);
    cr_expect(only_complained("which the axis \"where\" varies"), "%s", err);
}

Test(sweep, a_scenario_or_a_config_is_a_study_too) {
    cr_assert_eq(SWEEP(write_file("rows.json", "{\"generator\": \"circle\", \"agents\": 3, "
                                               "\"compare\": {\"seeds\": 2, \"rows\": {\"a\": {}, "
                                               "\"b\": {\"algorithm\": \"bvc\"}}}}")),
                 0, "%s", err);
    cr_assert_eq(json_array_size(runs()), 4);
    cr_expect_str_eq(cell(runs(), 2, "row"), "b");
    cr_expect_str_eq(cell(runs(), 2, "algorithm"), "bvc");
    const char *const files[][2] = {{THRONG_SCENARIO_DIR "/depot.scen", "arrived"},
                                    {THRONG_SCENARIO_DIR "/planning/yard.json", "found"},
                                    {THRONG_SCENARIO_DIR "/planning/garage.yaml", "found"}};
    for (size_t i = 0; i < COUNT(files); ++i) {
        cr_assert_eq(SWEEP(files[i][0], "--seeds", "1"), 0, "%s", err);
        cr_expect_str_eq(cell(runs(), 0, "ended"), files[i][1]);
    }
}

Test(sweep, axes_follow_the_machine_and_a_missing_back_end_is_named) {
    setenv("OMP_NUM_THREADS", "3", 1);
    setenv("OCL_ICD_VENDORS", scratch_path("none"), 1);
    cr_assert_eq(SWEEP("circle", "--agents", "4", "--seeds", "1", "--grid", "backend=available",
                       "--grid", "threads=cores"),
                 0);
    cr_expect(strstr(err, "no OpenCL device"));
    const json_t *table = runs();
    cr_assert_eq(json_array_size(table), 6);
    for (size_t row = 0; row < 6; ++row) {
        cr_expect_str_eq(cell(table, row, "actual_backend"), row < 3 ? "scalar" : "simd");
        cr_expect_eq(value(table, row, "threads"), 1 + row % 3);
        cr_expect_str_eq(cell(table, row, "state_hash"), cell(table, 0, "state_hash"));
    }
    cr_expect_eq(SWEEP("circle", "--grid", "backend=simd,opencl"), 2);
    cr_expect(only_complained("OpenCL") || only_complained("opencl back end"), "%s", err);
}

Test(sweep, small_runs_go_side_by_side_and_large_ones_get_all_threads) {
    cr_assert_eq(SWEEP("crowd", "--grid", "agents=8192,50", "--steps", "1", "--seeds", "2",
                       "--threads", "2"),
                 0);
    for (size_t row = 0; row < 4; ++row)
        cr_expect_eq(value(runs(), row, "threads"), row < 2 ? 2 : 1);
}

/* One run of each, and the check of all its points. */
Test(sweep, every_ready_study_is_listed_and_starts) {
    setenv("OCL_ICD_VENDORS", scratch_path("none"), 1);
    cr_assert_eq(THRONG("list", "--json"), 0);
    json_t *studies = json_incref(json_object_get(printed, "studies"));
    glob_t files;
    cr_assert_eq(glob(THRONG_SCENARIO_DIR "/studies/*.json", 0, NULL, &files), 0);
    cr_expect_eq(json_array_size(studies), files.gl_pathc);
    globfree(&files);
    for (size_t i = 0; i < json_array_size(studies); ++i) {
        const char *name = text_in(json_array_get(studies, i), "name");
        cr_expect_eq(SWEEP(name, "--quick", "--shard", "0/10000", "--json"), 0, "%s: %s", name,
                     err);
        cr_expect_eq(number(printed, "done"), 1, "%s", name);
    }
    json_decref(studies);
}
