/* The folders of --out: writing to one again, and opening those of earlier releases. */
#include <signal.h>
#include <spawn.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/bench/launch.h"

SUITE(record_folders);

#define FOLDER scratch_path("d")
#define RECORD(source, ...)                                                                        \
    THRONG("run", source, "--steps", "2", "--out", FOLDER, "--formats", __VA_ARGS__)

static bool exists(const char *name) { return access(scratch_path(name), F_OK) == 0; }

static bool holds(const char *name, const char *part) {
    char *content = read_file(scratch_path(name));
    const bool found = content && strstr(content, part);
    free(content);
    return found;
}

static void need_reports(void) {
    if (!THRONG_HAS_FIGURES) cr_skip_test("needs PLplot");
    if (!THRONG_HAS_HDF5) cr_skip_test("needs HDF5");
}

static void copy_stored(const char *name) {
    char source[256];
    snprintf(source, sizeof source, THRONG_TEST_DIR "/formats/%s", name);
    pid_t child;
    const char *clear[] = {"rm", "-rf", FOLDER, NULL}, *copy[] = {"cp", "-r", source, FOLDER, NULL};
    write_file("out", ""), write_file("err", "");
    for (int i = 0; i < 2; ++i) {
        char *const *command = (char *const *)(i ? copy : clear);
        cr_assert(!posix_spawnp(&child, *command, NULL, NULL, command, environ) && !finish(child));
    }
}

Test(record_folders, a_second_run_replaces_the_first_and_nothing_else) {
    cr_assert_eq(RECORD("two-lines", "csv,pedpy", "--state", scratch_path("d/state.csv")), 0, "%s",
                 err);
    write_file("d/notes.txt", "mine");
    write_file("d/trajectories.csv.123.part", "of a killed run");
    write_file("d/trajectories.csv.old.part", "mine");
    cr_expect(RECORD("circle", "pedpy", "--channels", "/dev/null") == 2 &&
              holds("d/summary.json", "two-lines"));

    cr_assert_eq(RECORD("circle", "pedpy"), 0, "%s", err);
    cr_expect(holds("d/summary.json", "circle") && exists("d/trajectories.txt"));
    cr_expect(!exists("d/events.csv") && !exists("d/trajectories.csv") &&
              !exists("d/trajectories.csv.123.part"));
    cr_expect(exists("d/notes.txt") && exists("d/state.csv") &&
              exists("d/trajectories.csv.old.part"));

    write_file("d/events.csv", "mine");
    cr_expect(RECORD("crowd", "pedpy") == 2 && only_complained("events.csv is not from throng"));
    cr_expect(holds("d/events.csv", "mine") && holds("d/summary.json", "circle"));
}

Test(record_folders, inputs_and_other_results_are_kept) {
    mkdir(FOLDER, ACCESSPERMS);
    write_file("d/summary.json", "mine");
    cr_expect(RECORD("circle", "csv") == 2 && only_complained("overwrite") &&
              !exists("d/throng.json"));
    cr_expect(THRONG("compare", "circle", "--out", FOLDER) == 2 && holds("d/summary.json", "mine"));
    remove(scratch_path("d/summary.json"));

    for (int i = 0; i < 2; ++i) {
        cr_assert_eq(RECORD(i ? "soccer" : "circle", "csv"), 0, "%s", err);
        cr_expect(RECORD(scratch_path("d/scenario.json"), "csv") == 2 &&
                  only_complained("an input"));
    }
    cr_expect(RECORD("circle", "csv", "--state", scratch_path("d/summary.json")) == 2 &&
              only_complained("one file"));
    cr_expect(THRONG("plan", "--out", FOLDER) == 2 && only_complained("throng run"));
    cr_expect(holds("d/summary.json", "soccer"));
}

Test(record_folders, two_runs_cannot_share_one) {
    const pid_t first = start((const char *[]){"run", "circle", "--steps", "2e9", "--formats",
                                               "csv", "--out", FOLDER, NULL});
    await_warning();
    cr_expect(RECORD("circle", "csv") == 2 && strstr(err, "another throng"), "%s", err);
    kill(first, SIGKILL);
    finish(first);
    cr_expect(!exists("d/trajectories.csv") && !exists("d/summary.json"));
    cr_expect_eq(RECORD("circle", "csv"), 0, "%s", err);
}

Test(record_folders, the_earlier_report_goes_too) {
    need_reports();
    copy_stored("compare-1");
    cr_assert(THRONG("report", FOLDER, "--json") == 0 && length_of("figures") > 0, "%s", err);
    cr_assert_eq(THRONG("compare", "circle", "--steps", "1", "--seeds", "1", "--out", FOLDER), 0);
    cr_expect(!exists("d/report.html") && !exists("d/figures"));
    cr_assert_eq(THRONG("report", FOLDER), 0, "%s", err);
    write_file("d/figures/mine.png", "mine");
    write_file("d/report.html", "mine");
    cr_assert_eq(THRONG("compare", "circle", "--steps", "1", "--seeds", "1", "--out", FOLDER), 0);
    cr_expect(exists("d/report.html") && exists("d/figures/mine.png"));
}

Test(record_folders, a_summary_is_the_object_of_json) {
    static const char *const commands[][8] = {
        {"compare", "circle", "--steps", "3", "--seeds", "2", "--algorithms", "orca,vo"},
        {"compare", "soccer", "--steps", "30", "--set", "matches=2", "--seed", "1"},
        {"bench", "circle", "--agents", "20", "--backend", "scalar", "--threads", "1"}};
    for (size_t i = 0; i < COUNT(commands); ++i) {
        const char *const *c = commands[i], *folder = scratch_path(c[0]);
        cr_assert_eq(
            THRONG(c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7], "--json", "--out", folder), 0,
            "%s", err);
        json_t *kept = json_load_file(
            scratch_path(i < 2 ? "compare/summary.json" : "bench/summary.json"), 0, NULL);
        if (i < 2) cr_expect(json_equal(kept, printed));
        const json_t *row = json_array_get(json_object_get(kept, "benchmarks"), 0);
        if (i == 2)
            cr_expect_float_eq(number(row, "avoid%"), number(item("benchmarks", 0), "avoid%"),
                               1e-9);
        json_decref(kept);
    }
    cr_expect(THRONG("bench", "--recording", "--agents", "50", "--rounds", "1", "--json") ==
              (THRONG_HAS_HDF5 ? 0 : 2));
    /* Six frames of 25 bytes an agent. */
    cr_expect(!THRONG_HAS_HDF5 || number(item("benchmarks", 0), "recording_bytes") > 6 * 25 * 50);
}

Test(record_folders, a_plan_replaces_one_of_an_earlier_release) {
    copy_stored("plan-unmarked");
    cr_assert_eq(THRONG("plan", "parking", "--out", FOLDER), 0, "%s", err);
    cr_expect(holds("d/results.json", "parking") && holds("d/search.json", "\"frontier\"") &&
              exists("d/tree.csv"));
    cr_assert_eq(THRONG("plan", "--queries", "[{}]", "--out", FOLDER), 0, "%s", err);
    cr_expect(!exists("d/tree.csv") && !holds("d/search.json", "\"frontier\""));
    write_file("results.json", "{\"cost\": 3}");
    cr_expect(THRONG("plan", "--out", scratch_path(".")) == 2 && holds("results.json", "3}"));
}

Test(record_folders, stored_formats_open_and_newer_ones_are_refused) {
    need_reports();
    static const char *const names[] = {"run-1",   "soccer-1", "compare-1",
                                        "bench-1", "plan-1",   "plan-unmarked"};
    for (size_t i = 0; i < COUNT(names); ++i) {
        copy_stored(names[i]);
        cr_expect(THRONG("report", FOLDER, "--json") == 0 && length_of("figures") > 0, "%s: %s",
                  names[i], err);
        cr_expect_eq(holds("d/report.html", "player-canvas"), i < 2);
    }
    copy_stored("run-1");
    cr_assert_eq(truncate(scratch_path("d/trajectories.h5"), 9000), 0);
    cr_expect(THRONG("report", FOLDER) == 2 && only_complained("no whole HDF5 file"), "%s", err);
    write_file("d/throng.json", "{\"kind\": \"run\", \"format_version\": 2}");
    cr_expect(THRONG("report", FOLDER) == 2 && only_complained("use a newer throng"));
    cr_expect(RECORD("circle", "csv") == 2 && only_complained("use a newer throng"));
}
