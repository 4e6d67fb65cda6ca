/* A recording as the figures need it: one frame of all bodies, or all frames of one. A body is an
 * index, with the objects after the agents. Calls that can fail set `status`, and then yield NaN.
 */
#ifndef THRONG_BENCH_REPORT_RUN_FOOTAGE_H
#define THRONG_BENCH_REPORT_RUN_FOOTAGE_H

#include "bench/recording/reader.h"
#include "bench/report/page.h"

typedef struct {
    recording file;
    size_t agents, bodies;
    int status;

    /* Of the frame that was loaded last. A body that has left is at NaN. */
    double (*positions)[3];
    double (*attitudes)[4]; /* only of boxes */
    double *flags;          /* of the agents */

    bounds view[3]; /* what the pictures of the scene show, once it is surveyed */
    bool cropped;   /* to leave out a few far bodies */
} footage;

/* Close it after a failure too. */
int open_footage(const char *folder, footage *run);
void close_footage(footage *run);

/* Frames at even steps, and the last. */
typedef struct {
    size_t count, stride, last;
} thinning;

thinning at_most(const footage *run, size_t frames);

static inline size_t frame_at(thinning frames, size_t i) {
    return MIN(i * frames.stride, frames.last);
}

static inline double time_of(const footage *run, size_t frame) {
    return run->file.series[SERIES_TIME][frame];
}

/* The i-th of `count` indices spread over `all`, unevenly enough not to line up on a lattice. */
size_t sampled(size_t i, size_t count, size_t all);

void load_frame(footage *run, size_t frame);

/* Those that have left are where they did, for what befell them after their last frame. */
void load_frame_with_gone(footage *run, size_t frame);

static inline bool has_flag(double flags, int flag) {
    return flags > 0 && flags < 256 && (int)flags & flag;
}

static inline const double *attitude_of(const footage *run, size_t body) {
    static const double unturned[4] = {1};
    return run->attitudes ? run->attitudes[body] : unturned;
}

/* A field of one body, padded to four numbers a frame. From g_malloc. */
typedef double track_point[4];
track_point *load_track(footage *run, size_t body, int which, thinning frames);

double radius_of(const footage *run, size_t body);

/* NULL for a body that is no box. It has as many numbers as the run has dimensions. */
const double *half_extents_of(const footage *run, size_t body);

double id_of(const footage *run, size_t body);

/* Such as "agent 7" for one without a name. */
const char *name_of(const footage *run, size_t body);

/* Orders doubles. */
int by_value(const void *a, const void *b);

/* Gives false if no such body was recorded. */
bool find_body(const footage *run, throng_body_kind kind, double id, size_t *body);

/* Between the surfaces of an agent and a body at these places. Only an object counts as a box, at
 * the attitude given. */
double gap_between(const footage *run, size_t agent, const double *at, size_t body,
                   const double *body_at, const double *attitude);

/* In the loaded frame. */
double gap_now(const footage *run, size_t agent, size_t body);

/* Says in the caption what was left out, by the recording or by the figure. */
void caption_sample(chart *figure, const footage *run, size_t agents, thinning frames);

#endif
