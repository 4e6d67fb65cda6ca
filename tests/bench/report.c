/* throng report: its files and its refusals. tests/tools/test_report.py reads the page. */
#include <sys/stat.h>
#include <unistd.h>

#include "tests/bench/launch.h"

SUITE(report);

#define FOLDER scratch_path("d")
#define MAKE(...) cr_assert_eq(THRONG(__VA_ARGS__, "--out", FOLDER), 0, "%s", err)
#define REPORT(...) cr_assert_eq(THRONG("report", FOLDER, __VA_ARGS__), 0, "%s", err)

/* In an SVG: the green of the first series' colour, and the red of the second's. */
#define FIRST_COLOUR "44.705882%"
#define SECOND_COLOUR "83.529412%"

static void need(bool recordings) {
    if (!THRONG_HAS_FIGURES) cr_skip_test("built without PLplot");
    if (recordings && !THRONG_HAS_HDF5) cr_skip_test("built without HDF5");
}

static bool exists(const char *name) { return access(scratch_path(name), F_OK) == 0; }

static bool holds(const char *name, const char *part) {
    char path[256];
    snprintf(path, sizeof path, "%s%s", scratch_path(""), name);
    char *content = read_file(path);
    const bool found = content && strstr(content, part);
    free(content);
    return found;
}

/* The last report listed it, and wrote it in each format. */
static bool drew(const char *name) {
    static const char *const formats[][2] = {{"svg", "<svg"}, {"pdf", "%PDF"}, {"png", "PNG"}};
    bool found = false;
    for (int i = 0; i < length_of("figures"); ++i)
        found |= !strcmp(json_string_value(item("figures", i)), name);
    for (int i = 0; i < 3; ++i) {
        char path[128];
        snprintf(path, sizeof path, "d/figures/%s.%s", name, formats[i][0]);
        found &= holds(path, formats[i][1]);
    }
    return found;
}

static void expect_figures(const char *const *names) {
    REPORT("--json");
    cr_expect_str_empty(err);
    for (; *names; ++names) cr_expect(drew(*names), "%s is not in %s", *names, out);
}
#define EXPECT_FIGURES(...) expect_figures((const char *[]){__VA_ARGS__, NULL})

Test(report, a_build_without_figures_says_so) {
    if (THRONG_HAS_FIGURES) cr_skip_test("built with PLplot");
    cr_expect_eq(THRONG("report", FOLDER), 2);
    cr_expect(only_complained("built without figures"), "%s", err);
}

Test(report, a_run_has_every_figure) {
    need(true);
    MAKE("run", "circle", "--agents", "3", "--algorithm", "none", "--set", "events={}");
    EXPECT_FIGURES("paths", "isometric", "density", "separations", "closest", "contacts",
                   "collisions", "progress", "contacts-over-time", "events", "times",
                   "trajectories", "stage-shares");
    REPORT("--json", "--ids", "2");
    cr_expect(drew("agent-2-state") && drew("agent-2-inputs") && drew("agent-2-separations") &&
              drew("agent-2-avoidance"));
    cr_expect(!exists("d/figures/agent-0-state.svg") && !exists("d/figures/agent-1-state.png"));
    cr_expect_eq(THRONG("report", FOLDER, "--ids", "3"), 2);
    cr_expect(only_complained("agent 3"), "%s", err);
}

Test(report, a_run_without_contacts_has_no_figure_of_them) {
    need(true);
    MAKE("run", "circle", "--agents", "1", "--steps", "3");
    EXPECT_FIGURES("paths", "agent-0-state");
    cr_expect(!drew("contacts") && !drew("collisions") && !drew("closest"));
}

Test(report, agents_that_left_between_two_frames_keep_their_paths_and_contacts) {
    need(true);
    MAKE("run", "circle", "--agents", "2", "--algorithm", "none", "--set", "on_arrival=leave",
         "--every", "1000");
    EXPECT_FIGURES("contacts");
    char *leaving = read_file(scratch_path("d/figures/paths.svg"));
    MAKE("run", "circle", "--agents", "2", "--algorithm", "none", "--every", "1000");
    EXPECT_FIGURES("paths");
    cr_expect(holds("d/figures/paths.svg", strstr(leaving, "<defs>")));
    free(leaving);
}

Test(report, runs_with_little_in_them) {
    need(true);
    MAKE("run", "circle", "--agents", "4", "--steps", "0");
    EXPECT_FIGURES("paths");
    cr_expect(!drew("times"));
    MAKE("run", "circle", "--agents", "4", "--steps", "2", "--formats", "csv");
    EXPECT_FIGURES("stage-shares");
    cr_expect(holds("d/report.html", "has no trajectories.h5"));
    cr_expect(!exists("d/figures/paths.svg"));
}

Test(report, a_large_run_is_sampled_and_says_so) {
    need(true);
    MAKE("run", "crowd", "--agents", "3000", "--steps", "4", "--every", "2", "--sample", "2000");
    REPORT("--ids", "none");
    cr_expect(holds("d/report.html", "a sample of 1000 of the 3000 agents. Sampled every 2 steps"));
    cr_expect(holds("d/report.html", "a sample of 2000 of the 3000 agents"));
}

Test(report, the_state_of_an_agent_on_a_map_beside_a_vehicle) {
    need(true);
    MAKE("run",
         write_file("map.json",
                    "{\"agents\": [{\"position\": [5e5, 5e6], \"pref_velocity\": [0, 1]},"
                    "{\"position\": [500009, 5e6], \"pref_velocity\": [0, 1], "
                    "\"motion\": \"unicycle\"}]}"),
         "--steps", "5");
    REPORT("--ids", "0");
    cr_expect(holds("d/report.html", "at (500000, 5000000) m. Angles are those of its velocity."));
    REPORT("--ids", "1");
    cr_expect(holds("d/report.html", "at (500009, 5000000) m. Angles are those of its attitude."));
    MAKE("run", "circle", "--agents", "1");
    REPORT("--ids", "0");
    cr_expect(!holds("d/report.html", "It started at"));
}

Test(report, communication_is_a_share_of_a_split_run) {
    need(false);
    MAKE("run", "circle", "--steps", "0", "--formats", "csv");
    for (int seconds = 0; seconds < 2; ++seconds) {
        char summary[128];
        snprintf(summary, sizeof summary,
                 "{\"state_hash\": \"0\", \"stage_seconds\": {\"avoid\": 1}, "
                 "\"communication_seconds\": %d}",
                 seconds);
        write_file("d/summary.json", summary);
        EXPECT_FIGURES("stage-shares");
        cr_expect_eq(holds("d/figures/stage-shares.svg", SECOND_COLOUR), seconds > 0);
    }
}

Test(report, soccer) {
    need(true);
    MAKE("run", "soccer", "--set", "matches=1", "--set", "cycles=20");
    EXPECT_FIGURES("paths", "density", "score");
}

Test(report, comparisons) {
    need(false);
    MAKE("compare", "circle", "--agents", "4", "--algorithms", "orca,none", "--seeds", "2");
    EXPECT_FIGURES("safety-against-cost", "collisions", "makespan", "seconds-per-step",
                   "computation-by-duration");
    MAKE("compare", "circle", "--agents", "1", "--steps", "0", "--set", "metrics=false");
    EXPECT_FIGURES("arrival-rate");
    cr_expect(!drew("safety-against-cost") && !exists("d/figures/makespan.pdf"));
}

#define TREE_HEADER "from_0,from_1,from_2,to_0,to_1,to_2,cost,expanded\n"

Test(report, plans) {
    need(false);
    MAKE("plan", "drone", "--set", "profile=true", "--set", "goal threshold=12");
    EXPECT_FIGURES("plan", "plan-isometric", "states", "controls", "expansion-rate", "frontier",
                   "stage-shares");
    const char *const trees[] = {TREE_HEADER "1,2\n", TREE_HEADER "(1),2,3,4,5,6,7,1\n"};
    for (int i = 0; i < 2; ++i) {
        write_file("d/tree.csv", trees[i]);
        cr_expect_eq(THRONG("report", FOLDER), 2);
        cr_expect(only_complained("tree.csv is damaged: row 2"), "%s", err);
    }
}

Test(report, outcome_sweeps) {
    need(false);
    MAKE("sweep", "circle", "--grid", "agents=2,4", "--grid", "algorithm=orca,none", "--seeds",
         "2");
    EXPECT_FIGURES("safety-against-cost", "collisions-by-agents", "seconds-per-step-by-agents",
                   "computation-by-duration");
}

Test(report, a_cost_that_one_point_alone_has_is_drawn) {
    need(false);
    /* Of the slower agents, only the pair arrives in time. */
    MAKE("sweep", "circle", "--grid", "agents=2,10", "--grid", "agent_defaults.pref_speed=1,2",
         "--steps", "110", "--seeds", "2");
    EXPECT_FIGURES("makespan-by-agents");
    cr_expect(holds("d/report.html", "none of their runs finished: 1 of 4 rows"));
    cr_expect(holds("d/figures/makespan-by-agents.svg", FIRST_COLOUR) &&
              holds("d/figures/makespan-by-agents.svg", SECOND_COLOUR));
}

Test(report, a_swarm_that_grows_with_its_threads_is_weak_scaling) {
    need(false);
    MAKE("sweep", "crowd", "--set", "agents_per_thread=20", "--grid", "threads=1,2", "--repeats",
         "2", "--steps", "2");
    EXPECT_FIGURES("efficiency-by-threads", "seconds-per-step-by-threads");
    cr_expect(!drew("speed-up-by-threads"));
    cr_expect(holds("d/report.html", "Time per step by threads.</b> Bars are 95%"));
}

static void write_bench_folder(const char *summary) {
    mkdir(FOLDER, 0700);
    write_file("d/throng.json", "{\"kind\": \"bench\", \"format_version\": 1}");
    write_file("d/summary.json", summary);
}

Test(report, the_unit_of_a_density_follows_the_dimensions) {
    need(false);
    char *drawn[2];
    for (int space = 0; space < 2; ++space) {
        char summary[256];
        const char *name = space ? "crowd/3d" : "crowd";
        snprintf(
            summary, sizeof summary,
            "{\"benchmarks\": [{\"run_name\": \"%s/density:1\", \"agent_steps_per_second\": 5},"
            "{\"run_name\": \"%s/density:2\", \"agent_steps_per_second\": 4}]}",
            name, name);
        write_bench_folder(summary);
        EXPECT_FIGURES("agent-steps-per-second-by-density");
        drawn[space] = read_file(scratch_path("d/figures/agent-steps-per-second-by-density.svg"));
    }
    /* Nothing else differs. */
    cr_expect(strcmp(drawn[0], drawn[1]) != 0);
    free(drawn[0]);
    free(drawn[1]);
}

#define ONE_ROW "{\"benchmarks\": [{\"run_name\": \"crowd\", \"agent_steps_per_second\": 5}]}"

Test(report, damaged_and_newer_folders_are_refused) {
    need(false);
    const char *const cases[][3] = {
        {"d/throng.json", "{\"kind\": \"bench\", \"format_version\": 2}", "use a newer throng"},
        {"d/throng.json", "{\"kind\": \"run\", \"format_version\": 1}", "no \"state_hash\""},
        {"d/throng.json", "{\"kind\": \"compare\", \"format_version\": 1}", "no \"algorithms\""},
        {"d/throng.json", "{\"kind\": \"plan\", \"format_version\": 1}", "results.json"},
        {"d/summary.json", "{\"benchmarks\": [", "summary.json:1:"},
        {"d/summary.json", "[]", "no \"benchmarks\""}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i) {
        write_bench_folder(ONE_ROW);
        write_file(cases[i][0], cases[i][1]);
        cr_expect_eq(THRONG("report", FOLDER), 2);
        cr_expect(only_complained(cases[i][2]), "%s", err);
        cr_expect(!exists("d/report.html") && !exists("d/figures"));
    }
}

Test(report, users_files_are_never_replaced_or_removed) {
    need(false);
    write_bench_folder(ONE_ROW);
    write_file("d/report.html", "mine");
    cr_expect_eq(THRONG("report", FOLDER), 2);
    cr_expect(only_complained("would overwrite") && holds("d/report.html", "mine"), "%s", err);
    cr_expect(!exists("d/figures"));

    remove(scratch_path("d/report.html"));
    EXPECT_FIGURES("agent-steps-per-second");
    write_file("d/figures/own.png", "mine");
    write_file("d/figures/agent-steps-per-second.svg", "edited");
    cr_expect_eq(THRONG("report", FOLDER), 2);
    cr_expect(only_complained("agent-steps-per-second.svg"), "%s", err);

    write_bench_folder("{\"benchmarks\": []}");
    REPORT("--json");
    cr_expect(holds("d/figures/own.png", "mine"));
    cr_expect(holds("d/figures/agent-steps-per-second.svg", "edited"));
    cr_expect(!exists("d/figures/agent-steps-per-second.png"));
}

Test(report, the_list_of_figures_has_a_version) {
    need(false);
    write_bench_folder(ONE_ROW);
    mkdir(scratch_path("d/figures"), 0700);
    write_file("d/figures/old.svg", "abc");
    write_file("d/figures/.throng-figures.json", "{\"format_version\": 2}");
    cr_expect_eq(THRONG("report", FOLDER), 2);
    cr_expect(only_complained("use a newer throng"), "%s", err);

    /* The SHA-256 of "abc". */
    write_file(
        "d/figures/.throng-figures.json",
        "{\"format_version\": 1, \"files\": {\"ba7816bf8f01cfea414140de5dae2223b00361a396177a"
        "9cb410ff61f20015ad old.svg\": true}}");
    REPORT("--json");
    cr_expect(!exists("d/figures/old.svg"));
}

Test(report, plplot_never_asks_for_a_missing_driver) {
    need(false);
    write_bench_folder(ONE_ROW);
    mkdir(scratch_path("drivers"), 0700);
    write_file("drivers/null.driver_info", "null:Null device:-1:null:42:null\n");
    setenv("PLPLOT_DRV_DIR", scratch_path("drivers"), 1);
    cr_expect_eq(THRONG("report", FOLDER), 2);
    cr_expect(only_complained("plplot-driver-cairo"), "%s%s", out, err);
}

Test(report, a_missing_or_failing_ffmpeg_is_an_error_and_loses_nothing) {
    need(true);
    MAKE("run", "circle", "--agents", "1", "--steps", "1");
    write_file("film.gif", "earlier");
    mkdir(scratch_path("bin"), 0700);
    setenv("PATH", scratch_path("bin"), 1);
    cr_expect_eq(THRONG("report", FOLDER, "--animate", scratch_path("film.gif")), 2);
    cr_expect(only_complained("needs FFmpeg"), "%s", err);

    chmod(write_file("bin/ffmpeg", "#!/bin/sh\nexit 3\n"), 0700);
    cr_expect_eq(THRONG("report", FOLDER, "--animate", scratch_path("film.gif")), 1);
    cr_expect(only_complained("FFmpeg could not write"), "%s", err);
    cr_expect(holds("film.gif", "earlier"));
}

Test(report, bad_options) {
    need(false);
    write_bench_folder(ONE_ROW);
    const char *const cases[][3] = {{"--animate", "film.avi", ".gif or .mp4"},
                                    {"--animate", "film.gif", "are for a run"},
                                    {"--ids", "1,x", "--ids"},
                                    {"--width", "300", "for --animate"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i) {
        cr_expect_eq(THRONG("report", FOLDER, cases[i][0], cases[i][1]), 2);
        cr_expect(strstr(err, cases[i][2]), "%s", err);
    }
}
