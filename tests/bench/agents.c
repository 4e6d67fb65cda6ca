/* The command with realistic agents: logs, studies and examples. */
#include <unistd.h>

#include "tests/bench/launch.h"

SUITE(agent_commands);

static size_t lines_in(const char *table) {
    size_t count = 0;
    for (; *table; ++table) count += *table == '\n';
    return count;
}

Test(agent_commands, the_ring_study_meets_an_independent_implementation) {
    /* Mean collided agents and mean least separation, of an implementation in double precision. */
    static const struct {
        int row;
        double collided, separation;
    } known[] = {{0, 9.52, 0.59}, {1, 6.11, 0.81}, {2, 0.01, 1.00},
                 {4, 8.62, 0.38}, {5, 5.81, 0.60}, {6, 2.47, 0.77}};
    cr_assert_eq(THRONG("compare", THRONG_SCENARIO_DIR "/ring-study.json", "--json"), 0);
    cr_expect(number(printed, "seeds") == 1000 && length_of("algorithms") == 8);
    for (size_t i = 0; i < COUNT(known); ++i) {
        const json_t *row = item("algorithms", known[i].row),
                     *stats = json_object_get(row, "event_stats");
        cr_expect_float_eq(number(json_object_get(stats, "collisions"), "mean"), known[i].collided,
                           0.5, "%s", text_in(row, "algorithm"));
        cr_expect_float_eq(number(json_object_get(stats, "min_separation"), "mean"),
                           known[i].separation, 0.05, "%s", text_in(row, "algorithm"));
    }
}

Test(agent_commands, a_study_is_checked_and_options_override_it) {
    const char *study = THRONG_SCENARIO_DIR "/ring-study.json";
    cr_assert_eq(THRONG("compare", study, "--seeds", "2", "--algorithms", "vo,bvc", "--json"), 0);
    cr_expect(length_of("runs") == 4 &&
              !strcmp(text_in(item("algorithms", 1), "algorithm"), "bvc"));
    cr_expect(THRONG("compare", study, "--set", "compare.row={}") == 2 &&
              only_complained("only seeds"));
    cr_expect(THRONG("compare", study, "--set", "compare.rows.x={\"agents\": 3}") == 2 &&
              only_complained("the row x has another number"));
    cr_expect(THRONG("compare", study, "--set", "compare.rows.x={\"dd\": 3}") == 2 &&
              only_complained("in the row x"));
}

Test(agent_commands, logs_agree_with_the_summary_and_names_stay_text) {
    const char *scenario = write_file(
        "two.json", "{\"algorithm\": \"none\", \"agents\": [{\"name\": \"=a,\\\"b\", \"position\": "
                    "[0, 0], \"waypoints\": [[4, 0]]},"
                    " {\"position\": [2, 0], \"behavior\": \"boids\", \"pref_speed\": 0}]}");
    const char *paths[] = {scratch_path("events.csv"), scratch_path("steps.csv"),
                           scratch_path("channels.csv")};
    cr_assert_eq(THRONG("run", scenario, "--events", paths[0], "--log", paths[1], "--channels",
                        paths[2], "--json"),
                 0);
    char *events = read_file(paths[0]), *steps = read_file(paths[1]),
         *channels = read_file(paths[2]);
    const json_t *stats = json_object_get(printed, "event_stats");
    cr_expect(number(stats, "events") == 10 && lines_in(events) == 11 &&
              number(stats, "collisions") == 2 && number(printed, "collisions") == 1);
    cr_expect(strstr(events, "\n0,0.1,detection,1,0,\"'=a,\"\"b\",agent,1,\"beta001\",1.89999998,0."
                             "10000000149011612,0,0,1,0,0,1,0,0,0,2,0,0,"),
              "%s", events);
    cr_expect(
        lines_in(steps) == (size_t)number(printed, "steps") + 1 &&
            strstr(steps,
                   "waypoint_end,lyapunov\n1,0.1,0,3,2,0,0,0,0,0,0,0\n2,0.2,0,0,0,0,0,0,0,0,0,1\n"),
        "%s", steps);
    cr_expect(strstr(channels, "step,time,id,lyapunov\n1,0.1,0,\n1,0.1,1,0\n"), "%s", channels);
    free(events), free(steps), free(channels);
    cr_expect(THRONG("run", scenario, "--json") == 0 &&
              json_is_null(json_object_get(printed, "event_stats")));
}

Test(agent_commands, outputs_clash_with_no_input_and_not_with_each_other) {
    const char *log = scratch_path("log.csv"), *mesh = write_file("m.stl", "solid"),
               *kernel = write_file("k.cl", "kept");
    const char *scenario = write_file(
        "s.json",
        "{\"agents\": [], \"objects\": [{\"mesh\": \"m.stl\"}], \"kernels\": {\"k\": \"k.cl\"}}");
    cr_expect(THRONG("run", scenario, "--events", mesh) == 2 &&
              only_complained("--events would overwrite"));
    cr_expect(THRONG("run", scenario, "--log", kernel) == 2 &&
              only_complained("--log would overwrite"));
    cr_expect(THRONG("run", "two-lines", "--log", log, "--state", log) == 2 &&
              only_complained("name one file"));
    cr_expect(THRONG("run", "two-lines", "--channels", log) == 2 &&
              only_complained("needs agents that log"));
    cr_expect_neq(access(log, F_OK), 0);
    cr_expect(THRONG("run", "two-lines", "--events", "/dev/full") == 1 &&
              strstr(err, "cannot write") && strstr(out, "arrived"));
}

Test(agent_commands, the_examples_run) {
    FILE *pipe = popen(THRONG_CAUTIOUS, "re");
    cr_assert(pipe);
    char line[128] = "";
    cr_expect(fgets(line, sizeof line, pipe) && strstr(line, "10 arrived") == line &&
                  !strstr(line, "lost 0.0"),
              "%s", line);
    cr_expect_eq(pclose(pipe), 0);

    throng_device device;
    if (!throng_get_device(0, &device)) return;
    const char *veer = THRONG_SCENARIO_DIR "/custom/veer.json";
    cr_assert_eq(THRONG("compare", veer, "--seeds", "1", "--agents", "30", "--json"), 0);
    const json_t *run = item("runs", length_of("runs") - 1);
    cr_expect(!strcmp(text_in(run, "algorithm"), "veer") &&
              !strcmp(text_in(run, "backend"), "opencl") && number(run, "success_rate") == 1);
}

Test(agent_commands, the_benchmark_gives_each_features_cost_beside_plain_orca) {
    cr_assert_eq(
        THRONG("bench", "--realism", "--agents", "200", "--steps", "3", "--rounds", "1", "--json"),
        0);
    cr_expect_eq(length_of("benchmarks"), 15);
    const json_t *row = item("benchmarks", 1);
    cr_expect(strstr(text_in(row, "name"), "events") && number(row, "orca_cost") > 0 &&
              number(row, "events_per_agent_step") > 0.1);
}
