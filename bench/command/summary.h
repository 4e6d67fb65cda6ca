/* The result of a run, for people and for scripts. */
#ifndef THRONG_BENCH_COMMAND_SUMMARY_H
#define THRONG_BENCH_COMMAND_SUMMARY_H

#include "bench/command/command.h"

typedef enum {
    ENDED_STEPS,
    ENDED_ARRIVED,
    ENDED_STUCK,
    ENDED_DURATION,
    ENDED_INTERRUPTED,
    ENDED_BROKE_DOWN,
    ENDING_COUNT
} ending;

typedef struct {
    const char *scenario;
    ending ended;
    size_t agents;
    throng_progress progress;
    throng_world_info info;
    throng_split_info split;
    throng_metrics metrics;
    throng_event_stats events;
    json_t *warnings;
    json_t *channels, *objects; /* NULL until the run has ended */
} run_summary;

void free_summary(run_summary *run);

const char *ending_key(ending how);

/* Agent-steps a second; NaN before the first step. */
double throughput_of(const throng_world_info *info);

/* Such as ", 16 lanes, 1 thread", to follow the name of a back end. Empty on a GPU. */
typedef struct {
    char text[48];
} workers_text;
workers_text describe_workers(const throng_world_info *info);

/* Adds it to the list, unless that has it with other numbers. */
void note_warning(json_t *warnings, const char *text);
void print_warnings(const json_t *warnings, size_t first);
void print_summary(const run_summary *run);
json_t *summary_json(const run_summary *run);

throng_status describe_extras(throng_world *world, run_summary *run);
void print_extras(const run_summary *run);
json_t *event_stats_json(const throng_event_stats *stats);

const char *kind_name(throng_body_kind kind);
bool is_counted(const throng_event_stats *stats, throng_event_type type);
/* Over the agents that have it, in the order of their ids; NaN if none has. */
throng_status sum_channel(throng_world *world, int channel, double *sum);

/* Each is null for what JSON cannot hold, or what does not exist. */
json_t *real_or_null(double value);
json_t *numbers_json(const double *values, int count);
json_t *count_or_null(bool exists, uint64_t count);
json_t *text_or_null(const char *text);

#endif
