#include "bench/recording/reader.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bench/output/folder.h"
#include "bench/recording/arrays.h"

enum { MOST_CHANNELS = 4096, MOST_TEXT_SIZE = 4096 };

struct recording_file {
    array_source *source;
    char path[PATH_MAX];
    double *vertices;
    char fault[256]; /* the first part that was missing or malformed */
};

static void find_fault(const recording *opened, const char *part) {
    if (!*opened->file->fault)
        snprintf(opened->file->fault, sizeof opened->file->fault, "%s", part);
}

static double attribute(const recording *opened, const char *name, double low, double high) {
    double value;
    if (read_number_attribute(opened->file->source, name, &value) && value >= low && value <= high)
        return value;
    find_fault(opened, name);
    return low;
}

/* Of its first axis; 0 if the file lacks it. */
static size_t length_of(const recording *opened, const array_def *def) {
    array_extent extent;
    return measure_array(opened->file->source, def->path, &extent) ? extent.sizes[0] : 0;
}

/* An array without frames, from malloc; NULL if the file lacks it. */
static void *load(const recording *opened, const array_def *def, size_t count, size_t *text_size) {
    array_extent extent;
    if (!count || !measure_array(opened->file->source, def->path, &extent)) return NULL;
    const span spans[] = {{0, count, 1}, {0, (size_t)def->width, 1}};
    const bool is_text = def->type == STORED_TEXT;
    const size_t size = is_text ? extent.text_size : (size_t)def->width * sizeof(double);
    const bool fits = extent.sizes[0] == count && is_text == (extent.text_size > 0) && size &&
                      size <= MOST_TEXT_SIZE && count <= INT_MAX;
    char *values = fits ? calloc(count, size) : NULL;
    if (!values ||
        !read_array(opened->file->source, def->path, 1 + (def->width > 1), spans, values))
        find_fault(opened, def->path);
    for (size_t i = 1; is_text && values && i <= count; ++i) values[i * size - 1] = '\0';
    if (text_size) *text_size = size;
    return values;
}

static bool has_frames(const recording *opened, const array_def *def, size_t count) {
    array_extent extent;
    if (!measure_array(opened->file->source, def->path, &extent)) return false;
    if (extent.sizes[0] != opened->frames || extent.sizes[1] != count || extent.text_size)
        find_fault(opened, def->path);
    return true;
}

static void give_default_names(const recording *opened, recorded_bodies *bodies,
                               throng_body_kind kind) {
    const size_t size = bodies->text_sizes[FIELD_NAME] = THRONG_DEFAULT_NAME_SIZE;
    char *names = bodies->texts[FIELD_NAME] = calloc(bodies->count, size);
    if (!names) find_fault(opened, "name");
    for (size_t i = 0; names && i < bodies->count; ++i) {
        const double id = fmin(fmax(bodies->fixed[FIELD_ID][i], 0), THRONG_MAX_AGENTS);
        throng_default_name((throng_body){kind, (uint64_t)id}, names + i * size);
    }
}

static void load_bodies(recording *opened, throng_body_kind kind) {
    recorded_bodies *bodies = opened->bodies + kind;
    for (field which = FIELD_ID; which < FIELD_CHANNEL; ++which) {
        const array_def def = describe_field(kind, which, opened->dimensions, NULL);
        /* These two share a name. */
        if (which == (kind == THRONG_WAYPOINT ? FIELD_POSITION : FIELD_PLACE)) continue;
        if (which == FIELD_ID) bodies->count = length_of(opened, &def);
        if (which >= FIELD_POSITION) {
            bodies->has[which] = has_frames(opened, &def, bodies->count);
        } else if (def.type == STORED_TEXT) {
            bodies->texts[which] = load(opened, &def, bodies->count, bodies->text_sizes + which);
            bodies->has[which] = bodies->texts[which];
        } else {
            bodies->fixed[which] = load(opened, &def, bodies->count, NULL);
            bodies->has[which] = bodies->fixed[which];
        }
        const bool needed =
            which == FIELD_RADIUS || which == FIELD_PLACE || which == FIELD_POSITION;
        if (needed && bodies->count && !bodies->has[which]) find_fault(opened, def.path);
    }
    if (bodies->has[FIELD_ID] && !bodies->has[FIELD_NAME]) give_default_names(opened, bodies, kind);
}

static void load_series(recording *opened) {
    for (frame_series which = SERIES_STEP; which < SERIES_COUNT; ++which) {
        const array_def def = describe_series(which);
        if (which == SERIES_STEP) opened->frames = length_of(opened, &def);
        opened->series[which] = load(opened, &def, opened->frames, NULL);
        if (which <= SERIES_TIME && !opened->series[which]) find_fault(opened, def.path);
    }
}

static void load_channel_names(recording *opened) {
    opened->channel_names = calloc(MOST_CHANNELS, sizeof *opened->channel_names);
    for (int *count = &opened->channel_count; opened->channel_names && *count < MOST_CHANNELS;
         ++*count)
        if (!(opened->channel_names[*count] =
                  member_name(opened->file->source, CHANNELS_GROUP, *count)))
            break;
}

static void load_obstacles(recording *opened) {
    static_assert(sizeof(throng_solid_def) == 7 * sizeof(double), "a solid is a row of its array");
    opened->solid_count = length_of(opened, &solids_array);
    opened->solids = load(opened, &solids_array, opened->solid_count, NULL);

    const size_t count = length_of(opened, &polygon_sizes_array);
    size_t left = length_of(opened, &vertices_array);
    double *sizes = load(opened, &polygon_sizes_array, count, NULL);
    const double *next = opened->file->vertices = load(opened, &vertices_array, left, NULL);
    opened->polygons = sizes && next ? calloc(count + 1, sizeof *opened->polygons) : NULL;
    for (size_t i = 0; opened->polygons && i < count && sizes[i] >= 2 && sizes[i] <= (double)left;
         ++i) {
        const size_t size = (size_t)sizes[i];
        opened->polygons[opened->polygon_count++] = (throng_obstacle_def){next, size};
        next += 2 * size;
        left -= size;
    }
    if (opened->polygon_count != count) find_fault(opened, polygon_sizes_array.path);
    free(sizes);
}

static void load_all(recording *opened) {
    opened->dimensions = (int)attribute(opened, "dimensions", 2, 3);
    opened->time_step = attribute(opened, "dt", 1e-12, 1e12);
    opened->every = (int64_t)attribute(opened, "every", 1, 1e15);
    opened->agents_in_run = (size_t)attribute(opened, "agents_in_run", 0, THRONG_MAX_AGENTS);
    opened->is_soccer =
        read_number_attribute(opened->file->source, "pitch_length", &opened->pitch_length);
    if (opened->is_soccer) {
        opened->pitch_width = attribute(opened, "pitch_width", 0, 1e6);
        opened->goal_width = attribute(opened, "goal_width", 0, 1e6);
    }
    load_series(opened);
    for (int kind = 0; kind < BODY_KINDS; ++kind) load_bodies(opened, (throng_body_kind)kind);
    load_channel_names(opened);
    load_obstacles(opened);
}

bool has_recording(const char *folder) { return folder_holds(folder, RECORDING_FILE); }

int open_recording(const char *folder, recording *opened) {
    struct recording_file *file = calloc(1, sizeof *file);
    *opened = (recording){.file = file};
    if (!file) return complain(EXIT_BROKE_DOWN, "out of memory");
    snprintf(file->path, sizeof file->path, "%s/" RECORDING_FILE, folder);
    if (hdf5_is_missing)
        return complain(EXIT_BAD_INPUT, "cannot read %s: %s", file->path, hdf5_is_missing);
    if (!(file->source = open_array_source(file->path)))
        return complain(EXIT_BAD_INPUT, "cannot read %s: %s", file->path,
                        access(file->path, R_OK) ? strerror(errno) : "it is no whole HDF5 file");

    const int status =
        check_format_version(file->path, (long long)attribute(opened, "format_version", 1, 1e15),
                             RECORDING_FORMAT_VERSION);
    if (status != EXIT_SUCCESS) return status;
    load_all(opened);
    return *file->fault ? complain(EXIT_BAD_INPUT, "%s is damaged: \"%s\" is missing or malformed",
                                   file->path, file->fault)
                        : EXIT_SUCCESS;
}

void close_recording(recording *opened) {
    for (int which = 0; which < SERIES_COUNT; ++which) free(opened->series[which]);
    for (recorded_bodies *bodies = opened->bodies; bodies < opened->bodies + BODY_KINDS; ++bodies) {
        for (int which = 0; which < FIELD_POSITION; ++which) free(bodies->fixed[which]);
        for (int which = 0; which <= FIELD_COLOR; ++which) free(bodies->texts[which]);
    }
    for (int channel = 0; channel < opened->channel_count; ++channel)
        free(opened->channel_names[channel]);
    free(opened->channel_names);
    free(opened->polygons);
    free(opened->solids);
    if (opened->file) {
        close_array_source(opened->file->source);
        free(opened->file->vertices);
    }
    free(opened->file);
    *opened = (recording){0};
}

const char *body_text(const recorded_bodies *bodies, field which, size_t index) {
    return bodies->texts[which] ? bodies->texts[which] + index * bodies->text_sizes[which] : "";
}

int read_recording(const recording *opened, throng_body_kind kind, int which, span frames,
                   span bodies, double *values) {
    const array_def def =
        describe_field(kind, which, opened->dimensions,
                       which < FIELD_CHANNEL ? NULL : opened->channel_names[which - FIELD_CHANNEL]);
    const span spans[] = {frames, bodies, {0, (size_t)def.width, 1}};
    return !frames.count || !bodies.count ||
                   read_array(opened->file->source, def.path, 2 + (def.width > 1), spans, values)
               ? EXIT_SUCCESS
               : complain(EXIT_BAD_INPUT, "%s is damaged: cannot read \"%s\"", opened->file->path,
                          def.path);
}
