/* The throng command, as a script would use it. */
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/bench/launch.h"

SUITE(command);

Test(command, run_prints_one_json_object) {
    static const char *const numbers[] = {"agents",
                                          "steps",
                                          "threads",
                                          "seed",
                                          "step_seconds",
                                          "agent_steps_per_second",
                                          "arrived",
                                          "stuck",
                                          "success_rate",
                                          "collisions",
                                          "obstacle_collisions",
                                          "initial_overlaps",
                                          "collided_agents",
                                          "max_penetration",
                                          "min_separation",
                                          "makespan",
                                          "flowtime",
                                          "extra_time",
                                          "extra_distance",
                                          "energy",
                                          "mean_acceleration"};
    cr_assert_eq(
        THRONG("run", "circle", "--agents", "12", "--seed", "5", "--threads", "2", "--json"), 0);
    for (size_t i = 0; i < COUNT(numbers); ++i)
        cr_expect(isfinite(number(printed, numbers[i])), "%s", numbers[i]);
    cr_expect(number(printed, "arrived") == 12 && number(printed, "seed") == 5 &&
              number(printed, "threads") == 2);
    cr_expect_float_eq(number(printed, "makespan"), number(printed, "steps") * 0.1, 1e-9);
    cr_expect(!strcmp(text("backend"), "simd") && !strcmp(text("ended"), "arrived") && !*err);
}

Test(command, steps_are_exact_and_missing_values_are_null) {
    cr_assert_eq(THRONG("run", "circle", "--agents", "2", "--steps", "500", "--json"), 0);
    cr_expect_eq(number(printed, "steps"), 500);
    cr_assert_eq(
        THRONG("run", "circle", "--set", "duration=0.3", "--set", "metrics=false", "--json"), 0);
    cr_expect(number(printed, "steps") == 3 && !strcmp(text("ended"), "duration"));
    cr_expect(json_is_null(json_object_get(printed, "makespan")) &&
              json_is_null(json_object_get(printed, "collisions")));
    cr_assert_eq(THRONG("run", "crowd", "--agents", "0", "--json"), 0);
    cr_expect(json_is_null(json_object_get(printed, "agent_steps_per_second")));
}

Test(command, the_state_file_round_trips) {
    const char *first = write_file(
        "a.json", "{\"agents\": [{\"position\": [500000.1, 5e6], \"pref_velocity\": [0.3, 0.7]}]}");
    cr_assert_eq(THRONG("run", first, "--steps", "7", "--state", scratch_path("a.csv"), "--json"),
                 0);
    char hash[32];
    snprintf(hash, sizeof hash, "%s", text("state_hash"));
    const char *second = write_file("b.json", "{\"agents\": \"a.csv\"}");
    cr_assert_eq(THRONG("run", second, "--steps", "0", "--json"), 0);
    cr_expect_str_eq(text("state_hash"), hash);
    cr_expect(THRONG("run", second, "--state", scratch_path("a.csv")) == 2 &&
              strstr(err, "an input"));
}

Test(command, the_state_file_round_trips_in_space) {
    cr_assert_eq(THRONG("run", "crowd", "--agents", "30", "--set", "dimensions=3", "--steps", "5",
                        "--state", scratch_path("a.csv"), "--json"),
                 0);
    json_t *first = json_incref(printed);
    const char *again = write_file("b.json", "{\"dimensions\": 3, \"agents\": \"a.csv\"}");
    cr_assert_eq(THRONG("run", again, "--steps", "0", "--json"), 0, "%s", err);
    cr_expect_str_eq(text("state_hash"), text_in(first, "state_hash"));
    cr_expect_eq(number(printed, "dimensions"), 3);
    json_decref(first);
}

Test(command, a_full_disk_is_named_however_long_ago_the_write_failed) {
    cr_expect_eq(THRONG("run", "crowd", "--agents", "5000", "--steps", "40", "--set",
                        "events.warning_distance=1", "--set", "events.detections=false", "--events",
                        "/dev/full"),
                 1);
    cr_expect(strstr(err, "No space left"), "%s", err);
}

Test(command, a_state_sent_to_a_redirected_stream_loses_nothing) {
    cr_assert_eq(THRONG("run", "circle", "--agents", "2", "--state", "/dev/stdout"), 0);
    cr_expect(strstr(out, "id,x,y,vx,vy\n0,") == out && strstr(out, "\n1,") &&
                  strstr(out, "state hash"),
              "%s", out);
    cr_assert_eq(THRONG("run", "circle", "--agents", "2", "--state", "/dev/stderr", "--set",
                        "agent_defaults.max_neighbors=0"),
                 0);
    cr_expect(strstr(err, "warning") && strstr(err, "id,x,y,vx,vy\n0,"), "%s", err);
}

Test(command, bad_input_gets_one_message_and_no_output) {
    const bool small_machine =
        (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE) < 1.5e11;
    const char *state = write_file("state.csv", "precious");
    const char *const cases[][4] = {
        {"missing.json", "--seed", "1", "missing.json: No such file"},
        {"crwod", "--seed", "1", "did you mean \"crowd\"?"},
        {"/", "--seed", "1", "Is a directory"},
        {write_file("s.json", "{\"agents\": ["), "--seed", "1", "s.json:1:12"},
        {"crowd", "--agents", small_machine ? "1000000000" : "2000000000", "memory"},
        {"crowd", "--agents", "99999999999999999999", "memory"},
        {"crowd", "--agents", "-3", "whole number"},
        {"crowd", "--steps", "ten", "whole number"},
        {"crowd", "--set", "agent_defaults.radius=NaN", "radius must be a number"},
        {"crowd", "--set", "densty=2", "did you mean \"density\"?"},
        {"crowd", "--backend", "cuda", "unknown back end"},
        {"crowd", "--state", "/no/such/folder.csv", "cannot write"},
    };
    for (size_t i = 0; i < COUNT(cases); ++i) {
        cr_expect_eq(
            THRONG("run", cases[i][0], "--json", "--state", state, cases[i][1], cases[i][2]), 2,
            "case %zu", i);
        cr_expect(only_complained(cases[i][3]), "case %zu: %s", i, err);
    }
    char *kept = read_file(state);
    cr_expect_str_eq(kept, "precious");
    free(kept);
    cr_expect(THRONG("walk") == 2 && THRONG("run") == 2 && THRONG("run", "crowd", "--fast") == 2);
}

Test(command, a_missing_back_end_is_an_error_and_the_others_still_run) {
    mkdir(scratch_path("vendors"), 0700);
    setenv("OCL_ICD_VENDORS", scratch_path("vendors"), 1);
    cr_expect(THRONG("run", "circle", "--backend", "opencl") == 2 && !*out &&
              strstr(err, "opencl"));
    cr_expect(THRONG("bench", "--backend", "opencl") == 2 && !*out);
    cr_expect(THRONG("devices") == 0 && strstr(out, "unavailable"));
    cr_expect(THRONG("run", "circle", "--agents", "3") == 0 && strstr(out, "3 of 3"));
}

Test(command, loads_no_library_from_the_working_folder) {
    write_file("libm.so.6", "not a library");
    cr_assert_eq(chdir(scratch_path(".")), 0);
    cr_expect_eq(THRONG("--version"), 0, "%s", err);
}

Test(command, an_interrupt_ends_the_run_with_its_results) {
    const pid_t child = start((const char *[]){"run", "circle", "--steps", "1e9", "--json",
                                               "--state", scratch_path("s.csv"), "--set",
                                               "agent_defaults.max_neighbors=0", NULL});
    await_warning();
    kill(child, SIGINT);
    cr_assert_eq(finish(child), 130);
    cr_expect(!strcmp(text("ended"), "interrupted") && number(printed, "steps") > 0);
    cr_expect_eq(access(scratch_path("s.csv"), R_OK), 0);
}

Test(command, it_describes_itself) {
    cr_expect(THRONG("--version") == 0 && strstr(out, throng_version()));
    cr_expect(THRONG("--help") == 0 && strstr(out, "run SCENARIO"));
    cr_expect(THRONG("run", "--help") == 0 && strstr(out, "--state"));
    cr_expect(THRONG("bench", "--help") == 0 && strstr(out, "--rounds") &&
              strstr(out, "--benchmark_filter"));
    cr_expect(THRONG("list") == 0 && strstr(out, "orca") && strstr(out, "density=1") &&
              strstr(out, "radius=0.5"));
    cr_expect(THRONG("list", "--json") == 0 &&
              json_array_size(json_object_get(printed, "algorithms")) >= 2);
}

Test(command, list_gives_each_algorithm_its_dimensions_and_parameters) {
    cr_assert_eq(THRONG("list", "--json"), 0);
    throng_entry entry;
    for (int i = 0; throng_get_algorithm(i, &entry); ++i) {
        const json_t *listed = item("algorithms", i),
                     *dimensions = json_object_get(listed, "dimensions");
        cr_expect_str_eq(text_in(listed, "name"), entry.name);
        cr_expect_eq(json_integer_value(json_array_get(dimensions, 1)) == 3,
                     throng_algorithm_works_in(i, 3));
        for (int j = 0; throng_get_algorithm_parameter(i, j, &entry); ++j)
            cr_expect_str_eq(
                text_in(json_array_get(json_object_get(listed, "parameters"), (size_t)j),
                        "default"),
                entry.default_text);
    }
}

Test(command, an_agent_table_is_a_scenario_by_itself) {
    const char *table = write_file("Walkers.CSV", "x,y,goal_x,goal_y\n0,0,3,0\n0,5,3,5\n");
    cr_assert_eq(THRONG("run", table, "--json"), 0, "%s", err);
    cr_expect_eq(number(printed, "arrived"), 2);
    cr_expect_eq(THRONG("run", table, "--state", table), 2);
    cr_expect(only_complained("an input of this run"), "%s", err);
    cr_expect_eq(THRONG("sweep", table, "--seeds", "2", "--out", scratch_path("swept")), 0, "%s",
                 err);
}

Test(command, a_mesh_that_only_a_table_names_is_not_overwritten) {
    if (!THRONG_HAS_MESHES) cr_skip_test("this build has no meshes");
    char *dart = read_file(THRONG_SCENARIO_DIR "/dart.stl");
    const char *mesh = write_file("dart.stl", dart);
    cr_expect_eq(THRONG("run", write_file("a.csv", "x,y,mesh\n0,0,dart.stl\n"), "--state", mesh),
                 2);
    cr_expect(only_complained("an input of this run"), "%s", err);
    char *kept = read_file(mesh);
    cr_expect_str_eq(kept, dart);
    free(kept);
    free(dart);
}
