#include "bench/recording/recorder.h"

#include <stdlib.h>
#include <string.h>

#include "bench/command/summary.h"
#include "bench/output/rows.h"

enum { BATCH_BODIES = 8192 };

static unsigned series_of(const throng_world *world, const throng_metrics *metrics) {
    unsigned series = BIT(SERIES_COLLISIONS) - 1;
    if (metrics->measured) series |= BIT(SERIES_COLLISIONS) | BIT(SERIES_OBSTACLE_COLLISIONS);
    const throng_event_stats events = throng_world_get_event_stats(world);
    for (throng_event_type type = THRONG_DETECTION; type < THRONG_EVENT_TYPES; ++type)
        if (events.watched && is_counted(&events, type))
            series |= BIT(SERIES_EVENTS + type - THRONG_DETECTION);
    return series;
}

static recording_layout first_layout(const throng_world *world) {
    const throng_world_info info = throng_world_get_info(world);
    const unsigned moving = BIT(FIELD_POSITION) | BIT(FIELD_VELOCITY);
    recording_layout layout = {.dimensions = info.dimensions,
                               .threads = threads_for_rows(world),
                               .time_step = info.time_step,
                               .agents_in_run = throng_world_agent_count(world),
                               .bodies = {{.fields = moving | BIT(FIELD_STATUS)},
                                          {.count = throng_world_object_count(world),
                                           .fields = moving | BIT(FIELD_ATTITUDE)},
                                          {.count = throng_world_waypoint_count(world)}},
                               .match = -1};
    while (throng_world_get_channel_name(world, layout.channel_count)) ++layout.channel_count;
    return layout;
}

static bool allocate(recorder *self) {
    size_t *room = &self->capacity;
    for (int kind = 0; kind < BODY_KINDS; ++kind) *room += self->layout.bodies[kind].count;
    *room = *room < BATCH_BODIES ? *room + 1 : BATCH_BODIES;
    const size_t channels = (size_t)self->layout.channel_count + 1;
    bool all = (self->layout.channel_names = calloc(channels, sizeof(char *))) &&
               (self->batch.channels = calloc(*room, channels * sizeof(double))) &&
               (self->ids = calloc(*room, sizeof *self->ids)) &&
               (self->bodies = calloc(*room, sizeof *self->bodies)) &&
               (self->poses = calloc(*room, sizeof *self->poses)) &&
               (self->agents = calloc(*room, sizeof *self->agents)) &&
               (self->statuses = calloc(*room, sizeof *self->statuses));
    for (field which = FIELD_ID; which < FIELD_CHANNEL && all; ++which) {
        self->batch.fields[which] =
            calloc(*room, which == FIELD_NAME || which == FIELD_COLOR ? TEXT_CELL_BYTES
                                                                      : 4 * sizeof(double));
        all = self->batch.fields[which];
    }
    return all;
}

throng_status plan_recording(recorder *made, const recording_choice *choice, throng_world *world,
                             int64_t steps) {
    *made = (recorder){.choice = *choice, .layout = first_layout(world), .last_step = -1};
    recording_layout *layout = &made->layout;
    layout->formats = choice->formats;
    layout->bodies[THRONG_AGENT].count = count_chosen(choice, layout->agents_in_run);
    if (!allocate(made)) return THRONG_ERROR_OUT_OF_MEMORY;
    for (int channel = 0; channel < layout->channel_count; ++channel)
        layout->channel_names[channel] = throng_world_get_channel_name(world, channel);

    throng_metrics metrics;
    throng_status status = throng_world_get_metrics(world, &metrics);
    /* If any agent has an attitude, all have. */
    if (status == THRONG_OK && layout->agents_in_run)
        status = throng_world_get_agents(world, &(throng_agent_id){0}, 1, made->agents);
    if (status != THRONG_OK) return status;
    for (int part = 0; part < 4; ++part)
        if (made->agents->attitude[part] != 0)
            layout->bodies[THRONG_AGENT].fields |= BIT(FIELD_ATTITUDE);
    layout->series = series_of(world, &metrics);
    settle_choice(&made->choice, steps, layout);
    return THRONG_OK;
}

void free_recorder(recorder *done) {
    for (int which = 0; which < FIELD_CHANNEL; ++which) free(done->batch.fields[which]);
    free(done->batch.channels);
    free(done->layout.channel_names);
    free(done->ids);
    free(done->bodies);
    free(done->poses);
    free(done->agents);
    free(done->statuses);
    *done = (recorder){0};
}

static throng_status read_series(throng_world *world, double *series) {
    throng_metrics metrics = {0};
    const throng_status status = throng_world_get_metrics(world, &metrics);
    const throng_world_info info = throng_world_get_info(world);
    const throng_event_stats events = throng_world_get_event_stats(world);
    series[SERIES_STEP] = (double)info.steps;
    series[SERIES_TIME] = (double)info.steps * info.time_step;
    series[SERIES_STEP_SECONDS] = info.step_seconds;
    series[SERIES_ARRIVED] = (double)metrics.arrived;
    series[SERIES_STUCK] = (double)metrics.stuck;
    series[SERIES_COLLISIONS] = (double)metrics.collisions;
    series[SERIES_OBSTACLE_COLLISIONS] = (double)metrics.obstacle_collisions;
    for (int type = THRONG_DETECTION; type < THRONG_EVENT_TYPES; ++type)
        series[SERIES_EVENTS + type - THRONG_DETECTION] = (double)events.counts[type];
    return status;
}

static throng_status read_poses(recorder *self, throng_world *world) {
    const body_batch *batch = &self->batch;
    double *positions = batch->fields[FIELD_POSITION], *velocities = batch->fields[FIELD_VELOCITY];
    if (!(self->layout.bodies[batch->kind].fields & BIT(FIELD_ATTITUDE)))
        return throng_world_get_state(world, self->ids, batch->count, positions, velocities);

    const throng_status status =
        throng_world_get_poses(world, self->bodies, batch->count, self->poses);
    const size_t axes = (size_t)self->layout.dimensions;
    for (size_t i = 0; i < batch->count; ++i) {
        const throng_pose *pose = self->poses + i;
        memcpy(positions + i * axes, pose->position, axes * sizeof(double));
        memcpy(velocities + i * axes, pose->velocity, axes * sizeof(double));
        memcpy((double *)batch->fields[FIELD_ATTITUDE] + 4 * i, pose->attitude,
               sizeof pose->attitude);
    }
    return status;
}

static throng_status read_agents(recorder *self, throng_world *world) {
    const body_batch *batch = &self->batch;
    throng_status status =
        throng_world_get_statuses(world, self->ids, batch->count, self->statuses);
    for (size_t i = 0; i < batch->count; ++i) {
        const throng_agent_status *is = self->statuses + i;
        ((double *)batch->fields[FIELD_STATUS])[i] =
            is->arrived * STATUS_ARRIVED + is->stuck * STATUS_STUCK + is->gone * STATUS_GONE +
            is->collided * STATUS_COLLIDED + is->idle * STATUS_IDLE;
    }
    for (int channel = 0; channel < self->layout.channel_count && status == THRONG_OK; ++channel)
        status = throng_world_get_channel(world, channel, self->ids, batch->count,
                                          batch->channels + (size_t)channel * batch->count);
    return status;
}

throng_status record_frame(recorder *self, throng_world *world) {
    if (throng_world_get_info(world).steps == self->last_step) return THRONG_OK;
    double series[SERIES_COUNT] = {0};
    throng_status status = read_series(world, series);
    if (status != THRONG_OK) return status;

    begin_frame(self->writer, series);
    for (throng_body_kind kind = THRONG_AGENT; kind <= THRONG_OBJECT; ++kind)
        for (size_t first = 0; first < self->layout.bodies[kind].count; first += self->capacity) {
            choose_batch(self, kind, first);
            status = read_poses(self, world);
            if (status == THRONG_OK && kind == THRONG_AGENT) status = read_agents(self, world);
            /* Part of a frame must not pass for all of it. */
            if (status != THRONG_OK) return spoil_recording(self->writer), status;
            write_states(self->writer, &self->batch);
        }
    end_frame(self->writer);
    self->last_step = (int64_t)series[SERIES_STEP];
    return THRONG_OK;
}

throng_status record_start(recorder *self, throng_world *world) {
    throng_status status = record_bodies(self, world);
    if (status == THRONG_OK) status = record_obstacles(self, world);
    return status == THRONG_OK ? record_frame(self, world) : status;
}
