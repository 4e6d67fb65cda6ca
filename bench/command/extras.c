/* The parts of a summary that only some worlds have: events, channels and objects. */
#include <inttypes.h>
#include <math.h>

#include "bench/command/id_batches.h"
#include "bench/command/summary.h"

/* The JSON lists so many objects at most, and the text fewer. */
enum { MOST_OBJECTS_LISTED = 1000, MOST_OBJECTS_PRINTED = 8 };

const char *kind_name(throng_body_kind kind) {
    static const char *const names[] = {"agent", "object", "waypoint"};
    return names[kind];
}

bool is_counted(const throng_event_stats *stats, throng_event_type type) {
    return stats->detections || (type != THRONG_DETECTION && type != THRONG_DETECTION_END);
}

throng_status sum_channel(throng_world *world, int channel, double *sum) {
    *sum = NAN;
    for (id_batch batch = {0}; next_ids(world, &batch);) {
        double values[ID_BATCH];
        const throng_status status =
            throng_world_get_channel(world, channel, batch.ids, batch.count, values);
        if (status != THRONG_OK) return status;
        for (size_t i = 0; i < batch.count; ++i)
            if (!isnan(values[i])) *sum = isnan(*sum) ? values[i] : *sum + values[i];
    }
    return THRONG_OK;
}

json_t *numbers_json(const double *values, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; ++i) json_array_append_new(list, real_or_null(values[i]));
    return list;
}

throng_status describe_extras(throng_world *world, run_summary *run) {
    run->events = throng_world_get_event_stats(world);
    run->channels = json_object();
    run->objects = json_array();
    throng_status status = THRONG_OK;
    const char *name;
    for (int channel = 0;
         status == THRONG_OK && (name = throng_world_get_channel_name(world, channel)); ++channel) {
        double sum;
        status = sum_channel(world, channel, &sum);
        json_object_set_new(run->channels, name, real_or_null(sum));
    }
    for (uint64_t id = 0;
         status == THRONG_OK && id < throng_world_object_count(world) && id < MOST_OBJECTS_LISTED;
         ++id) {
        const throng_body body = {THRONG_OBJECT, id};
        throng_label label;
        throng_pose pose;
        status = throng_world_get_poses(world, &body, 1, &pose);
        if (status == THRONG_OK) status = throng_world_get_label(world, body, &label);
        if (status != THRONG_OK) break;
        const int dimensions = run->info.dimensions;
        json_array_append_new(run->objects,
                              json_pack("{so so so so}", "name", text_or_null(label.name),
                                        "position", numbers_json(pose.position, dimensions),
                                        "velocity", numbers_json(pose.velocity, dimensions),
                                        "attitude", numbers_json(pose.attitude, 4)));
    }
    return status;
}

json_t *event_stats_json(const throng_event_stats *stats) {
    if (!stats->watched) return json_null();
    json_t *counts = json_object();
    for (throng_event_type type = THRONG_DETECTION; type < THRONG_EVENT_TYPES; ++type)
        json_object_set_new(counts, throng_event_name(type),
                            count_or_null(is_counted(stats, type), stats->counts[type]));
    return json_pack(
        "{sI so sI sI so sI so so so s{so so so}}", "events", (json_int_t)stats->total, "counts",
        counts, "unique_collisions", (json_int_t)stats->unique_collisions, "collisions",
        (json_int_t)stats->collided_agents, "collision_rate", real_or_null(stats->collided_share),
        "waypoints_achieved", (json_int_t)stats->waypoints_achieved, "waypoint_rate",
        real_or_null(stats->waypoint_share), "min_separation", real_or_null(stats->min_separation),
        "max_separation", real_or_null(stats->max_separation), "computation_time", "mean",
        real_or_null(stats->mean_computation), "min", real_or_null(stats->min_computation), "max",
        real_or_null(stats->max_computation));
}

static void print_events(const throng_event_stats *stats) {
    printf("  events      %" PRIu64, stats->total);
    for (throng_event_type type = THRONG_DETECTION; type <= THRONG_WAYPOINT_REACHED; ++type)
        if (is_counted(stats, type))
            printf(", %" PRIu64 " %s", stats->counts[type], throng_event_name(type));
    printf(" and their ends\n              %zu agents in %" PRIu64
           " collisions; %zu waypoints reached",
           stats->collided_agents, stats->unique_collisions, stats->waypoints_achieved);
    if (!isnan(stats->min_separation))
        printf("; centres %.4g to %.4g m apart", stats->min_separation, stats->max_separation);
    putchar('\n');
}

/* As JSON, whose escapes keep a name's control characters from the terminal. */
static void print_object(const json_t *object) {
    fputs("  object      ", stdout);
    json_dumpf(json_object_get(object, "name"), stdout, JSON_ENCODE_ANY);
    fputs(" at ", stdout);
    json_dumpf(json_object_get(object, "position"), stdout, JSON_REAL_PRECISION(10));
    putchar('\n');
}

void print_extras(const run_summary *run) {
    if (run->events.watched) print_events(&run->events);
    for (void *at = json_object_iter(run->channels); at;
         at = json_object_iter_next(run->channels, at))
        if (json_is_number(json_object_iter_value(at)))
            printf("  channel     %s sums to %.6g\n", json_object_iter_key(at),
                   json_number_value(json_object_iter_value(at)));
    const size_t objects = json_array_size(run->objects);
    for (size_t i = 0; objects <= MOST_OBJECTS_PRINTED && i < objects; ++i)
        print_object(json_array_get(run->objects, i));
}
