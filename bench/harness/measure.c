#include "bench/harness/measure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/harness/peer.h"
#include "bench/statistics/statistics.h"

/* A peer's run this long averages out its own noise. It serves the first round of the next back
 * ends, or if very long all rounds. */
#define LONG_RUN_SECONDS 3.0
#define VERY_LONG_RUN_SECONDS 8.0

/* If one side's agents got this many times as far as the other's, the work was not the same. */
#define MOST_TRAVEL_RATIO 1.25

/* What a round yields. Each counter is the median over the rounds. */
enum {
    SECONDS,
    METRICS_COST,
    ORCA_COST,
    PEER_SECONDS,
    PEER_RATIO,
    TRAVEL_RATIO,
    FIRST_SHARE,
    FIGURE_COUNT = FIRST_SHARE + THRONG_MAX_STAGES
};

typedef struct {
    double figures[FIGURE_COUNT][MOST_ROUNDS];
    int rounds;
    size_t events;
    throng_world_info info; /* only its numbers and stage names outlive the world */
    const peer *rival;      /* or NULL */
    const char *objection;  /* why there is no ratio to it */
} results;

throng_status build_case(const bench_case *job, bool metrics, throng_world **world) {
    *world = NULL;
    throng_scenario *scenario;
    throng_status status = open_scenario(job->scenario, &job->session->common, &scenario);
    const common_options *common = &job->session->common;
    /* The peers neither break symmetry nor route, and both sides must walk the same way. */
    const setting settings[] = {
        {"agents", job->agents},
        {"density", job->density},
        {"algorithm", job->algorithm ? job->algorithm : ""},
        {"dimensions", job->dimensions == 3 ? "3" : ""},
        {"metrics", metrics ? "true" : "false"},
        {"symmetry_breaking", setting_of(common, "symmetry_breaking") ? "" : "false"},
        {"routing", setting_of(common, "routing") ? "" : "false"}};
    for (size_t i = 0; i < sizeof settings / sizeof settings[0] && status == THRONG_OK; ++i)
        if (*settings[i].value)
            status = throng_scenario_set(scenario, settings[i].key, settings[i].value);
    const size_t extras = job->extras ? sizeof job->extras->settings / sizeof(setting) : 0;
    for (size_t i = 0; i < extras && job->extras->settings[i].key && status == THRONG_OK; ++i)
        status = throng_scenario_set(scenario, job->extras->settings[i].key,
                                     job->extras->settings[i].value);
    if (status == THRONG_OK) status = throng_scenario_build(scenario, &job->backend, world, NULL);
    throng_scenario_destroy(scenario);
    return status;
}

static void count_events(void *context, throng_world *, const throng_event *, size_t count) {
    *(size_t *)context += count;
}

/* Leaves in `timed` the info of the world, with the times of the timed steps alone. Events, if it
 * has them, go to a callback that counts them. */
static throng_status time_steps(throng_world *world, int steps, throng_world_info *timed,
                                size_t *events) {
    throng_status status = throng_world_get_event_stats(world).watched
                               ? throng_world_set_event_callback(world, count_events, events)
                               : THRONG_OK;
    if (status == THRONG_OK) status = throng_world_step_many(world, WARM_UP_STEPS);
    const throng_world_info before = throng_world_get_info(world);
    *events = 0;
    if (status == THRONG_OK) status = throng_world_step_many(world, steps);
    *timed = throng_world_get_info(world);
    timed->agent_steps -= before.agent_steps;
    timed->step_seconds -= before.step_seconds;
    for (int i = 0; i < timed->stage_count; ++i)
        timed->stages[i].seconds -= before.stages[i].seconds;
    return status;
}

static throng_status time_case(const bench_case *job, bool metrics, throng_world_info *timed,
                               bool *is_orca) {
    throng_world *world;
    size_t events = 0;
    throng_status status = build_case(job, metrics, &world);
    if (status == THRONG_OK) status = time_steps(world, job->session->timed_steps, timed, &events);
    *is_orca =
        status == THRONG_OK && !job->extras && !strcmp(timed->algorithm, REFERENCE_ALGORITHM);
    throng_world_destroy(world);
    return status;
}

static double mean_travel(throng_world *world, const throng_agent_def *starts) {
    const size_t count = throng_world_agent_count(world);
    double travel = 0;
    for (throng_agent_id id = 0; id < count; ++id) {
        double now[3] = {0};
        if (throng_world_get_state(world, &id, 1, now, NULL) != THRONG_OK) return NAN;
        const double *start = starts[id].position;
        travel += hypot(hypot(now[0] - start[0], now[1] - start[1]), now[2] - start[2]);
    }
    return travel / (double)count;
}

static bool compare_with_peer(const bench_case *job, throng_world *world,
                              const throng_agent_def *starts, results *all) {
    bench_session *session = job->session;
    peer_result theirs = session->long_run;
    const workload_header header = {.threads = job->peer_threads,
                                    .warm_up_steps = WARM_UP_STEPS,
                                    .timed_steps = session->timed_steps};
    const bool reuse = session->long_run_workload == job->workload &&
                       (all->rounds == 0 || theirs.seconds > VERY_LONG_RUN_SECONDS);
    if (!reuse && !run_peer(all->rival, world, starts, header, &theirs)) return false;
    if (theirs.seconds > LONG_RUN_SECONDS) {
        session->long_run_workload = job->workload;
        session->long_run = theirs;
    }
    if (all->rival->has_threads && theirs.threads < job->peer_threads)
        all->objection = "was built without OpenMP";
    const double travel = mean_travel(world, starts);
    all->figures[PEER_SECONDS][all->rounds] = theirs.seconds;
    all->figures[PEER_RATIO][all->rounds] = theirs.seconds / all->figures[SECONDS][all->rounds];
    /* Two swarms at rest did the same work. */
    all->figures[TRAVEL_RATIO][all->rounds] = fmax(travel, 1e-3) / fmax(theirs.travel, 1e-3);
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
    all->rival = job->session->with_peers && !job->extras ? peer_for(world) : NULL;
    throng_agent_def *starts = all->rival ? calloc(count, sizeof *starts) : NULL;
    throng_status status =
        all->rival ? throng_world_get_agents(world, NULL, count, starts) : THRONG_OK;
    if (status == THRONG_OK)
        status = time_steps(world, job->session->timed_steps, &all->info, &all->events);
    all->figures[SECONDS][all->rounds] = all->info.step_seconds;

    const char *cause = failure(job, status);
    if (!cause && starts && !all->objection)
        all->objection = objection_of(all->rival, world, starts);
    if (!cause && starts && !all->objection && !compare_with_peer(job, world, starts, all)) {
        job->session->exit_status = EXIT_BROKE_DOWN;
        cause = "the peer's driver failed";
    }
    free(starts);
    return cause;
}

static const char *run_round(const bench_case *job, results *all) {
    throng_world_info timed = {0}, reference = {0};
    bool is_orca = false, reference_is_orca = false;
    bench_case under_orca = *job;
    under_orca.algorithm = REFERENCE_ALGORITHM;
    under_orca.extras = NULL;
    throng_status status = time_case(job, true, &timed, &is_orca);
    if (status == THRONG_OK && !is_orca)
        status = time_case(&under_orca, false, &reference, &reference_is_orca);
    throng_world *world = NULL;
    if (status == THRONG_OK) status = build_case(job, false, &world);
    if (status != THRONG_OK) return failure(job, status);

    const char *cause = run_bare(job, world, all);
    throng_world_destroy(world);
    const double seconds = all->info.step_seconds;
    all->figures[METRICS_COST][all->rounds] = timed.step_seconds / seconds - 1;
    /* Agents that name their own algorithm keep it, and then there is no ORCA to compare with. */
    all->figures[ORCA_COST][all->rounds] = is_orca             ? 1
                                           : reference_is_orca ? seconds / reference.step_seconds
                                                               : 0;
    for (int i = 0; i < timed.stage_count; ++i)
        all->figures[FIRST_SHARE + i][all->rounds] = timed.stages[i].seconds / timed.step_seconds;
    return cause;
}

static double median(results *all, int figure) {
    return median_of(all->figures[figure], all->rounds);
}

void choose_columns(bench_session *session) {
    const char *routing = setting_of(&session->common, "routing");
    const struct {
        shim_column column;
        bool shown;
    } all[MOST_COLUMNS] = {
        {{"agent_steps_per_second", "M/s", 1e-6, 2}, true},
        {{"ns", "ns", 1, 1}, true},
        {{"orca_cost", "x orca", 1, 2}, true},
        {{"metrics_cost%", "+metrics%", 1, 0}, true},
        {{"sort%", "sort%", 1, 0}, true},
        {{"route%", "route%", 1, 0}, routing && strcmp(routing, "false") != 0},
        {{"avoid%", "avoid%", 1, 0}, true},
        {{"metrics%", "metrics%", 1, 0}, true},
        {{"motion%", "motion%", 1, 0}, session->realism},
        {{"events%", "events%", 1, 0}, session->realism},
        {{"events_per_agent_step", "events", 1, 2}, session->realism},
        {{"peer_ns", "peer ns", 1, 0}, session->with_peers},
        {{"peer_ratio", "ratio", 1, 1}, session->with_peers},
        {{"travel_ratio", "travel", 1, 3}, session->with_peers},
    };
    session->table = (shim_table){session->columns, 0};
    for (size_t i = 0; i < MOST_COLUMNS; ++i) {
        if (all[i].shown) session->columns[session->table.count++] = all[i].column;
        if (session->csv) shim_require_counter(all[i].column.counter);
    }
    for (int i = 0; session->csv && i < 2 * PEER_COUNT; ++i) {
        char name[64];
        snprintf(name, sizeof name, "%s_%s", peers[i / 2].key, i % 2 ? "ratio" : "ns");
        shim_require_counter(name);
    }
}

void set_counter(shim_state *state, const char *stem, const char *ending, double value) {
    char name[64];
    snprintf(name, sizeof name, "%s%s", stem, ending);
    shim_set_counter(state, name, value);
}

static void set_peer_counters(shim_state *state, const char *stem, double ns, double ratio) {
    set_counter(state, stem, "_ns", ns);
    set_counter(state, stem, "_ratio", ratio);
}

static void report_peer(shim_state *state, results *all) {
    if (!all->objection) {
        const double travel = median(all, TRAVEL_RATIO);
        shim_set_counter(state, "travel_ratio", travel);
        if (!(fmax(travel, 1 / travel) <= MOST_TRAVEL_RATIO)) all->objection = "did other work";
    }
    char label[128];
    snprintf(label, sizeof label, "no ratio: %s %s", all->rival->name,
             all->objection ? all->objection : "");
    shim_set_label(state, all->objection ? label : all->rival->name);
    if (all->objection) return;
    const double ns = 1e9 * median(all, PEER_SECONDS) / (double)all->info.agent_steps;
    set_peer_counters(state, "peer", ns, median(all, PEER_RATIO));
    set_peer_counters(state, all->rival->key, ns, median(all, PEER_RATIO));
}

static void report(shim_state *state, results *all) {
    const double agent_steps = (double)all->info.agent_steps;
    shim_set_counter(state, "agent_steps_per_second", agent_steps / median(all, SECONDS));
    shim_set_counter(state, "ns", 1e9 * median(all, SECONDS) / agent_steps);
    shim_set_counter(state, "metrics_cost%", 100 * median(all, METRICS_COST));
    if (median(all, ORCA_COST) > 0) shim_set_counter(state, "orca_cost", median(all, ORCA_COST));
    for (int i = 0; i < all->info.stage_count; ++i) {
        const double share = median(all, FIRST_SHARE + i);
        if (share > 0) set_counter(state, all->info.stages[i].name, "%", 100 * share);
    }
    if (all->events)
        shim_set_counter(state, "events_per_agent_step", (double)all->events / agent_steps);
    if (all->rival) report_peer(state, all);
}

void measure_case(shim_state *state, void *context) {
    const bench_case *job = context;
    results all = {0};
    while (shim_keep_running(state)) {
        const char *cause = run_round(job, &all);
        if (cause) {
            shim_fail(state, cause);
            return;
        }
        shim_set_seconds(state, all.figures[SECONDS][all.rounds++]);
    }
    report(state, &all);
}
