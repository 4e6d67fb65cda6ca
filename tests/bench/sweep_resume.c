/* throng sweep: what it keeps when it is stopped, and whose folder it takes. */
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/bench/sweep_folder.h"

SUITE(sweep_resume);

enum { RUNS = 120 };

#define GRID(folder)                                                                               \
    "sweep", "circle", "--grid", "agents=4,9,16", "--seeds", "40", "--json", "--out", folder
#define START(...) start((const char *[]){__VA_ARGS__, NULL})
/* It does not end within a test. */
#define ENDLESS "--seeds", "1000000"

static const char *unbroken(void) {
    const char *folder = fresh_folder("unbroken");
    cr_assert_eq(THRONG(GRID(folder), "--threads", "1"), 0, "%s", err);
    return folder;
}

static void expect_resumed(const char *folder, const char *reference, int kept) {
    cr_assert_eq(THRONG(GRID(folder)), 0, "%s", err);
    cr_expect_eq(number(printed, "made"), RUNS - kept);
    expect_same_outcomes(folder, reference);
    glob_t drafts = {0};
    cr_expect_eq(glob(path_in(folder, "*.part"), 0, NULL, &drafts), GLOB_NOMATCH);
    globfree(&drafts);
}

/* A line that lacks only its newline is whole too. */
static int whole_lines(const char *folder) {
    glob_t files = journal_files(folder);
    int count = journal_lines(folder);
    for (size_t i = 0; i < files.gl_pathc; ++i) {
        char *text = read_file(files.gl_pathv[i]);
        const char *last = strrchr(text, '\n'), *seed = strstr(last ? last : text, "--seed ");
        count += seed && strchr(seed, '"');
        free(text);
    }
    globfree(&files);
    return count;
}

Test(sweep_resume, sigkill_at_any_moment_loses_no_finished_run) {
    const char *reference = unbroken();
    uint64_t state = 7;
    for (int trial = 0; trial < 12; ++trial) {
        const char *folder = fresh_folder("killed");
        int kept = 0;
        for (int kills = 0; kills < 3; ++kills) {
            const pid_t child = START(GRID(folder), "--threads", kills == 1 ? "1" : "3");
            /* By turns: while it claims the folder, among the runs, and at the tables. */
            const int lines = kills == 1 ? (int)uniform(&state, kept, RUNS) : kills ? RUNS : 0;
            while (!has_file(folder, ".")) usleep(20);
            await_lines(folder, lines);
            usleep((unsigned)uniform(&state, 0, 1500));
            kill(child, SIGKILL);
            finish(child);
            cr_assert_geq(whole_lines(folder), kept);
            kept = whole_lines(folder);
            cr_assert_leq(kept, RUNS);
            if (has_file(folder, "runs.csv")) expect_same_outcomes(folder, reference);
            if (has_file(folder, "summary.csv")) cr_expect_eq(kept, RUNS);
        }
        expect_resumed(folder, reference, kept);
    }
}

Test(sweep_resume, a_journal_that_is_cut_or_damaged_costs_only_those_runs) {
    const char *reference = unbroken();
    uint64_t state = 11;
    for (int trial = 0; trial < 12; ++trial) {
        const char *folder = fresh_folder("cut");
        cr_assert_eq(THRONG(GRID(folder)), 0);
        const char *path = path_in(folder, "journal/0-0.rows");
        char *text = read_file(path);
        char *at = text + (size_t)uniform(&state, 0, (double)strlen(text));
        while (*at < '0' || *at > '8') at += *at ? 1 : -100;
        *at = trial % 2 ? *at + 1 : '\0';
        overwrite(path, text);
        free(text);
        cr_assert_eq(truncate(path_in(folder, "runs.csv"), 100), 0);
        expect_resumed(folder, reference, trial % 2 ? RUNS - 1 : journal_lines(folder));
    }
}

static int sweep_within(const char *folder, rlim_t bytes) {
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, usual.rlim_max});
    const pid_t child = START(GRID(folder));
    setrlimit(RLIMIT_FSIZE, &usual);
    return finish(child);
}

Test(sweep_resume, a_full_disk_stops_it_with_one_message_and_no_table) {
    const char *reference = unbroken();
    uint64_t state = 3;
    for (int trial = 0; trial < 8; ++trial) {
        const char *folder = fresh_folder("full");
        /* The first has no room for study.json, but for the file that LLVM's OpenMP makes. */
        cr_assert_eq(sweep_within(folder, trial ? (rlim_t)uniform(&state, 8000, 30000) : 2000), 1);
        cr_expect(only_complained("File too large"), "%s", err);
        cr_expect(!has_file(folder, "runs.csv") && !has_file(folder, "summary.csv"));
        cr_expect_eq(whole_lines(folder) > 0, trial > 0);
        expect_resumed(folder, reference, whole_lines(folder));
    }
    cr_assert_eq(sweep_within(reference, 20000), 1);
    cr_expect(only_complained("runs.csv: File too large"), "%s", err);
    cr_expect_eq(json_array_size(table_of(reference, "runs.csv")), RUNS);
}

Test(sweep_resume, ctrl_c_leaves_partial_tables_without_the_runs_that_it_cut_short) {
    const char *folder = fresh_folder("stopped");
    const pid_t child = START("sweep", "circle", "--agents", "4", "--grid", "steps=5,1000000000",
                              "--threads", "2", "--out", folder);
    await_lines(folder, 2);
    kill(child, SIGINT);
    cr_assert_eq(finish(child), 130);
    cr_expect(!has_file(folder, "runs.csv") && !has_file(folder, "summary.csv"));
    const json_t *table = table_of(folder, "runs.partial.csv");
    cr_assert_eq(json_array_size(table), 2);
    cr_expect_eq(value(table, 1, "actual_steps"), 5);
    cr_expect_str_eq(cell(table_of(folder, "summary.partial.csv"), 0, "partial"), "true");
}

Test(sweep_resume, another_study_or_command_keeps_its_folder) {
    const char *folder = unbroken();
    char *before = read_file(path_in(folder, "runs.csv"));
    const char *const changes[][2] = {
        {"--seeds", "41"}, {"--seed", "2"}, {"--set", "dt=0.05"}, {"--repeats", "1"}};
    for (size_t i = 0; i < COUNT(changes); ++i) {
        cr_expect_eq(THRONG(GRID(folder), changes[i][0], changes[i][1]), 2);
        cr_expect(only_complained("of another study"), "%s", err);
    }
    cr_assert_eq(rename(path_in(folder, "journal"), fresh_folder("moved")), 0);
    cr_expect_eq(THRONG(GRID(folder)), 2);
    cr_expect(only_complained("has runs.csv but no journal"), "%s", err);
    remove(path_in(folder, "throng.json"));
    cr_expect_eq(THRONG(GRID(folder)), 2);
    cr_expect(only_complained("would overwrite"), "%s", err);
    char *after = read_file(path_in(folder, "runs.csv"));
    cr_expect_str_eq(after, before);
    free(before), free(after);

    folder = fresh_folder("plan");
    cr_assert_eq(THRONG("plan", "integrator", "--set", "goal=[1,0]", "--out", folder), 0);
    cr_expect_eq(THRONG(GRID(folder)), 2);
    cr_expect(only_complained("results of throng plan"), "%s", err);
    cr_expect(!has_file(folder, ".sweep-lock"));
}

Test(sweep_resume, times_from_other_cores_are_not_mixed) {
    const char *folder = fresh_folder("timed");
    for (int turn = 0; turn < 2; ++turn) {
        setenv("OMP_NUM_THREADS", turn ? "3" : "2", 1);
        cr_expect_eq(THRONG("sweep", "circle", "--agents", "4", "--repeats", "2", "--out", folder),
                     2 * turn);
    }
    cr_expect(only_complained("other hardware"), "%s", err);
}

#define WALKER(goal) "x,y,goal_x,goal_y\n0,0," goal ",0\n"

Test(sweep_resume, a_change_to_any_file_that_it_reads_is_refused) {
    write_file("scene.json", "{\"agents\": \"agents.csv\"}");
    write_file("config.json", "{\"model\": {\"type\": \"unicycle\"}, \"start\": [0, 0, 0], "
                              "\"goal\": [1, 0], \"queries\": \"trips.csv\"}");
    const char *const cases[][4] = {
        {"{\"scenario\": \"scene.json\"}", "agents.csv", WALKER("1"), WALKER("2")},
        {"{\"scenario\": \"scene.json\"}", "scene.json", "{\"agents\": \"agents.csv\"}",
         "{\"agents\": \"agents.csv\", \"dt\": 1}"},
        {"{\"plan\": \"config.json\"}", "trips.csv", WALKER("1"), WALKER("2")}};
    for (size_t i = 0; i < COUNT(cases); ++i) {
        const char *folder = fresh_folder("results"),
                   *study = write_file("study.json", cases[i][0]);
        for (int turn = 0; turn < 3; ++turn) {
            write_file(cases[i][1], cases[i][turn == 1 ? 3 : 2]);
            cr_expect_eq(THRONG("sweep", study, "--out", folder), turn == 1 ? 2 : 0, "%s", err);
            if (turn == 1) cr_expect(only_complained("a change to a file"), "%s", err);
        }
    }
}

Test(sweep_resume, a_file_that_changes_under_it_reaches_no_row) {
    write_file("scene.json", "{\"agents\": \"agents.csv\"}");
    const char *table = write_file("agents.csv", WALKER("1")), *folder = fresh_folder("results");
    const pid_t child = START("sweep", write_file("study.json", "{\"scenario\": \"scene.json\"}"),
                              ENDLESS, "--out", folder);
    await_lines(folder, 1);
    rename(write_file("new.csv", WALKER("9")), table);
    cr_assert_eq(finish(child), 2);
    cr_expect(only_complained("agents.csv has changed"), "%s", err);
    cr_assert_eq(THRONG("sweep", "--tables", "--out", folder), 0);
    const json_t *summary = table_of(folder, "summary.partial.csv");
    cr_expect_lt(value(summary, summary_row(summary, 0, "makespan"), "max"), 2);
}

Test(sweep_resume, a_second_sweep_is_turned_away_while_the_first_is_at_work) {
    const char *folder = fresh_folder("busy");
#define SLOW "sweep", "circle", "--grid", "steps=1,1000000000", "--threads", "1", "--out", folder
    const pid_t first = START(SLOW);
    await_lines(folder, 1);
    cr_expect_eq(THRONG(SLOW), 2);
    cr_expect(only_complained("another sweep is at work"), "%s", err);
    cr_expect_eq(THRONG(SLOW, "--shard", "1/2"), 2);
    kill(first, SIGKILL);
    finish(first);
}

Test(sweep_resume, of_two_studies_that_start_at_once_one_gets_the_folder) {
    for (int trial = 0; trial < 10; ++trial) {
        const char *folder = fresh_folder("wanted");
        const pid_t a = START(GRID(folder), "--seed", "100"),
                    b = START(GRID(folder), "--seed", "200");
        const int first = finish(a), second = finish(b);
        cr_assert((first == 0 && second == 2) || (first == 2 && second == 0));
        cr_expect_eq(value(table_of(folder, "runs.csv"), 0, "seed"), first ? 200 : 100);
        cr_expect_eq(journal_lines(folder), RUNS);
    }
}

Test(sweep_resume, the_tasks_of_a_job_array_make_whole_tables_between_them) {
    const char *reference = unbroken(), *folder = fresh_folder("shared");
    setenv("THRONG", THRONG_COMMAND, 1);
    setenv("SLURM_ARRAY_TASK_MIN", "1", 1);
    setenv("SLURM_ARRAY_TASK_COUNT", "7", 1);
    const char *script = THRONG_SCENARIO_DIR "/studies/array.sbatch";
    const char *const arguments[] = {"sh",      script, "circle", folder, "--grid", "agents=4,9,16",
                                     "--seeds", "40",   NULL};
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t tasks[7];
    for (size_t i = 0; i < COUNT(tasks); ++i) {
        setenv("SLURM_ARRAY_TASK_ID", (char[]){(char)('1' + i), 0}, 1);
        cr_assert_eq(posix_spawnp(tasks + i, "sh", &quiet, NULL, (char *const *)arguments, environ),
                     0);
    }
    posix_spawn_file_actions_destroy(&quiet);
    for (size_t i = 0; i < COUNT(tasks); ++i) {
        int status;
        cr_expect(waitpid(tasks[i], &status, 0) > 0 && status == 0);
    }
    cr_expect_eq(journal_lines(folder), RUNS);
    expect_same_outcomes(folder, reference);
}

Test(sweep_resume, shards_of_a_timing_study_take_turns_on_one_machine) {
    const char *folder = fresh_folder("timed");
#define TIMED(shard)                                                                               \
    "sweep", "circle", "--grid", "steps=1,2,1000000000", "--repeats", "1", "--out", folder,        \
        "--shard", shard
    const pid_t first = START(TIMED("0/2"));
    await_lines(folder, 1);
    const pid_t second = START(TIMED("1/2"));
    await_warning();
    cr_expect_eq(journal_lines(folder), 1);
    kill(first, SIGKILL);
    finish(first);
    cr_expect_eq(finish(second), 0);
    cr_expect(strstr(err, "waiting for another shard"), "%s", err);
    cr_expect_eq(journal_lines(folder), 2);
}

Test(sweep_resume, a_sweep_makes_what_lost_shards_left) {
    const char *reference = unbroken(), *folder = fresh_folder("shared");
    cr_assert_eq(THRONG(GRID(folder), "--shard", "2/3"), 0);
    cr_expect(json_is_false(json_object_get(printed, "whole")) && !has_file(folder, "runs.csv"));
    cr_assert_eq(THRONG("sweep", "--tables", "--out", folder), 0);
    cr_expect_eq(json_array_size(table_of(folder, "runs.partial.csv")), RUNS / 3);
    expect_resumed(folder, reference, RUNS / 3);
}

#define STORED THRONG_TEST_DIR "/formats/sweep-1"

static const char *copy_stored_folder(void) {
    const char *folder = fresh_folder("stored");
    const char *const names[] = {"throng.json", "study.json", "journal/0-0.rows"};
    mkdir(folder, ACCESSPERMS);
    mkdir(path_in(folder, "journal"), ACCESSPERMS);
    for (size_t i = 0; i < COUNT(names); ++i) {
        char *text = read_file(path_in(STORED, names[i]));
        overwrite(path_in(folder, names[i]), text);
        free(text);
    }
    return folder;
}

Test(sweep_resume, a_folder_of_format_1_still_gives_its_tables) {
    const char *folder = copy_stored_folder();
    cr_assert_eq(THRONG("sweep", "--tables", "--out", folder), 1, "%s", err);
    cr_expect(strstr(err, "3 of 12 runs failed"), "%s", err);
    expect_same_outcomes(folder, STORED);
}

Test(sweep_resume, a_newer_format_is_refused) {
    const char *const names[] = {"study.json", "throng.json"};
    for (size_t i = 0; i < COUNT(names); ++i) {
        const char *folder = copy_stored_folder();
        overwrite(path_in(folder, names[i]), "{\"kind\": \"sweep\", \"format_version\": 2}");
        cr_expect_eq(THRONG(GRID(folder)), 2);
        cr_expect(only_complained("use a newer throng"), "%s", err);
        cr_expect_eq(THRONG("sweep", "--tables", "--out", folder), 2);
        cr_expect(only_complained("use a newer throng"), "%s", err);
    }
}
