/* Reading the trajectories that throng run --out wrote. Calls return an exit status, and have
 * complained if it is not 0. All numbers come as doubles, and vectors are packed. */
#ifndef THRONG_BENCH_RECORDING_READER_H
#define THRONG_BENCH_RECORDING_READER_H

#include "bench/recording/format.h"

typedef struct {
    size_t count;
    /* The numbers from FIELD_ID to FIELD_PLACE; NULL for a field that these bodies lack. All have
     * an id and a radius. */
    double *fixed[FIELD_POSITION];
    bool has[FIELD_CHANNEL];
    char *texts[FIELD_COLOR + 1]; /* see body_text() */
    size_t text_sizes[FIELD_COLOR + 1];
} recorded_bodies;

typedef struct {
    int dimensions;
    double time_step;
    int64_t every;                /* steps between frames; the last frame may come sooner */
    size_t agents_in_run;         /* of which bodies[THRONG_AGENT] are recorded, by rising id */
    size_t frames;                /* at least 1 */
    double *series[SERIES_COUNT]; /* NULL for what was not measured; there are steps and times */
    recorded_bodies bodies[BODY_KINDS];
    int channel_count;
    char **channel_names;

    size_t polygon_count, solid_count;
    throng_obstacle_def *polygons;
    throng_solid_def *solids;

    /* Players are agents, with a team and the channel "role". The ball is object 0. */
    bool is_soccer;
    double pitch_length, pitch_width, goal_width;

    struct recording_file *file;
} recording;

/* Whether the folder has the file. A run with other --formats has none. */
bool has_recording(const char *folder);

/* Close it after a failure too. */
int open_recording(const char *folder, recording *opened);
void close_recording(recording *opened);

/* FIELD_NAME or FIELD_COLOR, which is "" if none was given. */
const char *body_text(const recorded_bodies *bodies, field which, size_t index);

/* `count` of them, `stride` apart. Bodies go by their index in the recording. */
typedef struct {
    size_t first, count, stride;
} span;

/* A field from FIELD_POSITION on, by frame, then body, then component. One frame of all agents and
 * all frames of one agent are both quick. */
int read_recording(const recording *opened, throng_body_kind kind, int which, span frames,
                   span bodies, double *values);

#endif
