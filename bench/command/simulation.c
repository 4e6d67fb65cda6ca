#include "bench/command/simulation.h"

#include <math.h>
#include <string.h>

#include "bench/command/progress.h"
#include "bench/ranks/ranks.h"

/* About how long the library runs before the watcher and Ctrl-C get their turn. */
#define SLICE_SECONDS 0.1

/* Those that the list does not have. */
static void add_warnings(throng_world *world, json_t *list) {
    const char *warning;
    for (int i = 0; (warning = throng_world_get_warning(world, i)); ++i) {
        size_t same = 0;
        while (same < json_array_size(list) &&
               strcmp(json_string_value(json_array_get(list, same)), warning) != 0)
            ++same;
        if (same == json_array_size(list)) json_array_append_new(list, json_string(warning));
    }
}

run_summary begin_run(const char *scenario, throng_world *world) {
    run_summary run = {.scenario = scenario,
                       .ended = ENDED_BROKE_DOWN,
                       .agents = throng_world_agent_count(world),
                       .info = throng_world_get_info(world),
                       .split = throng_world_get_split_info(world),
                       .events = throng_world_get_event_stats(world),
                       .warnings = json_array()};
    throng_metrics *m = &run.metrics;
    m->makespan = m->flowtime = m->success_rate = m->max_penetration = m->min_separation = NAN;
    m->extra_time = m->extra_distance = m->energy = m->mean_acceleration = NAN;
    add_warnings(world, run.warnings);
    return run;
}

static throng_status advance(throng_world *world, int64_t steps, bool exactly,
                             throng_progress *progress) {
    if (!exactly) return throng_world_run(world, steps, progress);
    const throng_status status = throng_world_step_many(world, steps);
    return status == THRONG_OK ? throng_world_get_progress(world, progress) : status;
}

static ending ending_of(const throng_progress *progress, bool exactly, bool at_limit) {
    if (!exactly && progress->settled) return progress->under_way ? ENDED_STUCK : ENDED_ARRIVED;
    if (!at_limit) return ENDED_INTERRUPTED;
    return exactly ? ENDED_STEPS : ENDED_DURATION;
}

/* Ranks must stop on one step, whichever of them has had the signal. */
static bool is_stopped(const run_summary *run) {
    return run->split.ranks > 1 ? any_in_swarm_team(interrupted()) : interrupted();
}

throng_status simulate(throng_world *world, run_plan plan, run_summary *run) {
    const bool exactly = plan.steps >= 0;
    const int64_t limit = exactly ? plan.steps : plan.duration;
    const throng_progress *progress = &run->progress;
    throng_status status;
    int64_t slice = 1;
    do {
        const double before = run->info.step_seconds;
        int64_t left = limit - run->info.steps;
        if (plan.after_step && plan.stride - run->info.steps % plan.stride < left)
            left = plan.stride - run->info.steps % plan.stride;
        status = advance(world, slice < left ? slice : left, exactly, &run->progress);
        const int64_t taken = run->info.steps;
        run->info = throng_world_get_info(world);
        run->split = throng_world_get_split_info(world);
        if (status == THRONG_OK && plan.after_step && run->info.steps > taken)
            status = plan.after_step(plan.log, world);
        if (run->info.step_seconds - before < SLICE_SECONDS / 2 && slice < left) slice *= 2;
        if (run->info.step_seconds - before > SLICE_SECONDS * 2) slice = (slice + 1) / 2;

        double done = limit ? (double)run->info.steps / (double)limit : 1;
        if (!exactly && progress->with_goal)
            done = fmax(done, 1 - (double)progress->under_way / (double)progress->with_goal);
        plan.watch(plan.context, done, run);
    } while (status == THRONG_OK && run->info.steps < limit && (exactly || !progress->settled) &&
             !is_stopped(run));

    if (status == THRONG_OK) status = throng_world_get_metrics(world, &run->metrics);
    if (status == THRONG_OK) status = describe_extras(world, run);
    /* Only now is it known which links a formation does not see. */
    if (status == THRONG_OK && throng_world_get_channel_name(world, 0))
        add_warnings(world, run->warnings);
    if (status == THRONG_OK) run->ended = ending_of(progress, exactly, run->info.steps == limit);
    return status;
}
