#include "bench/report/run/footage.h"

#include "bench/command/summary.h"
#include "bench/report/shapes.h"

static throng_body_kind kind_of(const footage *run, size_t body) {
    return body < run->agents ? THRONG_AGENT : THRONG_OBJECT;
}

static const recorded_bodies *bodies_of(const footage *run, size_t body) {
    return run->file.bodies + kind_of(run, body);
}

static size_t index_of(const footage *run, size_t body) {
    return body < run->agents ? body : body - run->agents;
}

int open_footage(const char *folder, footage *run) {
    *run = (footage){.view = {NO_BOUNDS, NO_BOUNDS, NO_BOUNDS}};
    run->status = open_recording(folder, &run->file);
    if (run->status != EXIT_SUCCESS) return run->status;
    const recorded_bodies *kinds = run->file.bodies;
    run->agents = kinds[THRONG_AGENT].count;
    run->bodies = run->agents + kinds[THRONG_OBJECT].count;
    run->positions = g_malloc0_n(run->bodies + 1, sizeof *run->positions);
    run->flags = g_new0(double, run->agents + 1);
    if (kinds[THRONG_AGENT].has[FIELD_HALF_EXTENTS] || kinds[THRONG_OBJECT].has[FIELD_HALF_EXTENTS])
        run->attitudes = g_malloc0_n(run->bodies, sizeof *run->attitudes);
    return EXIT_SUCCESS;
}

void close_footage(footage *run) {
    close_recording(&run->file);
    g_free(run->positions);
    g_free(run->attitudes);
    g_free(run->flags);
}

thinning at_most(const footage *run, size_t frames) {
    const size_t last = run->file.frames - 1, steps = MAX(frames, 2) - 1;
    const size_t stride = MAX((last + steps - 1) / steps, 1);
    return (thinning){(last + stride - 1) / stride + 1, stride, last};
}

size_t sampled(size_t i, size_t count, size_t all) {
    const size_t first = i * all / count, next = (i + 1) * all / count;
    return first + (size_t)(fmod((double)i * 0.6180339887, 1) * (double)(next - first));
}

/* Spreads the packed vectors out to `padded` numbers each. */
static void read_padded(footage *run, throng_body_kind kind, int which, span frames, span bodies,
                        size_t padded, double *values) {
    if (run->status == EXIT_SUCCESS)
        run->status = read_recording(&run->file, kind, which, frames, bodies, values);
    const size_t width = (size_t)field_width(which, run->file.dimensions);
    for (size_t i = frames.count * bodies.count; i-- > 0;)
        for (size_t k = padded; k-- > 0;)
            values[i * padded + k] = run->status ? NAN : k < width ? values[i * width + k] : 0;
}

static void load_bodies(footage *run, size_t frame, int hidden) {
    const span one = {frame, 1, 1};
    for (throng_body_kind kind = THRONG_AGENT; kind <= THRONG_OBJECT; ++kind) {
        const recorded_bodies *bodies = run->file.bodies + kind;
        const size_t first = kind == THRONG_AGENT ? 0 : run->agents;
        const span all = {0, bodies->count, 1};
        read_padded(run, kind, FIELD_POSITION, one, all, 3, run->positions[first]);
        if (bodies->has[FIELD_HALF_EXTENTS] && bodies->has[FIELD_ATTITUDE])
            read_padded(run, kind, FIELD_ATTITUDE, one, all, 4, run->attitudes[first]);
        if (kind == THRONG_AGENT && bodies->has[FIELD_STATUS])
            read_padded(run, kind, FIELD_STATUS, one, all, 1, run->flags);
    }
    for (size_t i = 0; i < run->bodies; ++i) {
        double *at = run->positions[i];
        if (!isfinite(at[0] + at[1] + at[2]) ||
            (i < run->agents && has_flag(run->flags[i], hidden)))
            at[0] = at[1] = at[2] = NAN;
    }
}

void load_frame(footage *run, size_t frame) { load_bodies(run, frame, STATUS_GONE); }

void load_frame_with_gone(footage *run, size_t frame) { load_bodies(run, frame, 0); }

track_point *load_track(footage *run, size_t body, int which, thinning frames) {
    track_point *track = g_new0(track_point, frames.count);
    const span one = {index_of(run, body), 1, 1};
    const throng_body_kind kind = kind_of(run, body);
    if (which < FIELD_CHANNEL && !bodies_of(run, body)->has[which]) return track;
    read_padded(run, kind, which, (span){0, frames.count - 1, frames.stride}, one, 4, track[0]);
    read_padded(run, kind, which, (span){frames.last, 1, 1}, one, 4, track[frames.count - 1]);
    if (which == FIELD_STATUS) return track;

    track_point *flags = load_track(run, body, FIELD_STATUS, frames);
    for (size_t i = 0; i < frames.count; ++i)
        for (int k = 0; k < 4 && has_flag(flags[i][0], STATUS_GONE); ++k) track[i][k] = NAN;
    g_free(flags);
    return track;
}

double radius_of(const footage *run, size_t body) {
    return bodies_of(run, body)->fixed[FIELD_RADIUS][index_of(run, body)];
}

const double *half_extents_of(const footage *run, size_t body) {
    const double *all = bodies_of(run, body)->fixed[FIELD_HALF_EXTENTS];
    const size_t at = index_of(run, body) * (size_t)run->file.dimensions;
    return all && all[at] > 0 ? all + at : NULL;
}

double id_of(const footage *run, size_t body) {
    return bodies_of(run, body)->fixed[FIELD_ID][index_of(run, body)];
}

const char *name_of(const footage *run, size_t body) {
    const char *name = body_text(bodies_of(run, body), FIELD_NAME, index_of(run, body));
    if (*name) return name;
    g_autofree char *made =
        g_strdup_printf("%s %.0f", kind_name(kind_of(run, body)), id_of(run, body));
    return g_intern_string(made);
}

int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

bool find_body(const footage *run, throng_body_kind kind, double id, size_t *body) {
    const recorded_bodies *bodies = run->file.bodies + kind;
    const double *ids = bodies->fixed[FIELD_ID];
    const double *found = ids ? bsearch(&id, ids, bodies->count, sizeof id, by_value) : NULL;
    if (found) *body = (size_t)(found - ids) + (kind == THRONG_AGENT ? 0 : run->agents);
    return found;
}

double gap_between(const footage *run, size_t agent, const double *at, size_t body,
                   const double *body_at, const double *attitude) {
    const double offset[] = {at[0] - body_at[0], at[1] - body_at[1], at[2] - body_at[2]};
    const double *half = body < run->agents ? NULL : half_extents_of(run, body);
    if (!half || isnan(offset[0]))
        return sqrt(offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2]) -
               radius_of(run, agent) - radius_of(run, body);
    const point own = turned((double[3]){0}, offset,
                             (double[]){-attitude[0], attitude[1], attitude[2], attitude[3]});
    const double beyond[] = {fabs(own.x) - half[0], fabs(own.y) - half[1],
                             run->file.dimensions == 3 ? fabs(own.z) - half[2] : -INFINITY};
    return hypot(hypot(fmax(beyond[0], 0), fmax(beyond[1], 0)), fmax(beyond[2], 0)) +
           fmin(fmax(fmax(beyond[0], beyond[1]), beyond[2]), 0) - radius_of(run, agent);
}

double gap_now(const footage *run, size_t agent, size_t body) {
    return gap_between(run, agent, run->positions[agent], body, run->positions[body],
                       attitude_of(run, body));
}

void caption_sample(chart *figure, const footage *run, size_t agents, thinning frames) {
    if (agents < run->file.agents_in_run)
        add_caption(figure, "From a sample of %zu of the %zu agents.", agents,
                    run->file.agents_in_run);
    const double steps = (double)frames.stride * (double)run->file.every;
    if (steps > 1 && frames.count > 1) add_caption(figure, "Sampled every %.0f steps.", steps);
}
