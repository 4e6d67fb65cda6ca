/* throng run --out, through the formats that need no library. tests/tools/ reads the HDF5. */
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tests/bench/launch.h"

SUITE(recording);

#define FOLDER scratch_path("run")
#define RECORD(...) THRONG("run", __VA_ARGS__, "--formats", "csv", "--out", FOLDER)

/* The step and the id of each row, as "0:1 0:4 ". */
static const char *rows(void) {
    static char listed[1024];
    char *table = read_file(scratch_path("run/trajectories.csv"));
    cr_assert(table, "%s", err);
    FILE *list = fmemopen(listed, sizeof listed, "w");
    for (const char *row = strchr(table, '\n') + 1; *row; row = strchr(row, '\n') + 1) {
        const char *id = strchr(strchr(row, ',') + 1, ',') + 1;
        fprintf(list, "%ld:%ld ", strtol(row, NULL, 10), strtol(id, NULL, 10));
    }
    fclose(list);
    free(table);
    return listed;
}

static bool exists(const char *name) { return access(scratch_path(name), F_OK) == 0; }

Test(recording, it_has_the_start_each_kth_step_and_the_end) {
    cr_assert_eq(RECORD("circle", "--steps", "7", "--every", "3", "--ids", "4"), 0, "%s", err);
    cr_expect_str_eq(rows(), "0:4 3:4 6:4 7:4 ");
    RECORD("circle", "--steps", "6", "--every", "3", "--ids", "4", "--log", "/dev/null");
    cr_expect_str_eq(rows(), "0:4 3:4 6:4 ");
    RECORD("circle", "--steps", "0", "--ids", "9,2-3,3,0");
    cr_expect_str_eq(rows(), "0:0 0:2 0:3 0:9 ");
    RECORD("circle", "--steps", "0", "--sample", "3");
    cr_expect_str_eq(rows(), "0:0 0:33 0:66 ");
    RECORD("circle", "--agents", "2", "--steps", "1", "--sample", "5");
    cr_expect_str_eq(rows(), "0:0 0:1 1:0 1:1 ");
    RECORD("crowd", "--agents", "20000", "--steps", "0", "--ids", "8191-8192,19999");
    cr_expect_str_eq(rows(), "0:8191 0:8192 0:19999 ");
}

Test(recording, it_changes_no_result_and_its_scenario_repeats_the_run) {
    static const char *const sources[] = {"circle", THRONG_SCENARIO_DIR "/doorway.json",
                                          THRONG_SCENARIO_DIR "/depot.scen", "soccer"};
    for (size_t i = 0; i < COUNT(sources); ++i) {
        const char *setting = i == 3 ? "matches=1" : "dt=0.125";
        cr_assert_eq(THRONG("run", sources[i], "--seed", "5", "--set", setting, "--json"), 0);
        json_t *plain = json_incref(printed);
        cr_assert_eq(RECORD(sources[i], "--seed", "5", "--set", setting, "--every", "70", "--json"),
                     0, "%s", err);
        char *summary = read_file(scratch_path("run/summary.json"));
        cr_expect_str_eq(summary, out);
        free(summary);
        cr_expect(*text("state_hash") && !strcmp(text("state_hash"), text_in(plain, "state_hash")));
        cr_assert_eq(THRONG("run", scratch_path("run/scenario.json"), "--json"), 0, "%s", err);
        cr_expect_str_eq(text("state_hash"), text_in(plain, "state_hash"), "%s", sources[i]);
        json_decref(plain);
    }
}

Test(recording, the_defaults_stay_under_a_gigabyte_and_say_so) {
    /* 1,000 rows of at most 115 bytes in each of 1e7 steps: room for 8,680 frames. */
    const pid_t child = start((const char *[]){"run", "crowd", "--steps", "1e7", "--formats", "csv",
                                               "--out", FOLDER, NULL});
    await_warning();
    kill(child, SIGINT);
    cr_expect_eq(finish(child), 130);
    cr_expect(strstr(err, "1000 of 1000 agents every 2000 steps, in up to 0.576 GB"), "%s", err);
    cr_expect(exists("run/summary.json") && !strncmp(rows(), "0:0 0:1 ", 8));
    cr_expect(RECORD("crowd", "--steps", "3") == 0 && !*err);
}

Test(recording, bad_options_are_refused_before_anything_is_made) {
    static const char *const cases[][4] = {
        {"circle", "--ids", "100", "agent 100"}, {"circle", "--ids", "5-2", "from 5"},
        {"circle", "--ids", "1,,2", "--ids"},    {"circle", "--every", "0", "--every"},
        {"circle", "--sample", "x", "--sample"}, {"circle", "--formats", "xml", "xml"},
        {"circle", "--match", "0", "soccer"},    {"soccer", "--match", "20", "there are 20"},
        {"soccer", "--ids", "1", "soccer"},      {"circle", "--set", "dt=-1", "dt"}};
    for (size_t i = 0; i < COUNT(cases); ++i)
        cr_expect(RECORD(cases[i][0], cases[i][1], cases[i][2]) == 2 &&
                      only_complained(cases[i][3]) && !exists("run"),
                  "%s", err);
    cr_expect(THRONG("run", "circle", "--every", "2") == 2 && only_complained("--out"));
    const int status = THRONG("run", "circle", "--steps", "1", "--out", FOLDER);
    cr_expect(THRONG_HAS_HDF5 ? status == 0 : status == 2 && only_complained("without HDF5"));
}

Test(recording, a_full_disk_leaves_no_trajectories_and_no_summary) {
    /* The command inherits both. */
    signal(SIGXFSZ, SIG_IGN);
    static const char *const formats[][2] = {{"csv", "run/trajectories.csv"},
                                             {"pedpy", "run/trajectories.txt"},
                                             {"hdf5", "run/trajectories.h5"}};
    for (size_t i = 0; i < 2U + THRONG_HAS_HDF5; ++i)
        for (rlim_t bytes = 2000; bytes < 300000; bytes *= 5) {
            cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, RLIM_INFINITY}), 0);
            const pid_t child =
                start((const char *[]){"run", "circle", "--steps", "150", "--formats",
                                       formats[i][0], "--out", FOLDER, NULL});
            setrlimit(RLIMIT_FSIZE, &(struct rlimit){RLIM_INFINITY, RLIM_INFINITY});
            cr_expect_eq(finish(child), 1);
            cr_expect(strstr(err, formats[i][1]) && strstr(err, "File too large"), "%s", err);
            cr_expect(!exists(formats[i][1]) && !exists("run/summary.json"));
        }
}

/* Enough rows for several batches of each, with a last part that is not full. */
Test(recording, text_is_the_same_from_any_number_of_threads) {
    static const char *const files[] = {"run/trajectories.csv", "run/trajectories.txt",
                                        "run/events.csv", "state.csv"};
    char *alone[COUNT(files)];
    for (int pass = 0; pass < 2; ++pass) {
        cr_assert_eq(THRONG("run", "crowd", "--out", FOLDER, "--agents", "8500", "--steps", "1",
                            "--formats", "csv,pedpy", "--set", "events.warning_distance=0.8",
                            "--set", "events.detections=false", "--state",
                            scratch_path("state.csv"), "--threads", pass ? "3" : "1"),
                     0, "%s", err);
        for (size_t i = 0; i < COUNT(files); ++i) {
            char *written = read_file(scratch_path(files[i]));
            cr_assert(written, "%s", files[i]);
            if (!pass) {
                alone[i] = written;
                continue;
            }
            cr_expect(!strcmp(written, alone[i]), "%s", files[i]);
            cr_expect(strstr(written, i == 0   ? ",8499,"
                                      : i == 1 ? "\n8499 1 "
                                               : "\n8499,"),
                      "%s", files[i]);
            free(written);
            free(alone[i]);
        }
    }
}

Test(recording, events_are_written_when_they_are_on) {
    cr_assert_eq(RECORD("two-lines", "--steps", "50", "--events", scratch_path("all.csv")), 0);
    char *all = read_file(scratch_path("all.csv"));
    cr_expect(strstr(all, "\"alpha001\",agent,1,\"beta001\""));
    for (int own = 0; own < 2; ++own) {
        cr_assert_eq(
            own ? RECORD("two-lines", "--steps", "50", "--events", scratch_path("run/events.csv"))
                : RECORD("two-lines", "--steps", "50"),
            0, "%s", err);
        char *kept = read_file(scratch_path("run/events.csv"));
        cr_expect(kept && !strcmp(kept, all));
        free(kept);
    }
    free(all);
    cr_expect(RECORD("circle", "--steps", "1") == 0 && !exists("run/events.csv"));
}
