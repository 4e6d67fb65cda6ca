/* What a recording holds, for its writers and its reader. docs/recordings.md has the layout. */
#ifndef THRONG_BENCH_RECORDING_FORMAT_H
#define THRONG_BENCH_RECORDING_FORMAT_H

#include "bench/command/command.h"

#define RECORDING_FILE "trajectories.h5"
#define CSV_FILE "trajectories.csv"
#define PEDPY_FILE "trajectories.txt"

enum { RECORDING_FORMAT_VERSION = 1, BODY_KINDS = THRONG_WAYPOINT + 1 };

typedef enum {
    /* Once for each body. */
    FIELD_ID,
    FIELD_NAME,
    FIELD_COLOR,
    FIELD_RADIUS,
    FIELD_HALF_EXTENTS, /* 0 for a body that is no box */
    FIELD_GOAL,         /* NaN for an agent without one */
    FIELD_TEAM,
    FIELD_PLACE, /* of a waypoint */
    /* For each frame and body. */
    FIELD_POSITION,
    FIELD_VELOCITY,
    FIELD_ATTITUDE,
    FIELD_STATUS,
    FIELD_CHANNEL /* the first; channel c is FIELD_CHANNEL + c */
} field;

/* The bits of FIELD_STATUS. */
enum {
    STATUS_ARRIVED = 1,
    STATUS_STUCK = 2,
    STATUS_GONE = 4,
    STATUS_COLLIDED = 8,
    STATUS_IDLE = 16
};

/* One number for each frame, of the whole swarm. Counts and seconds are totals since the start. */
typedef enum {
    SERIES_STEP,
    SERIES_TIME,
    SERIES_STEP_SECONDS,
    SERIES_ARRIVED,
    SERIES_STUCK,
    SERIES_COLLISIONS,
    SERIES_OBSTACLE_COLLISIONS,
    SERIES_HOME_GOALS,
    SERIES_AWAY_GOALS,
    SERIES_EVENTS, /* the first; a type's is SERIES_EVENTS + type - THRONG_DETECTION */
    SERIES_COUNT = SERIES_EVENTS + THRONG_EVENT_TYPES - THRONG_DETECTION
} frame_series;

typedef enum { STORED_TEXT, STORED_BYTE, STORED_WHOLE, STORED_FLOAT, STORED_DOUBLE } stored_type;

typedef struct {
    char path[256];   /* in the file */
    const char *unit; /* NULL for none */
    stored_type type;
    int width; /* numbers for one body; 1 has no axis of its own */
} array_def;

/* `channel` is the name, for a field from FIELD_CHANNEL on. */
array_def describe_field(throng_body_kind kind, int which, int dimensions, const char *channel);
array_def describe_series(frame_series which);
int field_width(int which, int dimensions);

#define CHANNELS_GROUP "agents/channels"

/* Polygons are their sizes, and then all their vertices. A solid is min, max and radius. */
extern const array_def polygon_sizes_array, vertices_array, solids_array;

#endif
