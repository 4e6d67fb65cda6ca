/* throng run under mpirun. */
#include <signal.h>
#include <unistd.h>

#include "tests/ranks/mpirun.h"

SUITE(ranks_run);

/* The summary without what follows from the machine and the ranks. */
static json_t *take_results(void) {
    static const char *const timings[] = {
        "step_seconds", "agent_steps_per_second", "stage_seconds",  "agent_bytes", "threads",
        "ranks",        "communication_seconds",  "load_imbalance", "exchange"};
    cr_assert(printed, "%s", err);
    json_t *results = json_deep_copy(printed);
    for (size_t i = 0; i < COUNT(timings); ++i)
        cr_expect_eq(json_object_del(results, timings[i]), 0);
    json_object_del(json_object_get(results, "event_stats"), "computation_time");
    return results;
}

static void expect_same_summary(const char *const *arguments) {
    cr_assert_eq(finish(start(arguments)), 0, "%s", err);
    cr_expect_eq(number(printed, "ranks"), 1);
    json_t *alone = take_results();
    for (int ranks = 1; ranks <= 4; ++ranks) {
        cr_assert_eq(finish(start_on_ranks(ranks, arguments)), 0, "%s", err);
        cr_expect_eq(number(printed, "ranks"), ranks);
        cr_expect_eq(number(printed, "communication_seconds") > 0, ranks > 1);
        json_t *split = take_results();
        cr_expect(json_equal(split, alone), "%s on %d ranks: %s", arguments[1], ranks, out);
        json_decref(split);
    }
    json_decref(alone);
}

#define SAME_SUMMARY(...) expect_same_summary((const char *[]){"run", __VA_ARGS__, "--json", NULL})

Test(ranks_run, agents_cross_borders) {
    SAME_SUMMARY("crowd", "--agents", "5000", "--steps", "100");
}
Test(ranks_run, a_crowd_gathers) { SAME_SUMMARY("circle", "--agents", "80"); }
Test(ranks_run, ranks_have_no_agents) { SAME_SUMMARY("circle", "--agents", "2"); }

Test(ranks_run, sight_is_wider_than_a_part) {
    SAME_SUMMARY("sphere", "--agents", "200", "--steps", "80", "--set",
                 "agent_defaults.neighbor_dist=500");
}

Test(ranks_run, files_are_those_of_the_whole_swarm) {
    enum { FILES = 5 };
    const char *folder = scratch_path("folder");
    const char *paths[FILES] = {scratch_path("state.csv"), scratch_path("events.csv"),
                                scratch_path("log.csv"), scratch_path("channels.csv"),
                                scratch_path("folder/trajectories.csv")};
    const char *arguments[] = {"run",        "boids",
                               "--agents",   "2500",
                               "--steps",    "4",
                               "--set",      "agent_defaults.detection_radius=2",
                               "--set",      "events.warning_distance=0.1",
                               "--state",    paths[0],
                               "--events",   paths[1],
                               "--log",      paths[2],
                               "--channels", paths[3],
                               "--out",      folder,
                               "--format",   "csv",
                               NULL};
    char *alone[FILES];
    cr_assert_eq(finish(start(arguments)), 0, "%s", err);
    for (int i = 0; i < FILES; ++i) {
        cr_assert((alone[i] = read_file(paths[i])), "%s", paths[i]);
        unlink(paths[i]);
    }
    cr_assert_eq(finish(start_on_ranks(3, arguments)), 0, "%s", err);
    cr_expect(strstr(out, "3; ") && strstr(out, "load imbalance"), "%s", out);
    cr_expect_null(strstr(strstr(out, "state hash") + 1, "state hash"));
    for (int i = 0; i < FILES; ++i) {
        char *split = read_file(paths[i]);
        cr_expect(split && !strcmp(split, alone[i]), "%s", paths[i]);
        free(split);
        free(alone[i]);
    }
}

Test(ranks_run, bad_input_is_told_once) {
    cr_expect_eq(MPIRUN(3, "run", "circle", "--set", "sede=1"), 2);
    cr_expect_eq(times_said("sede"), 1, "%s", err);
    cr_expect_eq(MPIRUN(3, "run", "circle", "--threads", "many"), 2);
    cr_expect_eq(times_said("\"many\""), 1, "%s", err);
    cr_expect_eq(MPIRUN(2, "run", "soccer"), 2);
    cr_expect_eq(times_said("soccer cannot be split"), 1, "%s", err);
    cr_expect_str_empty(out);
}

Test(ranks_run, the_first_rank_fails_alone) {
    cr_expect_eq(MPIRUN(3, "run", "circle", "--state", scratch_path("no/such/folder.csv")), 2);
    cr_expect_eq(times_said("cannot write"), 1, "%s", err);
}

Test(ranks_run, a_later_rank_fails_alone) {
    /* Only rank 0 finds the scenario, as if the others were on a machine that lacks it. */
    const char *path = write_file("only-0.json", "{\"generator\": \"circle\"}");
    const char *script = "[ $OMPI_COMM_WORLD_RANK = 0 ] && cd \"$(dirname \"$0\")\"; exec \"$@\"";
    cr_expect_eq(finish(start_under_ranks(3, (const char *[]){"sh", "-c", script, path, NULL},
                                          (const char *[]){"run", "only-0.json", NULL})),
                 2);
    cr_expect_eq(times_said("rank 1: throng: "), 1, "%s", err);
    cr_expect_eq(times_said("throng: "), 1, "%s", err);
}

static pid_t start_long_run(void) {
    const pid_t launcher =
        start_on_ranks(3, (const char *[]){"run", "circle", "--steps", "2000000000", "--set",
                                           "agent_defaults.max_neighbors=0", "--json", NULL});
    await_warning();
    return launcher;
}

Test(ranks_run, a_killed_rank_ends_the_job) {
    const pid_t launcher = start_long_run();
    kill(process_of_rank(launcher, 1), SIGKILL);
    cr_expect_gt(finish(launcher), 0);
    cr_expect_eq(times_said("exited on signal 9"), 1, "%s", err);
}

Test(ranks_run, one_ranks_signal_stops_all_on_one_step) {
    const int signals[] = {SIGINT, SIGUSR1};
    for (int nth = 0; nth < 2; ++nth) {
        const pid_t launcher = start_long_run();
        kill(process_of_rank(launcher, 2 - nth), signals[nth]);
        cr_expect_eq(finish(launcher), 130, "%s", err);
        cr_expect_str_eq(text("ended"), "interrupted");
    }
}

Test(ranks_run, different_commands_run_apart) {
    const char *script = "exec \"$@\" --seed $((OMPI_COMM_WORLD_RANK + 7))";
    cr_assert_eq(finish(start_under_ranks(2, (const char *[]){"sh", "-c", script, "sh", NULL},
                                          (const char *[]){"run", "circle", NULL})),
                 0, "%s", err);
    cr_expect(strstr(out, "seed 7") && strstr(out, "seed 8") && !strstr(out, "ranks"), "%s", out);
}
