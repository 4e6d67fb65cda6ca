#include "bench/harness/measure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/harness/peer.h"

/* A run this long averages out its own noise. */
#define LONG_RUN_SECONDS 3.0

/* What a round yields. Each counter is the median over the rounds. */
enum {
    SECONDS,
    METRICS_COST,
    PEER_SECONDS,
    PEER_RATIO,
    TRAVEL_RATIO,
    FIRST_SHARE,
    FIGURE_COUNT = FIRST_SHARE + THRONG_MAX_STAGES
};

typedef struct {
    double figures[FIGURE_COUNT][MOST_ROUNDS];
    int rounds;
    throng_world_info info; /* only its numbers and stage names outlive the world */
    char label[256];
    bool has_peer;
} results;

throng_status build_case(const bench_case *job, bool metrics, throng_world **world) {
    *world = NULL;
    throng_scenario *scenario;
    throng_status status = open_scenario(job->scenario, &job->session->common, &scenario);
    const setting settings[] = {{"agents", job->agents},
                                {"density", job->density},
                                {"metrics", metrics ? "true" : "false"}};
    for (size_t i = 0; i < sizeof settings / sizeof settings[0] && status == THRONG_OK; ++i)
        if (*settings[i].value)
            status = throng_scenario_set(scenario, settings[i].key, settings[i].value);
    /* The peer has no symmetry breaking, and both sides must walk the same way. */
    if (status == THRONG_OK && !setting_of(&job->session->common, "symmetry_breaking"))
        status = throng_scenario_set(scenario, "symmetry_breaking", "false");
    if (status == THRONG_OK) status = throng_scenario_build(scenario, &job->backend, world, NULL);
    throng_scenario_destroy(scenario);
    return status;
}

/* Leaves in `timed` the info of the world, with the times of the timed steps alone. */
static throng_status time_steps(throng_world *world, int steps, throng_world_info *timed) {
    throng_status status = throng_world_step_many(world, WARM_UP_STEPS);
    const throng_world_info before = throng_world_get_info(world);
    if (status == THRONG_OK) status = throng_world_step_many(world, steps);
    *timed = throng_world_get_info(world);
    timed->agent_steps -= before.agent_steps;
    timed->step_seconds -= before.step_seconds;
    for (int i = 0; i < timed->stage_count; ++i)
        timed->stages[i].seconds -= before.stages[i].seconds;
    return status;
}

static double mean_travel(throng_world *world, const throng_agent_def *starts) {
    const size_t count = throng_world_agent_count(world);
    double travel = 0;
    for (throng_agent_id id = 0; id < count; ++id) {
        double now[2];
        if (throng_world_get_state(world, &id, 1, now, NULL) != THRONG_OK) return NAN;
        travel += hypot(now[0] - starts[id].position[0], now[1] - starts[id].position[1]);
    }
    return travel / (double)count;
}

static bool compare_with_peer(const bench_case *job, throng_world *world,
                              const throng_agent_def *starts, results *all) {
    bench_session *session = job->session;
    peer_result peer = session->long_run;
    const workload_header header = {.threads = job->peer_threads,
                                    .warm_up_steps = WARM_UP_STEPS,
                                    .timed_steps = session->timed_steps};
    const bool reuse = session->long_run_workload == job->workload && all->rounds == 0;
    if (!reuse && !run_peer(session->peer_driver, world, starts, header, &peer)) return false;
    if (peer.seconds > LONG_RUN_SECONDS) {
        session->long_run_workload = job->workload;
        session->long_run = peer;
    }
    all->has_peer = peer.threads >= job->peer_threads;
    if (!all->has_peer)
        snprintf(all->label, sizeof all->label, "no ratio: RVO2 was built without OpenMP");
    all->figures[PEER_SECONDS][all->rounds] = peer.seconds;
    all->figures[PEER_RATIO][all->rounds] = peer.seconds / all->figures[SECONDS][all->rounds];
    all->figures[TRAVEL_RATIO][all->rounds] =
        peer.travel > 0 ? mean_travel(world, starts) / peer.travel : 1;
    return true;
}

static const char *failure(const bench_case *job, throng_status status) {
    if (status == THRONG_OK) return NULL;
    job->session->exit_status = exit_status_of(status);
    return throng_last_error();
}

/* These two return the cause of a failure, or NULL. */

static const char *run_bare(const bench_case *job, throng_world *world, results *all) {
    const size_t count = throng_world_agent_count(world);
    const bool with_peer =
        job->session->peer_driver && !strcmp(throng_world_get_info(world).algorithm, "orca");
    throng_agent_def *starts = with_peer ? calloc(count, sizeof *starts) : NULL;
    throng_status status =
        with_peer ? throng_world_get_agents(world, NULL, count, starts) : THRONG_OK;
    if (status == THRONG_OK) status = time_steps(world, job->session->timed_steps, &all->info);
    all->figures[SECONDS][all->rounds] = all->info.step_seconds;

    const char *cause = failure(job, status);
    if (!cause && starts && !compare_with_peer(job, world, starts, all)) {
        job->session->exit_status = EXIT_BROKE_DOWN;
        cause = "the RVO2 driver failed";
    }
    free(starts);
    return cause;
}

static const char *run_round(const bench_case *job, results *all) {
    throng_world *world;
    throng_world_info timed = {0};
    throng_status status = build_case(job, true, &world);
    if (status == THRONG_OK) status = time_steps(world, job->session->timed_steps, &timed);
    throng_world_destroy(world);
    if (status == THRONG_OK) status = build_case(job, false, &world);
    if (status != THRONG_OK) return failure(job, status);

    const char *cause = run_bare(job, world, all);
    throng_world_destroy(world);
    all->figures[METRICS_COST][all->rounds] = timed.step_seconds / all->info.step_seconds - 1;
    for (int i = 0; i < timed.stage_count; ++i)
        all->figures[FIRST_SHARE + i][all->rounds] = timed.stages[i].seconds / timed.step_seconds;
    return cause;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(results *all, int figure) {
    double *values = all->figures[figure];
    qsort(values, (size_t)all->rounds, sizeof *values, compare_doubles);
    return (values[(all->rounds - 1) / 2] + values[all->rounds / 2]) / 2;
}

const shim_column table_columns[TABLE_COLUMNS] = {
    {"agent_steps_per_second", "M/s", 1e-6, 2},
    {"ns", "ns", 1, 1},
    {"metrics_cost%", "+metrics%", 1, 0},
    {"sort%", "sort%", 1, 0},
    {"avoid%", "avoid%", 1, 0},
    {"metrics%", "metrics%", 1, 0},
    {"rvo2_ns", "RVO2 ns", 1, 0},
    {"rvo2_ratio", "ratio", 1, 1},
    {"travel_ratio", "travel", 1, 3},
};

static void report(shim_state *state, results *all) {
    const double agent_steps = (double)all->info.agent_steps;
    shim_set_counter(state, "agent_steps_per_second", agent_steps / median(all, SECONDS));
    shim_set_counter(state, "ns", 1e9 * median(all, SECONDS) / agent_steps);
    shim_set_counter(state, "metrics_cost%", 100 * median(all, METRICS_COST));
    for (int i = 0; i < all->info.stage_count; ++i) {
        char name[64];
        snprintf(name, sizeof name, "%s%%", all->info.stages[i].name);
        shim_set_counter(state, name, 100 * median(all, FIRST_SHARE + i));
    }
    shim_set_label(state, all->label);
    if (!all->has_peer) return;
    shim_set_counter(state, "rvo2_ns", 1e9 * median(all, PEER_SECONDS) / agent_steps);
    shim_set_counter(state, "rvo2_ratio", median(all, PEER_RATIO));
    shim_set_counter(state, "travel_ratio", median(all, TRAVEL_RATIO));
}

void measure_case(shim_state *state, void *context) {
    results all = {0};
    while (shim_keep_running(state)) {
        const char *cause = run_round(context, &all);
        if (cause) {
            shim_fail(state, cause);
            return;
        }
        shim_set_seconds(state, all.figures[SECONDS][all.rounds++]);
    }
    report(state, &all);
}
