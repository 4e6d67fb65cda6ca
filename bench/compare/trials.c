#include "bench/compare/trials.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/command/progress.h"
#include "bench/command/simulation.h"
#include "bench/compare/side_by_side.h"

typedef struct {
    trial_set *set;
    int count, next, ended;
    double done; /* in runs, with the parts of those under way */
    bool broke_down;
} trial_queue;

typedef struct {
    trial_queue *queue;
    double done;
} trial_watch;

throng_status build_trial(trial_set *set, int algorithm, int seed, throng_world **world,
                          int64_t *duration) {
    *world = NULL;
    char number[24];
    snprintf(number, sizeof number, "%" PRIu64, set->first.info.seed + (uint64_t)seed);
    const throng_scenario *own = set->row_scenarios[algorithm];
    throng_scenario *scenario;
    /* A copy is cheap, and lets runs that go side by side be built so too. */
    throng_status status = throng_scenario_copy(own ? own : set->scenario, &scenario);
    if (status == THRONG_OK) status = throng_scenario_set(scenario, "seed", number);
    if (status == THRONG_OK && !own)
        status = throng_scenario_set(scenario, "algorithm", set->algorithms.names[algorithm]);
    if (status == THRONG_OK)
        status = throng_scenario_build(scenario, &set->options.common.backend, world, duration);
    throng_scenario_destroy(scenario);
    return status;
}

/* A NULL `run` is one that has ended. */
static void watch_trial(void *context, double done, const run_summary *run) {
    trial_watch *watch = context;
    trial_queue *queue = watch->queue;
#pragma omp critical(terminal)
    {
        queue->done += done - watch->done;
        queue->ended += !run;
        show_progress(queue->done / queue->count, "%d of %d runs", queue->ended, queue->count);
    }
    watch->done = done;
}

static void report_breakdown(trial_queue *queue, const char *algorithm, const trial *failed) {
    json_object_set_new(failed->json, "error", text_or_null(throng_last_error()));
#pragma omp critical(terminal)
    {
        erase_progress();
        complain(0, "%s broke down with seed %" PRIu64 ": %s", algorithm, failed->run.info.seed,
                 throng_last_error());
        queue->broke_down = true;
    }
}

static void run_trial(trial_queue *queue, int index) {
    trial_set *set = queue->set;
    const int algorithm = index % set->algorithms.count, seed = index / set->algorithms.count;
    trial_watch watch = {queue, 0};
    run_plan plan = {.steps = set->options.steps, .watch = watch_trial, .context = &watch};
    throng_world *world;
    throng_status status = build_trial(set, algorithm, seed, &world, &plan.duration);

    trial *result = set->trials + index;
    run_summary *run = &result->run;
    result->started = true;
    if (status == THRONG_OK) {
        *run = begin_run(set->options.scenario, world);
        status = simulate(world, plan, run);
    } else {
        *run = set->first;
        run->info.algorithm = set->algorithms.names[algorithm];
        run->info.seed += (uint64_t)seed;
        run->warnings = json_array();
    }
    if (set->options.common.json) result->json = summary_json(run);
    if (status != THRONG_OK) report_breakdown(queue, set->algorithms.names[algorithm], result);
    free_summary(run);
    throng_world_destroy(world);
    watch_trial(&watch, 1, NULL);
}

/* Algorithms take turns, so that a busy spell of the machine slows all of them alike. */
static void work_through(void *context) {
    trial_queue *queue = context;
    while (!interrupted()) {
        int index;
#pragma omp atomic capture
        index = queue->next++;
        if (index >= queue->count) return;
        run_trial(queue, index);
    }
}

/* Every run gets the same threads, or throughput could not be compared. */
static void share_threads(trial_set *set, int runs) {
    throng_backend_def *backend = &set->options.common.backend;
    const int threads = backend->threads ? backend->threads : throng_get_cpu().threads;
    const bool large = is_large(set->first.agents, threads);
    const int fitting = count_side_by_side(threads, (size_t)runs, set->process_bytes);
    /* Runs on one OpenCL device would wait for each other. */
    set->side_by_side = large || !strcmp(set->backend, "opencl") ? 1 : fitting;
    if (set->side_by_side > 1) backend->threads = 1;
    if (large) backend->threads = threads;
    if (set->first.info.threads && backend->threads) set->first.info.threads = backend->threads;
}

int run_trials(trial_set *set) {
    trial_queue queue = {.set = set, .count = set->algorithms.count * set->seeds};
    set->trials = calloc((size_t)queue.count, sizeof *set->trials);
    if (!set->trials) return complain(EXIT_BROKE_DOWN, "out of memory");
    share_threads(set, queue.count);
    work_side_by_side(set->side_by_side, work_through, &queue);
    erase_progress();
    return queue.broke_down ? EXIT_BROKE_DOWN : EXIT_SUCCESS;
}

void free_trials(trial_set *set) {
    for (int i = 0; set->trials && i < set->algorithms.count * set->seeds; ++i)
        json_decref(set->trials[i].json);
    free(set->trials);
    json_decref(set->warnings);
    json_decref(set->first.warnings);
    json_decref(set->study);
    json_decref(set->kernels);
    for (int i = 0; i < MOST_ALGORITHMS; ++i) throng_scenario_destroy(set->row_scenarios[i]);
    throng_scenario_destroy(set->scenario);
}
