#include "bench/command/summary.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static const struct {
    const char *key, *text;
} endings[] = {{"steps", "as asked"},
               {"arrived", "until all had arrived"},
               {"stuck", "until the rest were stuck"},
               {"duration", "the whole duration"},
               {"interrupted", "until interrupted"},
               {"broke_down", "until it broke down"}};

const char *ending_key(ending how) { return endings[how].key; }

void free_summary(run_summary *run) {
    json_decref(run->warnings);
    json_decref(run->channels);
    json_decref(run->objects);
}

double throughput_of(const throng_world_info *info) {
    return info->agent_steps ? (double)info->agent_steps / info->step_seconds : NAN;
}

workers_text describe_workers(const throng_world_info *info) {
    workers_text workers = {""};
    if (info->threads)
        snprintf(workers.text, sizeof workers.text, ", %d lane%s, %d thread%s", info->lanes,
                 info->lanes == 1 ? "" : "s", info->threads, info->threads == 1 ? "" : "s");
    return workers;
}

/* One fault has other agents and amounts under another seed. */
static bool differ_only_in_numbers(const char *a, const char *b) {
    for (;; ++a, ++b) {
        while (isdigit((unsigned char)*a) || *a == '.') ++a;
        while (isdigit((unsigned char)*b) || *b == '.') ++b;
        if (*a != *b || !*a) return *a == *b;
    }
}

void note_warning(json_t *warnings, const char *text) {
    for (size_t i = 0; i < json_array_size(warnings); ++i)
        if (differ_only_in_numbers(text, json_string_value(json_array_get(warnings, i)))) return;
    json_array_append_new(warnings, json_string(text));
}

void print_warnings(const json_t *warnings, size_t first) {
    for (size_t i = first; i < json_array_size(warnings); ++i)
        complain(0, "warning: %s", json_string_value(json_array_get(warnings, i)));
}

static void print_value(const char *before, double value, const char *unit) {
    if (isnan(value))
        printf("%sn/a", before);
    else
        printf("%s%.*g%s", before, fabs(value) < 1e4 ? 4 : 7, value, unit);
}

static void print_set_up(const run_summary *run) {
    const throng_world_info *info = &run->info;
    printf("%s: %zu agents in %dD, %s, seed %" PRIu64 "\n", run->scenario, run->agents,
           info->dimensions, info->algorithm, info->seed);
    printf("  back end    %s on %s%s", info->backend, info->device, describe_workers(info).text);
    printf("\n  simulated   %" PRId64 " steps (%g s), %s\n", info->steps,
           (double)info->steps * info->time_step, endings[run->ended].text);
    if (!info->agent_steps) return;

    printf("  speed       %.3g million agent-steps/s, in %.3g s", throughput_of(info) * 1e-6,
           info->step_seconds);
    for (int i = 0; i < info->stage_count; ++i)
        printf("%s%s %.0f%%", i ? ", " : " (", info->stages[i].name,
               100 * info->stages[i].seconds / info->step_seconds);
    puts(")");
    if (run->split.ranks > 1)
        printf("  ranks       %d; %.3g s in communication (%.0f%%), load imbalance %.0f%%\n",
               run->split.ranks, run->split.communication_seconds,
               100 * run->split.communication_seconds / info->step_seconds,
               100 * run->split.imbalance);
}

static void print_measurements(const throng_metrics *m) {
    printf("  contacts    %" PRIu64 " between agents, %" PRIu64 " with obstacles", m->collisions,
           m->obstacle_collisions);
    const uint64_t initial = m->initial_overlaps + m->initial_obstacle_overlaps;
    if (initial) printf(", %" PRIu64 " from the start", initial);
    printf("; %zu agents involved\n", m->collided_agents);
    print_value("  separation  least ", m->min_separation, " m");
    print_value("\n  effort      energy ", m->energy, " J/kg");
    print_value(", mean acceleration ", m->mean_acceleration, " m/s^2");
    putchar('\n');
}

void print_summary(const run_summary *run) {
    const throng_metrics *m = &run->metrics;
    print_set_up(run);
    if (run->progress.with_goal) {
        printf("  arrived     %zu of %zu, %zu stuck", m->arrived, run->progress.with_goal,
               m->stuck);
        if (m->measured) printf("; %.1f%% arrived without any contact", 100 * m->success_rate);
        print_value("\n  trips       makespan ", m->makespan, " s");
        print_value(", mean extra time ", m->extra_time, " s");
        print_value(", mean extra distance ", m->extra_distance, " m");
        putchar('\n');
    }
    if (m->measured) print_measurements(m);
    print_extras(run);
    printf("  state hash  %016" PRIx64 "\n", m->state_hash);
}

json_t *real_or_null(double value) { return isfinite(value) ? json_real(value) : json_null(); }

json_t *count_or_null(bool exists, uint64_t count) {
    return exists ? json_integer((json_int_t)count) : json_null();
}

/* A path need not be UTF-8. */
json_t *text_or_null(const char *text) {
    json_t *string = json_string(text);
    return string ? string : json_null();
}

static json_t *exchange_json(const throng_split_info *split) {
    if (split->ranks < 2) return json_null();
    return json_pack("{sI sI sI sI si sI}", "bytes", (json_int_t)split->bytes, "messages",
                     (json_int_t)split->messages, "ghost_steps", (json_int_t)split->ghost_steps,
                     "handovers", (json_int_t)split->handovers, "rebalances", split->rebalances,
                     "most_agent_bytes", (json_int_t)split->most_bytes);
}

json_t *summary_json(const run_summary *run) {
    const throng_world_info *info = &run->info;
    const throng_metrics *m = &run->metrics;
    const bool has_state = run->ended != ENDED_BROKE_DOWN;
    json_t *stages = json_object();
    for (int i = 0; i < info->stage_count; ++i)
        json_object_set_new(stages, info->stages[i].name, json_real(info->stages[i].seconds));

    const struct {
        const char *key;
        json_t *value;
    } fields[] = {
        {"scenario", text_or_null(run->scenario)},
        {"agents", count_or_null(true, run->agents)},
        {"dimensions", json_integer(info->dimensions)},
        {"steps", json_integer(info->steps)},
        {"dt", json_real(info->time_step)},
        {"ended", json_string(endings[run->ended].key)},
        {"algorithm", json_string(info->algorithm)},
        {"seed", count_or_null(true, info->seed)},
        {"backend", json_string(info->backend)},
        {"threads", count_or_null(info->threads > 0, (uint64_t)info->threads)},
        {"ranks", json_integer(run->split.ranks)},
        {"lanes", json_integer(info->lanes)},
        {"device", text_or_null(info->device)},
        {"exact", json_boolean(info->exact)},
        {"version", json_string(throng_version())},
        {"compiler", json_string(throng_compiler())},
        {"step_seconds", json_real(info->step_seconds)},
        {"agent_steps_per_second", real_or_null(throughput_of(info))},
        {"stage_seconds", stages},
        {"communication_seconds", json_real(run->split.communication_seconds)},
        {"load_imbalance", json_real(run->split.imbalance)},
        {"exchange", exchange_json(&run->split)},
        {"agent_bytes", count_or_null(true, info->bytes)},
        {"state_hash", has_state ? json_sprintf("%016" PRIx64, m->state_hash) : json_null()},
        {"arrived", count_or_null(has_state, m->arrived)},
        {"stuck", count_or_null(has_state, m->stuck)},
        {"success_rate", real_or_null(m->success_rate)},
        {"collisions", count_or_null(m->measured, m->collisions)},
        {"obstacle_collisions", count_or_null(m->measured, m->obstacle_collisions)},
        {"initial_overlaps", count_or_null(m->measured, m->initial_overlaps)},
        {"initial_obstacle_overlaps", count_or_null(m->measured, m->initial_obstacle_overlaps)},
        {"collided_agents", count_or_null(m->measured, m->collided_agents)},
        {"max_penetration", real_or_null(m->max_penetration)},
        {"min_separation", real_or_null(m->min_separation)},
        {"makespan", real_or_null(m->makespan)},
        {"flowtime", real_or_null(m->flowtime)},
        {"extra_time", real_or_null(m->extra_time)},
        {"extra_distance", real_or_null(m->extra_distance)},
        {"energy", real_or_null(m->energy)},
        {"mean_acceleration", real_or_null(m->mean_acceleration)},
        {"event_stats", has_state ? event_stats_json(&run->events) : json_null()},
        {"channels", run->channels ? json_incref(run->channels) : json_object()},
        {"objects", run->objects ? json_incref(run->objects) : json_array()},
        {"warnings", json_incref(run->warnings)},
    };
    json_t *object = json_object();
    for (size_t i = 0; i < sizeof fields / sizeof fields[0]; ++i)
        json_object_set_new(object, fields[i].key, fields[i].value);
    return object;
}
