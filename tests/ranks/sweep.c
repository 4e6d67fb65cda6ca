/* throng sweep under mpirun. */
#include <signal.h>
#include <sys/resource.h>

#include "tests/bench/sweep_folder.h"
#include "tests/ranks/mpirun.h"

SUITE(sweep_ranks);

enum { RUNS = 1200 };

#define GRID(folder)                                                                               \
    "sweep", "circle", "--grid", "agents=5,20,30", "--seeds", "400", "--json", "--out", folder
#define START(ranks, ...) start_on_ranks(ranks, (const char *[]){__VA_ARGS__, NULL})

static const char *in_one_process(void) {
    const char *folder = fresh_folder("alone");
    cr_assert_eq(THRONG(GRID(folder)), 0);
    return folder;
}

static int count_writers(const char *folder) {
    glob_t files = journal_files(folder);
    const int count = (int)files.gl_pathc;
    globfree(&files);
    return count;
}

Test(sweep_ranks, any_number_of_ranks_write_the_same_tables_and_all_work) {
    const char *reference = in_one_process();
    for (int ranks = 1; ranks <= 4; ++ranks) {
        const char *folder = fresh_folder("shared");
        cr_assert_eq(MPIRUN(ranks, GRID(folder), "--threads", ranks == 3 ? "2" : "1"), 0, "%s",
                     err);
        cr_expect_eq(number(printed, "ranks"), ranks, "%s", out);
        cr_expect_eq(number(printed, "made"), RUNS);
        cr_expect_eq(journal_lines(folder), RUNS);
        cr_expect_eq(count_writers(folder), ranks);
        expect_same_outcomes(folder, reference);
    }
}

Test(sweep_ranks, there_may_be_fewer_runs_than_ranks_or_none) {
    const char *folder = fresh_folder("shared");
    for (int turn = 0; turn < 2; ++turn) {
        cr_assert_eq(MPIRUN(4, "sweep", "circle", "--seeds", "2", "--json", "--out", folder), 0);
        cr_expect_eq(number(printed, "made"), turn ? 0 : 2);
    }
}

/* The first run never ends, whichever rank has it. */
Test(sweep_ranks, runs_go_to_the_rank_that_is_free_and_ctrl_c_on_one_stops_all) {
    const char *folder = fresh_folder("shared");
    const pid_t job =
        START(2, "sweep", "circle", "--agents", "4", "--grid", "steps=1000000000,1,2,3,4,5,6,7,8,9",
              "--seeds", "1", "--threads", "1", "--out", folder);
    await_lines(folder, 9);
    /* Any other may have left the work by now. */
    kill(process_of_rank(job, 0), SIGINT);
    cr_expect_eq(finish(job), 130);
    cr_expect_eq(times_said("throng: "), 1, "%s", err);
    cr_expect_eq(json_array_size(table_of(folder, "runs.partial.csv")), 9);
}

Test(sweep_ranks, a_lost_rank_ends_the_job_and_other_ranks_resume_it) {
    const char *reference = in_one_process();
    for (int lost = 0; lost < 2; ++lost) {
        const char *folder = fresh_folder("shared");
        const pid_t job = START(3, GRID(folder), "--threads", "1");
        const pid_t victim = process_of_rank(job, lost);
        await_lines(folder, 20);
        kill(victim, SIGKILL);
        cr_assert_neq(finish(job), 0);
        const int kept = journal_lines(folder);
        cr_assert_eq(MPIRUN(2 + 2 * lost, GRID(folder)), 0, "%s", err);
        cr_expect_eq(number(printed, "made"), RUNS - kept);
        expect_same_outcomes(folder, reference);
    }
}

Test(sweep_ranks, a_rank_that_cannot_write_stops_the_others_with_one_message) {
    const char *folder = fresh_folder("shared");
    const pid_t job = START(3, "sweep", "circle", "--seeds", "1000000", "--out", folder);
    await_lines(folder, 1);
    cr_assert_eq(prlimit(process_of_rank(job, 2), RLIMIT_FSIZE, &(struct rlimit){1, 1}, NULL), 0);
    cr_expect_eq(finish(job), 1);
    cr_expect_eq(times_said("throng: "), 1, "%s", err);
    cr_expect_eq(times_said("rank 2: cannot write"), 1, "%s", err);
    cr_assert_eq(THRONG("sweep", "--tables", "--json", "--out", folder), 0);
    cr_expect_eq(number(printed, "done"), journal_lines(folder));
}

Test(sweep_ranks, a_mistake_is_told_once) {
    const char *folder = fresh_folder("shared");
    cr_expect_eq(MPIRUN(3, "sweep", "circle", "--grid", "agnets=1,2", "--out", folder), 2);
    cr_expect_eq(times_said("unknown key"), 1, "%s", err);
}

Test(sweep_ranks, a_timing_study_has_one_run_at_a_time) {
    const char *folder = fresh_folder("shared");
    cr_assert_eq(
        MPIRUN(3, "sweep", "crowd", "--grid", "agents=100,200", "--repeats", "20", "--out", folder),
        0);
    cr_expect_eq(json_array_size(table_of(folder, "runs.csv")), 40);
    cr_expect(count_writers(folder) == 1 && has_file(folder, "journal/0-0.rows"));
}

Test(sweep_ranks, a_timed_swarm_is_split_among_the_ranks_of_its_point) {
    const char *folder = fresh_folder("split");
    cr_assert_eq(MPIRUN(3, "sweep", "crowd", "--agents", "2000", "--grid", "ranks=all", "--grid",
                        "dimensions=2,3", "--algorithm", "hrvo-library", "--steps", "5",
                        "--repeats", "2", "--out", folder),
                 1, "%s", err);
    const json_t *runs = table_of(folder, "runs.csv");
    cr_assert_eq(json_array_size(runs), 12);
    for (size_t row = 0; row < 12; ++row) {
        if (value(runs, row, "dimensions") == 3) {
            cr_expect(strstr(cell(runs, row, "error"), "is for 2 dimensions"));
            continue;
        }
        const int ranks = (int)row / 4 + 1;
        cr_expect_eq(value(runs, row, "actual_ranks"), ranks);
        cr_expect_str_eq(cell(runs, row, "state_hash"), cell(runs, 0, "state_hash"));
        cr_expect_eq(value(runs, row, "communication_share") > 0, ranks > 1);
        cr_expect_eq(!strncmp(cell(runs, row, "command"), "mpirun -n", 9), ranks > 1);
    }
    cr_expect_eq(THRONG("sweep", "crowd", "--grid", "ranks=1,2", "--repeats", "2", "--out",
                        fresh_folder("alone")),
                 2);
    cr_expect(only_complained("start it with mpirun -n 2"), "%s", err);
}
