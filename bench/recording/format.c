#include "bench/recording/format.h"

#include "bench/command/summary.h"

enum { VECTOR = 0 };

static const array_def fields[] = {
    [FIELD_ID] = {"id", NULL, STORED_WHOLE, 1},
    [FIELD_NAME] = {"name", NULL, STORED_TEXT, 1},
    [FIELD_COLOR] = {"color", NULL, STORED_TEXT, 1},
    [FIELD_RADIUS] = {"radius", "m", STORED_FLOAT, 1},
    [FIELD_HALF_EXTENTS] = {"half_extents", "m", STORED_FLOAT, VECTOR},
    [FIELD_GOAL] = {"goal", "m", STORED_DOUBLE, VECTOR},
    [FIELD_TEAM] = {"team", NULL, STORED_BYTE, 1},
    [FIELD_PLACE] = {"position", "m", STORED_DOUBLE, VECTOR},
    /* A float plus the world's origin, so it needs a double's digits. */
    [FIELD_POSITION] = {"position", "m", STORED_DOUBLE, VECTOR},
    [FIELD_VELOCITY] = {"velocity", "m/s", STORED_FLOAT, VECTOR},
    [FIELD_ATTITUDE] = {"attitude", "1", STORED_FLOAT, 4},
    [FIELD_STATUS] = {"status", NULL, STORED_BYTE, 1},
    [FIELD_CHANNEL] = {"", NULL, STORED_FLOAT, 1}};

static const array_def totals[SERIES_EVENTS] = {
    {"frames/step", NULL, STORED_WHOLE, 1},
    {"frames/time", "s", STORED_DOUBLE, 1},
    {"frames/step_seconds", "s", STORED_DOUBLE, 1},
    {"frames/arrived", NULL, STORED_WHOLE, 1},
    {"frames/stuck", NULL, STORED_WHOLE, 1},
    {"frames/collisions", NULL, STORED_WHOLE, 1},
    {"frames/obstacle_collisions", NULL, STORED_WHOLE, 1},
    {"frames/home_goals", NULL, STORED_WHOLE, 1},
    {"frames/away_goals", NULL, STORED_WHOLE, 1}};

const array_def polygon_sizes_array = {"obstacles/polygon_sizes", NULL, STORED_WHOLE, 1};
const array_def vertices_array = {"obstacles/vertices", "m", STORED_DOUBLE, 2};
const array_def solids_array = {"obstacles/solids", "m", STORED_DOUBLE, 7};

int field_width(int which, int dimensions) {
    const int width = fields[which < FIELD_CHANNEL ? which : FIELD_CHANNEL].width;
    return width == VECTOR ? dimensions : width;
}

array_def describe_field(throng_body_kind kind, int which, int dimensions, const char *channel) {
    array_def def = fields[which < FIELD_CHANNEL ? which : FIELD_CHANNEL];
    def.width = field_width(which, dimensions);
    if (which < FIELD_CHANNEL)
        snprintf(def.path, sizeof def.path, "%ss/%.32s", kind_name(kind), fields[which].path);
    else
        snprintf(def.path, sizeof def.path, CHANNELS_GROUP "/%s", channel);
    return def;
}

array_def describe_series(frame_series which) {
    if (which < SERIES_EVENTS) return totals[which];
    array_def def = {.type = STORED_WHOLE, .width = 1};
    snprintf(def.path, sizeof def.path, "frames/events/%s",
             throng_event_name(THRONG_DETECTION + which - SERIES_EVENTS));
    return def;
}
