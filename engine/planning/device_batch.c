/* A batch of queries whose searches run whole on a device. The host checks each query and draws its
 * guide before a launch, and turns its nodes into a plan after it. */
#include <omp.h>
#include <stdlib.h>

#include "engine/backend/searching.h"
#include "engine/planning/planner.h"
#include "engine/support/system.h"

enum {
    /* With fewer, a device is kept busier by the rounds of one search on each thread. */
    LEAST_QUERIES_PER_THREAD = 4,
    /* Searches for each work-group in a launch. With more, fewer are idle at its end. */
    MOST_TURNS = 32,
    MOST_JOBS = 1 << 14,
    /* Enough to tell that the device cannot hold this batch's searches. */
    LEAST_TRIED = 8,
    MOST_GUIDE_WORDS = 64 << 20,
    /* The paths of a launch share their room. */
    PATH_NODES_EACH = 256,
    SPARE_PATH_NODES = 1 << 16
};

/* A launch cannot be interrupted. */
#define LAUNCH_SECONDS 0.5

typedef struct {
    /* The planner with the CPU for its back end: these stages are too small for a launch. */
    throng_planner host;
    search *searches; /* one for each thread */
    search_job *jobs;
    float *guides;
    search_launch work;

    const throng_query *queries; /* of this launch */
    throng_plan *plans;
    double seconds, expansions; /* on the device */
} device_batch;

/* Only the host tries the car's curves and reads a clock. It also expands a path's nodes again, and
 * must get the device's bits. */
static bool suits_device(const throng_planner *planner, size_t queries) {
    const plan_settings *settings = &planner->settings;
    return planner->backend->searching && planner->backend->exact && settings->model != MODEL_car &&
           !settings->profile && !settings->history && !isfinite(settings->most_seconds) &&
           queries >= (size_t)planner->threads * LEAST_QUERIES_PER_THREAD;
}

throng_status throng_ready_device(throng_planner *planner, size_t queries, size_t *at_once) {
    backend *b = planner->backend;
    *at_once = 0;
    if (!suits_device(planner, queries)) return THRONG_OK;
    return b->searching->open(b, &planner->rules, &planner->settings.params, at_once);
}

static throng_status open_host(const throng_planner *planner, device_batch *d) {
    throng_planner *host = &d->host;
    *host = *planner;
    host->backend = NULL;
    host->shared_samples = planner->sample_table, host->shared_field = planner->field.buffer;
    THRONG_TRY(throng_cpu_backend_create(true, 0, &host->backend));
    host->backend->dimensions = planner->backend->dimensions;
    THRONG_TRY(host->backend->planning->open(host->backend, host->settings.model, host->threads));
    d->searches = calloc((size_t)host->threads, sizeof *d->searches);
    THRONG_TRY(if_it_fits(d->searches));
    for (int i = 0; i < host->threads; ++i)
        THRONG_TRY(throng_open_search(host, i, 1, d->searches + i));
    return THRONG_OK;
}

static throng_status open_batch(const throng_planner *planner, size_t most, device_batch *d) {
    THRONG_TRY(open_host(planner, d));
    search_launch *work = &d->work;
    work->samples = planner->shared_samples, work->field = planner->shared_field;
    work->path_nodes = (uint32_t)most * PATH_NODES_EACH + SPARE_PATH_NODES;
    void *guides = NULL;
    if (work->guide_words)
        THRONG_TRY(throng_reserve(most * work->guide_words * sizeof(float), &guides));
    work->guides = d->guides = guides;
    work->jobs = d->jobs = calloc(most, sizeof *d->jobs);
    work->endings = calloc(most, sizeof *work->endings);
    work->paths = calloc(work->path_nodes, (size_t)planner->settings.node_words * sizeof(float));
    return if_it_fits(work->jobs && work->endings && work->paths);
}

static void close_batch(device_batch *d) {
    for (int i = 0; d->searches && i < d->host.threads; ++i) throng_close_search(d->searches + i);
    if (d->host.backend) d->host.backend->ops->destroy(d->host.backend);
    void *const arrays[] = {d->searches, d->jobs, d->guides, d->work.endings, d->work.paths};
    for (size_t i = 0; i < COUNT_OF(arrays); ++i) free(arrays[i]);
}

static float *guide_of(const device_batch *d, size_t i) {
    return d->guides ? d->guides + i * d->work.guide_words : NULL;
}

static throng_status set_up(device_batch *d, search *s, size_t i) {
    search_job *job = d->jobs + i;
    job->wanted = false;
    d->work.endings[i] = (search_ending){0};
    THRONG_TRY(throng_aim_search(s, d->queries + i));
    THRONG_TRY(throng_meet_obstacles(s));
    *job = (search_job){.params = s->params, .wanted = true};
    memcpy(job->root, s->root, sizeof job->root);
    if (d->guides) memcpy(guide_of(d, i), s->guide.distances, d->work.guide_words * sizeof(float));
    d->plans[i].profile.seconds = throng_seconds() - s->started;
    return THRONG_OK;
}

static throng_status make_plan(device_batch *d, search *s, size_t i) {
    const search_ending *e = d->work.endings + i;
    if (e->state == SEARCH_UNFINISHED) return THRONG_OK;
    THRONG_TRY(throng_aim_search(s, d->queries + i));
    s->started -=
        d->plans[i].profile.seconds + d->seconds * (double)e->expansions / fmax(d->expansions, 1);
    s->params = d->jobs[i].params;
    s->tables[TABLE_GUIDE] = guide_of(d, i);
    s->tables[TABLE_SAMPLES] = d->host.shared_samples;
    s->tables[TABLE_FIELD] = d->host.shared_field;
    s->best = e->best;
    s->profile = (throng_plan_profile){
        .rounds = e->rounds, .expansions = e->expansions, .nodes = e->nodes, .bytes = e->bytes};
    throng_add_to_profile(&s->profile, e->counts);
    return throng_make_plan(s, e->state == SEARCH_LIMITED ? throng_limit_of(s) : THRONG_NO_LIMIT,
                            e->last,
                            d->work.paths + (size_t)e->path_start * (size_t)s->tree.node_words,
                            e->path_length, d->plans + i);
}

static void for_each_query(device_batch *d, throng_status visit(device_batch *, search *, size_t)) {
#pragma omp parallel for schedule(dynamic) num_threads(d->host.threads) if (d->host.threads > 1)
    for (size_t i = 0; i < d->work.count; ++i) {
        const throng_status status = visit(d, d->searches + omp_get_thread_num(), i);
        if (status != THRONG_OK) throng_fail_plan(status, d->plans + i);
    }
}

static throng_status launch_searches(backend *b, device_batch *d) {
    for_each_query(d, set_up);
    const double start = throng_seconds();
    THRONG_TRY(b->searching->run(b, &d->work));
    d->seconds = throng_seconds() - start, d->expansions = 0;
    for (size_t i = 0; i < d->work.count; ++i)
        d->expansions += (double)d->work.endings[i].expansions;
    for_each_query(d, make_plan);
    return THRONG_OK;
}

static size_t next_launch_size(const device_batch *d, size_t at_once) {
    const double size = d->work.count * fmin(LAUNCH_SECONDS / d->seconds, 4);
    return (size_t)fmax(size, (double)at_once);
}

static throng_status plan_all(throng_planner *planner, const throng_query *queries, size_t count,
                              throng_plan *plans, device_batch *d) {
    size_t at_once;
    THRONG_TRY(throng_ready_device(planner, count, &at_once));
    if (planner->settings.guide && planner->field.shape.count)
        d->work.guide_words = (uint32_t)raster_cells(&planner->field.raster);
    const size_t guides = MOST_GUIDE_WORDS / GREATER(d->work.guide_words, 1U);
    if (!at_once || !suits_device(planner, guides)) return THRONG_OK;
    const size_t most =
        LESSER(LESSER(count, guides), LESSER(at_once * MOST_TURNS, (size_t)MOST_JOBS));
    THRONG_TRY(open_batch(planner, most, d));
    for (size_t done = 0, left_over = 0, size = at_once; done < count;) {
        if (planner->should_stop && planner->should_stop()) break;
        if (done >= LEAST_TRIED && 2 * left_over > done) break;
        /* A last launch of a few would take as long as a full one. */
        if (count - done < size + at_once) size = count - done;
        d->queries = queries + done, d->plans = plans + done;
        d->work.count = (uint32_t)LESSER(size, most);
        THRONG_TRY(launch_searches(planner->backend, d));
        for (size_t i = 0; i < d->work.count; ++i) left_over += is_unplanned(d->plans + i);
        done += d->work.count;
        size = next_launch_size(d, at_once);
    }
    return THRONG_OK;
}

void throng_plan_on_device(throng_planner *planner, const throng_query *queries, size_t count,
                           throng_plan *plans) {
    device_batch d = {0};
    const throng_status status = plan_all(planner, queries, count, plans, &d);
    close_batch(&d);
    /* Round by round, a search needs far less of the device's memory. */
    if (status == THRONG_OK || status == THRONG_ERROR_OUT_OF_MEMORY) return;
    for (size_t i = 0; i < count; ++i)
        if (is_unplanned(plans + i)) throng_fail_plan(status, plans + i);
}
