/* What recording adds to a run: the same steps of the crowd with and without, in each round. */
#include <limits.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/harness/grid.h"
#include "bench/recording/arrays.h"
#include "bench/recording/recorder.h"
#include "bench/statistics/statistics.h"

enum { EVERY = 10, USUAL_ROUNDS = 5 };
enum { PLAIN, RECORDED, COST, FIGURE_COUNT };

/* All that --out does but its small files: the names and goals, each frame, and closing the file.
 */
static const char *record_steps(throng_world *world, int steps, const char *folder) {
    const recording_choice choice = {.formats = BIT(FORMAT_HDF5), .every = EVERY};
    static recorder frames;
    throng_status status = plan_recording(&frames, &choice, world, steps);
    if (status == THRONG_OK) begin_recording(folder, &frames.layout, &frames.writer);
    if (status == THRONG_OK) status = record_start(&frames, world);
    for (int left = steps; left > 0 && status == THRONG_OK; left -= EVERY) {
        status = throng_world_step_many(world, left < EVERY ? left : EVERY);
        if (status == THRONG_OK) status = record_frame(&frames, world);
    }
    const bool written = frames.writer && end_recording(frames.writer, true) == EXIT_SUCCESS;
    free_recorder(&frames);
    return status != THRONG_OK ? throng_last_error() : written ? NULL : "cannot write the file";
}

/* It records if it is given a folder. Returns the cause of a failure, or NULL. */
static const char *time_run(const bench_case *job, const char *folder, double *seconds) {
    const int steps = job->session->timed_steps;
    const char *metrics = setting_of(&job->session->common, "metrics");
    throng_world *world;
    throng_status status = build_case(job, !metrics || strcmp(metrics, "false") != 0, &world);
    if (status == THRONG_OK) status = throng_world_step_many(world, WARM_UP_STEPS);
    const double start = omp_get_wtime();
    if (status == THRONG_OK && !folder) status = throng_world_step_many(world, steps);
    const char *cause = status != THRONG_OK ? throng_last_error()
                        : folder            ? record_steps(world, steps, folder)
                                            : NULL;
    *seconds = omp_get_wtime() - start;
    throng_world_destroy(world);
    return cause;
}

static const char *run_round(const bench_case *job, double *plain, double *recorded,
                             double *bytes) {
    char folder[PATH_MAX], path[PATH_MAX + sizeof RECORDING_FILE];
    snprintf(folder, sizeof folder, "%s/throng-XXXXXX",
             getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    if (!mkdtemp(folder)) return "cannot make a folder in TMPDIR";
    const char *cause = time_run(job, NULL, plain);
    if (!cause) cause = time_run(job, folder, recorded);
    snprintf(path, sizeof path, "%s/" RECORDING_FILE, folder);
    struct stat file;
    if (stat(path, &file) == 0) *bytes = (double)file.st_size;
    unlink(path);
    rmdir(folder);
    return cause;
}

static void measure_recording(shim_state *state, void *context) {
    const bench_case *job = context;
    double figures[FIGURE_COUNT][MOST_ROUNDS], bytes = 0;
    int rounds = 0;
    for (; shim_keep_running(state); ++rounds) {
        double *plain = figures[PLAIN] + rounds, *recorded = figures[RECORDED] + rounds;
        const char *cause = run_round(job, plain, recorded, &bytes);
        if (cause) {
            job->session->exit_status = EXIT_BROKE_DOWN;
            shim_fail(state, cause);
            return;
        }
        figures[COST][rounds] = *recorded / *plain - 1;
        shim_set_seconds(state, *recorded);
    }
    shim_set_counter(state, "plain_seconds", median_of(figures[PLAIN], rounds));
    shim_set_counter(state, "recorded_seconds", median_of(figures[RECORDED], rounds));
    shim_set_counter(state, "recording_cost%", 100 * median_of(figures[COST], rounds));
    shim_set_counter(state, "recording_bytes", bytes);
}

int register_recording(bench_plan *plan) {
    static const shim_column columns[] = {{"plain_seconds", "plain ms", 1e3, 0},
                                          {"recorded_seconds", "recorded ms", 1e3, 0},
                                          {"recording_cost%", "+recording%", 1, 1},
                                          {"recording_bytes", "MB", 1e-6, 1}};
    static const shim_table table = {columns, sizeof columns / sizeof *columns};
    static bench_case jobs[2];
    if (hdf5_is_missing) return complain(EXIT_BAD_INPUT, "%s", hdf5_is_missing);
    const common_options *common = &plan->session.common;
    const char *agents = setting_of(common, "agents");
    const int asked = common->backend.threads, cores = throng_get_cpu().threads;
    for (int i = 0; i < (asked || cores == 1 ? 1 : 2); ++i) {
        bench_case *job = jobs + i;
        *job = (bench_case){.session = &plan->session,
                            .scenario = "crowd",
                            .agents = "16",
                            .density = "",
                            .backend = common->backend};
        if (!job->backend.name) job->backend.name = "auto";
        job->backend.threads = asked ? asked : i ? cores : 1;
        throng_world *world;
        const throng_status status = build_case(job, true, &world);
        if (status != THRONG_OK) return report_failure(status);
        const throng_world_info info = throng_world_get_info(world);
        job->agents = agents ? agents : "100000";
        char name[128];
        snprintf(name, sizeof name, "recording/every:%d/agents:%.24s/%s/lanes:%d/threads:%d", EVERY,
                 job->agents, info.backend, info.lanes, job->backend.threads);
        throng_world_destroy(world);
        shim_register(name, plan->rounds ? plan->rounds : USUAL_ROUNDS, measure_recording, job,
                      &table);
    }
    return EXIT_SUCCESS;
}
