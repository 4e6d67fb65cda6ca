#include "tests/ranks/outcome.h"

#include <inttypes.h>

typedef struct {
    trial what;
    outcome found[MOST_RANKS];
} job;

/* FNV-1a, in which the order counts. */
static void mix(uint64_t *hash, const void *data, size_t bytes) {
    for (size_t i = 0; i < bytes; ++i)
        *hash = (*hash ^ ((const uint8_t *)data)[i]) * 0x100000001b3U;
}

static void mix_text(uint64_t *hash, const char *text) {
    mix(hash, text, text ? strlen(text) + 1 : 0);
}

static void hear(void *hash, throng_world *world, const throng_event *events, size_t count) {
    for (const throng_event *event = events; event < events + count; ++event) {
        const throng_body bodies[] = {{THRONG_AGENT, event->agent}, event->other};
        const double values[] = {(double)event->number, event->time,       event->type,
                                 (double)event->agent,  event->other.kind, (double)event->other.id,
                                 event->distance};
        throng_pose poses[2];
        if (throng_world_get_poses(world, bodies, 2, poses) != THRONG_OK)
            cr_assert_fail("no poses");
        mix(hash, values, sizeof values);
        mix(hash, poses, sizeof poses);
    }
}

/* In batches that overlap, from the last id down. */
static uint64_t read_agents(throng_world *world) {
    enum { BATCH = 100 };
    uint64_t hash = 1;
    for (size_t end = throng_world_agent_count(world), count; end; end -= (count + 1) / 2) {
        throng_agent_id ids[BATCH];
        throng_agent_def agents[BATCH];
        throng_agent_status statuses[BATCH];
        double values[BATCH];
        count = end < BATCH ? end : BATCH;
        for (size_t i = 0; i < count; ++i) ids[i] = end - 1 - i;
        OK(throng_world_get_agents(world, ids, count, agents));
        OK(throng_world_get_statuses(world, ids, count, statuses));
        mix(&hash, statuses, count * sizeof *statuses);
        for (int channel = 0; throng_world_get_channel_name(world, channel); ++channel) {
            OK(throng_world_get_channel(world, channel, ids, count, values));
            mix(&hash, values, count * sizeof *values);
        }
        for (const throng_agent_def *agent = agents; agent < agents + count; ++agent) {
            const double numbers[] = {agent->radius, agent->neighbor_dist,
                                      agent->equipment.detection_radius};
            mix(&hash, numbers, sizeof numbers);
            mix(&hash, agent->position, sizeof agent->position);
            mix(&hash, agent->goal, sizeof agent->goal);
            mix(&hash, agent->attitude, sizeof agent->attitude);
            const char *const texts[] = {agent->algorithm, agent->label.name, agent->label.color,
                                         agent->equipment.mesh, agent->equipment.motion};
            for (size_t i = 0; i < COUNT(texts); ++i) mix_text(&hash, texts[i]);
        }
    }
    return hash;
}

static void describe(throng_world *world, const outcome *found, FILE *to) {
    const throng_metrics *m = &found->metrics;
    const throng_event_stats *e = &found->events;
    const throng_world_info info = throng_world_get_info(world);
    fprintf(to, "%s: %" PRId64 " steps, %" PRIu64 " agent-steps\n", info.algorithm, info.steps,
            info.agent_steps);
    fprintf(to, "hash %" PRIx64 ", agents %" PRIx64 "\n", m->state_hash, read_agents(world));
    fprintf(to, "trips %zu %zu %a %a %a %a\n", m->arrived, m->stuck, m->makespan, m->flowtime,
            m->extra_time, m->extra_distance);
    fprintf(to, "contacts %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %zu %a %a\n",
            m->collisions, m->obstacle_collisions, m->initial_overlaps,
            m->initial_obstacle_overlaps, m->collided_agents, m->success_rate, m->min_separation);
    fprintf(to, "effort %a %a\nevents", m->energy, m->mean_acceleration);
    for (int type = THRONG_DETECTION; type < THRONG_EVENT_TYPES; ++type)
        fprintf(to, " %" PRIu64, e->counts[type]);
    fprintf(to, "\nmeetings %" PRIu64 " %zu %zu %a %a %a\n", e->unique_collisions,
            e->collided_agents, e->waypoints_achieved, e->waypoint_share, e->min_separation,
            e->max_separation);
    const char *warning;
    for (int i = 0; (warning = throng_world_get_warning(world, i)); ++i)
        fprintf(to, "%s\n", warning);
}

static throng_status run(const trial *what, throng_world *world, int64_t duration, outcome *found) {
    uint64_t heard = 1;
    throng_status status =
        what->hears_events ? throng_world_set_event_callback(world, hear, &heard) : THRONG_OK;
    /* In two calls with a read between, which must not disturb the run. */
    if (status == THRONG_OK) status = throng_world_run(world, what->most_steps / 3, NULL);
    if (status != THRONG_OK) return status;
    const uint64_t early = read_agents(world);
    OK(throng_world_run(world, what->most_steps - what->most_steps / 3, NULL));
    found->metrics = metrics_of(world);
    found->events = throng_world_get_event_stats(world);
    found->split = throng_world_get_split_info(world);
    FILE *text = fmemopen(found->text, sizeof found->text, "w");
    fprintf(text, "duration %" PRId64 ", early %" PRIx64 ", heard %" PRIx64 "\n", duration, early,
            heard);
    describe(world, found, text);
    fclose(text);
    return THRONG_OK;
}

static void take_part(const throng_ranks *ranks, void *context) {
    const trial *what = &((job *)context)->what;
    outcome *found = ((job *)context)->found + ranks->rank;
    throng_scenario *scenario;
    OK(throng_scenario_open(what->source, &scenario));
    for (const char *const *key = what->settings; key && *key; key += 2)
        OK(throng_scenario_set(scenario, key[0], key[1]));
    throng_world *world;
    int64_t duration;
    found->status = throng_scenario_build_split(scenario, what->on ? &what->on->backend : NULL,
                                                ranks, &world, &duration);
    if (found->status == THRONG_OK) found->status = run(what, world, duration, found);
    if (found->status != THRONG_OK)
        snprintf(found->error, sizeof found->error, "%s", throng_last_error());
    throng_world_destroy(world);
    throng_scenario_destroy(scenario);
}

outcome outcome_on(int ranks, trial what) {
    job all = {.what = what};
    on_each_rank(ranks, take_part, &all);
    for (int rank = 1; rank < ranks; ++rank) {
        cr_expect_str_eq(all.found[rank].text, all.found->text);
        cr_expect_str_eq(all.found[rank].error, all.found->error);
    }
    return *all.found;
}

outcome expect_same_on_ranks(trial what) {
    const outcome alone = outcome_on(1, what);
    cr_assert_eq(alone.status, THRONG_OK, "%s", alone.error);
    outcome split = alone;
    for (int ranks = 2; ranks <= 4; ++ranks) {
        split = outcome_on(ranks, what);
        cr_expect(!strcmp(split.text, alone.text), "%s on %d ranks: %s\n%s\nand alone:\n%s",
                  what.source, ranks, split.error, split.text, alone.text);
        cr_expect_eq(split.split.ranks, ranks);
    }
    return split;
}
