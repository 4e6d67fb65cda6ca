#include "bench/report/run/survey.h"

#include "bench/report/run/neighbours.h"
#include "bench/statistics/statistics.h"

enum { BODY_FRAMES = 1500000, MOST_FRAMES = 4000, FEWEST_FRAMES = 3, PERCENTILE_SAMPLE = 2048 };

/* As in the metrics: a share of the summed radii. */
#define CONTACT_DEPTH 0.01

/* A view this many times as wide as the bulk of the swarm would show it as a dot. */
#define OUTLIER_RATIO 30

typedef struct {
    const footage *run;
    survey *found;
    size_t frame;
    pair_watch watch;
} pass;

static bool same_pair(const encounter *a, const encounter *b) {
    return a->bodies[0] == b->bodies[0] && a->bodies[1] == b->bodies[1];
}

void keep_contact(survey *found, const encounter *contact) {
    for (size_t i = 0; i < found->contact_count; ++i)
        if (same_pair(found->contacts + i, contact)) return;
    if (found->contact_count < MOST_CONTACTS) found->contacts[found->contact_count++] = *contact;
}

static void keep_closest(survey *found, const encounter *met) {
    size_t place = 0;
    while (place < found->closest_count && !same_pair(found->closest + place, met)) ++place;
    if (place == CLOSEST_PAIRS) --place;
    if (place < found->closest_count && found->closest[place].gap <= met->gap) return;
    found->closest_count = MAX(found->closest_count, place + 1);
    for (; place && found->closest[place - 1].gap > met->gap; --place)
        found->closest[place] = found->closest[place - 1];
    found->closest[place] = *met;
}

static void meet(void *context, size_t a, size_t b, double gap) {
    pass *now = context;
    const footage *run = now->run;
    survey *found = now->found;
    encounter met = {{a, b}, gap, .time = time_of(run, now->frame)};
    for (int i = 0; i < 2; ++i) {
        memcpy(met.positions[i], run->positions[met.bodies[i]], sizeof *met.positions);
        memcpy(met.attitudes[i], attitude_of(run, met.bodies[i]), sizeof *met.attitudes);
    }
    keep_closest(found, &met);
    if (b < run->agents && gap < -CONTACT_DEPTH * (radius_of(run, a) + radius_of(run, b)))
        keep_contact(found, &met);
    if (found->closest_count < CLOSEST_PAIRS) return;
    const double tenth = found->closest[CLOSEST_PAIRS - 1].gap;
    now->watch.within = found->contact_count < MOST_CONTACTS ? fmax(tenth, 0) : tenth;
}

/* The least of all the values, and the percentiles of a sample. It reorders them. */
static gap_summary summarise(double *values, size_t count, double share, double *high) {
    if (!count) return (gap_summary){NAN, NAN, NAN};
    double least = INFINITY;
    for (size_t i = 0; i < count; ++i) least = MIN(least, values[i]);
    const size_t taken = MIN(count, PERCENTILE_SAMPLE), tail = (size_t)(share * (double)taken);
    for (size_t i = 0; i < taken; ++i) values[i] = values[sampled(i, taken, count)];
    const double median = median_of(values, (int)taken);
    if (high) *high = values[taken - 1 - tail];
    return (gap_summary){least, values[tail], median};
}

static void widen_views(footage *run, bounds *bulk, double *room) {
    for (int axis = 0; axis < 3; ++axis) {
        size_t count = 0;
        for (size_t body = 0; body < run->bodies; ++body) {
            const double at = run->positions[body][axis], radius = radius_of(run, body);
            if (isnan(at)) continue;
            widen(run->view + axis, at - radius);
            widen(run->view + axis, at + radius);
            room[count++] = at;
        }
        double high = NAN;
        widen(bulk + axis, summarise(room, count, 0.02, &high).low);
        widen(bulk + axis, high);
    }
}

static double widest(const bounds *box) {
    return fmax(fmax(box[0].high - box[0].low, box[1].high - box[1].low), box[2].high - box[2].low);
}

static void crop_to_bulk(footage *run, const bounds *bulk) {
    const double margin = widest(bulk) / 5;
    run->cropped = run->agents && margin > radius_of(run, 0) &&
                   widest(run->view) > OUTLIER_RATIO * widest(bulk);
    for (int axis = 0; run->cropped && axis < 3; ++axis)
        run->view[axis] = (bounds){fmax(run->view[axis].low, bulk[axis].low - margin),
                                   fmin(run->view[axis].high, bulk[axis].high + margin)};
}

void survey_run(footage *run, survey *found) {
    const size_t affordable = BODY_FRAMES / MAX(run->bodies, 1);
    *found = (survey){.frames = at_most(run, CLAMP(affordable, FEWEST_FRAMES, MOST_FRAMES))};
    found->gaps = g_new(gap_summary, found->frames.count);
    double *room = g_new(double, run->bodies + 1);
    bounds bulk[3] = {NO_BOUNDS, NO_BOUNDS, NO_BOUNDS};
    pass now = {run, found, .watch = {meet, &now, INFINITY}};
    for (size_t i = 0; i < found->frames.count; ++i) {
        load_frame(run, now.frame = frame_at(found->frames, i));
        widen_views(run, bulk, room);
        /* The ball is there to be met. */
        const size_t bodies = run->file.is_soccer ? run->agents : run->bodies;
        found->gaps[i] = summarise(room, find_gaps(run, bodies, &now.watch, room), 0.1, NULL);
    }
    crop_to_bulk(run, bulk);
    g_free(room);
}
