#include "bench/command/logs.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bench/command/id_batches.h"
#include "bench/command/summary.h"
#include "bench/output/cells.h"
#include "bench/ranks/ranks.h"

static void write_pose(FILE *file, const throng_pose *pose) {
    for (int axis = 0; axis < 3; ++axis) fprintf(file, ",%.17g", pose->position[axis]);
    for (int axis = 0; axis < 3; ++axis) fprintf(file, ",%.9g", pose->velocity[axis]);
    for (int part = 0; part < 4; ++part) fprintf(file, ",%.9g", pose->attitude[part]);
}

typedef struct {
    throng_pose poses[2];
    throng_label labels[2];
    char usual_name[THRONG_DEFAULT_NAME_SIZE]; /* of the agent, which the other's would replace */
} event_bodies;

static throng_status read_bodies(throng_world *world, const throng_event *event,
                                 event_bodies *both) {
    const throng_body bodies[] = {{THRONG_AGENT, event->agent}, event->other};
    throng_status status = throng_world_get_poses(world, bodies, 2, both->poses);
    if (status == THRONG_OK) status = throng_world_get_label(world, bodies[0], both->labels);
    if (status != THRONG_OK) return status;
    if (strlen(both->labels->name) < sizeof both->usual_name) {
        snprintf(both->usual_name, sizeof both->usual_name, "%s", both->labels->name);
        both->labels->name = both->usual_name;
    }
    return throng_world_get_label(world, bodies[1], both->labels + 1);
}

static throng_status write_event(FILE *file, const throng_event *event, const event_bodies *both) {
    if (!file || ferror(file)) return THRONG_OK;
    fprintf(file, "%" PRIu64 ",%.15g,%s,%d,%" PRIu64 ",", event->number, event->time,
            throng_event_name(event->type), event->type, event->agent);
    bool named = write_text_cell(file, both->labels[0].name);
    fprintf(file, ",%s,%" PRIu64 ",", kind_name(event->other.kind), event->other.id);
    named = named && write_text_cell(file, both->labels[1].name);
    fprintf(file, ",%.9g", event->distance);
    for (int i = 0; i < 2; ++i) write_pose(file, both->poses + i);
    fputc('\n', file);
    return named ? THRONG_OK : THRONG_ERROR_OUT_OF_MEMORY;
}

static void write_events(void *context, throng_world *world, const throng_event *events,
                         size_t count) {
    run_logs *logs = context;
    /* The library has fetched the events' agents, so the other ranks need not read along. */
    if (own_rank()) return;
    FILE *all = logs->outputs[LOG_EVENTS].file;
    for (const throng_event *event = events; event < events + count && logs->status == THRONG_OK;
         ++event) {
        FILE *first =
            event->number < MOST_FIRST_EVENTS ? logs->outputs[LOG_FIRST_EVENTS].file : NULL;
        if (own_rank() || (!all && !first)) return;
        event_bodies both;
        logs->status = read_bodies(world, event, &both);
        if (logs->status == THRONG_OK) logs->status = write_event(all, event, &both);
        if (logs->status == THRONG_OK) logs->status = write_event(first, event, &both);
    }
}

static void write_events_header(FILE *file) {
    static const char *const state[] = {"x", "y", "z", "vx", "vy", "vz", "qw", "qx", "qy", "qz"};
    if (!file) return;
    fputs("event,time,type,code,agent,agent_name,other_kind,other,other_name,distance", file);
    for (int i = 0; i < 20; ++i) fprintf(file, ",%s_%s", i < 10 ? "agent" : "other", state[i % 10]);
    fputc('\n', file);
}

static void write_headers(const run_logs *logs, const throng_world *world) {
    write_events_header(logs->outputs[LOG_EVENTS].file);
    write_events_header(logs->outputs[LOG_FIRST_EVENTS].file);
    for (int which = LOG_STEPS; which <= LOG_CHANNELS; ++which) {
        FILE *file = logs->outputs[which].file;
        if (!file) continue;
        fputs(which == LOG_STEPS ? "step,time,arrived" : "step,time,id", file);
        for (throng_event_type type = THRONG_DETECTION;
             which == LOG_STEPS && logs->before.watched && type < THRONG_EVENT_TYPES; ++type)
            fprintf(file, ",%s", throng_event_name(type));
        for (int channel = 0; channel < logs->channels; ++channel)
            fprintf(file, ",%s", throng_world_get_channel_name(world, channel));
        fputc('\n', file);
    }
}

int open_logs(run_logs *logs, const char *const paths[LOG_COUNT], throng_world *world) {
    *logs = (run_logs){0};
    while (throng_world_get_channel_name(world, logs->channels)) ++logs->channels;
    if (paths[LOG_CHANNELS] && !logs->channels)
        return complain(EXIT_BAD_INPUT, "--channels needs agents that log some: boids, a "
                                        "formation, or a kernel with \"channels\"");
    for (int which = 0; which < LOG_COUNT; ++which)
        if (paths[which] && begin_output(paths[which], logs->outputs + which) != EXIT_SUCCESS)
            return EXIT_BAD_INPUT;

    throng_status status = paths[LOG_EVENTS] || paths[LOG_FIRST_EVENTS]
                               ? throng_world_set_event_callback(world, write_events, logs)
                               : THRONG_OK;
    logs->before = throng_world_get_event_stats(world);
    if (paths[LOG_CHANNELS] &&
        !(logs->values = calloc(ID_BATCH, (size_t)logs->channels * sizeof *logs->values)))
        return complain(EXIT_BROKE_DOWN, "out of memory");
    if (status != THRONG_OK) return report_failure(status);
    write_headers(logs, world);
    return EXIT_SUCCESS;
}

bool logs_each_step(const run_logs *logs) {
    return logs->outputs[LOG_STEPS].file || logs->outputs[LOG_CHANNELS].file;
}

/* An empty cell for what does not exist. */
static void write_value(FILE *file, double value) {
    fputc(',', file);
    if (!isnan(value)) fprintf(file, "%.9g", value);
}

static throng_status write_step(run_logs *logs, throng_world *world,
                                const throng_world_info *info) {
    FILE *file = logs->outputs[LOG_STEPS].file;
    throng_progress progress = {0};
    throng_status status = throng_world_get_progress(world, &progress);
    fprintf(file, "%" PRId64 ",%.15g,%zu", info->steps, (double)info->steps * info->time_step,
            progress.with_goal - progress.under_way);
    const throng_event_stats now = throng_world_get_event_stats(world);
    for (throng_event_type type = THRONG_DETECTION; now.watched && type < THRONG_EVENT_TYPES;
         ++type) {
        fputc(',', file);
        if (is_counted(&now, type))
            fprintf(file, "%" PRIu64, now.counts[type] - logs->before.counts[type]);
    }
    logs->before = now;
    for (int channel = 0; channel < logs->channels && status == THRONG_OK; ++channel) {
        double sum;
        status = sum_channel(world, channel, &sum);
        write_value(file, sum);
    }
    fputc('\n', file);
    return status;
}

static throng_status write_channels(const run_logs *logs, throng_world *world,
                                    const throng_world_info *info) {
    FILE *file = logs->outputs[LOG_CHANNELS].file;
    throng_status status = THRONG_OK;
    for (id_batch batch = {0}; status == THRONG_OK && next_ids(world, &batch);) {
        for (int channel = 0; channel < logs->channels && status == THRONG_OK; ++channel)
            status = throng_world_get_channel(world, channel, batch.ids, batch.count,
                                              logs->values + (size_t)channel * ID_BATCH);
        if (own_rank()) continue;
        if (own_rank()) continue;
        for (size_t i = 0; i < batch.count && status == THRONG_OK && !ferror(file); ++i) {
            fprintf(file, "%" PRId64 ",%.15g,%" PRIu64, info->steps,
                    (double)info->steps * info->time_step, batch.ids[i]);
            for (int channel = 0; channel < logs->channels; ++channel)
                write_value(file, logs->values[(size_t)channel * ID_BATCH + i]);
            fputc('\n', file);
        }
    }
    return status;
}

throng_status log_step(void *context, throng_world *world) {
    run_logs *logs = context;
    const throng_world_info info = throng_world_get_info(world);
    const throng_status status =
        logs->outputs[LOG_STEPS].file ? write_step(logs, world, &info) : THRONG_OK;
    return status == THRONG_OK && logs->outputs[LOG_CHANNELS].file
               ? write_channels(logs, world, &info)
               : status;
}

int close_logs(run_logs *logs, bool keep) {
    int exit_status = logs->status == THRONG_OK
                          ? EXIT_SUCCESS
                          : complain(EXIT_BROKE_DOWN, "cannot write the events: %s",
                                     throng_status_string(logs->status));
    for (int which = 0; which < LOG_COUNT; ++which) {
        const bool has_events = which == LOG_EVENTS || which == LOG_FIRST_EVENTS;
        const bool whole = keep && (!has_events || logs->status == THRONG_OK);
        if (logs->outputs[which].file && end_output(logs->outputs + which, whole) != EXIT_SUCCESS)
            exit_status = EXIT_BROKE_DOWN;
    }
    free(logs->values);
    return exit_status;
}
