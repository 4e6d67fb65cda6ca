#include "bench/command/logs.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "bench/command/event_table.h"
#include "bench/command/id_batches.h"
#include "bench/command/summary.h"
#include "bench/ranks/ranks.h"

static void log_events(void *context, throng_world *world, const throng_event *events,
                       size_t count) {
    run_logs *logs = context;
    /* The library has fetched the events' agents, so the other ranks need not read along. */
    if (own_rank() || !count) return;
    if (logs->status == THRONG_OK)
        logs->status = write_events(logs->outputs[LOG_EVENTS].file, world, events, count);
    if (logs->status == THRONG_OK && events->number < MOST_FIRST_EVENTS)
        logs->status = write_events(logs->outputs[LOG_FIRST_EVENTS].file, world, events,
                                    MIN(count, MOST_FIRST_EVENTS - events->number));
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
                               ? throng_world_set_event_callback(world, log_events, logs)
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
