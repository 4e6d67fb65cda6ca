/* Thins a recording to what a browser plays smoothly, and writes it in the form that data.js reads.
 */
#include "bench/player/player.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

#include "bench/command/summary.h"
#include "bench/recording/reader.h"

extern const char embedded_player_html[], embedded_player_css[], embedded_data_js[],
    embedded_camera_js[], embedded_stamps_js[], embedded_draw_js[], embedded_controls_js[];

enum { MOST_BODIES = 20000, MOST_FRAMES = 10000 };

/* Before base64 adds a third. */
#define MOST_BYTES 18e6

typedef struct {
    recording source;
    span bodies[BODY_KINDS];
    size_t frame_stride, frame_count; /* the last frame is always among them */
    double origin[3];                 /* floats hold places relative to this */
    int status;
} excerpt;

static size_t divide_up(size_t whole, size_t part) { return (whole + part - 1) / part; }

static void thin(excerpt *shown) {
    const recording *source = &shown->source;
    double bytes = 1;
    for (int kind = 0; kind < BODY_KINDS; ++kind) {
        const recorded_bodies *bodies = source->bodies + kind;
        const size_t stride = MAX(1, divide_up(bodies->count, MOST_BODIES));
        shown->bodies[kind] = (span){0, divide_up(bodies->count, stride), stride};
        bytes += (double)shown->bodies[kind].count *
                 (source->dimensions *
                      (4 * bodies->has[FIELD_POSITION] + 2 * bodies->has[FIELD_VELOCITY]) +
                  8 * bodies->has[FIELD_ATTITUDE] + bodies->has[FIELD_STATUS]);
    }
    const size_t gaps = source->frames - 1, most = (size_t)fmin(MOST_FRAMES, MOST_BYTES / bytes);
    shown->frame_stride = MAX(1, divide_up(gaps, MAX(most, 2) - 1));
    shown->frame_count = divide_up(gaps, shown->frame_stride) + 1;
}

typedef enum { AS_PLACES, AS_FLOATS, AS_DOUBLES, AS_SHORTS, AS_BYTES } packing;

/* A typed array in base64, and the unit that its numbers count in. It frees the values. */
static json_t *pack(const excerpt *shown, double *values, size_t count, packing how) {
    static const size_t sizes[] = {sizeof(float), sizeof(float), sizeof(double), sizeof(int16_t),
                                   1};
    double largest = 0;
    for (size_t i = 0; how == AS_SHORTS && i < count; ++i) largest = fmax(largest, fabs(values[i]));
    const double unit = largest > 0 && isfinite(largest) ? largest / INT16_MAX : 1;
    void *packed = g_malloc_n(count + 1, sizes[how]);
    for (size_t i = 0; i < count; ++i) {
        const double origin =
            how == AS_PLACES ? shown->origin[i % (size_t)shown->source.dimensions] : 0;
        const double whole = isfinite(values[i]) ? rint(values[i] / unit) : 0;
        if (how == AS_DOUBLES)
            ((double *)packed)[i] = values[i];
        else if (how == AS_SHORTS)
            ((int16_t *)packed)[i] = (int16_t)CLAMP(whole, -INT16_MAX, INT16_MAX);
        else if (how == AS_BYTES)
            ((uint8_t *)packed)[i] = (uint8_t)CLAMP(whole, 0, UINT8_MAX);
        else
            ((float *)packed)[i] = (float)(values[i] - origin);
    }
    g_free(values);
    g_autofree char *text = g_base64_encode(packed, count * sizes[how]);
    g_free(packed);
    return json_pack("{ss sf}", "bytes", text, "unit", unit);
}

static json_t *pack_fixed(const excerpt *shown, throng_body_kind kind, field which, packing how) {
    const double *all = shown->source.bodies[kind].fixed[which];
    const size_t width = (size_t)field_width(which, shown->source.dimensions);
    const span bodies = shown->bodies[kind];
    if (!all) return json_null();
    double *values = g_new(double, bodies.count *width);
    for (size_t i = 0; i < bodies.count; ++i)
        memcpy(values + i * width, all + i * bodies.stride * width, width * sizeof *all);
    return pack(shown, values, bodies.count * width, how);
}

static json_t *pack_frames(excerpt *shown, throng_body_kind kind, int which, packing how) {
    const recording *source = &shown->source;
    if (which < FIELD_CHANNEL && !source->bodies[kind].has[which]) return json_null();
    const size_t row = shown->bodies[kind].count * (size_t)field_width(which, source->dimensions);
    const size_t last = shown->frame_count - 1;
    double *values = g_new0(double, shown->frame_count *row);
    const span parts[] = {{0, last, shown->frame_stride}, {source->frames - 1, 1, 1}};
    for (size_t i = 0; i < 2 && shown->status == EXIT_SUCCESS; ++i)
        shown->status = read_recording(source, kind, which, parts[i], shown->bodies[kind],
                                       values + i * last * row);
    return pack(shown, values, shown->frame_count * row, how);
}

static json_t *pack_series(const excerpt *shown, frame_series which) {
    const double *all = shown->source.series[which];
    if (!all) return json_null();
    double *values = g_new(double, shown->frame_count);
    for (size_t i = 0; i < shown->frame_count; ++i)
        values[i] = all[MIN(i * shown->frame_stride, shown->source.frames - 1)];
    return pack(shown, values, shown->frame_count, AS_DOUBLES);
}

static json_t *texts_json(const excerpt *shown, throng_body_kind kind, field which) {
    const recorded_bodies *bodies = shown->source.bodies + kind;
    json_t *list = json_array();
    for (size_t i = 0; bodies->texts[which] && i < shown->bodies[kind].count; ++i) {
        g_autofree char *text =
            g_utf8_make_valid(body_text(bodies, which, i * shown->bodies[kind].stride), -1);
        json_array_append_new(list, json_string(text));
    }
    return list;
}

static json_t *bodies_json(excerpt *shown, throng_body_kind kind) {
    const bool has_roles =
        kind == THRONG_AGENT && shown->source.is_soccer && shown->source.channel_count;
    return json_pack("{sI sI so so so so so so so so so so so so}", "count",
                     (json_int_t)shown->bodies[kind].count, "recorded",
                     (json_int_t)shown->source.bodies[kind].count, "names",
                     texts_json(shown, kind, FIELD_NAME), "colors",
                     texts_json(shown, kind, FIELD_COLOR), "ids",
                     pack_fixed(shown, kind, FIELD_ID, AS_DOUBLES), "radii",
                     pack_fixed(shown, kind, FIELD_RADIUS, AS_FLOATS), "halfExtents",
                     pack_fixed(shown, kind, FIELD_HALF_EXTENTS, AS_FLOATS), "goals",
                     pack_fixed(shown, kind, FIELD_GOAL, AS_PLACES), "teams",
                     pack_fixed(shown, kind, FIELD_TEAM, AS_BYTES), "positions",
                     kind == THRONG_WAYPOINT ? pack_fixed(shown, kind, FIELD_PLACE, AS_PLACES)
                                             : pack_frames(shown, kind, FIELD_POSITION, AS_PLACES),
                     "velocities", pack_frames(shown, kind, FIELD_VELOCITY, AS_SHORTS), "attitudes",
                     pack_frames(shown, kind, FIELD_ATTITUDE, AS_SHORTS), "statuses",
                     pack_frames(shown, kind, FIELD_STATUS, AS_BYTES), "roles",
                     has_roles ? pack_frames(shown, kind, FIELD_CHANNEL, AS_BYTES) : json_null());
}

static json_t *obstacles_json(const excerpt *shown) {
    const recording *source = &shown->source;
    const size_t count = source->polygon_count + source->solid_count;
    double *sizes = g_new(double, count + 1);
    GArray *points = g_array_new(false, false, sizeof(double));
    for (size_t i = 0; i < source->polygon_count; ++i) {
        sizes[i] = (double)source->polygons[i].vertex_count;
        g_array_append_vals(points, source->polygons[i].vertices,
                            2 * source->polygons[i].vertex_count);
    }
    for (size_t i = 0; i < source->solid_count; ++i) {
        sizes[source->polygon_count + i] = source->solids[i].radius;
        g_array_append_vals(points, source->solids[i].min, 3);
        g_array_append_vals(points, source->solids[i].max, 3);
    }
    const size_t numbers = points->len;
    return json_pack("{so so}", "sizes", pack(shown, sizes, count, AS_FLOATS), "points",
                     pack(shown, (double *)g_array_free(points, false), numbers, AS_PLACES));
}

static json_t *excerpt_json(excerpt *shown) {
    const recording *source = &shown->source;
    const double pitch[] = {source->pitch_length, source->pitch_width, source->goal_width};
    return json_pack(
        "{si so sI sI so so so so so so so so so so so}", "dimensions", source->dimensions,
        "origin", numbers_json(shown->origin, 3), "agentsInRun", (json_int_t)source->agents_in_run,
        "recordedFrames", (json_int_t)source->frames, "pitch",
        source->is_soccer ? numbers_json(pitch, 3) : json_null(), "times",
        pack_series(shown, SERIES_TIME), "arrived", pack_series(shown, SERIES_ARRIVED), "contacts",
        pack_series(shown, SERIES_COLLISIONS), "obstacleContacts",
        pack_series(shown, SERIES_OBSTACLE_COLLISIONS), "homeGoals",
        pack_series(shown, SERIES_HOME_GOALS), "awayGoals", pack_series(shown, SERIES_AWAY_GOALS),
        "agents", bodies_json(shown, THRONG_AGENT), "objects", bodies_json(shown, THRONG_OBJECT),
        "waypoints", bodies_json(shown, THRONG_WAYPOINT), "obstacles", obstacles_json(shown));
}

/* Without a "<", no name can end the script that holds it, or open a comment there. */
static int write_escaped(const char *text, size_t size, void *page) {
    for (const char *mark; (mark = memchr(text, '<', size)); text = mark + 1) {
        fwrite(text, 1, (size_t)(mark - text), page);
        fputs("\\u003c", page);
        size -= (size_t)(mark - text) + 1;
    }
    fwrite(text, 1, size, page);
    return 0;
}

int write_player(const char *folder, FILE *page) {
    excerpt shown = {0};
    shown.status = open_recording(folder, &shown.source);
    const size_t agents = shown.source.bodies[THRONG_AGENT].count;
    if (shown.status == EXIT_SUCCESS && agents && !shown.source.is_soccer)
        shown.status = read_recording(&shown.source, THRONG_AGENT, FIELD_POSITION, (span){0, 1, 1},
                                      (span){agents / 2, 1, 1}, shown.origin);
    if (shown.status == EXIT_SUCCESS) thin(&shown);
    json_t *data = shown.status == EXIT_SUCCESS ? excerpt_json(&shown) : NULL;
    if (shown.status == EXIT_SUCCESS && !data)
        shown.status = complain(EXIT_BROKE_DOWN, "out of memory");
    if (shown.status == EXIT_SUCCESS) {
        fprintf(page,
                "<style>\n%s</style>\n%s<script type=\"application/json\" id=\"player-data\">",
                embedded_player_css, embedded_player_html);
        json_dump_callback(data, write_escaped, page, JSON_COMPACT);
        fprintf(page, "</script>\n<script type=\"module\">\n%s%s%s%s%s</script>\n",
                embedded_data_js, embedded_camera_js, embedded_stamps_js, embedded_draw_js,
                embedded_controls_js);
    }
    json_decref(data);
    close_recording(&shown.source);
    return shown.status;
}
