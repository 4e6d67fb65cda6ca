/* A planner's life, and the calls that plan. */
#include "engine/planning/planner.h"

#include <omp.h>
#include <stdlib.h>

#include "engine/support/system.h"
#include "engine/world/store.h"

enum { USUAL_SHARD_BITS = 4 };

static throng_status share_samples(throng_planner *planner) {
    plan_settings *settings = &planner->settings;
    const size_t count = (size_t)settings->params.samples, stride = count + LINE_WORDS;
    const size_t bytes = (SAMPLE_PARENT + 1) * stride * sizeof(float);
    settings->params.sample_stride = (int)stride;
    float *table = planner->sample_table = malloc(bytes);
    if (!table) return OUT_OF_MEMORY();
    for (size_t i = 0; i < stride; ++i) {
        float words[CONTROL_WORDS];
        throng_encode_control(
            settings, settings->samples + i % count * (size_t)settings->control_size, words);
        for (size_t row = 0; row < CONTROL_WORDS; ++row) table[row * stride + i] = words[row];
        table[SAMPLE_PARENT * stride + i] = bits_float((int)(i / count));
    }
    return planner->backend->planning->share(planner->backend, table, bytes,
                                             &planner->shared_samples);
}

static round_rules rules_for(const plan_settings *settings) {
    /* Many nodes a shard, so that its best are close to the best of all. */
    int bits = settings->round_size ? 0 : USUAL_SHARD_BITS;
    while (1 << bits < MOST_SHARDS && 32 << bits <= settings->round_size) ++bits;
    return (round_rules){.most_expansions = settings->most_expansions,
                         .most_bytes = (uint64_t)fmin(settings->most_bytes, 0x1p63),
                         .round_size = settings->round_size,
                         .samples = settings->params.samples,
                         .shard_bits = bits,
                         .node_words = settings->node_words};
}

throng_status throng_open_planner(throng_planner *planner, const throng_backend_def *where) {
    const throng_backend_def def = where ? *where : throng_default_backend_def();
    THRONG_TRY(throng_backend_create(&def, &planner->backend));
    backend *b = planner->backend;
    b->dimensions = planner->settings.entry.dimensions;
    planner->threads = b->host_threads;
    planner->paced = !def.threads && !b->queued;
    planner->rules = rules_for(&planner->settings);
    THRONG_TRY(b->planning->open(b, planner->settings.model, planner->threads));
    THRONG_TRY(share_samples(planner));
    return throng_open_search(planner, 0, planner->threads, &planner->search);
}

static void drop_field(throng_planner *planner) {
    planner->backend->planning->unshare(planner->backend, planner->shared_field);
    free(planner->field.buffer);
    planner->field = (plan_field){0};
    planner->shared_field = NULL;
}

void throng_planner_destroy(throng_planner *planner) {
    if (!planner) return;
    throng_close_search(&planner->search);
    if (planner->backend) {
        drop_field(planner);
        planner->backend->planning->unshare(planner->backend, planner->shared_samples);
        planner->backend->ops->destroy(planner->backend);
    }
    throng_obstacles_free(&planner->obstacles);
    json_decref(planner->listed_changes);
    void *const arrays[] = {planner->settings.samples, planner->sample_table,
                            planner->changes,          planner->config,
                            planner->queries,          planner->query_states};
    for (size_t i = 0; i < COUNT_OF(arrays); ++i) free(arrays[i]);
    free(planner);
}

throng_status throng_index_field(throng_planner *planner, const double *origin) {
    obstacle_set *set = &planner->obstacles;
    plan_field *field = &planner->field;
    const double start = throng_seconds();
    if (set->stale && set->count) THRONG_TRY(throng_choose_origin(set, planner->usual_origin));
    if (!origin) origin = planner->usual_origin;
    for (int axis = 0; axis < 3; ++axis)
        set->stale |= set->count && origin[axis] != field->origin[axis];
    if (!set->stale) return THRONG_OK;

    drop_field(planner);
    memcpy(field->origin, origin, sizeof field->origin);
    THRONG_TRY(throng_build_field(set, &planner->settings, field));
    if (field->buffer)
        THRONG_TRY(planner->backend->planning->share(planner->backend, field->buffer, field->bytes,
                                                     &planner->shared_field));
    set->stale = false;
    planner->set_up_seconds = throng_seconds() - start;
    return THRONG_OK;
}

throng_status throng_planner_prepare(throng_planner *planner) {
    REQUIRE(planner);
    return throng_index_field(planner, NULL);
}

void throng_planner_watch(throng_planner *planner, bool (*should_stop)(void)) {
    if (planner) planner->should_stop = should_stop;
}

void throng_planner_keep_history(throng_planner *planner) {
    if (planner) planner->settings.history = true;
}

void throng_plan_free(throng_plan *plan) {
    if (!plan) return;
    free(plan->states);
    free(plan->controls);
    free(plan->note);
    free(plan->profile.history);
    *plan = (throng_plan){0};
}

const char *throng_outcome_string(throng_outcome outcome) {
    static const char *const names[] = {"error", "found", "exhausted", "limit"};
    return (size_t)outcome < COUNT_OF(names) ? names[outcome] : "unknown outcome";
}

throng_status throng_fail_plan(throng_status status, throng_plan *plan) {
    throng_plan_free(plan);
    plan->status = status;
    plan->note = strdup(throng_last_error());
    return status;
}

/* Runs a search that `status` says is ready. */
static throng_status finish(search *s, throng_status status, throng_plan *plan) {
    throng_limit limit = THRONG_NO_LIMIT;
    if (status == THRONG_OK) status = throng_run_rounds(s, &limit);
    if (status == THRONG_OK) status = throng_trace_plan(s, limit, plan);
    return status == THRONG_OK ? status : throng_fail_plan(status, plan);
}

static throng_status plan_afresh(throng_planner *planner, const throng_query *query) {
    THRONG_TRY(throng_index_field(planner, NULL));
    planner->change_count = 0;
    const throng_status status = throng_start_search(&planner->search, query);
    planner->has_query = planner->search.whole;
    return status;
}

throng_status throng_planner_plan(throng_planner *planner, const throng_query *query,
                                  throng_plan *plan) {
    REQUIRE(plan);
    *plan = (throng_plan){0};
    REQUIRE(planner);
    return finish(&planner->search, plan_afresh(planner, query), plan);
}

static throng_status repair(throng_planner *planner) {
    search *s = &planner->search;
    if (!planner->has_query) return INVALID("there is no search to repair; plan first");
    if (!s->whole) return plan_afresh(planner, &(throng_query){s->start, s->goal, s->goal_size});
    THRONG_TRY(throng_index_field(planner, s->origin));
    throng_start_clock(s);
    THRONG_TRY(throng_meet_obstacles(s));
    if (planner->change_count) THRONG_TRY(throng_repair_search(s));
    planner->change_count = 0;
    return THRONG_OK;
}

throng_status throng_planner_replan(throng_planner *planner, throng_plan *plan) {
    REQUIRE(plan);
    *plan = (throng_plan){0};
    REQUIRE(planner);
    return finish(&planner->search, repair(planner), plan);
}

static void plan_on_threads(throng_planner *planner, const throng_query *queries, size_t count,
                            throng_plan *plans) {
    size_t left = 0;
    for (size_t i = 0; i < count; ++i) left += is_unplanned(plans + i);
    /* With too few queries to share, each gets all the threads. */
    const int team = left < (size_t)planner->threads ? 1 : planner->threads;
#pragma omp parallel num_threads(team) if (team > 1)
    {
        search s;
        const throng_status opened =
            throng_open_search(planner, omp_get_thread_num(), planner->threads / team, &s);
#pragma omp for schedule(dynamic)
        for (size_t i = 0; i < count; ++i)
            if (is_unplanned(plans + i))
                finish(&s, opened == THRONG_OK ? throng_start_search(&s, queries + i) : opened,
                       plans + i);
        throng_close_search(&s);
    }
}

throng_status throng_planner_plan_batch(throng_planner *planner, const throng_query *queries,
                                        size_t count, throng_plan *plans) {
    REQUIRE(planner);
    if (!count) return THRONG_OK;
    REQUIRE(plans);
    memset(plans, 0, count * sizeof *plans);
    REQUIRE(queries);
    THRONG_TRY(throng_index_field(planner, NULL));
    throng_plan_on_device(planner, queries, count, plans);
    plan_on_threads(planner, queries, count, plans);
    return THRONG_OK;
}

throng_planner_info throng_planner_get_info(const throng_planner *planner) {
    if (!planner) return (throng_planner_info){0};
    const plan_settings *settings = &planner->settings;
    const model_description *description = settings->entry.description;
    const body_shape *body = &settings->params.body;
    return (throng_planner_info){
        .model = description ? description->type : "own",
        .sample_form = settings->setup.sample_form,
        .state_names = settings->state_names,
        .control_names = settings->control_names,
        .state_size = settings->state_size,
        .control_size = settings->control_size,
        .sample_count = settings->params.samples,
        .samples = settings->samples,
        .goal_threshold = settings->goal_radius,
        .goal_tolerance = settings->own_tolerance,
        .obstacle_count = planner->obstacles.count,
        .queries = planner->queries,
        .query_count = planner->query_count,
        .change_count = json_array_size(planner->listed_changes),
        .config = planner->config,
        .verbose = settings->verbose,
        .profile = settings->profile,
        .backend = planner->backend->name,
        .device = planner->backend->device,
        .threads = planner->threads,
        .lanes = planner->backend->lanes,
        .exact = planner->backend->exact,
        .set_up_seconds = planner->set_up_seconds,
        .position_size = settings->entry.axes,
        .has_heading = settings->entry.has_heading,
        .body = {2.0 * body->half_length, 2.0 * body->half_width, body->offset, body->radius},
        .goal = settings->has_goal ? settings->goal : NULL};
}

const char *throng_planner_get_warning(const throng_planner *planner, int index) {
    return planner && index >= 0 && index < MOST_PLAN_WARNINGS ? planner->settings.warnings[index]
                                                               : NULL;
}
